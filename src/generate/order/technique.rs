//! How near a puzzle comes to having a technique as its hardest step.

use super::Unmet;
use crate::logic::classic::{self, Position, Scope};
use crate::logic::{Ladder, Technique, Techniques, Tenths};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{Grid, Input};

/// By how much a puzzle misses. The lesser is the nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Miss {
    /// 0 if the technique is used. Else it falls as the steps that get round it grow harder.
    bypass: Tenths,
    /// If it is used, how many cells are left when something harder is needed.
    left: usize,
}

impl Miss {
    pub const NONE: Self = Self { bypass: 0, left: 0 };
    const FAR: Self = Self { bypass: Tenths::MAX, left: 0 };
}

/// A technique that is to be a puzzle's hardest.
pub struct WantedTechnique {
    pub(super) technique: Technique,
    /// The modern ladder, as far as the technique.
    scope: Scope,
}

impl WantedTechnique {
    /// The goal of a modern technique, unless easier ones always leave it nothing to do.
    pub fn new(technique: Technique) -> Result<Self, Unmet> {
        let ceiling = Ladder::Modern.ceiling(technique).ok_or(Unmet::Redundant(technique))?;
        let mut scope = Scope { ceiling, ..Ladder::Modern.into() };
        if ceiling == Tenths::MAX {
            // Forcing chains have no ceiling, but those further up are too slow to try in vain.
            let all = Ladder::Modern.techniques().map(|(each, _)| each);
            scope.techniques =
                all.take_while(|&each| each != technique).chain([technique]).collect();
        }
        Ok(Self { technique, scope })
    }

    /// Whether judging a puzzle takes long chains, which cost several times all else.
    pub(super) fn is_slow(&self) -> bool {
        self.scope.ceiling >= 70
    }

    /// Whether it is a forcing chain, whose rating grows with its length.
    pub(super) fn is_forcing(&self) -> bool {
        self.scope.ceiling == Tenths::MAX
    }

    /// About the lowest rating of its puzzles, where that is above those of random ones.
    pub(super) fn lowest_rating(&self) -> Tenths {
        match self.technique {
            Technique::DynamicForcingChainPlus => 93,
            Technique::NestedForcingChain => 100,
            _ => 0,
        }
    }

    pub(super) fn miss(&self, puzzle: &Grid, watch: &dyn Watch) -> Result<Miss, Stopped> {
        let (puzzle, mut miss) = (Input::Givens(puzzle), Miss::FAR);
        let is_solved = classic::explain(puzzle, self.scope, watch, |position, step| {
            let bypass = Miss { bypass: Tenths::MAX - step.rating, left: 0 };
            if step.technique == self.technique || miss.bypass == 0 {
                miss = Miss { bypass: 0, left: position.open().len() };
            } else if bypass < miss && step.placement.is_none() && self.is_open(position, watch) {
                miss = bypass;
            }
        })?;
        let is_met = is_solved
            && miss.bypass == 0
            && classic::hardest(puzzle, self.scope.ceiling, watch)? == Some(self.technique);
        Ok(if is_met { Miss::NONE } else { miss })
    }

    fn is_open(&self, position: &Position, watch: &dyn Watch) -> bool {
        let alone = Scope { techniques: Techniques::from_iter([self.technique]), ..self.scope };
        // Beyond Nishio there is always some chain, and it is slow to find.
        let is_sure = self.is_forcing() && self.technique != Technique::Nishio;
        is_sure || classic::hint(position, alone, watch).is_ok_and(|step| step.is_some())
    }
}
