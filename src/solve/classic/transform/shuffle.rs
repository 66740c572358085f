//! A uniformly random transform. How it is drawn is a stored format: see `docs/internals/seeds.md`.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::ORDERS;
use crate::runtime::random::Stream;
use crate::runtime::simd::{Backend, with_simd};
use crate::solve::classic::check::VECTOR_OFFSETS;
use crate::solve::classic::grid::{CELLS, Grid};

/// Up to 16 positions or values, as a vector takes them.
type Positions = [u8; 16];

/// The orders of nine rows that keep bands together, and likewise of nine columns. The base-6
/// digits of an order's number, lowest first, order the bands and then the lines within each.
static LINE_ORDERS: [Positions; 6 * 6 * 6 * 6] = {
    let mut orders = [[0; 16]; _];
    let mut at = 0;
    while at < 9 * orders.len() {
        let (code, line) = (at / 9, at % 9);
        let within = code / 6usize.pow(1 + line as u32 / 3) % 6;
        orders[code][line] = 3 * ORDERS[code % 6][line / 3] + ORDERS[within][line % 3];
        at += 1;
    }
    orders
};

/// A relabelling is a Fisher-Yates shuffle whose swaps are the mixed-radix digits of its number.
/// These are its first three swaps and its last five: one table of all 9! would not fit the cache.
static FIRST_SWAPS: [Positions; 9 * 8 * 7] = swaps(9, 7);
static LAST_SWAPS: [Positions; 6 * 5 * 4 * 3 * 2] = swaps(6, 2);

const fn swaps<const N: usize>(highest: usize, lowest: usize) -> [Positions; N] {
    let mut all = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0]; N];
    let mut number = 0;
    while number < N {
        let (mut code, mut last) = (number, highest);
        while last >= lowest {
            all[number].swap(last, 1 + code % last);
            (code, last) = (code / last, last - 1);
        }
        number += 1;
    }
    all
}

/// One of the 2 × 1,296² × 9! transforms.
#[derive(Clone, Debug)]
pub struct Transform {
    is_transposed: bool,
    rows: &'static Positions,
    columns: &'static Positions,
    swaps: [&'static Positions; 2],
}

impl Transform {
    /// Draws a transform, each equally likely.
    #[inline]
    pub fn draw(stream: &mut Stream) -> Self {
        let mut below = |bound: usize| stream.below(bound as u32) as usize;
        let is_transposed = below(2) == 1;
        let rows = &LINE_ORDERS[below(LINE_ORDERS.len())];
        let columns = &LINE_ORDERS[below(LINE_ORDERS.len())];
        let labels = below(FIRST_SWAPS.len() * LAST_SWAPS.len());
        let swaps =
            [&FIRST_SWAPS[labels % FIRST_SWAPS.len()], &LAST_SWAPS[labels / FIRST_SWAPS.len()]];
        Self { is_transposed, rows, columns, swaps }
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
        /// How far into a grid each row and each column starts.
        static STARTS: [Positions; 2] = [
            [0, 9, 18, 27, 36, 45, 54, 63, 72, 0, 0, 0, 0, 0, 0, 0],
            [0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0],
        ];
        let load = |bytes: &[u8], offset: usize| u8x16::from_slice(simd, &bytes[offset..][..16]);
        let look_up = |table: &Positions, at: &Positions| load(table, 0).swizzle_dyn(load(at, 0));

        // The cell in row `r` and column `c` comes from cell `rows[r] + columns[c]`.
        let rows = look_up(&STARTS[usize::from(self.is_transposed)], self.rows);
        let columns = look_up(&STARTS[usize::from(!self.is_transposed)], self.columns);
        let labels = look_up(self.swaps[0], self.swaps[1]);
        for to in VECTOR_OFFSETS {
            let sources =
                rows.swizzle_dyn(load(&ROW_OF, to)) + columns.swizzle_dyn(load(&COLUMN_OF, to));
            // Each vector of the grid supplies the cells that it holds, and zeros elsewhere.
            let mut cells = u8x16::splat(simd, 0);
            for from in VECTOR_OFFSETS {
                cells |= load(grid, from).swizzle_dyn_precise(sources - from as u8);
            }
            labels.swizzle_dyn(cells).store_slice(&mut out[to..][..16]);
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

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_code_is_a_different_line_order_that_keeps_bands_together() {
        assert_eq!(HashSet::from(LINE_ORDERS).len(), 1296);
        for order in LINE_ORDERS.iter().map(|order| &order[..9]) {
            assert!((0..9).all(|line| order.contains(&line)));
            assert!(order.chunks(3).all(|band| band.iter().all(|line| line / 3 == band[0] / 3)));
        }
    }

    #[test]
    fn every_code_is_a_different_relabelling_that_keeps_blanks() {
        let after = |first: Positions| LAST_SWAPS.map(|last| last.map(|at| first[usize::from(at)]));
        let all: HashSet<_> = FIRST_SWAPS.into_iter().flat_map(after).collect();
        assert_eq!(all.len(), (1..=9).product::<usize>());
        assert!(all.iter().all(|labels| labels[0] == 0 && !labels[1..10].contains(&0)));
    }
}
