//! The order in which the techniques are tried.

use super::locked::Base;
use super::position::Position;
use super::step::{Step, Tenths};
use super::technique::{Technique, Technique::*, Techniques};
use super::{aligned, chains, fish, grave, locked, loops, singles, subsets, wings};
use crate::batch::{Stopped, Watch};

/// How a rung looks for a step.
enum Finder {
    Plain(fn(&Position) -> Option<Step>),
    /// A family in several sizes, which is told the technique and the rating of this one.
    Sized(fn(&Position, usize, Technique, Tenths) -> Option<Step>, usize),
    /// Techniques that compete for the easiest step.
    Choice(fn(&Position, Techniques) -> Option<Step>),
}

use Finder::{Choice, Plain, Sized};

/// Each rung's lowest rating, its techniques and its finder.
const RUNGS: &[(Tenths, &[Technique], Finder)] = &[
    (10, &[FullHouse], Plain(singles::full_house)),
    (12, &[HiddenSingle], Plain(singles::hidden)),
    (17, &[DirectPointing], Plain(|position| locked::direct(position, Base::Box))),
    (19, &[DirectClaiming], Plain(|position| locked::direct(position, Base::Line))),
    (20, &[DirectHiddenPair], Sized(subsets::direct, 2)),
    (23, &[NakedSingle], Plain(singles::naked)),
    (25, &[DirectHiddenTriple], Sized(subsets::direct, 3)),
    (26, &[Pointing], Plain(|position| locked::locked(position, Base::Box))),
    (28, &[Claiming], Plain(|position| locked::locked(position, Base::Line))),
    (30, &[NakedPair], Sized(subsets::naked, 2)),
    (32, &[XWing], Sized(fish::fish, 2)),
    (34, &[HiddenPair], Sized(subsets::hidden, 2)),
    (36, &[NakedTriple], Sized(subsets::naked, 3)),
    (38, &[Swordfish], Sized(fish::fish, 3)),
    (40, &[HiddenTriple], Sized(subsets::hidden, 3)),
    (42, &[XyWing], Plain(wings::xy)),
    (44, &[XyzWing], Plain(wings::xyz)),
    (45, &[UniqueRectangle, UniqueLoop], Choice(loops::unique)),
    (50, &[NakedQuad], Sized(subsets::naked, 4)),
    (52, &[Jellyfish], Sized(fish::fish, 4)),
    (54, &[HiddenQuad], Sized(subsets::hidden, 4)),
    (56, &[Bug], Plain(grave::bug)),
    (62, &[AlignedPairExclusion], Plain(aligned::pair)),
];

/// Finds steps, one after another.
pub struct Ladder<'a> {
    pub allowed: Techniques,
    ceiling: Tenths,
    pub watch: &'a dyn Watch,
    /// The highest rating among the steps so far.
    pub rating: Tenths,
    /// The cell at which the last search for a long chain ended.
    pub cursor: usize,
}

impl<'a> Ladder<'a> {
    pub fn new(allowed: Techniques, ceiling: Tenths, watch: &'a dyn Watch) -> Self {
        Self { allowed, ceiling, watch, rating: 0, cursor: 0 }
    }

    /// Whether to try a technique whose steps rate at least `rating`.
    pub fn permits(&self, technique: Technique, rating: Tenths) -> bool {
        self.allowed.contains(technique) && rating <= self.ceiling
    }

    /// Makes steps until the grid is full, and returns the highest rating among them.
    pub fn solve(
        &mut self,
        mut position: Position,
        mut visit: impl FnMut(&Position, &Step),
    ) -> Result<Option<Tenths>, Stopped> {
        self.watch.check()?;
        while !position.open().is_empty() {
            let Some(step) = self.step(&position)?.filter(|step| step.rating <= self.ceiling)
            else {
                return Ok(None);
            };
            visit(&position, &step);
            step.apply(&mut position);
            self.rating = self.rating.max(step.rating);
        }
        Ok(Some(self.rating))
    }

    /// The step of the first rung that has one. Rungs above the ceiling are not tried.
    pub fn step(&mut self, position: &Position) -> Result<Option<Step>, Stopped> {
        for (rating, techniques, finder) in RUNGS {
            if !techniques.iter().any(|&technique| self.permits(technique, *rating)) {
                continue;
            }
            let step = match *finder {
                Plain(find) => find(position),
                Sized(find, size) => find(position, size, techniques[0], *rating),
                Choice(find) => find(position, self.allowed),
            };
            if step.is_some() {
                return Ok(step);
            }
        }
        if self.ceiling < 65 { Ok(None) } else { chains::step(position, self) }
    }
}
