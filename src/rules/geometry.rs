//! The vocabulary at any size: cells, digits, masks and houses, and their names in prose.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The sizes of an ordinary grid, whose size is its number of rows, of columns and of digits.
pub const SIZES: RangeInclusive<usize> = 4..=MAX_SIZE;
/// The most digits that a cell may have, and the longest side of a grid.
pub const MAX_SIZE: usize = 25;

/// A cell, numbered row by row from 0.
pub type Cell = usize;

/// So many rows down and columns right.
pub type Offset = (isize, isize);

/// A digit as its rank among its cell's [`Digits`], from 1. In a grid, 0 is a blank.
pub type Digit = u8;

/// A set of digits: bit `d - 1` stands for digit `d`.
pub type Mask = u32;

/// The digits that a cell may hold, as they are written and summed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digits {
    /// The one of rank 1.
    pub lowest: u8,
    /// How many there are.
    pub count: u8,
}

impl Digits {
    /// The mask of them all.
    #[inline]
    pub const fn all(self) -> Mask {
        all_digits(self.count as usize)
    }

    /// The one of the last rank.
    pub fn highest(self) -> u32 {
        self.written(self.count)
    }

    /// The one of this rank.
    #[inline]
    pub fn written(self, rank: Digit) -> u32 {
        u32::from(self.lowest) + u32::from(rank) - 1
    }

    /// The rank of a number, if it is one of them.
    #[inline]
    pub fn rank(self, written: i64) -> Option<Digit> {
        let above = u8::try_from(written).ok()?.checked_sub(self.lowest)?;
        (above < self.count).then(|| above + 1)
    }
}

impl fmt::Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {} to {}", self.lowest, self.highest())
    }
}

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

/// A cell as prose names it, such as `r1c2` or `shade.r1c2`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellName {
    /// The cell, counted from the first of its grid or group.
    pub cell: Cell,
    /// How many columns that has.
    pub width: usize,
    /// The name of a hidden cell's group.
    pub group: Option<Arc<str>>,
}

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.group.iter().try_for_each(|group| write!(f, "{group}."))?;
        write!(f, "r{}c{}", self.cell / self.width + 1, self.cell % self.width + 1)
    }
}

/// A house as prose names it, such as `row 3` or `box 9 of grid 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HouseName {
    /// The word for its kind.
    pub kind: &'static str,
    /// Its place among those of its kind in its grid, from 0.
    pub index: u8,
    /// Its grid, from 0, if there are several.
    pub grid: Option<u8>,
}

impl fmt::Display for HouseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.index + 1)?;
        self.grid.iter().try_for_each(|grid| write!(f, " of grid {}", grid + 1))
    }
}
