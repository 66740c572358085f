//! Grading an answer: choosing its grid in free text, and judging that against the puzzle.

mod answer;
mod thinking;

pub use self::answer::answer_in;
use crate::rules::Shape;
use crate::rules::chunk::{MALFORMED, Puzzle};
use crate::rules::geometry::Digit;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::judge::solves;

/// What an answer amounts to. The first that applies counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is no grid of the puzzle's shape.
    NoAnswer = 0,
    /// A given is missing, or has another value.
    ChangedGivens = 1,
    /// A cell is blank.
    Incomplete = 2,
    /// The grid is full, but breaks a rule.
    Wrong = 3,
    /// The grid solves the puzzle.
    Correct = 4,
}

impl Verdict {
    /// Judges an answer, which is none if all its cells are [`MALFORMED`].
    pub fn of(answer: &[Digit], puzzle: Puzzle, watch: &dyn Watch) -> Result<Self, Stopped> {
        let is_changed = |(&given, &digit): (&Digit, &Digit)| given != 0 && given != digit;
        Ok(if answer.len() != puzzle.givens.len() || answer.iter().all(|&cell| cell == MALFORMED) {
            Self::NoAnswer
        } else if puzzle.givens.iter().zip(answer).any(is_changed) {
            Self::ChangedGivens
        } else if has_blank(answer, puzzle.rules.shape()) {
            Self::Incomplete
        } else if solves(answer, puzzle, watch)? {
            Self::Correct
        } else {
            Self::Wrong
        })
    }
}

/// Whether a cell of a grid is blank. A hole is no cell.
fn has_blank(grid: &[Digit], shape: &Shape) -> bool {
    grid.contains(&0) && shape.cells().any(|cell| grid[cell] == 0)
}
