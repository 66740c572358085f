//! Sets of cells.

use std::ops::{BitAnd, BitOr, Shl, Shr, Sub};

use fearless_simd::{prelude::*, u32x16};

use crate::rules::geometry::{Cell, Mask};

/// The most words that a set has.
pub const WIDEST: usize = 12;

/// Each bit of a word. A load takes a third of the instructions that so long a shift does.
pub static BITS: [u128; 128] = {
    let (mut bits, mut at) = ([0; 128], 0);
    while at < 128 {
        bits[at] = 1 << at;
        at += 1;
    }
    bits
};

/// Evaluates an expression with a constant for the words that so many cells need. Only the
/// commonest is worth compiling for the vectors in use.
macro_rules! with_width {
    ($cell_count:expr, $vectors:expr, |$width:ident, $simd:pat_param| $body:expr) => {
        match $cell_count {
            ..=128 => {
                const $width: usize = 1;
                let $simd = $vectors;
                $body
            }
            count => super::cells::apart(|| {
                let $simd = crate::runtime::simd::baseline();
                if count <= 384 {
                    const $width: usize = 3;
                    $body
                } else {
                    const $width: usize = super::cells::WIDEST;
                    $body
                }
            }),
        }
    };
}

pub(super) use with_width;

/// Runs a closure with a stack frame of its own.
#[inline(never)]
pub fn apart<T>(run: impl FnOnce() -> T) -> T {
    run()
}

/// A bit for each cell, in `W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cells<const W: usize>([u128; W]);

impl<const W: usize> Cells<W> {
    pub const NONE: Self = Self([0; W]);

    pub fn of(cells: &[Cell]) -> Self {
        cells.iter().copied().collect()
    }

    /// The places of the masks, which fill whole vectors, that have any of some digits.
    #[inline(always)]
    pub fn having<S: Simd>(simd: S, masks: &[Mask], digits: Mask) -> Self {
        let mut set = Self::NONE;
        for (word, masks) in set.0.iter_mut().zip(masks.chunks(128)) {
            for masks in masks.as_chunks().0.iter().rev() {
                let flags = (u32x16::load_array_ref(simd, masks) & digits).simd_ne(0);
                *word = *word << 16 | u128::from(flags.to_bitmask());
            }
        }
        set
    }

    /// The same set in fewer words, which must hold it.
    #[inline(always)]
    pub fn narrowed<const N: usize>(self) -> Cells<N> {
        Cells(std::array::from_fn(|at| self.0[at]))
    }

    /// The first cell alone, if there is one.
    #[inline(always)]
    pub fn lowest(self) -> Self {
        self & self.up_to_lowest()
    }

    /// Every cell up to the first of these and with it, or all if there is none.
    #[inline(always)]
    pub fn up_to_lowest(self) -> Self {
        let mut is_before = true;
        Self(self.0.map(|word| {
            let below = if is_before { word ^ word.wrapping_sub(1) } else { 0 };
            is_before &= word == 0;
            below
        }))
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let cell = 128 * at + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(cell)
        })
    }
}

impl<const W: usize> Default for Cells<W> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const W: usize> BitOr for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const W: usize> Sub for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}

impl<const W: usize> Shl<usize> for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, by: usize) -> Self {
        let (words, bits) = (by / 128, (by % 128) as u32);
        let word = |at: usize| self.0.get(at.wrapping_sub(words)).copied().unwrap_or(0);
        Self(std::array::from_fn(|at| {
            word(at) << bits | if at == 0 { 0 } else { word(at - 1).unbounded_shr(128 - bits) }
        }))
    }
}

impl<const W: usize> Shr<usize> for Cells<W> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, by: usize) -> Self {
        let (words, bits) = (by / 128, (by % 128) as u32);
        let word = |at: usize| self.0.get(at + words).copied().unwrap_or(0);
        Self(std::array::from_fn(|at| word(at) >> bits | word(at + 1).unbounded_shl(128 - bits)))
    }
}

impl<const W: usize> FromIterator<Cell> for Cells<W> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.0[cell / 128] |= BITS[cell % 128]);
        set
    }
}
