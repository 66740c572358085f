//! What is assumed and deduced so far, in order and with reasons.

use super::network::{Literal, Network, SETTLED, Seat, Variable};

/// Why a literal is true. Only learnt clauses are stored: the rest are rebuilt when asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Antecedent {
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
    pub reason: Antecedent,
    pub level: u16,
    pub position: u16,
}

/// A reason that proves a false literal, or with `None` that proves false itself.
pub type Conflict = (Antecedent, Option<Literal>);

/// Groups in the order they came. Adding one takes no branch, which would be mispredicted.
#[derive(Clone, Debug)]
pub struct Queue {
    groups: Vec<u16>,
    next: usize,
    end: usize,
}

impl Queue {
    pub fn new(capacity: usize) -> Self {
        Self { groups: vec![0; capacity + 1], next: 0, end: 0 }
    }

    #[inline(always)]
    pub fn push_if(&mut self, group: u16, is_wanted: bool) {
        self.groups[self.end] = group;
        self.end += usize::from(is_wanted);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        if self.next == self.end {
            self.clear();
            return None;
        }
        self.next += 1;
        Some(self.groups[self.next - 1].into())
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.next, self.end) = (0, 0);
    }
}

#[derive(Clone, Debug)]
pub struct Trail {
    /// By variable: 0 while it is open, and else 1 plus the low bit of its true literal.
    pub values: Vec<u8>,
    /// By group: the members that are not eliminated.
    pub groups: Vec<u32>,
    pub entries: Vec<Entry>,
    pub literals: Vec<Literal>,
    /// Groups that have come down to one member, or to none.
    pub narrow: Queue,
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
            narrow: Queue::new(2 * network.groups.len()),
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

    /// The members of a group that are not eliminated.
    #[inline(always)]
    pub fn left(&self, group: usize) -> u32 {
        self.groups[group] & !SETTLED
    }

    /// The same at level 0, from a higher level.
    #[inline(always)]
    pub fn left_at_root(&self, group: usize) -> u32 {
        self.saved[0].1[group] & !SETTLED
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
    pub fn push(&mut self, network: &Network, literal: Literal, reason: Antecedent) {
        let (level, position) = (self.level() as u16, self.literals.len() as u16);
        self.values[literal.variable()] = 1 + (literal.0 & 1) as u8;
        self.entries[literal.variable()] = Entry { reason, level, position };
        self.literals.push(literal);
        for seat in network.seats(literal.variable()) {
            self.mark(seat, literal);
        }
        for seat in network.more_seats(literal.variable()) {
            self.mark(seat, literal);
        }
    }

    /// Tells one of a true literal's groups of it.
    #[inline(always)]
    fn mark(&mut self, seat: &Seat, literal: Literal) {
        let group = &mut self.groups[usize::from(seat.group)];
        if literal.is_placed() {
            *group |= SETTLED;
        } else {
            *group &= !(1 << seat.bit);
            self.narrow.push_if(seat.group, *group & group.wrapping_sub(1) == 0);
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
        self.push(network, literal, Antecedent::Assumed);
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
