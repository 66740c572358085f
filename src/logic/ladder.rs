//! The order in which the techniques are tried.

use super::chains::{self, Effort, Family};
use super::locked::{self, Base};
use super::position::{Changes, Position};
use super::step::{Order, Step, Tenths};
use super::technique::{Technique, Technique::*, Techniques};
use super::{aligned, fish, grave, loops, singles, subsets, wings};
use crate::batch::{Stopped, Watch};

/// How a rung looks for a step.
enum Finder {
    Plain(fn(&Position) -> Option<Step>),
    /// A search that can skip what has not changed.
    Local(fn(&Position, Changes) -> Option<Step>),
    /// The same, for one size of a family.
    Sized(fn(&Position, Changes, Order) -> Option<Step>, usize),
    Loops,
    Chains(Family),
}

use Finder::{Chains, Local, Loops, Plain, Sized};

/// Each rung's lowest rating, its techniques and its finder.
static RUNGS: [(Tenths, &[Technique], Finder); 28] = [
    (10, &[FullHouse], Plain(singles::full_house)),
    (12, &[HiddenSingle], Plain(singles::hidden)),
    (17, &[DirectPointing], Local(|at, changes| locked::direct(at, changes, Base::Box))),
    (19, &[DirectClaiming], Local(|at, changes| locked::direct(at, changes, Base::Line))),
    (20, &[DirectHiddenPair], Sized(subsets::direct, 2)),
    (23, &[NakedSingle], Plain(singles::naked)),
    (25, &[DirectHiddenTriple], Sized(subsets::direct, 3)),
    (26, &[Pointing], Local(|at, changes| locked::locked(at, changes, Base::Box))),
    (28, &[Claiming], Local(|at, changes| locked::locked(at, changes, Base::Line))),
    (30, &[NakedPair], Sized(subsets::naked, 2)),
    (32, &[XWing], Sized(fish::fish, 2)),
    (34, &[HiddenPair], Sized(subsets::hidden, 2)),
    (36, &[NakedTriple], Sized(subsets::naked, 3)),
    (38, &[Swordfish], Sized(fish::fish, 3)),
    (40, &[HiddenTriple], Sized(subsets::hidden, 3)),
    (42, &[XyWing], Plain(wings::xy)),
    (44, &[XyzWing], Plain(wings::xyz)),
    (45, &[UniqueRectangle, UniqueLoop], Loops),
    (50, &[NakedQuad], Sized(subsets::naked, 4)),
    (52, &[Jellyfish], Sized(fish::fish, 4)),
    (54, &[HiddenQuad], Sized(subsets::hidden, 4)),
    (56, &[Bug], Plain(grave::bug)),
    (62, &[AlignedPairExclusion], Local(aligned::pair)),
    (65, &[XCycle, YCycle, XChain, MixedCycle, ForcingChain], Chains(Family::Simple)),
    (75, &[AlignedTripleExclusion], Local(aligned::triple)),
    (75, &[Nishio], Chains(Family::Nishio)),
    (80, &[MultipleForcingChain], Chains(Family::Multiple)),
    (
        85,
        &[DynamicForcingChain, DynamicForcingChainPlus, NestedForcingChain],
        Chains(Family::Dynamic),
    ),
];

/// Finds the steps of one puzzle, one after another.
pub struct Ladder<'a> {
    effort: Effort<'a>,
    /// By rung: what changed between its last failure and the last try of the rung below. Each
    /// rung hands its changes up as it fails, so that an easy step has little to record.
    unseen: [Changes; RUNGS.len() + 1],
}

impl<'a> Ladder<'a> {
    pub fn new(allowed: Techniques, ceiling: Tenths, watch: &'a dyn Watch) -> Self {
        let effort = Effort { allowed, ceiling, watch, rating: 0, cursor: 0 };
        Self { effort, unseen: [Changes::ALL; RUNGS.len() + 1] }
    }

    /// Makes steps until the grid is full, and returns the highest rating among them.
    pub fn solve(
        mut self,
        mut position: Position,
        mut visit: impl FnMut(&Position, &Step),
    ) -> Result<Option<Tenths>, Stopped> {
        self.effort.watch.check()?;
        while !position.open().is_empty() {
            let step = self.step(&position)?;
            let Some(step) = step.filter(|step| step.rating <= self.effort.ceiling) else {
                return Ok(None);
            };
            visit(&position, &step);
            step.apply(&mut position);
            self.unseen[0].add(position.take_changes());
            self.effort.rating = self.effort.rating.max(step.rating);
        }
        Ok(Some(self.effort.rating))
    }

    /// The step of the first rung that has one. Rungs above the ceiling are not tried.
    pub fn step(&mut self, position: &Position) -> Result<Option<Step>, Stopped> {
        for (index, &(rating, techniques, ref finder)) in RUNGS.iter().enumerate() {
            let changes = self.unseen[index];
            let step = match *finder {
                _ if !techniques
                    .iter()
                    .any(|&technique| self.effort.permits(technique, rating)) =>
                {
                    None
                }
                Plain(find) => find(position),
                Local(find) => find(position, changes),
                Sized(find, size) => {
                    find(position, changes, Order { size, technique: techniques[0], rating })
                }
                Loops => loops::unique(position, self.effort.allowed),
                Chains(family) => chains::step(position, changes, family, &mut self.effort)?,
            };
            if step.is_some() {
                return Ok(step);
            }
            self.unseen[index] = Changes::NONE;
            self.unseen[index + 1].add(changes);
        }
        Ok(None)
    }
}
