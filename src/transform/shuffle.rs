//! A uniformly random transform. How it is drawn is a stored format: see `docs/seeds.md`.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::ORDERS;
use crate::check::VECTOR_OFFSETS;
use crate::grid::{CELLS, Grid};
use crate::random::Stream;
use crate::solve::backend::{Backend, with_simd};

/// The orders of nine rows that keep bands together, and likewise of nine columns.
const LINE_ORDERS: u32 = 6 * 6 * 6 * 6;
/// The orders of nine digits: 9!.
const RELABELLINGS: u32 = 362_880;

/// One of the 2 × 1,296² × 9! transforms. Each table fills a vector.
#[derive(Clone, Debug)]
pub struct Transform {
    /// The cell in row `r` and column `c` comes from cell `rows[r] + columns[c]`.
    rows: [u8; 16],
    columns: [u8; 16],
    /// The new value for each old one.
    labels: [u8; 16],
}

impl Transform {
    /// Draws a transform, each equally likely.
    #[inline]
    pub fn draw(stream: &mut Stream) -> Self {
        let (row_step, column_step) = if stream.below(2) == 0 { (9, 1) } else { (1, 9) };
        Self {
            rows: line_order(stream.below(LINE_ORDERS), row_step),
            columns: line_order(stream.below(LINE_ORDERS), column_step),
            labels: relabelling(stream.below(RELABELLINGS)),
        }
    }

    /// Writes the transformed `grid`, whose values are at most 9, to `out`.
    #[inline]
    pub fn apply(&self, grid: &Grid, out: &mut Grid) {
        with_simd!(Backend::current(), |simd| self.apply_with(simd, grid, out));
    }

    #[inline(always)]
    fn apply_with<S: Simd>(&self, simd: S, grid: &Grid, out: &mut Grid) {
        static ROW_OF: [u8; CELLS] = coordinates(9);
        static COLUMN_OF: [u8; CELLS] = coordinates(1);
        let load = |bytes: &[u8], offset: usize| u8x16::from_slice(simd, &bytes[offset..][..16]);
        for to in VECTOR_OFFSETS {
            let sources = load(&self.rows, 0).swizzle_dyn(load(&ROW_OF, to))
                + load(&self.columns, 0).swizzle_dyn(load(&COLUMN_OF, to));
            // Each vector of the grid supplies the cells that it holds, and zeros elsewhere.
            let mut cells = u8x16::splat(simd, 0);
            for from in VECTOR_OFFSETS {
                cells |= load(grid, from).swizzle_dyn_precise(sources - from as u8);
            }
            load(&self.labels, 0).swizzle_dyn(cells).store_slice(&mut out[to..][..16]);
        }
    }
}

/// Each cell's row, if `step` is 9, or its column, if it is 1.
const fn coordinates(step: usize) -> [u8; CELLS] {
    let mut table = [0; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        table[cell] = (cell / step % 9) as u8;
        cell += 1;
    }
    table
}

/// Line order number `code`, with each line's number multiplied by `step`. The code's base-6
/// digits, lowest first, order the bands and then the lines within each.
#[inline]
fn line_order(code: u32, step: u8) -> [u8; 16] {
    // Three lines at a time, as the bytes of a number.
    let order = |place: usize| ORDERS[code as usize / [1, 6, 36, 216][place] % 6];
    let mut lines = 0;
    for (place, band) in order(0).into_iter().enumerate() {
        let [a, b, c] = order(place + 1);
        let three = u32::from_le_bytes([a, b, c, 0]) + 0x03_03_03 * u32::from(band);
        lines |= u128::from(three * u32::from(step)) << (24 * place);
    }
    lines.to_le_bytes()
}

/// Relabelling number `code`: a Fisher-Yates shuffle whose choices are the code's mixed-radix digits.
#[inline]
fn relabelling(mut code: u32) -> [u8; 16] {
    let mut labels = array::from_fn(|value| value as u8);
    for last in (2..=9).rev() {
        labels.swap(last as usize, 1 + (code % last) as usize);
        code /= last;
    }
    labels
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_code_is_a_different_line_order_that_keeps_bands_together() {
        let orders: HashSet<_> = (0..LINE_ORDERS).map(|code| line_order(code, 1)).collect();
        assert_eq!(orders.len(), 1296);
        for order in orders {
            let order = &order[..9];
            assert!((0..9).all(|line| order.contains(&line)));
            assert!(order.chunks(3).all(|band| band.iter().all(|line| line / 3 == band[0] / 3)));
        }
    }

    #[test]
    fn every_code_is_a_different_relabelling_that_keeps_blanks() {
        let all: HashSet<_> = (0..RELABELLINGS).map(relabelling).collect();
        assert_eq!(all.len(), (1..=9).product::<usize>());
        assert!(all.iter().all(|labels| labels[0] == 0 && labels[1..10].iter().all(|&l| l <= 9)));
    }
}
