//! The two orders in which the techniques are tried, and the scale that they share.

use super::Techniques;

/// A rating in tenths: 72 stands for 7.2.
pub type Tenths = u8;

/// A list of techniques, easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ladder {
    /// Sudoku Explainer's, which defines the ratings of puzzles.
    Explainer,
    /// The techniques that players use now.
    Modern,
}

/// Which steps may be made.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The ladder that they come from.
    pub ladder: Ladder,
    /// Their techniques. Those that the ladder lacks are ignored.
    pub techniques: Techniques,
    /// Their highest rating.
    pub ceiling: Tenths,
}

impl From<Ladder> for Scope {
    /// The whole ladder.
    fn from(ladder: Ladder) -> Self {
        Self { ladder, techniques: Techniques::ALL, ceiling: Tenths::MAX }
    }
}
