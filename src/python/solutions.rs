//! One puzzle's solutions, as a Python iterator.

use pyo3::prelude::*;

use super::arrays::{Array, Output, Puzzles};
use super::job::Job;
use crate::error::check_values;
use crate::grid::CELLS;
use crate::solve;

/// Yields each solution as a chunk of one grid. After Ctrl-C, it carries on where it was.
#[pyclass(module = "bitdoku._native")]
pub struct Solutions(solve::Solutions);

#[pymethods]
impl Solutions {
    /// Takes a chunk of one puzzle.
    #[new]
    fn new(puzzle: Puzzles) -> PyResult<Self> {
        let puzzle = puzzle.as_slice().get(0);
        check_values(puzzle)?;
        Ok(Self(solve::Solutions::new(puzzle)))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Array<'py, u8>>> {
        let found = Job::default().once(py, |watch| self.0.next_solution(watch))?;
        let Some(solution) = found else { return Ok(None) };
        let mut chunk = Output::zeros(py, &[1, CELLS])?;
        chunk.values().copy_from_slice(&solution);
        Ok(Some(chunk.into_array()))
    }
}
