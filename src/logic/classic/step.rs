//! One deduction, as data: what follows, and the pattern it follows from.

use super::alternating::chain::Chain;
use super::chains::proof::Proof;
use super::position::{Candidate, Position};
use crate::logic::{Technique, Tenths};
use crate::solve::classic::grid::{Cell, Digit, House};
use crate::solve::classic::sets::{Cells, Digits};

/// One deduction.
#[derive(Clone, Debug)]
pub struct Step {
    /// How it was made.
    pub technique: Technique,
    /// How hard it is.
    pub rating: Tenths,
    /// The digit that it places, if any.
    pub placement: Option<Candidate>,
    /// The candidates that it removes, besides those that a placement takes with it.
    pub eliminations: Vec<Candidate>,
    pub(in crate::logic) pattern: Pattern,
}

impl Step {
    /// The step that removes these candidates, unless there are none.
    pub(in crate::logic) fn eliminating(
        technique: Technique,
        rating: Tenths,
        eliminations: impl IntoIterator<Item = Candidate>,
        pattern: Pattern,
    ) -> Option<Self> {
        let eliminations = Vec::from_iter(eliminations);
        let step = Self { technique, rating, placement: None, eliminations, pattern };
        (!step.eliminations.is_empty()).then_some(step)
    }

    /// Makes the step.
    pub fn apply(&self, position: &mut Position) {
        for &candidate in &self.eliminations {
            position.eliminate(candidate);
        }
        if let Some(candidate) = self.placement {
            position.place(candidate);
        }
    }
}

/// What a step rests on.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// The placed digit has no other place in this house.
    Single(House),
    /// The placed digit is its cell's only candidate.
    NakedSingle,
    /// In `base`, the digit lies within `cover`. A direct step names the house of its single.
    Locked { digit: Digit, base: House, cover: House, single_in: Option<House> },
    /// The cells have no other digits.
    Naked(Subset),
    /// The digits have no other cells.
    Hidden(Subset),
    /// A fish, with or without fins.
    Fish(Fish),
    /// Whichever digit the pivot takes, it or a pincer is `digit`.
    Wing { pivot: Cell, pincers: [Cell; 2], digit: Digit },
    /// These cells could swap `digits`, were it not for their other candidates.
    Loop { cells: Cells, digits: Digits, escape: Escape },
    /// Without the extra candidates, every cell and house would offer exactly two choices.
    Grave { extras: Vec<Candidate>, escape: Escape },
    /// The eliminated digits occur only in fillings of `cells` that would empty an excluder.
    Aligned { cells: Cells, excluders: Cells },
    /// One of two colors is true. If the second is twice in the house `clash`, it is the first.
    Coloring { digit: Digit, colors: [Cells; 2], clash: Option<House> },
    /// The cells of the core, and those of a side in each of its two houses, need all their digits.
    SueDeCoq { core: Cells, sides: [Subset; 2] },
    /// An alternating inference chain.
    Alternating(Chain),
    /// Chains through the same almost locked sets, one for each digit at their ends.
    Sets(Vec<Chain>),
    /// A forcing chain, or a chain as Sudoku Explainer tells it.
    Chain(Proof),
}

/// In the base lines, a digit lies within as many cover lines, but for any fins.
#[derive(Clone, Debug)]
pub struct Fish {
    pub digit: Digit,
    pub bases: Vec<House>,
    pub covers: Vec<House>,
}

/// Cells of one house, and their digits.
#[derive(Clone, Copy, Debug)]
pub struct Subset {
    pub house: House,
    pub cells: Cells,
    pub digits: Digits,
}

/// What follows from knowing that one of a pattern's extra candidates is true.
#[derive(Clone, Copy, Debug)]
pub enum Escape {
    /// Type 1: they are all in one cell.
    OneCell,
    /// Type 2: they are all one digit.
    OneDigit(Digit),
    /// Type 3: they act as one more cell of this naked subset.
    Naked(Subset),
    /// Type 3: their two cells act as one more cell of this hidden subset.
    Hidden(Subset),
    /// Type 4: one of their two cells must take `digit`.
    Locked { house: House, digit: Digit },
    /// Type 5: they are all one digit, in cells that share no house.
    Scattered(Digit),
    /// Type 6: they are in opposite corners, and two parallel lines need `digit` in the rectangle.
    Crossed { digit: Digit, lines: [House; 2] },
    /// A hidden rectangle: both lines of one corner need `digit` in the rectangle.
    Corner { digit: Digit, lines: [House; 2] },
}

impl Escape {
    /// The type number by which players know it.
    pub fn number(self) -> Option<u8> {
        Some(match self {
            Self::OneCell => 1,
            Self::OneDigit(_) => 2,
            Self::Naked(_) | Self::Hidden(_) => 3,
            Self::Locked { .. } => 4,
            Self::Scattered(_) => 5,
            Self::Crossed { .. } => 6,
            Self::Corner { .. } => return None,
        })
    }
}
