//! The 9x9 grid as constants and tables: its cells, houses and pencil marks.

use std::fmt;

use super::sets::{Cells, Digits};
use crate::rules::Rules;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::CellName;
pub use crate::rules::geometry::{Cell, Digit};

/// How many cells a grid has.
pub const CELLS: usize = 81;

/// Each cell's digit, or 0 for a blank. This is the layout of a NumPy row.
pub type Grid = [u8; CELLS];

/// Each cell's candidates: a pencil-mark puzzle.
pub type Marks = [Digits; CELLS];

/// The grid with no givens.
pub const EMPTY: Grid = [0; CELLS];

/// The pencil marks that rule nothing out.
pub const OPEN: Marks = [Digits::ALL; CELLS];

/// The row of a cell, from 0 to 8.
pub const fn row_of(cell: Cell) -> usize {
    cell / 9
}

/// The column of a cell, from 0 to 8.
pub const fn column_of(cell: Cell) -> usize {
    cell % 9
}

/// The box of a cell, from 0 to 8 in reading order.
pub const fn box_of(cell: Cell) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

/// A cell as prose names it: `r1c1` to `r9c9`.
pub const fn name_of(cell: Cell) -> CellName {
    CellName { cell, width: 9, group: None }
}

/// A row, column or box: nine cells that hold each digit once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct House(u8);

impl House {
    /// The 27 houses: rows, then columns, then boxes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..27).map(Self)
    }

    /// Row `index`, from 0 to 8.
    pub const fn row(index: usize) -> Self {
        Self(index as u8)
    }

    /// Column `index`, from 0 to 8.
    pub const fn column(index: usize) -> Self {
        Self(9 + index as u8)
    }

    /// Box `index`, from 0 to 8.
    pub const fn r#box(index: usize) -> Self {
        Self(18 + index as u8)
    }

    /// The row, column and box of a cell.
    pub const fn of(cell: Cell) -> [Self; 3] {
        [Self::row(row_of(cell)), Self::column(column_of(cell)), Self::r#box(box_of(cell))]
    }

    /// The house's place in [`House::all`].
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The house's cells.
    pub const fn cells(self) -> Cells {
        HOUSE_CELLS[self.index()]
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Rules::classic().shape().house_name(self.index()).fmt(f)
    }
}

/// The 20 other cells that share a house with `cell`.
pub const fn peers(cell: Cell) -> Cells {
    PEERS[cell]
}

static HOUSE_CELLS: [Cells; 27] = {
    let mut table = [Cells::NONE; 27];
    let mut cell = 0;
    while cell < CELLS {
        let [row, column, r#box] = House::of(cell);
        table[row.index()].insert(cell);
        table[column.index()].insert(cell);
        table[r#box.index()].insert(cell);
        cell += 1;
    }
    table
};

static PEERS: [Cells; CELLS] = {
    let mut table = [Cells::NONE; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let [row, column, r#box] = House::of(cell);
        table[cell] =
            Cells::from_bits(row.cells().bits() | column.cells().bits() | r#box.cells().bits());
        table[cell].remove(cell);
        cell += 1;
    }
    table
};

/// A classic puzzle in either of the two forms that the kernels take.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// Given digits. A value over 9 leaves its cell no candidate.
    Givens(&'a Grid),
    /// Pencil marks.
    Marks(&'a Marks),
}

impl<'a> Input<'a> {
    /// Views a classic puzzle. Its pencil marks, if it has any, are narrowed into `room`.
    #[inline]
    pub fn new(puzzle: Puzzle<'a>, room: &'a mut Marks) -> Self {
        if puzzle.marks.is_none() {
            return Self::Givens(puzzle.givens.try_into().expect("a classic puzzle has 81 cells"));
        }
        *room = std::array::from_fn(|cell| Digits::from_bits(puzzle.allowed(cell) as u16));
        Self::Marks(room)
    }

    /// The digits that the puzzle itself allows in each cell, with no deduction.
    pub fn marks(self) -> Marks {
        match self {
            Self::Givens(grid) => grid.map(|value| match value {
                0 => Digits::ALL,
                1..=9 => Digits::only(value),
                _ => Digits::NONE,
            }),
            Self::Marks(marks) => *marks,
        }
    }
}
