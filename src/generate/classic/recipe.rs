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
/// The highest rating that a search may be asked for. The last few tenths take very long.
const HIGHEST_SOUGHT_RATING: Tenths = 110;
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
    /// Attempts serve it only if it is neither sparse nor extreme, and [`Recipe::is_practical`].
    pub fn new(
        symmetry: Symmetry,
        clues: Option<RangeInclusive<usize>>,
        difficulty: Option<RangeInclusive<Tenths>>,
    ) -> Result<Self, Refusal> {
        let is_wanted = |count: &usize| clues.as_ref().is_some_and(|clues| clues.contains(count));
        let mut clue_counts = Vec::from_iter(symmetry.clue_counts().filter(is_wanted));
        if clue_counts.is_empty() {
            clue_counts.extend(symmetry.sparse_counts().filter(is_wanted));
        }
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
            if !is_in_reach && !meets(HIGHEST_COMMON_RATING + 1..=HIGHEST_SOUGHT_RATING) {
                return Err(Refusal::Difficulty);
            }
        }
        Ok(recipe)
    }

    /// Whether every wanted count is below those that digging reaches.
    pub(in crate::generate) fn is_sparse(&self) -> bool {
        self.clue_counts.first().is_some_and(|&count| count < self.symmetry.fewest_dug())
    }

    /// Whether every wanted rating is above those of random puzzles.
    pub(in crate::generate) fn is_extreme(&self) -> bool {
        self.difficulty.as_ref().is_some_and(|wanted| *wanted.start() > HIGHEST_COMMON_RATING)
    }

    /// Whether no puzzle rates too high.
    pub(in crate::generate) fn is_open_ended(&self) -> bool {
        self.difficulty.as_ref().is_none_or(|wanted| *wanted.end() >= HIGHEST_RATING)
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
        Ok(if self.is_open_ended() {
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
    /// Neither random puzzles nor a search reach a rating in the range.
    Difficulty,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Clues(symmetry) => {
                let fewest = symmetry.sparse_counts().next().unwrap_or(symmetry.fewest_dug());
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
                    "that difficulty is out of practical reach: the range must include one of {}, \
                     or {} to {}, which take a search",
                    spans.join(", "),
                    show(&(HIGHEST_COMMON_RATING + 1)),
                    show(&HIGHEST_SOUGHT_RATING),
                )
            }
        }
    }
}

impl std::error::Error for Refusal {}
