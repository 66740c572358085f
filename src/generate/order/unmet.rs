//! The refusals of an order. Each says what would work.

use std::fmt;

use crate::logic::Technique;
use crate::solve::classic::grid::House;

/// Why an order cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmet {
    /// The pattern has only this many clues.
    FewClues(usize),
    /// The pattern leaves these lines of a band or stack empty.
    EmptyLines(House, House),
    /// The search found no puzzle on the pattern.
    Pattern,
    /// The search found no puzzle of that difficulty on the pattern.
    Difficulty,
    /// The search found no puzzle for the technique.
    Technique(Technique),
    /// Easier techniques find all that this one does.
    Redundant(Technique),
    /// The difficulty practically never comes with those clues or that symmetry.
    Combination,
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FewClues(count) => {
                write!(f, "the pattern has {count} clues, and no puzzle has fewer than 17")
            }
            Self::EmptyLines(first, second) => write!(
                f,
                "the pattern has no clue in {first} or {second}, so they could swap for a second \
                 solution"
            ),
            Self::Pattern => f.write_str(
                "that pattern is impossible or out of practical reach: add clues, or spread them",
            ),
            Self::Difficulty => f.write_str(
                "that pattern is out of practical reach with that difficulty: widen the range, \
                 or change the clues",
            ),
            Self::Technique(technique) => write!(
                f,
                "a puzzle whose hardest step is '{}' is out of practical reach with these options: \
                 hard techniques need few clues, and easy ones many",
                technique.name()
            ),
            Self::Redundant(technique) => write!(
                f,
                "no puzzle has '{}' as its hardest step: easier techniques find all that it does",
                technique.name()
            ),
            Self::Combination => f.write_str(
                "that difficulty is out of practical reach with those clues or that symmetry: \
                 widen the range, or allow about 26 clues for harder puzzles and more for easier ones",
            ),
        }
    }
}

impl std::error::Error for Unmet {}
