//! The symmetries that a puzzle's pattern of clues may have.

use std::iter::successors;

use crate::rules::geometry::Cell;
use crate::rules::{Impossible, Shape};
use crate::solve::classic::grid::CELLS;

/// The group of the middle cell, r5c5.
pub(super) const CENTRE: &[u8] = &[40];

/// A symmetry of the pattern of clues. The numbers are part of the seed format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    /// Any pattern.
    #[default]
    None = 0,
    /// Unchanged by a half turn.
    Rotate180 = 1,
    /// Unchanged by a quarter turn.
    Rotate90 = 2,
    /// The left half mirrors the right.
    Mirror = 3,
    /// The top half mirrors the bottom.
    Flip = 4,
    /// Unchanged by transposing.
    Diagonal = 5,
}

impl Symmetry {
    /// The symmetries under the names that users know.
    pub const NAMED: [(&str, Self); 5] = [
        ("rotate180", Self::Rotate180),
        ("rotate90", Self::Rotate90),
        ("mirror", Self::Mirror),
        ("flip", Self::Flip),
        ("diagonal", Self::Diagonal),
    ];

    /// The clue counts that digging serves for classic puzzles, lowest first.
    ///
    /// Below these, fewer than about one attempt in a thousand succeeds. A requested range is
    /// narrowed to this list before anything is drawn, so the list is part of the seed format.
    pub fn clue_counts(self) -> impl Iterator<Item = usize> + Clone {
        (self.fewest_dug()..=CELLS).filter(move |&count| self.allows(count))
    }

    /// The lower counts that a search reaches in seconds. A range that holds none of the others is
    /// narrowed to these, so they are part of the seed format too.
    pub fn sparse_counts(self) -> impl Iterator<Item = usize> + Clone {
        let fewest = match self {
            Self::None => 17,
            Self::Mirror | Self::Flip | Self::Diagonal => 18,
            Self::Rotate180 => 19,
            Self::Rotate90 => 24,
        };
        (fewest..self.fewest_dug()).filter(move |&count| self.allows(count))
    }

    pub(super) fn fewest_dug(self) -> usize {
        match self {
            Self::None => 21,
            Self::Rotate180 | Self::Mirror | Self::Flip | Self::Diagonal => 23,
            Self::Rotate90 => 24,
        }
    }

    /// A quarter turn takes cells in fours, apart from the centre.
    fn allows(self, count: usize) -> bool {
        self != Self::Rotate90 || count % 4 < 2
    }

    /// The sets of cells that are clues together or not at all, in order of their first cells.
    pub(super) fn groups_in(self, shape: &Shape) -> Result<Vec<Vec<Cell>>, Impossible> {
        let size = (shape.height(), shape.width());
        let fits = size.0 == size.1 || !matches!(self, Self::Rotate90 | Self::Diagonal);
        if !fits || shape.holes().any(|hole| shape.is_cell(self.image(hole, size))) {
            return Err(Impossible("the cells of these rules do not have that symmetry".into()));
        }
        Ok(self.groups_of(shape.cells(), size))
    }

    /// The same for a classic grid, whose cells fit bytes.
    pub(super) fn groups(self) -> Vec<Vec<u8>> {
        let bytes = |group: Vec<Cell>| group.into_iter().map(|cell| cell as u8).collect();
        self.groups_of(0..CELLS, (9, 9)).into_iter().map(bytes).collect()
    }

    fn groups_of(self, cells: impl Iterator<Item = Cell>, size: (usize, usize)) -> Vec<Vec<Cell>> {
        let group = |first: Cell| {
            let next = |&cell: &Cell| Some(self.image(cell, size)).filter(|&next| next != first);
            let cells = successors(Some(first), next);
            cells.clone().all(|cell| cell >= first).then(|| cells.collect())
        };
        cells.filter_map(group).collect()
    }

    /// Whether the centre, if there is one, is the only cell that forms a group alone.
    pub(super) fn is_rotation(self) -> bool {
        matches!(self, Self::Rotate180 | Self::Rotate90)
    }

    fn image(self, cell: Cell, (height, width): (usize, usize)) -> Cell {
        let (row, column) = (cell / width, cell % width);
        let (far_row, far_column) = (height - 1 - row, width - 1 - column);
        let (row, column) = match self {
            Self::None => (row, column),
            Self::Rotate180 => (far_row, far_column),
            Self::Rotate90 => (column, far_row),
            Self::Mirror => (row, far_column),
            Self::Flip => (far_row, column),
            Self::Diagonal => (column, row),
        };
        row * width + column
    }
}
