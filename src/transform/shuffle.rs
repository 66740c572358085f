//! A uniformly random transform. How it is drawn is a stored format: see `docs/seeds.md`.

use std::array;

use super::ORDERS;
use crate::grid::Grid;
use crate::random::Stream;

/// The orders of nine rows that keep bands together, and likewise of nine columns.
const LINE_ORDERS: u32 = 6 * 6 * 6 * 6;
/// The orders of nine digits: 9!.
const RELABELLINGS: u32 = 362_880;

/// One of the 2 × 1,296² × 9! transforms.
#[derive(Clone, Debug)]
pub struct Transform {
    /// The cell in row `r` and column `c` comes from cell `rows[r] + columns[c]`.
    rows: [u8; 9],
    columns: [u8; 9],
    /// The new value for each old one. It has 16 entries so that masking replaces a bounds check.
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
        // With room for the sum of any two bytes, the loop needs no bounds checks.
        let mut padded = [0; 256];
        padded[..grid.len()].copy_from_slice(grid);
        for (row, cells) in self.rows.iter().zip(out.chunks_exact_mut(9)) {
            let source = &padded[usize::from(row & 127)..][..128];
            for (column, cell) in self.columns.iter().zip(cells) {
                *cell = self.labels[usize::from(source[usize::from(column & 127)] & 15)];
            }
        }
    }
}

/// Line order number `code`, with each line's number multiplied by `step`. The code's base-6
/// digits, lowest first, order the bands and then the lines within each.
#[inline]
fn line_order(code: u32, step: u8) -> [u8; 9] {
    let order = |place: u32| ORDERS[(code / 6u32.pow(place) % 6) as usize];
    let (bands, within) = (order(0), [order(1), order(2), order(3)]);
    array::from_fn(|line| (3 * bands[line / 3] + within[line / 3][line % 3]) * step)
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
            assert_eq!(HashSet::from(order), (0..9).collect());
            assert!(order.chunks(3).all(|band| band.iter().all(|line| line / 3 == band[0] / 3)));
        }
    }

    #[test]
    fn every_code_is_a_different_relabelling_that_keeps_blanks() {
        let all: HashSet<_> = (0..RELABELLINGS).map(relabelling).collect();
        assert_eq!(all.len(), (1..=9).product());
        assert!(all.iter().all(|labels| labels[0] == 0 && labels[1..10].iter().all(|&l| l <= 9)));
    }
}
