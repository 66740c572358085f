//! The state inside `bitdoku.Board`.

use pyo3::prelude::*;

use super::chunk::PyChunk;
use crate::rules::board::{Board, Move};
use crate::rules::geometry::{Cell, Digit, Mask, mask_of};

pyo3::import_exception!(bitdoku._errors, SudokuError);

/// Candidate lists with undo. Python checks that each cell is on the grid.
#[pyclass(name = "Board", module = "bitdoku._native")]
pub struct PyBoard(Board);

#[pymethods]
impl PyBoard {
    /// Takes a chunk of one puzzle.
    #[new]
    fn new(puzzle: PyChunk) -> PyResult<Self> {
        Ok(Self(Board::new(puzzle.single()?)?))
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

    fn grid(&self) -> &[Digit] {
        self.0.grid()
    }

    fn singles(&self) -> Vec<(Cell, Digit)> {
        self.0.singles().collect()
    }

    /// Each cell's candidates as bits: none for a filled cell.
    fn candidates(&self) -> Vec<Mask> {
        (0..self.0.grid().len()).map(|cell| self.0.candidates(cell)).collect()
    }

    /// The same, but with its digit for a filled cell.
    fn marks(&self) -> Vec<Mask> {
        let marks =
            |(cell, &digit)| if digit == 0 { self.0.candidates(cell) } else { mask_of(digit) };
        self.0.grid().iter().enumerate().map(marks).collect()
    }
}
