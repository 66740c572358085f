//! Overlapping grids that are written one by one, as the five of a samurai often are.

use std::collections::VecDeque;
use std::iter::Peekable;

use super::shaped::ShapedGrids;
use super::{Found, grids_of};
use crate::rules::geometry::Digit;
use crate::rules::{Layout, Regions, Shape};

/// Five grids may also be listed with the middle one first or last. These are their places then.
const ORDERS_OF_FIVE: [[usize; 5]; 2] = [[1, 2, 0, 3, 4], [0, 1, 4, 2, 3]];

/// Yields what [`ShapedGrids`] does, and in their places any puzzles that are written grid by grid.
pub struct Overlapping<'a> {
    /// What precedes the latest one.
    text: &'a [u8],
    shape: &'a Shape,
    wholes: Peekable<ShapedGrids<'a>>,
}

impl<'a> Overlapping<'a> {
    pub fn new(text: &'a [u8], shape: &'a Shape) -> Self {
        Self { text, shape, wholes: ShapedGrids::new(text, shape).peekable() }
    }

    /// The last grids in a row, from `start` on, that fit together.
    fn last_set(&self, start: usize) -> Option<Found> {
        let (shape, count) = (self.shape, self.shape.corners().len());
        let text =
            self.text.get(start..).filter(|text| count > 1 && text.len() >= listed_cells(shape))?;
        let one = Shape::new(Layout {
            grid_size: shape.grid_size(),
            digits: shape.digits(),
            corners: vec![(0, 0)],
            regions: Regions::None,
            hidden: Vec::new(),
        });
        let mut set = VecDeque::new();
        grids_of(text, &one.ok()?).find_map(|grid| {
            set.push_front(grid);
            set.truncate(count);
            let listed = Vec::from_iter(set.iter().flat_map(|grid| &grid.digits).copied());
            let digits = join(shape, &listed)?;
            Some(Found { digits, span: start + set[0].span.start..start + set[count - 1].span.end })
        })
    }
}

impl Iterator for Overlapping<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        let start = self.wholes.peek().map_or(0, |whole| whole.span.end);
        let found = self.last_set(start).or_else(|| self.wholes.next())?;
        self.text = &self.text[..found.span.start.min(self.text.len())];
        Some(found)
    }
}

/// How many cells the grids have, if the shared ones count in each.
pub fn listed_cells(shape: &Shape) -> usize {
    let (rows, columns) = shape.grid_size();
    shape.corners().len() * rows * columns
}

/// The rectangle of the cells of one grid after another, if the grids agree where they overlap.
pub fn join(shape: &Shape, listed: &[Digit]) -> Option<Vec<Digit>> {
    let ((rows, columns), corners) = (shape.grid_size(), shape.corners());
    (corners.len() > 1 && listed.len() == listed_cells(shape)).then_some(())?;
    let lay = |order: &[usize]| {
        let mut cells = vec![None; shape.cell_count()];
        for (&(top, left), &place) in corners.iter().zip(order) {
            let grid = &listed[place * rows * columns..][..rows * columns];
            for (at, &digit) in grid.iter().enumerate() {
                let cell = (top + at / columns) * shape.width() + left + at % columns;
                (*cells[cell].get_or_insert(digit) == digit).then_some(())?;
            }
        }
        Some(cells.into_iter().map(Option::unwrap_or_default).collect())
    };
    let mut others = ORDERS_OF_FIVE.iter().filter(|order| order.len() == corners.len());
    lay(&Vec::from_iter(0..corners.len())).or_else(|| others.find_map(|order| lay(order)))
}
