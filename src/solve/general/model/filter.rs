//! The propagators that work on a copy of their cells' masks.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Simd;

use super::areas::Connected;
use super::chaos::Chaos;
use super::choice::Choice;
use super::counts::{self, Circles};
use super::diagram::Diagram;
use super::families::{self, Family};
use super::pairs::{Partners, narrow_pair};
use super::ranks::{self, Rank};
use super::sums::Equation;
use super::table::Table;
use super::{crossings, groups, lines};
use crate::rules::Value;
use crate::rules::geometry::{Cell, Digits, Mask, all_digits};
use crate::runtime::simd::{Backend, with_widest};
use crate::solve::general::domains::Contradiction;

/// A rule on some masks. The function or type behind each says what it demands.
#[derive(Clone, Debug)]
pub enum Filter {
    /// No digits will do.
    Never,
    Pair(Box<Partners>),
    Distinct,
    /// The cells are a house, and so need every digit.
    House,
    SameDigits {
        length: usize,
    },
    Contains {
        counts: Vec<(Mask, usize)>,
        is_exact: bool,
    },
    Family(&'static Family),
    Equation(Equation),
    Classes([Mask; 3]),
    Between,
    Lockout {
        gap: u32,
    },
    Sandwich {
        sum: Value,
        digits: Digits,
    },
    XSum {
        sum: Value,
        digits: Digits,
    },
    Skyscraper {
        seen: usize,
        has_zero: bool,
    },
    Circles(Circles),
    CountDistinct {
        least: usize,
    },
    CountAlike {
        least: usize,
    },
    CountRuns {
        least: usize,
        arms: Vec<Value>,
    },
    Table(Table),
    /// With whether a cell comes more than once, in which case its masks are narrowed apart.
    Diagram(Arc<Diagram>, bool),
    Choice(Choice),
    Connected(Box<Connected>),
    Uncrossed([Mask; 2]),
    Chaos(Box<Chaos>),
    Rank(Rank),
    NoTies,
    /// Another filter, which sees each mask so many bits higher.
    Shifted(Box<Filter>, Vec<u8>),
}

impl Filter {
    /// Roughly how long it takes for each cell.
    pub fn cost(&self) -> usize {
        use Filter::*;
        match self {
            Never => 0,
            Pair(_)
            | Distinct
            | SameDigits { .. }
            | Classes(_)
            | Uncrossed(_)
            | Connected(_)
            | Rank(_) => 1,
            Family(_) | Contains { .. } | Circles(_) | CountDistinct { .. } | NoTies => 3,
            House | Equation(_) | Between | Lockout { .. } | CountAlike { .. } => 6,
            CountRuns { .. } | Chaos(_) => 8,
            Sandwich { .. } | XSum { .. } | Skyscraper { .. } => 20,
            Table(_) | Choice(_) => 50,
            Diagram(diagram, _) => diagram.cost(),
            Shifted(filter, _) => filter.cost(),
        }
    }

    /// Narrows the masks, perhaps to nothing. The cells are known to hold the `locked` digits.
    pub fn apply(
        &self,
        backend: Backend,
        masks: &mut [Mask],
        locked: Mask,
    ) -> Result<Narrowing, Contradiction> {
        with_widest!(backend, |simd| simd.vectorize(
            #[inline(always)]
            || self.apply_with(simd, backend, masks, locked)
        ))
    }

    #[inline(always)]
    fn apply_with<S: Simd>(
        &self,
        simd: S,
        backend: Backend,
        masks: &mut [Mask],
        locked: Mask,
    ) -> Result<Narrowing, Contradiction> {
        /// Gives a large filter a function of its own, so that the small ones keep a small frame.
        macro_rules! apart {
            ($body:expr) => {
                super::cells::apart(|| {
                    simd.vectorize(
                        #[inline(always)]
                        || $body,
                    )
                })
            };
        }
        let (mut needed, mut is_final) = (0, false);
        match *self {
            Self::Family(family) => {
                return Ok(Narrowing {
                    needed: families::narrow(simd, masks, &family.holding(simd, locked))?,
                    is_final: true,
                });
            }
            Self::Equation(ref equation) => is_final = equation.narrow(simd, masks)?,
            Self::Contains { ref counts, is_exact } => {
                needed = groups::contains(masks, counts, is_exact)?;
            }
            Self::Never => return Err(Contradiction),
            Self::House => needed = all_digits(masks.len()),
            Self::Distinct => groups::distinct(masks)?,
            Self::SameDigits { length } => groups::same_digits(masks, length)?,
            Self::Pair(ref partners) => narrow_pair(masks, partners),
            Self::Classes(classes) => lines::classes(masks, classes),
            Self::Between => lines::between(masks),
            Self::Lockout { gap } => lines::lockout(masks, gap),
            Self::Sandwich { sum, digits } => lines::sandwich(backend, masks, sum, digits),
            Self::XSum { sum, digits } => lines::x_sum(backend, masks, sum, digits),
            Self::Skyscraper { seen, has_zero } => lines::skyscraper(masks, seen, has_zero),
            Self::Circles(ref circles) => apart!(circles.narrow(masks))?,
            Self::CountDistinct { least } => counts::distinct(masks, least),
            Self::CountAlike { least } => counts::alike(masks, least),
            Self::CountRuns { least, ref arms } => apart!(counts::runs(masks, least, arms)),
            Self::Table(ref table) => table.narrow(masks),
            Self::Diagram(ref diagram, has_repeats) => {
                apart!(diagram.narrow(simd, masks))?;
                is_final = !has_repeats;
            }
            Self::Choice(ref choice) => choice.narrow(backend, masks),
            Self::Connected(ref area) => apart!(area.narrow(simd, masks))?,
            Self::Uncrossed(areas) => crossings::keep_apart(masks, areas),
            Self::Chaos(ref chaos) => {
                apart!(chaos.narrow(simd, masks))?;
                is_final = true;
            }
            Self::Rank(ref rank) => rank.narrow(masks)?,
            Self::NoTies => ranks::no_ties(masks)?,
            Self::Shifted(ref filter, ref shifts) => {
                masks.iter_mut().zip(shifts).for_each(|(mask, shift)| *mask <<= shift);
                is_final = filter.apply(backend, masks, 0)?.is_final;
                masks.iter_mut().zip(shifts).for_each(|(mask, shift)| *mask >>= shift);
            }
        }
        if needed != 0 {
            if masks.iter().fold(needed, |absent, mask| absent & !mask) != 0 {
                return Err(Contradiction);
            }
            needed &= !groups::placed(masks);
        }
        Ok(Narrowing { needed, is_final })
    }
}

/// Some filters, each with its stretch of `cells`.
#[derive(Clone, Debug, Default)]
pub struct Filters {
    pub list: Vec<(Filter, Range<usize>)>,
    pub cells: Vec<Cell>,
}

impl Filters {
    pub fn push(&mut self, filter: Filter, cells: &[Cell]) {
        self.list.push((filter, self.cells.len()..self.cells.len() + cells.len()));
        self.cells.extend(cells);
    }

    /// Puts the cheap filters first, from the one at `start` on.
    pub fn sort_from(&mut self, start: usize) {
        self.list[start..].sort_by_cached_key(|(filter, cells)| filter.cost() * cells.len());
    }
}

/// What a filter has found, beyond the masks.
#[derive(Clone, Copy, Debug)]
pub struct Narrowing {
    /// Digits that the cells cannot do without, and that have some place among them.
    pub needed: Mask,
    /// Whether the filter would find nothing more in the masks that it has left.
    pub is_final: bool,
}

/// Room for some values: on the stack, unless there are more than `N`.
pub struct Scratch<T, const N: usize>([T; N], Vec<T>);

impl<T: Copy + Default, const N: usize> Scratch<T, N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([T::default(); N], Vec::new())
    }

    #[inline(always)]
    pub fn take(&mut self, len: usize) -> &mut [T] {
        self.0.get_mut(..len).unwrap_or_else(|| {
            self.1.resize(len, T::default());
            &mut self.1
        })
    }
}
