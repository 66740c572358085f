//! The two orders in which the techniques are tried, and the scale that they share.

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
