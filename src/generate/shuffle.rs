//! A uniformly random transform at any size. How it is drawn is a stored format: see
//! `docs/internals/seeds.md`. Classic grids have a faster one, in
//! [`crate::solve::classic::transform`].

use crate::rules::Rules;
use crate::rules::geometry::{Digit, MAX_SIZE};
use crate::runtime::random::Stream;

/// An order of lines or digits, counted from 0.
type Permutation = [u8; MAX_SIZE];

/// A relabelling of the digits, and a reordering of the lines that keeps each box together.
#[derive(Clone, Debug)]
pub struct AnySizeTransform {
    size: usize,
    is_transposed: bool,
    rows: Permutation,
    columns: Permutation,
    labels: Permutation,
}

impl AnySizeTransform {
    /// The shape of the boxes, if transforms keep these rules.
    pub fn boxes_of(rules: &Rules) -> Option<(usize, usize)> {
        rules.shape().ordinary_boxes().filter(|_| rules.constraints().is_empty())
    }

    /// Draws a transform for boxes of so many rows and columns, each equally likely.
    pub fn draw((height, width): (usize, usize), stream: &mut Stream) -> Self {
        let size = height * width;
        let is_transposed = height == width && stream.below(2) == 1;
        let (rows, columns) = (line_order(size, height, stream), line_order(size, width, stream));
        Self { size, is_transposed, rows, columns, labels: order(size, stream) }
    }

    /// Writes the transformed `grid`, whose values are at most the size, to `out`.
    pub fn apply(&self, grid: &[Digit], out: &mut [Digit]) {
        let (down, across) = if self.is_transposed { (1, self.size) } else { (self.size, 1) };
        let mut labels = [0; 32];
        labels[1..=MAX_SIZE].copy_from_slice(&self.labels.map(|label| label + 1));
        for (out, &row) in out.chunks_exact_mut(self.size).zip(&self.rows[..self.size]) {
            for (cell, &column) in out.iter_mut().zip(&self.columns) {
                let source = usize::from(row) * down + usize::from(column) * across;
                *cell = labels[usize::from(grid[source]) % labels.len()];
            }
        }
    }
}

/// A random order of the numbers below `count`, in the first `count` places.
pub fn order(count: usize, stream: &mut Stream) -> Permutation {
    let mut order = std::array::from_fn(|at| at as u8);
    stream.shuffle(&mut order[..count]);
    order
}

/// An order of the bands of so many lines, and then of the lines within each new band.
fn line_order(size: usize, thickness: usize, stream: &mut Stream) -> Permutation {
    let (mut lines, bands) = ([0; MAX_SIZE], order(size / thickness, stream));
    for (lines, band) in lines[..size].chunks_exact_mut(thickness).zip(bands) {
        lines.iter_mut().zip(band * thickness as u8..).for_each(|(line, source)| *line = source);
        stream.shuffle(lines);
    }
    lines
}
