//! One part of a long search, which runs a turn at a time and can give half of its work away.

use std::sync::Arc;

use super::agenda::Agenda;
use super::backtrack::Backtracker;
use super::learn::Learner;
use super::model::Model;
use super::{Progress, STINT};
use crate::rules::Rules;
use crate::rules::geometry::Mask;
use crate::runtime::simd::Backend;
use crate::runtime::threads::Stopped;

/// How many conflicts make the learner's stint. One takes about as long as eight guesses.
const LEARNER_STINT: u32 = STINT / 8;

/// What the strands of one search share.
#[derive(Debug)]
pub struct Ground {
    pub backend: Backend,
    pub rules: Rules,
    pub model: Arc<Model>,
    /// With nothing due.
    pub agenda: Agenda,
    /// The candidates that the puzzle starts from.
    pub masks: Vec<Mask>,
}

#[derive(Clone, Debug)]
pub enum Engine {
    Backtracker(Box<(Backtracker, Agenda)>),
    Learner(Box<Learner>),
}

impl Engine {
    /// A learner for the whole puzzle.
    pub fn learner(ground: &Ground) -> Self {
        Self::Learner(Learner::new(&ground.rules, ground.agenda.clone(), ground.masks.clone(), &[]))
    }

    /// Searches on to the next solution, but pauses when it has used up its `steps`.
    pub fn advance(&mut self, Ground { backend, model, .. }: &Ground, steps: &mut u32) -> Progress {
        match self {
            Self::Backtracker(search) => search.0.advance(*backend, model, &mut search.1, steps),
            Self::Learner(learner) => learner.advance(*backend, model, steps),
        }
    }

    /// The solution that [`Self::advance`] has just found.
    pub fn solution(&self) -> Vec<Mask> {
        match self {
            Self::Backtracker(search) => search.0.masks().collect(),
            Self::Learner(learner) => learner.masks().collect(),
        }
    }

    /// Takes some of what is left to search, if it can be divided.
    pub fn split_off(&mut self) -> Option<Self> {
        match self {
            Self::Backtracker(search) => {
                let other = search.0.split_off()?;
                Some(Self::Backtracker(Box::new((other, search.1.clone()))))
            }
            Self::Learner(learner) => learner.split_off().map(Self::Learner),
        }
    }

    /// Puts a learner in the place of a backtracker.
    pub fn start_learning(&mut self, rules: &Rules) {
        if let Self::Backtracker(search) = self {
            let (masks, path) = search.0.remainder();
            *self = Self::Learner(Learner::new(rules, search.1.clone(), masks, path));
        }
    }
}

/// Each side searches the whole puzzle, so only one may have its solutions counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Main,
    Scout,
}

#[derive(Clone, Debug)]
pub struct Strand {
    pub engine: Engine,
    pub side: Side,
    /// How many stints have passed since its last solution.
    pub barren_stints: u32,
    /// How many stints its turn has left, and how many guesses or conflicts the present one has.
    stints: u32,
    steps: u32,
}

impl Strand {
    pub fn new(engine: Engine, side: Side, stints: u32) -> Self {
        Self { engine, side, barren_stints: 0, stints, steps: 0 }
    }

    /// Sets the length of its next turn.
    pub fn allow(&mut self, stints: u32) {
        self.stints = stints;
    }

    /// Searches on to the next solution, or pauses at the end of its turn. After a failed `check`,
    /// another call carries on.
    pub fn advance(
        &mut self,
        ground: &Ground,
        check: &dyn Fn() -> Result<(), Stopped>,
    ) -> Result<Progress, Stopped> {
        loop {
            if self.steps == 0 {
                let Some(stints) = self.stints.checked_sub(1) else { return Ok(Progress::Paused) };
                check()?;
                let is_learning = matches!(self.engine, Engine::Learner(_));
                self.steps = if is_learning { LEARNER_STINT } else { STINT };
                (self.stints, self.barren_stints) = (stints, self.barren_stints.saturating_add(1));
            }
            let progress = self.engine.advance(ground, &mut self.steps);
            if progress != Progress::Paused {
                self.barren_stints = 0;
                return Ok(progress);
            }
        }
    }
}
