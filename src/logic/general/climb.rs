//! Going up the ladder for each step of a puzzle, and what a rung's finder is given.

use std::cell::RefCell;

use super::atlas::{Atlas, HouseId};
use super::clues;
use super::clues::Notebook;
use super::position::{Position, Stamp};
use super::rungs::{self, Finder};
use super::step::{Pattern, Step, sorted};
use super::trial::{self, Record};
use crate::logic::step::Findings;
use crate::logic::{Candidate, Scope, Technique, Techniques, Tenths};
use crate::rules::geometry::{Digit, digits_of, mask_of};
use crate::runtime::threads::{Stopped, Watch};

/// From this rating on, a search is slow enough to be worth a look at the clock.
const WATCHED_RATING: Tenths = 37;

pub type List = RefCell<Findings<Pattern>>;

/// One rung's search of a position.
///
/// A finder reports each pattern here, and stops as soon as it gets a step back. So the same code
/// finds the first step or, where there is a list, every step.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub atlas: &'a Atlas,
    pub position: &'a Position<'a>,
    pub notebook: &'a Notebook<'a>,
    pub watch: &'a dyn Watch,
    /// When the rung last found nothing.
    pub since: Stamp,
    /// The rung's first technique, and its lowest rating.
    pub technique: Technique,
    pub rating: Tenths,
    /// Whether an earlier step of the puzzle took a trial.
    pub needed_trial: bool,
    /// The highest rating that is still of use.
    pub ceiling: Tenths,
    pub allowed: Techniques,
    pub list: Option<&'a List>,
}

impl Survey<'_> {
    /// The houses that have changed since the rung last failed, in the order of a search.
    pub fn houses(&self) -> impl Iterator<Item = HouseId> {
        let houses = self.atlas.search_order.iter().copied();
        houses.filter(|&house| self.position.house_changed(house) > self.since)
    }

    /// The digits that have.
    pub fn digits(&self) -> impl Iterator<Item = Digit> + Clone {
        digits_of(self.position.digits_changed(self.since))
    }

    /// Whether every lower rung has been tried, and has nothing.
    pub fn is_easiest(&self) -> bool {
        self.allowed == Techniques::ALL && self.list.is_none()
    }

    /// Whether the work is to stop. The climb then finds that out too, and drops what was found.
    pub fn is_stopped(&self) -> bool {
        self.watch.check().is_err()
    }

    /// Reports a placement.
    pub fn place(&self, placement: Candidate, pattern: impl Into<Pattern>) -> Option<Step> {
        let Self { technique, rating, .. } = *self;
        let (placement, pattern) = (Some(placement), pattern.into());
        self.report(Step { technique, rating, placement, eliminations: Vec::new(), pattern })
    }

    /// Reports eliminations, if there are any.
    pub fn eliminate<P: Into<Pattern>>(
        &self,
        victims: impl IntoIterator<Item = Candidate>,
        pattern: impl FnOnce() -> P,
    ) -> Option<Step> {
        let victims = sorted(victims);
        victims.first()?;
        self.report(Step::eliminating(self.technique, self.rating, victims, pattern().into())?)
    }

    /// Whether the list already has a step of this technique that removes `victim`.
    pub fn has_listed(&self, victim: Candidate) -> bool {
        self.list.is_some_and(|list| list.borrow().has(self.technique, victim))
    }

    /// Reports a step.
    pub fn report(&self, step: Step) -> Option<Step> {
        let Some(list) = self.list else { return Some(step) };
        list.borrow_mut().add(step);
        None
    }
}

/// Finds the steps of one puzzle, one after another.
pub struct Climb<'a> {
    pub position: Position<'a>,
    scope: Scope,
    watch: &'a dyn Watch,
    notebook: Notebook<'a>,
    /// By rung: when it last found nothing.
    failed: Vec<Stamp>,
    record: Record,
}

impl<'a> Climb<'a> {
    pub fn new(position: Position<'a>, scope: Scope, watch: &'a dyn Watch) -> Self {
        let (notebook, failed) = (Notebook::new(position.atlas), vec![0; rungs::all().len()]);
        Self { position, scope, watch, notebook, failed, record: Record::default() }
    }

    /// Makes a step.
    pub fn apply(&mut self, step: &Step) {
        for victim in &step.eliminations {
            self.position.remove(victim.cell, mask_of(victim.digit));
        }
        step.placement.into_iter().for_each(|placement| self.position.place(placement));
        self.position.losses.clear();
    }

    /// The easiest step. With a `list`, steps go there instead, and a trial is sought only if there
    /// are none.
    pub fn step(&mut self, list: Option<&List>) -> Result<Option<Step>, Stopped> {
        let Self { position, scope, watch, notebook, failed, record } = self;
        let (atlas, allowed, mut ceiling) = (position.atlas, scope.techniques, scope.ceiling);
        let mut best = None;
        for (rung, failed) in rungs::all().iter().zip(failed) {
            let (technique, rating) = (rung.technique, rung.rating);
            if rating > ceiling {
                break;
            }
            let (watch, since) = (*watch, *failed);
            let survey = Survey {
                atlas,
                position,
                notebook,
                watch,
                since,
                technique,
                rating,
                needed_trial: record.hardest > 0,
                ceiling,
                allowed,
                list,
            };
            let found = match rung.finder {
                Finder::Clues(_) | Finder::Areas(_) if atlas.clues.is_empty() => continue,
                Finder::Clues(method) => clues::among_stated(&survey, method),
                Finder::Areas(class) => clues::among_derived(&survey, class),
                _ if !allowed.contains(technique) => continue,
                Finder::Pattern(find) => {
                    let found = find(&survey);
                    *failed = if found.is_none() { position.now() } else { since };
                    found
                }
                Finder::Trial(_) if list.is_some_and(|list| !list.borrow().steps.is_empty()) => {
                    break;
                }
                Finder::Trial(_) if best.is_some() => break,
                Finder::Trial(depth) => match trial::step(&survey, depth, record)? {
                    Some(step) => return Ok((step.rating <= ceiling).then_some(step)),
                    None => None,
                },
            };
            if rating >= WATCHED_RATING {
                watch.check()?;
            }
            // A step on a clue may rate above its rung, and so lose to a later one.
            if let Some(step) = found.filter(|step| step.rating <= ceiling) {
                ceiling = step.rating - 1;
                best = Some(step);
            }
        }
        Ok(best)
    }
}
