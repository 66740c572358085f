//! One puzzle's solutions, as a Python iterator.

use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::Job;
use crate::rules::check::check_values;
use crate::rules::geometry::Digit;
use crate::runtime::threads::{Watch, lock};
use crate::solve;

/// Yields each solution as a chunk of one grid and its hidden cells. After Ctrl-C, it carries on where it was. Threads
/// may share it, and take turns.
#[pyclass(frozen, module = "bitdoku._native")]
pub struct Solutions {
    search: Mutex<solve::Solutions>,
    /// Found and not yet yielded, so that a Ctrl-C in between loses nothing.
    found: Mutex<Vec<Vec<Digit>>>,
}

#[pymethods]
impl Solutions {
    /// Takes a chunk of one puzzle.
    #[new]
    fn new(puzzle: PyChunk) -> PyResult<Self> {
        let puzzle = puzzle.single()?;
        check_values(puzzle)?;
        Ok(Self { search: Mutex::new(solve::Solutions::new(puzzle)), found: Mutex::default() })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Array<'py, u8>>> {
        let next = |watch: &dyn Watch| loop {
            if let Ok(mut search) = self.search.try_lock() {
                break Ok(search.next_solution(watch)?.map(|found| lock(&self.found).push(found)));
            }
            // Blocking on the lock would leave Ctrl-C unanswered.
            watch.check()?;
            thread::sleep(Duration::from_micros(50));
        };
        let solution = loop {
            if let Some(solution) = lock(&self.found).pop() {
                break solution;
            }
            if Job::default().run(py, |schedule| Ok(schedule.once(next)?))?.is_none() {
                return Ok(None);
            }
        };
        let mut chunk = NewArray::zeros(py, &[1, solution.len()])?;
        chunk.values().copy_from_slice(&solution);
        Ok(Some(chunk.into_array()))
    }
}
