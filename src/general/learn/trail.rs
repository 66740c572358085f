//! What is assumed and deduced so far, in order and with reasons.

use super::network::{Literal, Network, Variable};

/// Why a literal is true. Only learnt clauses are stored: the rest are rebuilt when asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reason {
    /// It is a guess, or needs no reason.
    #[default]
    Assumed,
    /// This variable of one of its groups is placed.
    Rival(u16),
    /// The rest of this group is eliminated.
    LastPlace(u16),
    /// This group is eliminated but for these members, which lie in another.
    Locked(u16, u32),
    /// The rest of the clause that starts here is false.
    Clause(u32),
    /// This propagator said so.
    Propagator(u32),
}

/// A variable's entry, which holds while it has a value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Entry {
    pub reason: Reason,
    pub level: u16,
    pub position: u16,
}

/// A reason that proves a false literal, or with `None` that proves false itself.
pub type Conflict = (Reason, Option<Literal>);

#[derive(Clone, Debug)]
pub struct Trail {
    /// By variable: 0 while it is open, and else 1 plus the low bit of its true literal.
    pub values: Vec<u8>,
    /// By group: the members that are not eliminated.
    pub groups: Vec<u32>,
    pub entries: Vec<Entry>,
    pub literals: Vec<Literal>,
    /// Where each level after the first starts in `literals`.
    pub levels: Vec<usize>,
    /// `values` and `groups` from before each level: copying them beats undoing its literals.
    saved: Vec<(Vec<u8>, Vec<u32>)>,
}

impl Trail {
    pub fn new(network: &Network) -> Self {
        let variables = network.variable_count();
        Self {
            values: vec![0; variables],
            groups: network.groups.clone(),
            entries: vec![Entry::default(); variables],
            literals: Vec::with_capacity(variables),
            levels: Vec::new(),
            saved: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.variable()] == 1 + (literal.0 & 1) as u8
    }

    #[inline(always)]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.is_true(!literal)
    }

    #[inline(always)]
    pub fn is_open(&self, variable: Variable) -> bool {
        self.values[variable] == 0
    }

    #[inline(always)]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline(always)]
    pub fn level_of(&self, literal: Literal) -> usize {
        self.entries[literal.variable()].level.into()
    }

    /// Makes an open literal true.
    #[inline(always)]
    pub fn push(&mut self, network: &Network, literal: Literal, reason: Reason) {
        let (level, position) = (self.level() as u16, self.literals.len() as u16);
        self.values[literal.variable()] = 1 + (literal.0 & 1) as u8;
        self.entries[literal.variable()] = Entry { reason, level, position };
        self.literals.push(literal);
        if !literal.is_placed() {
            for seat in network.seats(literal.variable()) {
                self.groups[usize::from(seat.group)] &= !(1 << seat.bit);
            }
        }
    }

    /// Starts a level with a guess.
    pub fn assume(&mut self, network: &Network, literal: Literal) {
        match self.saved.get_mut(self.levels.len()) {
            Some((values, groups)) => {
                values.copy_from_slice(&self.values);
                groups.copy_from_slice(&self.groups);
            }
            None => self.saved.push((self.values.clone(), self.groups.clone())),
        }
        self.levels.push(self.literals.len());
        self.push(network, literal, Reason::Assumed);
    }

    /// Takes back every level above `level`.
    pub fn back_to(&mut self, level: usize) {
        if let Some(&start) = self.levels.get(level) {
            let (values, groups) = &mut self.saved[level];
            std::mem::swap(&mut self.values, values);
            std::mem::swap(&mut self.groups, groups);
            self.literals.truncate(start);
            self.levels.truncate(level);
        }
    }
}
