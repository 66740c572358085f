//! From a conflict to the clause that prevents it: the first unique implication point, minimised.

use super::clauses::Clauses;
use super::network::{Literal, Network, Variable};
use super::trail::{Antecedent, Conflict, Trail};
use crate::rules::geometry::bits_of;
use crate::solve::general::model::Model;

/// How far back minimising follows reasons.
const DEEPEST: usize = 30;
/// The most cells of a propagator that minimising looks through. It does so for each literal.
const WIDEST: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    Unseen,
    /// In the clause, or implied by it.
    Covered,
    Uncovered,
}

/// Everything that a reason is rebuilt from.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub network: &'a Network,
    pub model: &'a Model,
    pub clauses: &'a Clauses,
    pub trail: &'a Trail,
}

impl Evidence<'_> {
    /// Whether `test` passes each true literal on which `reason` rests, for the literal it proves.
    #[inline(always)]
    fn all_causes(
        &self,
        reason: Antecedent,
        proved: Option<Variable>,
        mut test: impl FnMut(Literal) -> bool,
    ) -> bool {
        let Self { network, trail, .. } = *self;
        let mut all_gone = |group: u16, spared: u32| {
            let members = bits_of(trail.left_at_root(group.into()) & !spared);
            members
                .map(|bit| network.member(group.into(), bit))
                .all(|member| Some(member) == proved || test(Literal::eliminated(member)))
        };
        match reason {
            Antecedent::Assumed => true,
            Antecedent::LastPlace(group) => all_gone(group, 0),
            Antecedent::Locked(group, inside) => all_gone(group, inside),
            Antecedent::Rival(placed) => test(Literal::placed(placed.into())),
            Antecedent::Clause(clause) => {
                self.clauses.literals(clause)[1..].iter().all(|&other| test(!other))
            }
            Antecedent::Propagator(index) => {
                let time = proved.map_or(u16::MAX, |proved| trail.entries[proved].position);
                self.model.cells(index as usize).iter().all(|&cell| {
                    let gone = bits_of(trail.left_at_root(cell) & !trail.groups[cell])
                        .map(|bit| network.member(cell, bit));
                    gone.filter(|&member| trail.entries[member].position < time)
                        .all(|member| test(Literal::eliminated(member)))
                })
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Analyzer {
    /// The clause: first its one literal of the conflict's level, then one of the next highest.
    pub clause: Vec<Literal>,
    pub glue: usize,
    /// The variables that took part, and the learnt clauses.
    pub involved: Vec<Variable>,
    pub used: Vec<u32>,
    /// The propagators that took part.
    propagators: Vec<u32>,
    marks: Vec<Mark>,
    /// The variables that minimising has marked.
    visited: Vec<Variable>,
    /// By level: whether the clause has a literal there.
    has_level: Vec<bool>,
}

impl Analyzer {
    pub fn new(variables: usize) -> Self {
        Self {
            clause: Vec::new(),
            glue: 0,
            involved: Vec::new(),
            used: Vec::new(),
            propagators: Vec::new(),
            marks: vec![Mark::Unseen; variables],
            visited: Vec::new(),
            has_level: vec![false; variables + 1],
        }
    }

    /// Learns from a conflict above level 0.
    #[inline(always)]
    pub fn analyze(&mut self, evidence: Evidence, (mut reason, refuted): Conflict) {
        let trail = evidence.trail;
        self.clause.clear();
        self.clause.push(Literal::default());
        self.involved.clear();
        self.used.clear();
        self.propagators.clear();
        let mut unresolved = refuted.map_or(0, |literal| self.include(trail, !literal));
        let mut proved = None;
        let mut latest = trail.literals.iter().rev();
        loop {
            match reason {
                Antecedent::Clause(clause) => self.used.push(clause),
                // Its earlier deductions rest on no more than the later one did.
                Antecedent::Propagator(index) if self.propagators.contains(&index) => {
                    reason = Antecedent::Assumed;
                }
                Antecedent::Propagator(index) => self.propagators.push(index),
                _ => {}
            }
            evidence.all_causes(reason, proved, |cause| {
                unresolved += self.include(trail, cause);
                true
            });
            let literal = *latest
                .find(|literal| self.marks[literal.variable()] == Mark::Covered)
                .expect("a conflict rests on its own level");
            self.marks[literal.variable()] = Mark::Unseen;
            unresolved -= 1;
            if unresolved == 0 {
                self.clause[0] = !literal;
                break;
            }
            (reason, proved) = (trail.entries[literal.variable()].reason, Some(literal.variable()));
        }
        self.minimize(evidence);
        if let Some(highest) =
            (1..self.clause.len()).max_by_key(|&at| trail.level_of(self.clause[at]))
        {
            self.clause.swap(1, highest);
        }
    }

    /// Adds a true literal to the conflict. Returns 1 if it is a new one of the present level.
    #[inline(always)]
    fn include(&mut self, trail: &Trail, mut cause: Literal) -> usize {
        let entry = trail.entries[cause.variable()];
        let is_present = usize::from(entry.level) == trail.level();
        // One placement stands for many eliminations, which makes for far shorter clauses.
        if let (Antecedent::Rival(placed), false) = (entry.reason, is_present) {
            cause = Literal::placed(placed.into());
        }
        if entry.level == 0 || self.marks[cause.variable()] == Mark::Covered {
            return 0;
        }
        self.marks[cause.variable()] = Mark::Covered;
        self.involved.push(cause.variable());
        if !is_present {
            self.clause.push(!cause);
        }
        is_present.into()
    }

    /// Drops the literals that follow from the others, and clears the marks.
    #[inline(always)]
    fn minimize(&mut self, evidence: Evidence) {
        let trail = evidence.trail;
        let mut clause = std::mem::take(&mut self.clause);
        clause[1..].iter().for_each(|&literal| self.has_level[trail.level_of(literal)] = true);
        let first = clause[0];
        clause.retain(|&literal| {
            literal == first || !self.is_implied(&evidence, literal.variable(), 0)
        });
        self.clause = clause;

        let levels = &mut self.has_level[..=trail.level()];
        self.glue = 1 + levels.iter().filter(|&&has| has).count();
        levels.fill(false);
        for variable in self.involved.iter().copied().chain(self.visited.drain(..)) {
            self.marks[variable] = Mark::Unseen;
        }
    }

    fn is_implied(&mut self, evidence: &Evidence, variable: Variable, depth: usize) -> bool {
        let reason = evidence.trail.entries[variable].reason;
        let is_wide = matches!(reason, Antecedent::Propagator(index)
            if evidence.model.cells(index as usize).len() > WIDEST);
        if reason == Antecedent::Assumed || is_wide || depth > DEEPEST {
            return false;
        }
        evidence.all_causes(reason, Some(variable), |cause| {
            let (level, variable) = (evidence.trail.level_of(cause), cause.variable());
            if level > 0 && self.has_level[level] && self.marks[variable] == Mark::Unseen {
                let is_implied = self.is_implied(evidence, variable, depth + 1);
                self.marks[variable] = if is_implied { Mark::Covered } else { Mark::Uncovered };
                self.visited.push(variable);
            }
            level == 0 || self.marks[variable] == Mark::Covered
        })
    }
}
