//! Sets of cells.

use std::ops::{BitAnd, BitOr, Sub};

use crate::rules::geometry::Cell;

/// A bit for each cell, in `W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cells<const W: usize>([u128; W]);

impl<const W: usize> Cells<W> {
    pub const NONE: Self = Self([0; W]);

    pub fn of(cells: &[Cell]) -> Self {
        let mut set = Self::NONE;
        cells.iter().for_each(|cell| set.0[cell / 128] |= 1 << (cell % 128));
        set
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let cell = 128 * at + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(cell)
        })
    }
}

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const W: usize> BitOr for Cells<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const W: usize> Sub for Cells<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}
