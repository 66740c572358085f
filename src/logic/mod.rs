//! Solving as a person would: hints, explanations, and ratings on Sudoku Explainer's scale.
//!
//! Each step is the first that the ladder of techniques finds, and a puzzle's rating is
//! that of its hardest step. Everything here expects a puzzle with exactly one solution, which
//! the uniqueness techniques rely on; none of it ever sees that solution.

mod aligned;
mod chains;
mod fish;
mod grave;
mod ladder;
mod lesson;
mod locked;
mod loops;
mod position;
mod singles;
mod slots;
mod step;
mod subsets;
mod technique;
mod wings;
mod words;

use ladder::Ladder;
pub use lesson::Lesson;
pub use position::{Candidate, Position};
pub use step::{Step, Tenths};
pub use technique::{Technique, Techniques};

use crate::batch::{Stopped, Watch};

/// The rating of a puzzle, or `None` as soon as it is known to exceed `ceiling`.
///
/// A full grid rates 0. With a ceiling of `Tenths::MAX`, every proper puzzle has a rating.
pub fn rate(
    puzzle: impl Into<Position>,
    ceiling: Tenths,
    watch: &dyn Watch,
) -> Result<Option<Tenths>, Stopped> {
    Ladder::new(Techniques::ALL, ceiling, watch).solve(puzzle.into(), |_, _| ())
}

/// The next step among `techniques`, if they find one.
pub fn hint(
    position: &Position,
    techniques: Techniques,
    watch: &dyn Watch,
) -> Result<Option<Step>, Stopped> {
    Ladder::new(techniques, Tenths::MAX, watch).step(position)
}

/// Gives `visit` each step of the solution with the position before it: the steps behind [`rate`].
pub fn explain(
    position: Position,
    watch: &dyn Watch,
    visit: impl FnMut(&Position, &Step),
) -> Result<(), Stopped> {
    Ladder::new(Techniques::ALL, Tenths::MAX, watch).solve(position, visit).map(drop)
}
