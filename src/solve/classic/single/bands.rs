//! One puzzle as a bitboard per digit and band.
//!
//! The layout comes from zhouyundong's solver and its descendant JCZSolve, on the Enjoy Sudoku forum.

use fearless_simd::{prelude::*, u32x4};

use super::deduce::{Bitboard, Contradiction, Places, deduce};
use crate::solve::classic::grid::{Cell, Grid};
use crate::solve::classic::packed::Packed;
use crate::solve::classic::sets::Cells;

/// The candidates of one puzzle. Digits count from 0 here.
#[derive(Clone, Debug)]
#[repr(align(16))]
pub struct Bands {
    places: Places,
    /// The cells with several candidates, after propagation.
    unsolved: Bitboard,
}

impl Bands {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, packed: &Packed) -> Self {
        let mut places = Places::default();
        for band in 0..3 {
            for (board, cells) in places.iter_mut().zip(packed.places(simd, band)) {
                board[band] = cells;
            }
        }
        Self { places, unsolved: [0; 4] }
    }

    /// The candidates, in the form that the lanes take.
    pub fn packed(&self) -> Packed {
        Packed::from_places(|band, digit| self.places[digit][band])
    }

    /// Applies the deductions until nothing changes.
    #[inline(always)]
    pub fn propagate<S: Simd>(&mut self, simd: S) -> Result<(), Contradiction> {
        self.unsolved = deduce(simd, &mut self.places)?;
        Ok(())
    }

    /// The cells with at least 1, 2, ... `N` candidates.
    #[inline(always)]
    pub fn at_least<S: Simd, const N: usize>(&self, simd: S) -> [u32x4<S>; N] {
        let mut cells = [u32x4::splat(simd, 0); N];
        for &places in &self.places[..9] {
            let places = u32x4::load_array(simd, places);
            for count in (1..N).rev() {
                cells[count] |= cells[count - 1] & places;
            }
            cells[0] |= places;
        }
        cells
    }

    /// The unsolved cells where a digit may go, after propagation.
    #[inline(always)]
    pub fn open(&self, digit: usize) -> Cells {
        cells_of(self.places[digit]) & cells_of(self.unsolved)
    }

    /// The lowest digit of a cell.
    #[inline(always)]
    pub fn lowest_digit(&self, cell: Cell) -> usize {
        let mut digits = 0;
        for (digit, places) in self.places[..9].iter().enumerate() {
            digits |= (places[cell / 27] >> (cell % 27) & 1) << digit;
        }
        digits.trailing_zeros() as usize
    }

    /// Leaves a digit only this cell of its row.
    #[inline(always)]
    pub fn assign(&mut self, cell: Cell, digit: usize) {
        self.places[digit][cell / 27] &= !(0o777 << (cell % 27 / 9 * 9)) | 1 << (cell % 27);
    }

    /// Removes a candidate.
    #[inline(always)]
    pub fn exclude(&mut self, cell: Cell, digit: usize) {
        self.places[digit][cell / 27] &= !(1 << (cell % 27));
    }

    /// The grid, given that every cell is solved.
    #[inline(always)]
    pub fn solution(&self) -> Grid {
        let mut grid = [0; _];
        for (digit, placed) in (1..=9).zip(&self.places) {
            for (band, cells) in grid.chunks_exact_mut(27).enumerate() {
                let mut places = placed[band];
                for _row in 0..3 {
                    cells[places.trailing_zeros() as usize] = digit;
                    places &= places - 1;
                }
            }
        }
        grid
    }
}

/// Joins three bands into one set.
#[inline(always)]
pub fn cells_of([top, middle, bottom, _]: Bitboard) -> Cells {
    Cells::from_bits(u128::from(top) | u128::from(middle) << 27 | u128::from(bottom) << 54)
}
