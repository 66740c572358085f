//! The state inside `bitdoku.Board`.

use pyo3::prelude::*;

use super::arrays::Puzzles;
use crate::board::{Board, Move};
use crate::error::{Fault, check_givens};
use crate::grid::{CELLS, Cell, Digit, Grid, Puzzle};
use crate::sets::Digits;

pyo3::import_exception!(bitdoku._errors, SudokuError);

/// Candidate lists with undo. Python checks that each cell is from 0 to 80.
#[pyclass(module = "bitdoku._native")]
pub struct Lists(Board);

#[pymethods]
impl Lists {
    /// Takes a chunk of one puzzle.
    #[new]
    fn new(puzzle: Puzzles) -> PyResult<Self> {
        Ok(Self(Board::new(puzzle.as_slice().get(0))?))
    }

    fn play(&mut self, place: bool, cell: Cell, digit: Digit) -> PyResult<()> {
        let played = if place { Move::Place(cell, digit) } else { Move::Eliminate(cell, digit) };
        self.0.play(played).map_err(|illegal| SudokuError::new_err(illegal.to_string()))
    }

    fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    fn forget_moves(&mut self) {
        self.0.forget_moves();
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// The arguments of each `play` so far.
    fn moves(&self) -> Vec<(bool, Cell, Digit)> {
        let arguments = |played| match played {
            Move::Place(cell, digit) => (true, cell, digit),
            Move::Eliminate(cell, digit) => (false, cell, digit),
        };
        self.0.moves().map(arguments).collect()
    }

    fn grid(&self) -> Grid {
        *self.0.grid()
    }

    fn singles(&self) -> Vec<(Cell, Digit)> {
        self.0.singles().collect()
    }

    /// Each cell's candidates as bits: none for a filled cell.
    fn candidates(&self) -> [u16; CELLS] {
        std::array::from_fn(|cell| self.0.candidates(cell).bits())
    }

    /// The board as a pencil-mark puzzle with the same solutions.
    fn marks(&self) -> [u16; CELLS] {
        let mut marks = std::array::from_fn(|cell| match self.0.grid()[cell] {
            0 => self.0.candidates(cell),
            digit => Digits::only(digit),
        });
        // Two empty cells down to the same digit are a dead end, but would read as a clash.
        while let Err(Fault::Clash(_, _, [_, second])) = check_givens(Puzzle::Marks(&marks)) {
            marks[second] = Digits::NONE;
        }
        marks.map(Digits::bits)
    }
}
