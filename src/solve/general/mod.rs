//! The search for any shape and any rules. `docs/internals/general-solver.md` explains the design.
//!
//! A search opens in [`backtrack`], which is fast at each step. One that goes on for long becomes a
//! [`rota`] of strands, which threads can share. There [`learn`], which takes fewer steps, helps it or
//! takes over. Nothing depends on the CPU, the clock or the threads, so neither does the order of the
//! solutions.

mod agenda;
mod backtrack;
mod decay;
mod domains;
mod learn;
mod model;
mod rota;
mod singles;
mod strand;
mod symmetry;
mod team;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::agenda::Agenda;
use self::backtrack::Backtracker;
use self::model::Model;
use self::rota::Rota;
use self::strand::{Engine, Ground, Side};
pub use self::symmetry::Symmetry;
use crate::rules::Rules;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Cell, Digit, Mask, mask_of};
use crate::runtime::simd::Backend;
use crate::runtime::threads::{Stopped, Watch};

/// How many guesses make a stint, after which the watch is checked.
const STINT: u32 = 256;
/// How many stints the backtracker has to itself.
const OPENING: u32 = 8;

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
    model: Arc<Model>,
    holes: Vec<Cell>,
    /// The candidates that the puzzle starts from.
    masks: Vec<Mask>,
    /// For the propagators that the rules state.
    stated: Agenda,
    /// For those and the derived ones, once a puzzle has needed them.
    derived: Option<Agenda>,
    backtracker: Option<Box<Backtracker>>,
    /// How many stints of the opening have ended, and how many guesses the present one has left.
    stints: u32,
    guesses: u32,
    /// How many solutions the opening has found.
    found: u64,
    /// All that is left to search, once the opening is over.
    rota: Option<Rota>,
    /// While there is one, the search passes over the images of what it has tried.
    symmetry: Option<Arc<Symmetry>>,
    /// The puzzle's first solution, and the latest. Each is empty until there is one.
    first: Vec<Mask>,
    latest: Vec<Mask>,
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
            model: Arc::new(model),
            holes: rules.shape().holes().collect(),
            masks: Vec::new(),
            derived: None,
            backtracker: fits.then(|| Box::new(Backtracker::new(rules))),
            stints: 0,
            guesses: 0,
            found: 0,
            rota: None,
            symmetry: None,
            first: Vec::new(),
            latest: Vec::new(),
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
        let mut count = self.count(puzzle.rules, limit, watch)?;
        if count > 0 {
            if let Some(symmetry) = self.symmetry.take() {
                count = symmetry.least_count(&self.first).min(limit);
                if count < limit {
                    self.begin(puzzle.rules);
                    count = self.count(puzzle.rules, limit, watch)?;
                }
            }
            self.write(&self.first, solution);
        }
        Ok(count)
    }

    /// Takes a new puzzle. Clashing givens and stray values simply leave it no solution.
    pub fn start(&mut self, puzzle: Puzzle) {
        write_first_masks(puzzle, &mut self.masks);
        self.model.restrict(&mut self.masks);
        self.first.clear();
        self.latest.clear();
        self.begin(puzzle.rules);
    }

    /// The symmetries of the puzzle that it took last.
    pub fn find_symmetry(&self, rules: &Rules) -> Option<Symmetry> {
        Symmetry::of(rules, &self.masks)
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
        // The images that the search has passed over are solutions too.
        if !self.first.is_empty() && self.symmetry.is_some() {
            self.begin(rules);
        }
        loop {
            let is_first = self.first.is_empty();
            match (self.open(rules, watch)?, &self.backtracker, &mut self.rota) {
                (Progress::Solved, Some(backtracker), _) => {
                    self.latest.clear();
                    self.latest.extend(backtracker.masks());
                }
                (Progress::Paused, _, Some(rota)) => {
                    match rota.advance((!is_first).then_some(&self.first), watch)? {
                        Some(solution) => self.latest = solution,
                        None => return Ok(false),
                    }
                }
                _ => return Ok(false),
            }
            if is_first {
                self.first.clone_from(&self.latest);
            }
            if is_first || self.latest != self.first {
                return Ok(true);
            }
        }
    }

    /// Writes the solution that [`Searcher::advance`] has just found. Its hidden cells follow the
    /// rectangle, as far as there is room.
    pub fn write_solution(&self, solution: &mut [Digit]) {
        self.write(&self.latest, solution);
    }

    fn write(&self, masks: &[Mask], solution: &mut [Digit]) {
        for (cell, mask) in solution.iter_mut().zip(masks) {
            *cell = mask.trailing_zeros() as Digit + 1;
        }
        self.model.labels().inspect(|labels| labels.renumber(solution));
        let room = solution.len();
        for &hole in self.holes.iter().take_while(|&&hole| hole < room) {
            solution[hole] = 0;
        }
    }

    /// Starts the search of the puzzle afresh.
    fn begin(&mut self, rules: &Rules) {
        (self.stints, self.guesses, self.found, self.rota, self.symmetry) =
            (0, STINT, 0, None, None);
        let Self { backend, model, masks, stated, derived, backtracker, .. } = self;
        let Some(backtracker) = backtracker else {
            strengthen(model, derived, rules);
            let ground = self.ground(rules);
            let engine = Engine::learner(&ground);
            self.rota = Some(Rota::new(ground, engine));
            return;
        };
        backtracker.start(masks);
        if backtracker.settle(*backend, model, stated) && stated.has_propagators() {
            let agenda = strengthen(model, derived, rules);
            backtracker.settle(*backend, model, agenda);
        }
    }

    fn ground(&self, rules: &Rules) -> Ground {
        Ground {
            backend: self.backend,
            rules: rules.clone(),
            model: Arc::clone(&self.model),
            agenda: self.derived.as_ref().unwrap_or(&self.stated).clone(),
            masks: self.masks.clone(),
        }
    }

    /// Counts from the beginning up to `limit`, but with a symmetry only up to 1.
    fn count(&mut self, rules: &Rules, limit: u64, watch: &dyn Watch) -> Result<u64, Stopped> {
        let wanted = |this: &Self| if this.symmetry.is_some() { 1 } else { limit };
        while self.found < wanted(self) && self.open(rules, watch)? == Progress::Solved {
            if self.first.is_empty() {
                self.first.extend(self.backtracker.iter().flat_map(|search| search.masks()));
            }
        }
        let Some(rota) = self.rota.take() else { return Ok(self.found) };
        let (count, first) = team::count(rota, self.found, wanted(self), watch)?;
        if self.first.is_empty() {
            self.first.extend(first.into_iter().flatten());
        }
        Ok(count)
    }

    /// Runs the opening on to its next solution. It pauses only once there is a rota.
    fn open(&mut self, rules: &Rules, watch: &dyn Watch) -> Result<Progress, Stopped> {
        while let (None, Some(backtracker)) = (&self.rota, &mut self.backtracker) {
            let agenda = self.derived.as_mut().unwrap_or(&mut self.stated);
            let progress =
                backtracker.advance(self.backend, &self.model, agenda, &mut self.guesses);
            if progress != Progress::Paused {
                self.found += u64::from(progress == Progress::Solved);
                return Ok(progress);
            }
            (self.stints, self.guesses) = (self.stints + 1, STINT);
            if self.stints == 1 && self.first.is_empty() {
                self.symmetry = Symmetry::of(rules, &self.masks).map(Arc::new);
                backtracker.symmetry = self.symmetry.clone();
            }
            // The first guesses were made blind. Before any solution, starting over repeats none.
            let is_intricate = agenda.has_propagators() || !rules.shape().is_square();
            if is_intricate && self.found == 0 && self.stints.is_power_of_two() {
                backtracker.restart();
            }
            if self.stints == OPENING {
                let engine = Engine::Backtracker(Box::new((*backtracker.clone(), agenda.clone())));
                let mut rota = Rota::new(self.ground(rules), engine);
                // A scout would find again what is not on record as the first solution.
                if self.found > 1 || !self.latest.is_empty() && self.latest != self.first {
                    rota.keep_only(Side::Main);
                }
                self.rota = Some(rota);
            }
            watch.check()?;
        }
        Ok(Progress::Paused)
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
fn strengthen<'a>(
    model: &mut Arc<Model>,
    derived: &'a mut Option<Agenda>,
    rules: &Rules,
) -> &'a mut Agenda {
    derived.get_or_insert_with(|| {
        if model.len() > 0 {
            Arc::make_mut(model).strengthen(rules);
        }
        Agenda::new(model, rules.shape().total_cell_count())
    })
}
