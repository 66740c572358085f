//! What a rung's finder is given, and how it reports what it finds.

use std::cell::RefCell;

use super::position::{Candidate, Changes, Position};
use super::step::{Pattern, Step};
use crate::logic::Tenths;
use crate::logic::technique::{Technique, Techniques};

/// One rung's search of a position.
///
/// A finder reports each pattern here, and stops as soon as it gets a step back. So the same code
/// finds the first step or, where there is a list, every step.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub position: &'a Position,
    pub changes: Changes,
    pub is_modern: bool,
    /// Whether every lower rung has been tried, and has nothing.
    pub is_easiest: bool,
    /// The rung's first technique, and its lowest rating.
    pub technique: Technique,
    pub rating: Tenths,
    /// Those of the rung's techniques that may be used.
    pub allowed: Techniques,
    pub list: Option<&'a RefCell<Findings>>,
}

impl Survey<'_> {
    /// Reports a placement.
    pub fn place(&self, placement: Candidate, pattern: Pattern) -> Option<Step> {
        let Self { technique, rating, .. } = *self;
        let (placement, eliminations) = (Some(placement), Vec::new());
        self.report(Step { technique, rating, placement, eliminations, pattern })
    }

    /// Reports eliminations, if there are any.
    pub fn eliminate(
        &self,
        victims: impl IntoIterator<Item = Candidate>,
        pattern: Pattern,
    ) -> Option<Step> {
        self.report(Step::eliminating(self.technique, self.rating, victims, pattern)?)
    }

    /// Whether the list already has a step of this technique that removes `victim`.
    pub fn has_listed(&self, victim: Candidate) -> bool {
        self.list.is_some_and(|list| list.borrow().has(self.technique, victim))
    }

    fn report(&self, step: Step) -> Option<Step> {
        let Some(list) = self.list else { return Some(step) };
        list.borrow_mut().add(step);
        None
    }
}

pub type Findings = crate::logic::step::Findings<Pattern>;
