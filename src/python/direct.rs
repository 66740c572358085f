//! The entry point of `solve`, and the calls that go from it straight to the solver.
//!
//! Converting an input in Python takes longer than solving a few puzzles. So a plain line, a short
//! list of them or a small numeric array is answered here, and the package gets the rest.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

use super::arrays::{NewArray, Rows};
use super::job::Job;
use super::solve::PySolver;
use super::text::{cell_of, grid_of, line_of, lines_of};
use crate::batch::{Stopped, Watch};
use crate::chunk::{Chunk, Puzzle};
use crate::classic::grid::{CELLS, Grid, Input};
use crate::classic::{Outcome, search};
use crate::engine::{Method, Solver, Status};
use crate::geometry::Digit;
use crate::rules::Rules;

/// Past this many puzzles, the package's overhead no longer shows.
const MOST_PUZZLES: usize = 256;

static GENERAL_SOLVE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

/// Takes the package's function for the calls that [`solve`] does not answer itself.
#[pyfunction]
pub fn set_general_solve(py: Python, function: Py<PyAny>) {
    GENERAL_SOLVE.get_or_init(py, || function);
}

/// Solve one puzzle or many, and return the solutions in the kind that came in.
///
/// Args:
///     puzzles: A string, `Grid`, `Board`, array, nested list, list of strings or pandas Series.
///     unique: Prove that each puzzle has only one solution.
///     errors: "raise", or "blank" for an empty grid in place of each puzzle that fails.
///     method: "auto" for the fast solver, or the classic "bitmask" or "lists".
///     threads: The most threads to use. By default, every core this process may use.
///     timeout: Seconds until `TimeoutError`.
///     progress: Show a progress bar.
///
/// Raises:
///     InvalidPuzzleError: A puzzle is malformed, or its givens clash.
///     NoSolutionError: Nothing completes a puzzle.
///     MultipleSolutionsError: With `unique=True`, a puzzle has several solutions.
#[pyfunction]
#[pyo3(signature = (
    puzzles, *, rules=None, unique=false, errors="raise", method="auto", threads=None,
    timeout=None, progress=false
))]
#[expect(clippy::too_many_arguments, reason = "these are the keywords of a Python function")]
pub fn solve<'py>(
    puzzles: &Bound<'py, PyAny>,
    rules: Option<&Bound<'py, PyAny>>,
    #[pyo3(from_py_with = PyAnyMethods::is_truthy)] unique: bool,
    errors: &str,
    method: &str,
    threads: Option<isize>,
    timeout: Option<f64>,
    #[pyo3(from_py_with = PyAnyMethods::is_truthy)] progress: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let py = puzzles.py();
    let solver = PySolver::new(unique, errors, method)?.0;
    let job = Job::new(py, 0, threads, timeout, false)?;
    let answer = if progress || rules.is_some() {
        None
    } else if let Ok(line) = puzzles.cast_exact::<PyString>() {
        solve_line(&solver, &job, line)?
    } else if let Ok(lines) = puzzles.cast_exact::<PyList>() {
        solve_lines(&solver, &job, lines)?
    } else if let Ok(array) = puzzles.cast_exact::<PyUntypedArray>() {
        solve_array(&solver, &job, array)?
    } else {
        None
    };
    answer.map(Ok).unwrap_or_else(|| {
        let general =
            GENERAL_SOLVE.get(py).ok_or_else(|| PyRuntimeError::new_err("import bitdoku"))?;
        general.bind(py).call1((puzzles, rules, PySolver(solver), threads, timeout, progress))
    })
}

/// The answer to a call, or `None` if it is one for the package.
type Answer<'py> = PyResult<Option<Bound<'py, PyAny>>>;

fn solve_line<'py>(solver: &Solver, job: &Job, line: &Bound<'py, PyString>) -> Answer<'py> {
    let py = line.py();
    if solver.method == Method::Auto
        && let Some(grid) = grid_of(line)
        && let Some(outcome) = search_briefly(py, job, &grid, solver.limit)
    {
        return Ok(Some(line_of(py, answer_of(solver, &grid, &outcome)?)?.into_any()));
    }
    Ok(None)
}

fn solve_lines<'py>(solver: &Solver, job: &Job, lines: &Bound<'py, PyList>) -> Answer<'py> {
    let plain = |line: Bound<PyAny>| grid_of(line.cast_exact::<PyString>().ok()?);
    if lines.len() <= MOST_PUZZLES
        && let Some(grids) = lines.iter().map(plain).collect::<Option<Vec<_>>>()
    {
        let mut answers = vec![0; grids.len() * CELLS];
        fill(lines.py(), solver, job, &grids, &mut answers)?;
        return Ok(Some(lines_of(lines.py(), &answers, CELLS)?.into_any()));
    }
    Ok(None)
}

fn solve_array<'py>(solver: &Solver, job: &Job, array: &Bound<'py, PyUntypedArray>) -> Answer<'py> {
    let py = array.py();
    let ([batch @ .., CELLS] | [batch @ .., 9, 9]) = array.shape() else { return Ok(None) };
    let Some(grids) = grids_in(array)? else { return Ok(None) };
    let mut answers = NewArray::zeros(py, array.shape())?;
    if !batch.is_empty() {
        fill(py, solver, job, &grids, answers.values())?;
    } else if solver.method == Method::Auto
        && let Some(outcome) = search_briefly(py, job, &grids[0], solver.limit)
    {
        answers.rows()[0] = *answer_of(solver, &grids[0], &outcome)?;
    } else {
        return Ok(None);
    }
    Ok(Some(answers.into_array().into_any()))
}

#[inline]
fn answer_of<'a>(solver: &Solver, grid: &Grid, outcome: &'a Outcome) -> PyResult<&'a Grid> {
    let is_kept = solver.keeps(|| Puzzle::new(Rules::classic(), grid), outcome.count)?;
    Ok(if is_kept { &outcome.solution } else { &Outcome::NONE.solution })
}

fn fill(
    py: Python,
    solver: &Solver,
    job: &Job,
    grids: &[Grid],
    answers: &mut [Digit],
) -> PyResult<()> {
    let rules = std::slice::from_ref(Rules::classic());
    let puzzles = Chunk::new(rules, CELLS, grids.as_flattened(), None).expect("rows of 81 cells");
    job.run(py, |schedule| solver.solve(schedule, puzzles, answers))
}

/// The grids of a small numeric array. Only the package can quote a malformed value.
fn grids_in(array: &Bound<PyUntypedArray>) -> PyResult<Option<Vec<Grid>>> {
    let dtype = array.dtype();
    if array.len() > MOST_PUZZLES * CELLS || !b"uif".contains(&dtype.kind()) || dtype.itemsize() > 8
    {
        return Ok(None);
    }
    let grids: Vec<Grid> = match array.extract::<Rows<u8>>() {
        Ok(grids) => grids.values().as_chunks().0.to_vec(),
        // No other number of up to 64 bits rounds to a digit as a double.
        Err(_) => {
            let numbers: Rows<f64> = array.call_method1("astype", ("f8", "C"))?.extract()?;
            numbers.values().as_chunks().0.iter().map(|row| row.map(cell_of)).collect()
        }
    };
    Ok((grids.as_flattened().iter().max() <= Some(&9)).then_some(grids))
}

/// The count, status and first solution of a plain line. `None` leaves it to the package.
#[pyfunction]
pub fn search_line<'py>(
    job: &Job,
    line: &Bound<'py, PyString>,
    limit: u64,
) -> PyResult<Option<(u64, u8, Bound<'py, PyString>)>> {
    let py = line.py();
    let Some(grid) = grid_of(line) else { return Ok(None) };
    let Some(outcome) = search_briefly(py, job, &grid, limit) else { return Ok(None) };
    let status = Status::of(|| Puzzle::new(Rules::classic(), &grid), outcome.count) as u8;
    Ok(Some((outcome.count, status, line_of(py, &outcome.solution)?)))
}

/// Searches with the GIL released, but without the cost of starting a batch, unless the job needs
/// one or the search runs long.
fn search_briefly(py: Python, job: &Job, grid: &Grid, limit: u64) -> Option<Outcome> {
    if job.is_watched() {
        return None;
    }
    py.detach(|| search(Input::Givens(grid), limit, &Impatient::default())).ok()
}

/// Stops a search that has run long enough to start again where Ctrl-C can reach it.
#[derive(Default)]
struct Impatient {
    first_check: OnceCell<Instant>,
}

impl Watch for Impatient {
    fn check(&self) -> Result<(), Stopped> {
        const PATIENCE: Duration = Duration::from_millis(30);
        let now = Instant::now();
        if now - *self.first_check.get_or_init(|| now) < PATIENCE { Ok(()) } else { Err(Stopped) }
    }
}
