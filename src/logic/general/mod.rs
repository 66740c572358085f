//! The modern ladder under any rules, with the techniques that players use on constraints.
//!
//! An [`Atlas`] is set up once for some rules. It has their [`houses`], which cells *see* each other
//! because they must differ, and the [`clues`] that the other constraints give. [`links`] has the
//! wings and chains over all three, and [`trial`] is the last resort.
//!
//! Only the techniques in [`UNIQUENESS`] expect a puzzle to have one solution. Without them, steps
//! that fill the grid prove that it has no other.

pub(super) mod atlas;
mod climb;
pub(super) mod clues;
pub(super) mod houses;
pub(super) mod links;
mod position;
mod rungs;
pub(super) mod step;
pub(super) mod trial;

pub use self::atlas::Atlas;
use self::climb::{Climb, List};
pub use self::position::{Position, Sheet};
pub use self::rungs::{ratings_of, techniques};
pub use self::step::Step;
use super::Technique::{Bug, HiddenRectangle, UniqueLoop, UniqueRectangle};
use super::{Scope, Technique, Techniques, Tenths};
use crate::runtime::threads::{Stopped, Watch};

/// The techniques that rely on there being one solution.
pub const UNIQUENESS: Techniques =
    Techniques::of(&[UniqueRectangle, HiddenRectangle, UniqueLoop, Bug]);

/// How far the steps within a scope get.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ascent {
    /// The rating of the hardest step, or 0 with none.
    pub rating: Tenths,
    /// The technique of the first such step.
    pub technique: Option<Technique>,
    /// How many cells of the grid they leave empty. With none, `rating` is the puzzle's.
    pub blanks: usize,
}

/// Makes steps for as long as the scope has any, and gives `visit` each with the position before
/// it. It writes no words, and tries nothing above the scope's ceiling.
pub fn explain(
    position: Position,
    scope: Scope,
    watch: &dyn Watch,
    mut visit: impl FnMut(&Position, &Step),
) -> Result<Ascent, Stopped> {
    let (mut rating, mut technique) = (0, None);
    let blanks = walk(position, scope, watch, &mut |position, step| {
        visit(position, step);
        if step.rating > rating {
            (rating, technique) = (step.rating, Some(step.technique));
        }
        true
    })?;
    Ok(Ascent { rating, technique, blanks })
}

/// The same with no visitor.
pub fn rate(position: Position, scope: Scope, watch: &dyn Watch) -> Result<Ascent, Stopped> {
    explain(position, scope, watch, |_, _| ())
}

/// Gives `visit` the steps up to the first that changes the grid, and returns whether there is one.
/// Those before it concern hidden cells alone.
pub fn hint(
    position: Position,
    scope: Scope,
    watch: &dyn Watch,
    mut visit: impl FnMut(&Position, &Step),
) -> Result<bool, Stopped> {
    let (shown, mut is_shown) = (position.atlas.shape().cell_count(), false);
    walk(position, scope, watch, &mut |position, step| {
        visit(position, step);
        is_shown = step.placement.iter().chain(&step.eliminations).any(|each| each.cell < shown);
        !is_shown
    })?;
    Ok(is_shown)
}

/// Every step that is open, easiest first. A trial is given only where nothing else is open.
pub fn hints(position: Position, scope: Scope, watch: &dyn Watch) -> Result<Vec<Step>, Stopped> {
    if position.is_full() {
        return Ok(Vec::new());
    }
    let list = List::default();
    let last_resort = Climb::new(position, scope, watch).step(Some(&list))?;
    let mut steps = list.into_inner().steps;
    steps.extend(last_resort);
    steps.sort_by_key(|step| step.rating);
    Ok(steps)
}

/// Makes steps for as long as `visit` wants more, and returns how many blanks are left.
fn walk(
    position: Position,
    scope: Scope,
    watch: &dyn Watch,
    visit: &mut dyn FnMut(&Position, &Step) -> bool,
) -> Result<usize, Stopped> {
    let steps_between_checks = if position.atlas.clues.is_empty() { 32 } else { 1 };
    let mut climb = Climb::new(position, scope, watch);
    for count in 0.. {
        if count % steps_between_checks == 0 {
            watch.check()?;
        }
        let step = if climb.position.is_full() { None } else { climb.step(None)? };
        match step {
            Some(step) if visit(&climb.position, &step) => climb.apply(&step),
            _ => break,
        }
    }
    Ok(climb.position.blanks())
}
