//! What a caller may ask of the generator, and what is refused.

use std::fmt;
use std::ops::RangeInclusive;

use crate::generate::Symmetry;
use crate::logic::Tenths;
use crate::logic::classic::{self};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{Grid, Input};

/// The ratings that at least about one minimal puzzle in 6,000 has, measured on 30,000.
#[rustfmt::skip]
const COMMON_RATINGS: [RangeInclusive<Tenths>; 21] = [
    12..=12, 15..=15, 17..=17, 20..=20, 23..=23, 25..=26, 28..=28, 30..=30, 32..=32, 34..=34,
    36..=36, 38..=38, 40..=40, 42..=42, 44..=47, 52..=52, 56..=57, 62..=62, 65..=79, 82..=86,
    88..=HIGHEST_COMMON_RATING,
];
const HIGHEST_COMMON_RATING: Tenths = 90;
const LOWEST_RATING: Tenths = 10;
/// The highest rating of any known puzzle. A range that reaches it has no upper end to check.
const HIGHEST_RATING: Tenths = 119;

/// The options of a request.
#[derive(Clone, Debug)]
pub struct Recipe {
    pub(in crate::generate) symmetry: Symmetry,
    /// The clue counts to choose from, or none for minimal puzzles.
    pub(in crate::generate) clue_counts: Vec<usize>,
    pub(in crate::generate) difficulty: Option<RangeInclusive<Tenths>>,
}

impl Recipe {
    /// The recipe for these options, unless one of them is out of reach by itself.
    ///
    /// Before generating, also ask [`Recipe::is_practical`] about their combination.
    pub fn new(
        symmetry: Symmetry,
        clues: Option<RangeInclusive<usize>>,
        difficulty: Option<RangeInclusive<Tenths>>,
    ) -> Result<Self, Refusal> {
        let is_wanted = |count: &usize| clues.as_ref().is_some_and(|clues| clues.contains(count));
        let clue_counts = symmetry.clue_counts().filter(is_wanted).collect();
        let recipe = Self { symmetry, clue_counts, difficulty };
        if clues.is_some() && recipe.clue_counts.is_empty() {
            return Err(Refusal::Clues(symmetry));
        }
        if let Some(wanted) = &recipe.difficulty {
            let meets =
                |ratings: RangeInclusive<_>| ratings.into_iter().any(|r| wanted.contains(&r));
            let is_in_reach = if recipe.needs_trial() {
                meets(LOWEST_RATING..=HIGHEST_COMMON_RATING)
            } else {
                COMMON_RATINGS.into_iter().any(meets)
            };
            if !is_in_reach {
                return Err(Refusal::Difficulty);
            }
        }
        Ok(recipe)
    }

    /// Whether no table can tell if the options go together.
    pub(in crate::generate) fn needs_trial(&self) -> bool {
        self.difficulty.is_some() && self.code() != 0
    }

    /// Goes into every stream, so that sets made with one seed and other options are unrelated.
    pub(in crate::generate) fn code(&self) -> u32 {
        let byte = |count: Option<&usize>| count.map_or(0, |&count| count as u8);
        let (fewest, most) = (byte(self.clue_counts.first()), byte(self.clue_counts.last()));
        u32::from_le_bytes([self.symmetry as u8, fewest, most, 0])
    }

    /// Whether a proper puzzle rates as wanted. It is rated no further than that takes.
    pub(in crate::generate) fn rates_well(
        &self,
        puzzle: &Grid,
        watch: &dyn Watch,
    ) -> Result<bool, Stopped> {
        let Some(wanted) = &self.difficulty else { return Ok(true) };
        let rate_up_to = |ceiling| classic::rate(Input::Givens(puzzle), ceiling, watch);
        Ok(if *wanted.end() >= HIGHEST_RATING {
            rate_up_to(wanted.start().saturating_sub(1))?.is_none()
        } else {
            rate_up_to(*wanted.end())?.is_some_and(|rating| wanted.contains(&rating))
        })
    }
}

/// Why a request cannot be met. Its message says what would work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// No count in the range is possible and in reach with this symmetry.
    Clues(Symmetry),
    /// Random puzzles practically never have a rating in the range.
    Difficulty,
    /// The difficulty practically never comes with those clues or that symmetry.
    Combination,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Clues(symmetry) => {
                let fewest = symmetry.clue_counts().next().unwrap_or_default();
                write!(f, "clues must be from {fewest} to 81")?;
                match symmetry {
                    Symmetry::None => {}
                    Symmetry::Rotate90 => {
                        f.write_str(", and a multiple of 4 or one more, with that symmetry")?;
                    }
                    _ => f.write_str(" with that symmetry")?,
                }
                f.write_str(": other counts are impossible or out of practical reach")
            }
            Self::Difficulty => {
                let show = |tenths: &Tenths| format!("{}.{}", tenths / 10, tenths % 10);
                let spans =
                    COMMON_RATINGS.map(|span| match (show(span.start()), show(span.end())) {
                        (low, high) if low == high => low,
                        (low, high) => format!("{low} to {high}"),
                    });
                write!(
                    f,
                    "that difficulty is out of practical reach: random puzzles rate from {} to {}, \
                     and the range must include one of {}",
                    show(COMMON_RATINGS[0].start()),
                    show(&HIGHEST_COMMON_RATING),
                    spans.join(", ")
                )
            }
            Self::Combination => f.write_str(
                "that difficulty is out of practical reach with those clues or that symmetry: \
                 widen the range, or allow fewer clues for harder puzzles and more for easier ones",
            ),
        }
    }
}

impl std::error::Error for Refusal {}
