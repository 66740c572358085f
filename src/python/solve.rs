//! Solving, analysing and counting.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::Job;
use crate::rules::chunk::Chunk;
use crate::solve::{self, Method, Solver};

/// Name the instruction set in use: "avx512", "avx2", "neon" or "portable".
///
/// The environment variable BITDOKU_BACKEND, set before the import, selects a lower one.
#[pyfunction]
pub fn backend() -> PyResult<&'static str> {
    crate::runtime::simd::backend().map_err(|unknown| PyValueError::new_err(unknown.to_string()))
}

/// The options that are particular to `solve`.
#[pyclass(name = "Solver", frozen, module = "bitdoku._native")]
pub struct PySolver(pub Solver);

impl PySolver {
    #[inline]
    pub fn new(unique: bool, errors: &str, method: &str) -> PyResult<Self> {
        let refuse = |name, choices, found| {
            Err(PyValueError::new_err(format!("{name} must be {choices}, not '{found}'")))
        };
        let blank = match errors {
            "raise" => false,
            "blank" => true,
            _ => return refuse("errors", "'raise' or 'blank'", errors),
        };
        let method = match method {
            "auto" => Method::Auto,
            "bitmask" => Method::Bitmask,
            "lists" => Method::Lists,
            _ => return refuse("method", "'auto', 'bitmask' or 'lists'", method),
        };
        Ok(Self(Solver { limit: if unique { 2 } else { 1 }, blank, method }))
    }
}

#[pymethods]
impl PySolver {
    /// Whether the method is one that takes only classic puzzles.
    #[getter]
    fn is_textbook(&self) -> bool {
        self.0.method != Method::Auto
    }

    /// Solves a chunk.
    fn solve<'py>(&self, py: Python<'py>, job: &Job, puzzles: PyChunk) -> PyResult<Array<'py, u8>> {
        let puzzles = if self.is_textbook() { puzzles.classic() } else { puzzles.view() }?;
        let mut answers = grids_for(py, puzzles)?;
        let out = answers.values();
        job.run(py, |schedule| self.0.solve(schedule, puzzles, out))?;
        Ok(answers.into_array())
    }
}

/// A row for each puzzle's grid.
fn grids_for<'py>(py: Python<'py>, puzzles: Chunk) -> PyResult<NewArray<'py, u8>> {
    NewArray::zeros(py, &[puzzles.len(), puzzles.width()])
}

/// Returns each puzzle's first solution, and its status.
#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: PyChunk,
) -> PyResult<(Array<'py, u8>, Array<'py, u8>)> {
    let puzzles = puzzles.view()?;
    let mut solutions = grids_for(py, puzzles)?;
    let mut statuses = NewArray::zeros(py, &[puzzles.len()])?;
    let out = (solutions.values(), statuses.values());
    job.run(py, |schedule| solve::analyze(schedule, puzzles, out.0, out.1))?;
    Ok((solutions.into_array(), statuses.into_array()))
}

/// The hidden cells of one puzzle's first solution, if it has one.
#[pyfunction]
pub fn hidden_values(py: Python, puzzle: PyChunk, job: &Job) -> PyResult<Option<Vec<u8>>> {
    let puzzle = puzzle.single()?;
    job.run(py, |schedule| Ok(schedule.once(|watch| solve::judge::hidden_values(puzzle, watch))?))
}

/// Counts each puzzle's solutions, up to `limit`.
#[pyfunction]
pub fn count_solutions<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: PyChunk,
    limit: u64,
) -> PyResult<Array<'py, i64>> {
    let puzzles = puzzles.view()?;
    let mut counts = NewArray::zeros(py, &[puzzles.len()])?;
    let out = counts.values();
    job.run(py, |schedule| solve::count_solutions(schedule, puzzles, limit, out))?;
    Ok(counts.into_array())
}

/// Flags the digits that each cell has in some solution, as (n, width, size).
#[pyfunction]
pub fn exact_candidates<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: PyChunk,
) -> PyResult<Array<'py, bool>> {
    let puzzles = puzzles.view()?;
    let mut flags = NewArray::zeros(py, &[puzzles.len(), puzzles.width(), puzzles.digit_count()])?;
    let out = flags.values();
    job.run(py, |schedule| solve::exact::candidates(schedule, puzzles, out))?;
    Ok(flags.into_array())
}
