//! The vocabulary at any size: cells, digits, masks and houses, and their names in prose.

use std::fmt;
use std::ops::RangeInclusive;

/// The sizes that a grid may have. Its size is its number of rows, of columns and of digits.
pub const SIZES: RangeInclusive<usize> = 4..=MAX_SIZE;
/// The largest size.
pub const MAX_SIZE: usize = 25;

/// A cell, numbered row by row from 0.
pub type Cell = usize;

/// So many rows down and columns right.
pub type Offset = (isize, isize);

/// A digit, from 1 to the size. In a grid, 0 is a blank.
pub type Digit = u8;

/// A set of digits: bit `d - 1` stands for digit `d`.
pub type Mask = u32;

/// The mask of one digit.
#[inline]
pub const fn mask_of(digit: Digit) -> Mask {
    1 << (digit - 1)
}

/// The mask of every digit at this size.
#[inline]
pub const fn all_digits(size: usize) -> Mask {
    (1 << size) - 1
}

/// The digit of a mask that has exactly one.
#[inline]
pub fn lone_digit(mask: Mask) -> Option<Digit> {
    mask.is_power_of_two().then(|| mask.trailing_zeros() as Digit + 1)
}

/// The digits of a mask, lowest first.
#[inline]
pub fn digits_of(mask: Mask) -> impl Iterator<Item = Digit> + Clone {
    bits_of(mask).map(|bit| bit as Digit + 1)
}

/// The positions of the set bits, lowest first.
#[inline]
pub fn bits_of(mut bits: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// A cell as prose names it, such as `r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellName {
    /// The cell.
    pub cell: Cell,
    /// How many columns its grid has.
    pub width: usize,
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.cell / self.width + 1, self.cell % self.width + 1)
    }
}

/// A house, which holds each digit once, as prose names it: its kind and its index from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseName(pub &'static str, pub usize);

impl fmt::Display for HouseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1 + 1)
    }
}
