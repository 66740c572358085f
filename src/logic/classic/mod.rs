//! The techniques on the 9x9 grid, whose houses are constants. They match Sudoku Explainer's.
//!
//! Everything here expects a puzzle with exactly one solution, which the uniqueness techniques rely
//! on; none of it ever sees that solution.

mod aligned;
pub(super) mod alternating;
pub(super) mod chains;
mod climb;
mod coloring;
mod fish;
mod locked;
pub(super) mod position;
pub(super) mod recast;
mod rungs;
mod set;
mod singles;
pub(super) mod slots;
pub(super) mod step;
mod subsets;
mod sue_de_coq;
mod survey;
pub(super) mod uniqueness;
mod wings;

use std::cell::RefCell;

use climb::Climb;
pub use position::{Candidate, Position};
pub use step::Step;

pub use super::Scope;
use super::{Ladder, Technique, Techniques, Tenths};
use crate::runtime::threads::{Stopped, Watch};

/// The rating of a puzzle, or `None` as soon as it is known to exceed `ceiling`.
///
/// A full grid rates 0. With a ceiling of `Tenths::MAX`, every proper puzzle has a rating.
pub fn rate(
    puzzle: impl Into<Position>,
    ceiling: Tenths,
    watch: &dyn Watch,
) -> Result<Option<Tenths>, Stopped> {
    let scope = Scope { ceiling, ..Ladder::Explainer.into() };
    Climb::new(scope, watch).solve(puzzle.into(), |_, _| ())
}

/// The technique of the first of the hardest steps in a puzzle's modern explanation, or `None` as
/// soon as that is known to rate above `ceiling`. A full grid has none.
pub fn hardest(
    puzzle: impl Into<Position>,
    ceiling: Tenths,
    watch: &dyn Watch,
) -> Result<Option<Technique>, Stopped> {
    let (mut rating, mut technique) = (0, None);
    let is_solved =
        explain(puzzle, Scope { ceiling, ..Ladder::Modern.into() }, watch, |_, step| {
            if step.rating > rating {
                (rating, technique) = (step.rating, Some(step.technique));
            }
        })?;
    Ok(technique.filter(|_| is_solved))
}

/// The next step, if there is one within the scope.
pub fn hint(position: &Position, scope: Scope, watch: &dyn Watch) -> Result<Option<Step>, Stopped> {
    Climb::new(scope, watch).step(position, None)
}

/// Every modern step that is open, easiest first.
///
/// Each technique lists an outcome once, and for each elimination only its shortest chain. Forcing
/// chains are the last resort: the easiest is given where nothing else is open.
pub fn hints(
    position: &Position,
    techniques: Techniques,
    watch: &dyn Watch,
) -> Result<Vec<Step>, Stopped> {
    let (scope, list) = (Scope { techniques, ..Ladder::Modern.into() }, RefCell::default());
    let last_resort = Climb::new(scope, watch).step(position, Some(&list))?;
    Ok(last_resort.into_iter().chain(list.into_inner().steps).collect())
}

/// Gives `visit` each step with the position before it, for as long as the scope has any. Returns
/// whether they fill the grid.
pub fn explain(
    puzzle: impl Into<Position>,
    scope: Scope,
    watch: &dyn Watch,
    visit: impl FnMut(&Position, &Step),
) -> Result<bool, Stopped> {
    Ok(Climb::new(scope, watch).solve(puzzle.into(), visit)?.is_some())
}
