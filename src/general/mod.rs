//! The search for any size and any rules. `docs/solver.md` explains the design.
//!
//! A search starts in [`backtrack`], which is fast at each step. One that stalls there, or is too
//! large for it, goes to [`learn`], which takes fewer steps. Nothing depends on the CPU or the clock,
//! so neither do the order of the solutions.

mod agenda;
mod backtrack;
mod domains;
mod learn;
mod model;

use self::agenda::Agenda;
use self::backtrack::Backtracker;
use self::learn::Learner;
use self::model::Model;
use crate::batch::{Stopped, Watch};
use crate::chunk::Puzzle;
use crate::geometry::{Cell, Digit, Mask, mask_of};
use crate::rules::Rules;
use crate::simd::Backend;

/// How many guesses or conflicts make a stint, after which the watch is checked.
const STINT: u32 = 256;
/// After this many stints without a solution, the learner takes over.
const PATIENCE: u32 = 40;

/// One side of a branch: a cell holds a digit, or does not.
#[derive(Clone, Copy, Debug)]
struct Guess {
    cell: Cell,
    digit: Digit,
    is_placed: bool,
}

impl Guess {
    /// What the guess leaves its cell.
    fn allowed(self) -> Mask {
        if self.is_placed { mask_of(self.digit) } else { !mask_of(self.digit) }
    }
}

/// How a stint of searching ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    /// Every cell is down to one candidate.
    Solved,
    /// There are no more solutions.
    Exhausted,
    /// It ran its length.
    Paused,
}

/// Searches any number of puzzles, one at a time, that have the rules it was made for.
#[derive(Clone, Debug)]
pub struct Searcher {
    backend: Backend,
    model: Model,
    /// For the propagators that the rules state.
    stated: Agenda,
    /// For those and the derived ones, once a puzzle has needed them.
    derived: Option<Agenda>,
    backtracker: Option<Box<Backtracker>>,
    /// Present once it has taken over the puzzle.
    learner: Option<Box<Learner>>,
    /// How many stints have passed since the last solution.
    barren_stints: u32,
}

impl Searcher {
    /// Sets up for some rules.
    pub fn new(rules: &Rules) -> Self {
        Self::on(Backend::current(), rules)
    }

    /// Sets up on a particular backend.
    pub fn on(backend: Backend, rules: &Rules) -> Self {
        let model = Model::new(rules);
        let fits = rules.size() <= backtrack::MAX_SIZE;
        Self {
            backend,
            stated: Agenda::new(&model, rules.cell_count()),
            model,
            derived: None,
            backtracker: fits.then(|| Box::new(Backtracker::new(rules))),
            learner: None,
            barren_stints: 0,
        }
    }

    /// Counts a puzzle's solutions up to `limit`, and writes the first, if any, to `solution`.
    pub fn search(
        &mut self,
        puzzle: Puzzle,
        limit: u64,
        watch: &dyn Watch,
        solution: &mut [Digit],
    ) -> Result<u64, Stopped> {
        self.start(puzzle);
        let mut count = 0;
        while count < limit && self.advance(puzzle.rules, watch)? {
            if count == 0 {
                self.write_solution(solution);
            }
            count += 1;
            if count.is_multiple_of(STINT.into()) {
                watch.check()?;
            }
        }
        Ok(count)
    }

    /// Takes a new puzzle. Clashing givens and stray values simply leave it no solution.
    pub fn start(&mut self, puzzle: Puzzle) {
        let Self { backend, model, stated, derived, backtracker, .. } = self;
        let masks = (0..puzzle.rules.cell_count()).map(|cell| puzzle.allowed(cell));
        (self.learner, self.barren_stints) = (None, 0);
        let Some(backtracker) = backtracker else {
            let agenda = strengthened(model, derived, puzzle.rules).clone();
            self.learner = Some(Learner::new(puzzle.rules, model, agenda, masks.collect(), &[]));
            return;
        };
        backtracker.start(masks);
        if backtracker.settle(*backend, model, stated) && stated.has_propagators() {
            let agenda = strengthened(model, derived, puzzle.rules);
            backtracker.settle(*backend, model, agenda);
        }
    }

    /// Has guesses try these digits of each cell first, until the next call. It is only a wish.
    pub fn prefer(&mut self, digits: &[Mask]) {
        if let Some(backtracker) = &mut self.backtracker {
            backtracker.prefer(digits);
        }
    }

    /// Searches on to the next solution, and tells whether there is one. After a stop, another call
    /// carries on where this one left off.
    pub fn advance(&mut self, rules: &Rules, watch: &dyn Watch) -> Result<bool, Stopped> {
        loop {
            match self.stint(rules) {
                Progress::Paused => watch.check()?,
                progress => {
                    self.barren_stints = 0;
                    return Ok(progress == Progress::Solved);
                }
            }
        }
    }

    /// Writes the solution that [`Searcher::advance`] has just found.
    pub fn write_solution(&self, solution: &mut [Digit]) {
        fn write(masks: impl Iterator<Item = Mask>, solution: &mut [Digit]) {
            solution
                .iter_mut()
                .zip(masks)
                .for_each(|(cell, mask)| *cell = mask.trailing_zeros() as Digit + 1);
        }
        match (&self.learner, &self.backtracker) {
            (Some(learner), _) => write(learner.masks(), solution),
            (None, Some(backtracker)) => write(backtracker.masks(), solution),
            (None, None) => {}
        }
    }

    fn stint(&mut self, rules: &Rules) -> Progress {
        let agenda = self.derived.as_mut().unwrap_or(&mut self.stated);
        match (&mut self.learner, &mut self.backtracker) {
            (Some(learner), _) => learner.advance(self.backend, &self.model, STINT),
            (None, Some(backtracker)) if self.barren_stints < PATIENCE => {
                self.barren_stints += 1;
                backtracker.advance(self.backend, &self.model, agenda, STINT)
            }
            (None, Some(backtracker)) => {
                let (masks, path) = backtracker.remainder();
                self.learner = Some(Learner::new(rules, &self.model, agenda.clone(), masks, path));
                Progress::Paused
            }
            (None, None) => Progress::Exhausted,
        }
    }
}

/// The agenda with the derived propagators, which the model gains the first time.
fn strengthened<'a>(
    model: &mut Model,
    derived: &'a mut Option<Agenda>,
    rules: &Rules,
) -> &'a mut Agenda {
    derived.get_or_insert_with(|| {
        model.strengthen(rules);
        Agenda::new(model, rules.cell_count())
    })
}
