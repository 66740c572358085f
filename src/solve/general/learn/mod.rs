//! Conflict-driven clause learning on the candidates, at any size.
//!
//! To list solutions in constant memory, a solution turns its last guess round. The levels up to
//! there, the *floor*, then stay until everything above them has been searched (Gebser, Kaufmann,
//! Neumann and Schaub, 2007).

mod activity;
mod analyze;
mod belief;
mod clauses;
mod deduce;
mod evidence;
mod network;
mod trail;

use fearless_simd::Simd;

use self::activity::Activity;
use self::analyze::Analyzer;
use self::clauses::Clauses;
use self::deduce::Deducer;
use self::evidence::Evidence;
use self::network::{Literal, Network};
use self::trail::{Antecedent, Conflict, Trail};
use super::agenda::Agenda;
use super::model::Model;

use super::singles::Singles;
use super::{Guess, Progress};
use crate::rules::Rules;
use crate::rules::geometry::Mask;
use crate::runtime::simd::{Backend, with_simd};

/// How many conflicts come between the closest restarts.
const RESTART_UNIT: u32 = 30;

/// The search under way for one puzzle.
#[derive(Clone, Debug)]
pub struct Learner {
    network: Network,
    trail: Trail,
    clauses: Clauses,
    deducer: Deducer,
    analyzer: Analyzer,
    order: Activity,
    /// For each level of the floor, whether its guess has been turned round.
    floor: Vec<bool>,
    /// Whether everything that agrees with the trail has been searched.
    is_spent: bool,
    restarts: u32,
    conflicts_to_restart: u32,
}

impl Learner {
    /// Takes over a search that started from `masks` and has come along `path`.
    pub fn new(rules: &Rules, agenda: Agenda, mut masks: Vec<Mask>, path: &[Guess]) -> Box<Self> {
        let is_spent = !place_singles(rules, &mut masks);
        let network = Network::new(rules, &masks);
        let (mut trail, variables) = (Trail::new(&network), network.variable_count());
        let mut learner = Box::new(Self {
            deducer: Deducer::new(&network, &mut trail, agenda),
            clauses: Clauses::new(variables),
            analyzer: Analyzer::new(variables),
            order: Activity::new(&network),
            floor: Vec::new(),
            is_spent,
            restarts: 0,
            conflicts_to_restart: 0,
            network,
            trail,
        });
        learner.skip_searched(path);
        learner
    }

    /// Each exclusion on a path says that its placement is done with, given those before it.
    fn skip_searched(&mut self, path: &[Guess]) {
        let mut clause = Vec::new();
        for guess in path {
            clause.push(Literal::eliminated(self.network.variable(guess.cell, guess.digit)));
            if !guess.is_placed {
                self.clauses.add(&clause, 0);
                clause.pop();
            }
        }
    }

    /// Each cell's candidates.
    pub fn masks(&self) -> impl Iterator<Item = Mask> {
        (0..self.network.cell_count).map(|cell| self.trail.left(cell))
    }

    /// Divides what is left by the most active candidate. The other learner gets the part without it.
    pub fn split_off(&mut self) -> Option<Box<Self>> {
        if self.is_spent || self.trail.level() == self.floor.len() {
            return None;
        }
        self.back_to(self.floor.len());
        // Beliefs that have not led to a solution by now only slow a proof down.
        self.order.chances.fill(1.0);
        let guess = self.order.choose(&self.network, &self.trail)?;
        let mut other = Box::new(self.clone());
        other.floor.fill(true);
        other.trail.push(&self.network, !guess, Antecedent::Assumed);
        self.trail.push(&self.network, guess, Antecedent::Assumed);
        Some(other)
    }

    /// Searches on to the next solution, but pauses when it has used up its `conflicts`. A solution
    /// counts as one.
    pub fn advance(&mut self, backend: Backend, model: &Model, conflicts: &mut u32) -> Progress {
        with_simd!(backend, |simd| self.advance_with(simd, model, conflicts))
    }

    #[inline(always)]
    fn advance_with<S: Simd>(&mut self, simd: S, model: &Model, conflicts: &mut u32) -> Progress {
        while *conflicts > 0 {
            *conflicts = conflicts.saturating_sub(model.toll());
            if self.is_spent && !self.turn_round() {
                return Progress::Exhausted;
            }
            if let Err(conflict) =
                self.deducer.run(simd, &self.network, model, &mut self.clauses, &mut self.trail)
            {
                *conflicts = conflicts.saturating_sub(1);
                self.is_spent = self.trail.level() == self.floor.len();
                if !self.is_spent {
                    self.learn(model, conflict);
                }
            } else if self.conflicts_to_restart == 0 {
                // Beliefs know nothing of propagators.
                if self.restarts == 0 && model.len() == 0 {
                    self.order.chances = belief::chances(&self.network, &self.trail);
                }
                self.restart();
            } else if let Some(guess) = self.order.choose(&self.network, &self.trail) {
                self.trail.assume(&self.network, guess);
            } else {
                (self.is_spent, *conflicts) = (true, conflicts.saturating_sub(1));
                return Progress::Solved;
            }
        }
        Progress::Paused
    }

    /// Adds the clause that a conflict teaches, and goes back to where it first applies.
    #[inline(always)]
    fn learn(&mut self, model: &Model, conflict: Conflict) {
        let Self { network, trail, clauses, analyzer, .. } = self;
        analyzer.analyze(Evidence { network, model, clauses, trail }, conflict);
        analyzer.used.iter().for_each(|&clause| clauses.touch(clause));
        self.order.bump(&analyzer.involved);
        let (level, reason) = match analyzer.clause[..] {
            [_, second, ..] => {
                (trail.level_of(second), clauses.add(&analyzer.clause, analyzer.glue))
            }
            _ => (0, Antecedent::Assumed),
        };
        self.back_to(level.max(self.floor.len()));
        self.trail.push(&self.network, self.analyzer.clause[0], reason);
        self.conflicts_to_restart = self.conflicts_to_restart.saturating_sub(1);
    }

    fn restart(&mut self) {
        self.back_to(self.floor.len());
        self.restarts += 1;
        self.conflicts_to_restart = luby(self.restarts).saturating_mul(RESTART_UNIT);
        if self.clauses.is_crowded() {
            self.clauses.cull(&mut self.trail);
        }
    }

    /// Replaces the last guess that has another side by that side, unless there is none.
    fn turn_round(&mut self) -> bool {
        self.floor.resize(self.trail.level(), false);
        let Some(level) = self.floor.iter().rposition(|&is_turned| !is_turned) else {
            return false;
        };
        self.order.chances.fill(1.0);
        let guess = self.trail.literals[self.trail.levels[level]];
        self.back_to(level);
        self.floor.truncate(level);
        self.floor.push(true);
        self.trail.assume(&self.network, !guess);
        self.is_spent = false;
        true
    }

    #[inline(always)]
    fn back_to(&mut self, level: usize) {
        self.trail.back_to(level);
        self.trail.narrow.clear();
        self.deducer.heads = [self.trail.literals.len(); 2];
    }
}

/// Places singles until none is left, so that the network is small. Tells whether every cell still
/// has a candidate, and every house enough digits.
fn place_singles(rules: &Rules, masks: &mut [Mask]) -> bool {
    loop {
        let mut changes = 0;
        for house in rules.shape().houses() {
            let Ok(singles) = Singles::of(house.iter().map(|&cell| masks[cell])) else {
                return false;
            };
            for &cell in house {
                let narrowed = singles.narrow(masks[cell]);
                changes |= std::mem::replace(&mut masks[cell], narrowed) ^ narrowed;
            }
        }
        if changes == 0 {
            return !masks.contains(&0);
        }
    }
}

/// Term `index`, from 1, of 1, 1, 2, 1, 1, 2, 4, ... (Luby, Sinclair and Zuckerman, 1993).
fn luby(mut index: u32) -> u32 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
