//! The symmetries that a puzzle's pattern of clues may have.

use std::iter::successors;

use crate::rules::geometry::Cell;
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

    /// The clue counts on offer for classic puzzles, lowest first.
    ///
    /// Below these, fewer than about one attempt in a thousand succeeds. A requested range is
    /// narrowed to this list before anything is drawn, so the list is part of the seed format.
    pub fn clue_counts(self) -> impl Iterator<Item = usize> + Clone {
        let fewest = match self {
            Self::None => 21,
            Self::Rotate180 | Self::Mirror | Self::Flip | Self::Diagonal => 23,
            Self::Rotate90 => 24,
        };
        // A quarter turn takes cells in fours, apart from the centre.
        (fewest..=CELLS).filter(move |count| self != Self::Rotate90 || count % 4 < 2)
    }

    /// The sets of cells that are clues together or not at all, in order of their first cells.
    pub(super) fn groups_at(self, size: usize) -> Vec<Vec<Cell>> {
        let group = |first: Cell| {
            let next = |&cell: &Cell| Some(self.image(cell, size)).filter(|&next| next != first);
            let cells = successors(Some(first), next);
            cells.clone().all(|cell| cell >= first).then(|| cells.collect())
        };
        (0..size * size).filter_map(group).collect()
    }

    /// The same for a classic grid, whose cells fit bytes.
    pub(super) fn groups(self) -> Vec<Vec<u8>> {
        let bytes = |group: Vec<Cell>| group.into_iter().map(|cell| cell as u8).collect();
        self.groups_at(9).into_iter().map(bytes).collect()
    }

    /// Whether the centre, if there is one, is the only cell that forms a group alone.
    pub(super) fn is_rotation(self) -> bool {
        matches!(self, Self::Rotate180 | Self::Rotate90)
    }

    fn image(self, cell: Cell, size: usize) -> Cell {
        let (row, column, last) = (cell / size, cell % size, size - 1);
        match self {
            Self::None => cell,
            Self::Rotate180 => size * (last - row) + (last - column),
            Self::Rotate90 => size * column + (last - row),
            Self::Mirror => size * row + (last - column),
            Self::Flip => size * (last - row) + column,
            Self::Diagonal => size * column + row,
        }
    }
}
