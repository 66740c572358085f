//! The search for any shape and any rules. `docs/general-solver.md` explains the design.
//!
//! A search starts in [`backtrack`], which is fast at each step. One that stalls there, or is too
//! large for it, goes to [`learn`], which takes fewer steps. Nothing depends on the CPU or the clock,
//! so neither does the order of the solutions.

mod agenda;
mod backtrack;
mod decay;
mod domains;
mod learn;
mod model;
mod singles;
#[cfg(test)]
mod tests;

use self::agenda::Agenda;
use self::backtrack::Backtracker;
use self::learn::Learner;
use self::model::Model;
use crate::rules::Rules;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Cell, Digit, Mask, mask_of};
use crate::runtime::simd::Backend;
use crate::runtime::threads::{Stopped, Watch};

/// How many guesses or conflicts make a stint, after which the watch is checked.
const STINT: u32 = 256;
/// After this many stints without a solution, the learner starts on what is left.
const PATIENCE: u32 = 64;
/// A constraint gives long reasons, from which little is learnt. So where there are any, the learner
/// has only one stint in this many, to rescue a search that is lost.
const LEARNER_SHARE: u32 = 32;
/// The patience for constraints up to 9x9, where the hardest published puzzles end without rescue.
const LONG_PATIENCE: u32 = 1024;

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
    holes: Vec<Cell>,
    /// The candidates that the puzzle starts from.
    masks: Vec<Mask>,
    /// For the propagators that the rules state.
    stated: Agenda,
    /// For those and the derived ones, once a puzzle has needed them.
    derived: Option<Agenda>,
    backtracker: Option<Box<Backtracker>>,
    /// Searches all that the backtracker had left when it was made.
    learner: Option<Box<Learner>>,
    /// Whether the backtracker is out of this puzzle's search.
    is_learning: bool,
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
        let model = Model::new(backend, rules);
        let fits = rules.shape().most_digits() <= backtrack::MAX_SIZE;
        Self {
            backend,
            stated: Agenda::new(&model, rules.shape().total_cell_count()),
            model,
            holes: rules.shape().holes().collect(),
            masks: Vec::new(),
            derived: None,
            backtracker: fits.then(|| Box::new(Backtracker::new(rules))),
            learner: None,
            is_learning: false,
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
        let Self { backend, model, masks, stated, derived, backtracker, .. } = self;
        write_first_masks(puzzle, masks);
        model.restrict(masks);
        (self.learner, self.is_learning, self.barren_stints) = (None, backtracker.is_none(), 0);
        let Some(backtracker) = backtracker else {
            let agenda = strengthened(model, derived, puzzle.rules).clone();
            self.learner = Some(Learner::new(puzzle.rules, agenda, masks.clone(), &[]));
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
                progress => return Ok(progress == Progress::Solved),
            }
        }
    }

    /// Writes the solution that [`Searcher::advance`] has just found. Its hidden cells follow the
    /// rectangle, as far as there is room.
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
        self.model.labels().inspect(|labels| labels.renumber(solution));
        let room = solution.len();
        for &hole in self.holes.iter().take_while(|&&hole| hole < room) {
            solution[hole] = 0;
        }
    }

    /// Whichever of the two searches next gets a result carries on alone, so that none comes twice.
    fn stint(&mut self, rules: &Rules) -> Progress {
        let agenda = self.derived.as_mut().unwrap_or(&mut self.stated);
        self.barren_stints = self.barren_stints.wrapping_add(1);
        let is_plain = rules.constraints().is_empty();
        let patience = if is_plain || rules.digit_count() > 9 { PATIENCE } else { LONG_PATIENCE };
        let has_learner_turn = is_plain || self.barren_stints.is_multiple_of(LEARNER_SHARE);
        match (&mut self.learner, &mut self.backtracker) {
            (Some(learner), _) if self.is_learning || has_learner_turn => {
                let progress = learner.advance(self.backend, &self.model, STINT);
                self.is_learning |= progress != Progress::Paused;
                progress
            }
            (None, Some(backtracker))
                if self.barren_stints > patience && self.model.labels().is_none() =>
            {
                let (masks, path) = backtracker.remainder();
                self.learner = Some(Learner::new(rules, agenda.clone(), masks, path));
                Progress::Paused
            }
            (_, Some(backtracker)) => {
                let progress = backtracker.advance(self.backend, &self.model, agenda, STINT);
                if progress != Progress::Paused {
                    (self.learner, self.barren_stints) = (None, 0);
                }
                progress
            }
            (_, None) => Progress::Exhausted,
        }
    }
}

/// Writes the candidates that a puzzle allows each cell, hidden or not. To a search, a blank hole
/// is a cell that is already solved.
fn write_first_masks(puzzle: Puzzle, masks: &mut Vec<Mask>) {
    let shape = puzzle.rules.shape();
    masks.clear();
    masks.extend((0..shape.cell_count()).map(|cell| puzzle.allowed(cell)));
    masks.extend((shape.cell_count()..shape.total_cell_count()).map(|at| shape.all_digits_at(at)));
    shape.holes().for_each(|hole| masks[hole] = (puzzle.givens[hole] == 0).into());
}

/// The agenda with the derived propagators, which the model gains the first time.
fn strengthened<'a>(
    model: &mut Model,
    derived: &'a mut Option<Agenda>,
    rules: &Rules,
) -> &'a mut Agenda {
    derived.get_or_insert_with(|| {
        if model.len() > 0 {
            model.strengthen(rules);
        }
        Agenda::new(model, rules.shape().total_cell_count())
    })
}
