//! Going up a ladder for each step of a puzzle.

use std::cell::RefCell;

use super::chains::{self, Effort};
use super::position::{Changes, Position};
use super::rungs::{Finder, MOST_RUNGS};
use super::step::Step;
use super::survey::{Findings, Survey};
use crate::logic::{Ladder, Scope, Techniques, Tenths};
use crate::runtime::threads::{Stopped, Watch};

/// From this rating on, a search is slow enough to be worth a look at the clock.
const WATCHED_RATING: Tenths = 65;

/// Finds the steps of one puzzle, one after another.
pub struct Climb<'a> {
    scope: Scope,
    effort: Effort<'a>,
    /// By rung: what changed between its last failure and the last try of the rung below. Each
    /// rung hands its changes up as it fails, so that an easy step has little to record.
    unseen: [Changes; MOST_RUNGS + 1],
}

impl<'a> Climb<'a> {
    pub fn new(scope: Scope, watch: &'a dyn Watch) -> Self {
        let Scope { techniques: allowed, ceiling, .. } = scope;
        let effort = Effort { allowed, ceiling, watch, rating: 0, cursor: 0 };
        Self { scope, effort, unseen: [Changes::ALL; MOST_RUNGS + 1] }
    }

    /// Makes steps for as long as there are any. Returns their highest rating if they fill the grid.
    pub fn solve(
        mut self,
        mut position: Position,
        mut visit: impl FnMut(&Position, &Step),
    ) -> Result<Option<Tenths>, Stopped> {
        self.effort.watch.check()?;
        while !position.open().is_empty() {
            let Some(step) = self.step(&position, None)? else { return Ok(None) };
            visit(&position, &step);
            step.apply(&mut position);
            self.unseen[0].add(position.take_changes());
            self.effort.rating = self.effort.rating.max(step.rating);
        }
        Ok(Some(self.effort.rating))
    }

    /// The step of the first rung that has one. With a `list`, patterns go there instead, and a
    /// forcing chain is sought only if there are none.
    pub fn step(
        &mut self,
        position: &Position,
        list: Option<&RefCell<Findings>>,
    ) -> Result<Option<Step>, Stopped> {
        let Scope { ladder, techniques, ceiling } = self.scope;
        let is_modern = ladder == Ladder::Modern;
        let is_easiest = techniques == Techniques::ALL && list.is_none();
        for (index, rung) in ladder.rungs().iter().enumerate() {
            let (changes, technique, rating) = (self.unseen[index], rung.technique, rung.rating);
            if let Some(allowed) = techniques.shared_with(rung.techniques)
                && rating <= ceiling
            {
                if rating >= WATCHED_RATING {
                    self.effort.watch.check()?;
                }
                let step = match rung.finder {
                    Finder::Pattern(find) => find(&Survey {
                        position,
                        changes,
                        is_modern,
                        is_easiest,
                        technique,
                        rating,
                        allowed,
                        list,
                    }),
                    Finder::Forcing(_) if list.is_some_and(|l| !l.borrow().steps.is_empty()) => {
                        break;
                    }
                    Finder::Forcing(family) => {
                        self.effort.allowed = allowed;
                        chains::step(position, changes, family, &mut self.effort)?
                    }
                };
                if step.is_some() {
                    return Ok(step.filter(|step| step.rating <= ceiling));
                }
            }
            self.unseen[index] = Changes::NONE;
            self.unseen[index + 1].add(changes);
        }
        Ok(None)
    }
}
