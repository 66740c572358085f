//! From a conflict to the clause that prevents it: the first unique implication point, minimised.

use super::evidence::Evidence;
use super::network::{Literal, Variable};
use super::trail::{Antecedent, Conflict, Trail};
use crate::rules::geometry::Mask;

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

#[derive(Clone, Debug)]
pub struct Analyzer {
    /// The clause: first its one literal of the conflict's level, then one of the next highest.
    pub clause: Vec<Literal>,
    pub glue: usize,
    /// The variables that took part, and the learnt clauses.
    pub involved: Vec<Variable>,
    pub used: Vec<u32>,
    /// The wide filters that took part.
    filters: Vec<u32>,
    /// For each cell of a filter, its candidates at level 0 and those that its reason leaves it.
    masks: [Vec<Mask>; 2],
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
            filters: Vec::new(),
            masks: Default::default(),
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
        self.filters.clear();
        let mut unresolved = refuted.map_or(0, |literal| self.include(trail, !literal));
        let is_propagator = matches!(reason, Antecedent::Propagator(_));
        let mut proved = refuted.filter(|_| is_propagator).map(Literal::variable);
        let mut latest = trail.literals.iter().rev();
        loop {
            match reason {
                Antecedent::Clause(clause) => self.used.push(clause),
                Antecedent::Propagator(index) if evidence.model.can_widen(index as usize) => {
                    unresolved += self.include_filter(evidence, index as usize, proved);
                    reason = Antecedent::Assumed;
                }
                // A wide filter's earlier deductions rest on no more than the later one did.
                Antecedent::Propagator(index) if self.filters.contains(&index) => {
                    reason = Antecedent::Assumed;
                }
                Antecedent::Propagator(index) if !evidence.model.is_pair(index as usize) => {
                    self.filters.push(index)
                }
                _ => {}
            }
            evidence.all_causes(reason, proved, |cause| {
                unresolved += self.include(trail, cause);
                true
            });
            // A short reason can show a conflict that the filter did not see at an earlier level.
            if unresolved == 0 {
                unresolved = self.include(trail, trail.literals[trail.levels[trail.level() - 1]]);
            }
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

    /// Adds as few of a filter's losses as it can, and counts the new ones of the present level.
    fn include_filter(
        &mut self,
        evidence: Evidence,
        index: usize,
        proved: Option<Variable>,
    ) -> usize {
        let Evidence { network, model, trail, .. } = evidence;
        let (cells, time) = (model.cells(index), evidence.time_of(proved));
        let [mut first, mut masks] = std::mem::take(&mut self.masks);
        first.splice(.., cells.iter().map(|&cell| trail.left_at_root(cell)));
        masks.splice(.., cells.iter().map(|&cell| evidence.mask_at(cell, time)));
        model.widen(index, &mut masks, &first, proved.map(|it| network.candidate(it)));
        let mut count = 0;
        for (&cell, mask) in cells.iter().zip(&masks) {
            evidence.all_losses(cell, !mask, time, |cause| {
                count += self.include(trail, cause);
                true
            });
        }
        self.masks = [first, masks];
        count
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
