//! One puzzle's solutions, as a Python iterator.

use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::Job;
use crate::check::check_values;
use crate::engine;

/// Yields each solution as a chunk of one grid. After Ctrl-C, it carries on where it was.
#[pyclass(module = "bitdoku._native")]
pub struct Solutions(engine::Solutions);

#[pymethods]
impl Solutions {
    /// Takes a chunk of one puzzle.
    #[new]
    fn new(puzzle: PyChunk) -> PyResult<Self> {
        let puzzle = puzzle.single()?;
        check_values(puzzle)?;
        Ok(Self(engine::Solutions::new(puzzle)))
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Array<'py, u8>>> {
        let found = Job::default()
            .run(py, |schedule| Ok(schedule.once(|watch| self.0.next_solution(watch))?))?;
        let Some(solution) = found else { return Ok(None) };
        let mut chunk = NewArray::zeros(py, &[1, solution.len()])?;
        chunk.values().copy_from_slice(&solution);
        Ok(Some(chunk.into_array()))
    }
}
