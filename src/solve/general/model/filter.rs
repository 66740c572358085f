//! The propagators that work on a copy of their cells' masks.

use fearless_simd::Simd;

use super::families::{self, Family};
use super::sums::Equation;
use super::table::Table;
use super::{groups, lines};
use crate::rules::geometry::{Mask, all_digits};
use crate::runtime::simd::{Backend, with_widest};
use crate::solve::general::domains::Contradiction;

/// A rule on some masks. The function or type behind each says what it demands.
#[derive(Clone, Debug)]
pub enum Filter {
    Within(Mask),
    Distinct,
    /// The cells are a house, and so need every digit.
    House,
    SameDigits,
    Contains(Vec<u32>),
    Family(&'static Family),
    Equation(Equation),
    Classes([Mask; 3]),
    Between,
    Lockout {
        gap: u32,
    },
    Sandwich {
        sum: u32,
    },
    XSum {
        sum: u32,
    },
    Skyscraper {
        seen: usize,
    },
    Table(Table),
}

impl Filter {
    /// Roughly how long it takes for each cell.
    pub fn cost(&self) -> usize {
        match self {
            Self::Within(_) | Self::Distinct | Self::SameDigits | Self::Classes(_) => 1,
            Self::Family(_) | Self::Contains(_) => 3,
            Self::House | Self::Equation(_) | Self::Between | Self::Lockout { .. } => 6,
            Self::Sandwich { .. } | Self::XSum { .. } | Self::Skyscraper { .. } => 20,
            Self::Table(_) => 50,
        }
    }

    /// Narrows the masks, perhaps to nothing. The cells are known to hold the `locked` digits.
    pub fn apply(
        &self,
        backend: Backend,
        size: usize,
        masks: &mut [Mask],
        locked: Mask,
    ) -> Result<Narrowing, Contradiction> {
        with_widest!(backend, |simd| simd.vectorize(
            #[inline(always)]
            || self.apply_with(simd, backend, size, masks, locked)
        ))
    }

    #[inline(always)]
    fn apply_with<S: Simd>(
        &self,
        simd: S,
        backend: Backend,
        size: usize,
        masks: &mut [Mask],
        locked: Mask,
    ) -> Result<Narrowing, Contradiction> {
        let (mut needed, mut is_final) = (0, false);
        match *self {
            Self::Family(family) => {
                return Ok(Narrowing {
                    needed: families::narrow(simd, masks, &family.holding(simd, locked))?,
                    is_final: true,
                });
            }
            Self::Equation(ref equation) => is_final = equation.narrow(simd, size, masks)?,
            Self::Contains(ref digits) => needed = groups::contains(masks, digits)?,
            Self::House => needed = all_digits(size),
            Self::Distinct => groups::distinct(masks)?,
            Self::SameDigits => groups::same_digits(masks),
            Self::Within(digits) => masks.iter_mut().for_each(|mask| *mask &= digits),
            Self::Classes(classes) => lines::classes(masks, classes),
            Self::Between => lines::between(masks),
            Self::Lockout { gap } => lines::lockout(masks, gap),
            Self::Sandwich { sum } => lines::sandwich(backend, masks, sum),
            Self::XSum { sum } => lines::x_sum(backend, masks, sum),
            Self::Skyscraper { seen } => lines::skyscraper(masks, seen),
            Self::Table(ref table) => table.narrow(masks),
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
