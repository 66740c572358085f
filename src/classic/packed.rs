//! A puzzle's candidates in 96 bytes: the form in which both kernels take them.

use fearless_simd::{prelude::*, u8x16, u32x4};

use crate::classic::grid::{CELLS, Grid, Input};
use crate::simd::{Backend, with_simd};

/// Where a band's mask of nines starts.
pub const NINES_AT: usize = 28;
/// A byte of each band that no candidate uses.
pub const SPARE_AT: usize = 27;

/// The candidates of one puzzle, as two 16-byte halves for each band of three rows.
///
/// ```text
/// byte  0 ......................... 26   27      28 ....... 31
///       a cell each: digits 1 to 8       spare   a bit per cell: digit 9
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Packed(pub [[[u8; 16]; 2]; 3]);

impl Packed {
    /// Packs a puzzle of either form.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, puzzle: Input) -> Self {
        let mut packed = Self::default();
        for (band, halves) in packed.0.iter_mut().enumerate() {
            // The second load overlaps the first, so as to end with the band.
            let (front, front_nines) = sixteen_cells(simd, puzzle, 27 * band);
            let (back, back_nines) = sixteen_cells(simd, puzzle, 27 * band + 11);
            let mut back: u32x4<S> = back.slide::<5>(back).bitcast();
            back[3] = (front_nines | back_nines << 11).to_le();
            *halves = [front.to_array(), back.to_bytes().to_array()];
        }
        packed
    }

    /// Packs a puzzle from outside a kernel.
    pub fn on(backend: Backend, puzzle: Input) -> Self {
        with_simd!(backend, |simd| Self::new(simd, puzzle))
    }

    /// The cells of a band where each digit may go, as 27-bit masks.
    #[inline(always)]
    pub fn places<S: Simd>(&self, simd: S, band: usize) -> [u32; 9] {
        let [front, back] = self.0[band];
        let cells = u8x16::load_array(simd, front).combine(u8x16::load_array(simd, back));
        let mut places = [u32::from_le_bytes([back[12], back[13], back[14], back[15]]); 9];
        for (digit, places) in places[..8].iter_mut().enumerate() {
            *places = (cells & 1 << digit).simd_eq(1 << digit).to_bitmask() as u32;
        }
        places.map(|places| places & ((1 << 27) - 1))
    }

    /// Writes the grid, given that every cell has one candidate.
    #[inline(always)]
    pub fn write_solution<S: Simd>(&self, simd: S, grid: &mut Grid) {
        const LOW: [u8; 16] = [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
        const HIGH: [u8; 16] = [9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0];
        for (band, halves) in self.0.iter().enumerate() {
            let mut digits = [u8x16::splat(simd, 0); 2];
            for (digits, &half) in digits.iter_mut().zip(halves) {
                let bits = u8x16::load_array(simd, half);
                *digits = look_up(LOW, bits & 15).min(look_up(HIGH, bits >> 4));
            }
            let [front, back] = digits;
            front.store_slice(&mut grid[27 * band..][..16]);
            front.slide::<11>(back).store_slice(&mut grid[27 * band + 11..][..16]);
        }
    }
}

/// Sixteen cells from `start`: a byte each for digits 1 to 8, and a bit each for digit 9.
#[inline(always)]
fn sixteen_cells<S: Simd>(simd: S, puzzle: Input, start: usize) -> (u8x16<S>, u32) {
    const CANDIDATES: [u8; 16] = [0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    debug_assert!(start + 16 <= CELLS);
    let (low, nines) = match puzzle {
        Input::Givens(grid) => {
            let values = u8x16::from_slice(simd, &grid[start..][..16]);
            (look_up(CANDIDATES, values.min(10)), values.simd_eq(0) | values.simd_eq(9))
        }
        Input::Marks(marks) => {
            let (mut low, mut high) = ([0; 16], [0; 16]);
            for (i, digits) in marks[start..][..16].iter().enumerate() {
                [low[i], high[i]] = digits.bits().to_le_bytes();
            }
            (u8x16::load_array(simd, low), u8x16::load_array(simd, high).simd_eq(1))
        }
    };
    (low, nines.to_bitmask() as u32)
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: u8x16<S>) -> u8x16<S> {
    u8x16::load_array(indices.simd, table).swizzle_dyn_within_blocks(indices)
}
