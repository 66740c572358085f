//! What each cell of a 9x9 grid sees among its peers: conflicts and candidates, a row to a vector.

use fearless_simd::{prelude::*, u8x16, u8x32};

use crate::runtime::simd::{Backend, with_simd};
use crate::solve::classic::grid::{CELLS, Grid};

/// The bits of each byte, lowest first.
static FLAGS: [[bool; 8]; 256] = {
    let (mut table, mut at) = ([[false; 8]; 256], 0);
    while at < 8 * 256 {
        table[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 == 1;
        at += 1;
    }
    table
};

/// Flags each given that a peer repeats. No value may be over 9.
pub fn conflicts(grid: &Grid, flags: &mut [bool; CELLS]) {
    with_simd!(Backend::current(), |simd| {
        let (given, seen) = survey(simd, grid);
        for (row, flags) in flags.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let (low, nines) = (given[row] & seen[row]).split();
            let clashing = !(low | nines).simd_eq(0).to_bitmask() as usize;
            flags[..8].copy_from_slice(&FLAGS[clashing % 256]);
            flags[8] = clashing & 256 != 0;
        }
    });
}

/// Flags each given, and for each blank the digits that no peer has. No value may be over 9.
pub fn candidates(grid: &Grid, flags: &mut [bool; 9 * CELLS]) {
    with_simd!(Backend::current(), |simd| {
        let (given, seen) = survey(simd, grid);
        for (row, flags) in flags.as_chunks_mut::<81>().0.iter_mut().enumerate() {
            let is_blank = values_in(simd, grid, row).simd_eq(0);
            let digits = is_blank.select(!seen[row], given[row]).to_array();
            for (column, flags) in flags.as_chunks_mut::<9>().0.iter_mut().enumerate() {
                flags[..8].copy_from_slice(&FLAGS[usize::from(digits[column])]);
                flags[8] = digits[16 + column] & 1 == 1;
            }
        }
    });
}

/// For each row, the digit in each cell and the digits among its peers. Byte `column` of a vector
/// has a bit for digits 1 to 8, and byte `16 + column` one for digit 9.
#[inline(always)]
fn survey<S: Simd>(simd: S, grid: &Grid) -> ([u8x32<S>; 9], [u8x32<S>; 9]) {
    const LOW: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    const NINE: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0];
    const NEXT_IN_BOX: [u8; 16] = [1, 2, 0, 4, 5, 3, 7, 8, 6, 0, 0, 0, 0, 0, 0, 0];
    const NEXT_BOX: [u8; 16] = [3, 4, 5, 6, 7, 8, 0, 1, 2, 0, 0, 0, 0, 0, 0, 0];
    let bits = u8x16::load_array(simd, LOW).combine(u8x16::load_array(simd, NINE));
    let blank = u8x32::splat(simd, 0);
    let (mut given, mut seen, mut triads, mut bands) =
        ([blank; 9], [blank; 9], [blank; 9], [blank; 3]);
    for row in 0..9 {
        given[row] = bits.swizzle_dyn_within_blocks(values_in(simd, grid, row));
        let beside = other_two(given[row], NEXT_IN_BOX);
        triads[row] = beside | given[row];
        seen[row] = beside | other_two(triads[row], NEXT_BOX);
        bands[row / 3] |= given[row];
    }
    for (row, seen) in seen.iter_mut().enumerate() {
        for step in 1..3 {
            *seen |= triads[row / 3 * 3 + (row + step) % 3] | bands[(row / 3 + step) % 3];
        }
    }
    (given, seen)
}

/// A row's values at the start of both halves of a vector.
#[inline(always)]
fn values_in<S: Simd>(simd: S, grid: &Grid, row: usize) -> u8x32<S> {
    u8x32::block_splat(match row {
        8 => u8x16::from_slice(simd, &grid[65..]).shift_elements_left::<7>(0),
        _ => u8x16::from_slice(simd, &grid[9 * row..][..16]),
    })
}

/// For each column, the union of the next two in its cycle of three.
#[inline(always)]
fn other_two<S: Simd>(digits: u8x32<S>, next: [u8; 16]) -> u8x32<S> {
    let next = u8x32::block_splat(u8x16::load_array(digits.simd, next));
    let following = digits.swizzle_dyn_within_blocks(next);
    following | following.swizzle_dyn_within_blocks(next)
}
