//! One puzzle as a bitboard per digit and band, and its propagation.
//!
//! The layout comes from zhouyundong's solver and its descendant JCZSolve, on the Enjoy Sudoku forum.

use fearless_simd::{prelude::*, u32x4};

use super::tables::{BAND, BAND_RULE, COLUMN, OUTSIDE_BOX, ROTATED_COLUMNS, ROW, TRIADS};
use crate::classic::grid::{Cell, EMPTY, Grid};
use crate::classic::packed::Packed;
use crate::classic::sets::Cells;

/// A set of cells as three 27-bit bands, padded to fill a vector.
type Board = [u32; 4];

/// The state has no solution.
pub struct Contradiction;

/// The candidates of one puzzle. Digits count from 0 here.
#[derive(Clone, Debug)]
#[repr(align(16))]
pub struct Bands {
    /// Each digit's candidates, of which only those in `unsolved` count.
    open: [Board; 9],
    placed: [Board; 9],
    unsolved: Board,
    /// A bit for each digit that the deductions must visit again.
    dirty: u32,
}

impl Bands {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, packed: &Packed) -> Self {
        let mut open = [[0; 4]; 9];
        for band in 0..3 {
            for (open, places) in open.iter_mut().zip(packed.places(simd, band)) {
                open[band] = places;
            }
        }
        Self { open, placed: [[0; 4]; 9], unsolved: [BAND, BAND, BAND, 0], dirty: 0o777 }
    }

    /// The candidates, in the form that the lanes take.
    pub fn packed(&self) -> Packed {
        Packed::from_places(|band, digit| {
            self.open[digit][band] & self.unsolved[band] | self.placed[digit][band]
        })
    }

    /// Applies the deductions until nothing changes.
    #[inline(always)]
    pub fn propagate<S: Simd>(&mut self, simd: S) -> Result<(), Contradiction> {
        loop {
            let naked = self.scan(simd)?;
            let mut pending = std::mem::take(&mut self.dirty);
            if pending == 0 {
                return Ok(());
            }
            while pending != 0 {
                self.update(pending.trailing_zeros() as usize, &naked)?;
                pending &= pending - 1;
            }
        }
    }

    /// Finds the naked singles, and marks the digits that have one or have lost a cell.
    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S) -> Result<Board, Contradiction> {
        let [once, twice] = self.at_least(simd);
        let unsolved = u32x4::load_array(simd, self.unsolved);
        if (unsolved & !once).simd_eq(0).any_false() {
            return Err(Contradiction);
        }
        let undecided = unsolved & twice;
        for (digit, &open) in self.open.iter().enumerate() {
            let decided = u32x4::load_array(simd, open) & !undecided;
            self.dirty |= u32::from(decided.simd_eq(0).any_false()) << digit;
        }
        Ok((unsolved & !twice).to_array())
    }

    /// Applies every rule to one digit.
    #[inline(always)]
    fn update(&mut self, digit: usize, naked: &Board) -> Result<(), Contradiction> {
        let (open, placed) = (&mut self.open[digit], &mut self.placed[digit]);
        let mut places = [0; 3];
        let mut rotated = [0; 3];
        for band in 0..3 {
            let mut cells = open[band] & self.unsolved[band];
            // One naked single at a time needs no loop; the next scan finds any other.
            cells &= OUTSIDE_BOX[(cells & naked[band]).trailing_zeros() as usize];
            cells = band_rule(cells | placed[band]);
            if cells == 0 {
                return Err(Contradiction);
            }
            places[band] = cells;
            rotated[band] = ROTATED_COLUMNS[((cells | cells >> 9 | cells >> 18) & ROW) as usize];
        }
        let mut removed = 0;
        for band in 0..3 {
            // A column stays if the other two bands can take the stack's other two, either way round.
            let either_way = rotated[(band + 1) % 3] & rotated[(band + 2) % 3].rotate_left(32);
            let allowed = (either_way | either_way >> 32) as u32;
            placed[band] = alone_in_row(places[band]) & allowed;
            open[band] = places[band] & allowed & !placed[band];
            self.unsolved[band] &= !placed[band];
            removed |= places[band] & !allowed;
        }
        self.dirty |= u32::from(removed != 0) << digit;
        Ok(())
    }

    /// The cells with at least 1, 2, ... `N` open candidates.
    #[inline(always)]
    pub fn at_least<S: Simd, const N: usize>(&self, simd: S) -> [u32x4<S>; N] {
        let mut cells = [u32x4::splat(simd, 0); N];
        for open in self.open {
            let open = u32x4::load_array(simd, open);
            for count in (1..N).rev() {
                cells[count] |= cells[count - 1] & open;
            }
            cells[0] |= open;
        }
        cells
    }

    /// The cells where a digit is still open, after propagation.
    #[inline(always)]
    pub fn open(&self, digit: usize) -> Cells {
        cells_of(self.open[digit])
    }

    /// The lowest open digit of an unsolved cell.
    #[inline(always)]
    pub fn lowest_digit(&self, cell: Cell) -> usize {
        let mut digits = 0;
        for (digit, open) in self.open.iter().enumerate() {
            digits |= (open[cell / 27] >> (cell % 27) & 1) << digit;
        }
        digits.trailing_zeros() as usize
    }

    /// Leaves a cell only this digit.
    #[inline(always)]
    pub fn assign(&mut self, cell: Cell, digit: usize) {
        let (band, position) = (cell / 27, cell % 27);
        self.open[digit][band] &= OUTSIDE_BOX[position];
        self.dirty |= 1 << digit;
    }

    /// Removes a candidate.
    #[inline(always)]
    pub fn exclude(&mut self, cell: Cell, digit: usize) {
        self.open[digit][cell / 27] &= !(1 << (cell % 27));
        self.dirty |= 1 << digit;
    }

    /// The grid, given that every cell is solved.
    #[inline(always)]
    pub fn solution(&self) -> Grid {
        let mut grid = EMPTY;
        for (digit, placed) in (1..).zip(&self.placed) {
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
pub fn cells_of([top, middle, bottom, _]: Board) -> Cells {
    Cells::from_bits(u128::from(top) | u128::from(middle) << 27 | u128::from(bottom) << 54)
}

/// Keeps the places that leave the digit one triad in each row and box of the band.
#[inline(always)]
fn band_rule(places: u32) -> u32 {
    let triads = |row: u32| usize::from(TRIADS[(places >> (9 * row) & ROW) as usize]);
    places & BAND_RULE[(triads(0) | triads(1) << 3 | triads(2) << 6) & 511]
}

/// The places that have their row to themselves. No row may be empty.
#[inline(always)]
fn alone_in_row(places: u32) -> u32 {
    const LOW: u32 = 0o377 * COLUMN;
    const TOP: u32 = 0o400 * COLUMN;
    let beyond_first = places & (places - COLUMN);
    // Adding to the low bits of each row carries into its top bit if any of them is set.
    let crowded = (((beyond_first & LOW) + LOW) | beyond_first) & TOP;
    places & !((crowded << 1) - (crowded >> 8))
}
