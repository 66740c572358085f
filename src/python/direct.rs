//! The entry point of `solve`, and the calls that go from it straight to the solver.
//!
//! Converting an input in Python takes longer than solving a few puzzles. So a plain line, a short
//! list of them, a `Grid` or a small numeric array is answered here, and the package gets the rest.

use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PyString};

use super::arrays::{NewArray, Rows};
use super::calls::call;
use super::job::Job;
use super::package::package;
use super::rules::PyRules;
use super::solve::PySolver;
use super::text::{cell_of, grid_of, line_of, list_of};
use crate::rules::Rules;
use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::geometry::Digit;
use crate::solve::classic::grid::{CELLS, EMPTY, Grid, Input};
use crate::solve::classic::{self, Outcome};
use crate::solve::{Method, Solver, Status};

/// Past this many puzzles, the package's overhead no longer shows.
const MOST_PUZZLES: usize = 256;

/// Solve one puzzle or many, and return the solutions in the kind that came in.
///
/// Args:
///     puzzles: A string, `Grid`, `Board`, array, nested list, list of strings or table column.
///     rules: A `Rules`, a size, or words such as "diagonals". By default, classic 9x9, or the rules
///         that a puzzle carries.
///     unique: Prove that each puzzle has only one solution.
///     errors: "raise", or "blank" for an empty grid in place of each puzzle that fails.
///     method: "auto" for the fast solver, or for classic 9x9 the textbook "bitmask" or "lists".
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
    if !progress && means_classic(rules) {
        if let Ok(lines) = puzzles.cast_exact::<PyList>() {
            if let Some(answers) = solve_lines(&solver, &job, lines)? {
                return Ok(answers.into_any());
            }
        } else if let Some((grid, kind)) = one_puzzle(puzzles)? {
            if solver.method == Method::Auto
                && let Some(outcome) = search_briefly(py, &job, &grid, solver.limit)
            {
                let is_kept =
                    solver.keeps(|| Puzzle::new(Rules::classic(), &grid), outcome.count)?;
                return kind.render(puzzles, if is_kept { &outcome.solution } else { &EMPTY });
            }
        } else if let Some((array, grids)) = grids_in(puzzles, MOST_PUZZLES)? {
            let mut answers = NewArray::zeros(py, array.shape())?;
            fill(py, &solver, &job, &grids, answers.values())?;
            return Ok(answers.into_array().into_any());
        }
    }
    let solve_any = package(py)?.solve_any.bind(py);
    call(solve_any, (puzzles, rules, PySolver(solver), threads, timeout, progress))
}

/// A count, a status and, if wanted, the first solution.
type Found<'py> = (u64, u8, Option<Bound<'py, PyAny>>);

/// Searches one plain puzzle. `None` leaves the call to the package.
#[pyfunction]
pub fn search_one<'py>(
    job: &Job,
    puzzle: &Bound<'py, PyAny>,
    rules: Option<&Bound<'py, PyAny>>,
    limit: u64,
    wants_solution: bool,
) -> PyResult<Option<Found<'py>>> {
    if means_classic(rules)
        && let Some((grid, kind)) = one_puzzle(puzzle)?
        && let Some(outcome) = search_briefly(puzzle.py(), job, &grid, limit)
    {
        let status = Status::of(|| Puzzle::new(Rules::classic(), &grid), outcome.count) as u8;
        let solution = wants_solution.then(|| kind.render(puzzle, &outcome.solution));
        return Ok(Some((outcome.count, status, solution.transpose()?)));
    }
    Ok(None)
}

#[inline]
fn means_classic(rules: Option<&Bound<PyAny>>) -> bool {
    rules.is_none_or(|rules| match rules.cast_exact::<PyInt>() {
        Ok(size) => *size == 9,
        Err(_) => rules.cast::<PyRules>().is_ok_and(|rules| rules.get().0.is_classic()),
    })
}

/// The form in which one puzzle came.
#[derive(Clone, Copy)]
enum Spelling {
    Line,
    Object,
    Array,
}

/// The grid in a plain line, a classic `Grid` with nothing unread, or a numeric array with no
/// further axes.
#[inline]
fn one_puzzle(puzzle: &Bound<PyAny>) -> PyResult<Option<(Grid, Spelling)>> {
    let py = puzzle.py();
    if puzzle.is_exact_instance_of::<PyString>() {
        Ok(grid_of(puzzle).map(|grid| (grid, Spelling::Line)))
    } else if puzzle.is_exact_instance(package(py)?.grid.bind(py)) {
        let is_plain = means_classic(Some(&puzzle.getattr(intern!(py, "_rules"))?))
            && puzzle.getattr(intern!(py, "_unread"))?.is_none();
        let cells = puzzle.getattr(intern!(py, "_cells"))?.cast_into::<PyBytes>()?;
        let grid = Grid::try_from(cells.as_bytes()).ok().filter(|_| is_plain);
        Ok(grid.map(|grid| (grid, Spelling::Object)))
    } else if puzzle
        .cast_exact::<PyUntypedArray>()
        .is_ok_and(|a| matches!(a.shape(), [CELLS] | [9, 9]))
    {
        Ok(grids_in(puzzle, 1)?.map(|(_, grids)| (grids[0], Spelling::Array)))
    } else {
        Ok(None)
    }
}

impl Spelling {
    /// A solution in the form of its puzzle.
    #[inline]
    fn render<'py>(self, puzzle: &Bound<'py, PyAny>, grid: &Grid) -> PyResult<Bound<'py, PyAny>> {
        let py = puzzle.py();
        match self {
            Self::Line => Ok(line_of(py, grid)?.into_any()),
            Self::Object => call(package(py)?.make_grid.bind(py), (puzzle, PyBytes::new(py, grid))),
            Self::Array => {
                let mut array = NewArray::zeros(py, puzzle.cast::<PyUntypedArray>()?.shape())?;
                array.values().iter_mut().zip(grid).for_each(|(cell, &digit)| *cell = digit);
                Ok(array.into_array().into_any())
            }
        }
    }
}

/// The answers to a short list, if it holds only plain lines.
fn solve_lines<'py>(
    solver: &Solver,
    job: &Job,
    lines: &Bound<'py, PyList>,
) -> PyResult<Option<Bound<'py, PyList>>> {
    let py = lines.py();
    let plain = |line: Bound<PyAny>| grid_of(line.cast_exact::<PyString>().ok()?);
    if lines.len() <= MOST_PUZZLES
        && let Some(grids) = lines.iter().map(plain).collect::<Option<Vec<_>>>()
    {
        let mut answers = vec![EMPTY; grids.len()];
        fill(py, solver, job, &grids, answers.as_flattened_mut())?;
        return list_of(py, answers.len(), |row| line_of(py, &answers[row])).map(Some);
    }
    Ok(None)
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

/// A numeric array of at most `most` puzzles, and its grids. Only the package can quote a malformed
/// value.
fn grids_in<'a, 'py>(
    puzzles: &'a Bound<'py, PyAny>,
    most: usize,
) -> PyResult<Option<(&'a Bound<'py, PyUntypedArray>, Vec<Grid>)>> {
    let Ok(array) = puzzles.cast_exact::<PyUntypedArray>() else { return Ok(None) };
    let dtype = array.dtype();
    let is_numeric = b"uif".contains(&dtype.kind()) && dtype.itemsize() <= 8;
    if !is_numeric
        || array.len() > most * CELLS
        || !matches!(array.shape(), [.., CELLS] | [.., 9, 9])
    {
        return Ok(None);
    }
    let grids: Vec<Grid> = match array.extract::<Rows<u8>>() {
        Ok(grids) => grids.values().as_chunks().0.to_vec(),
        // No other number of up to 64 bits rounds to a digit as a double.
        Err(_) => {
            let convert = array.getattr(intern!(array.py(), "astype"))?;
            let numbers: Rows<f64> = call(&convert, ("f8", "C"))?.extract()?;
            numbers.values().as_chunks().0.iter().map(|row| row.map(cell_of)).collect()
        }
    };
    Ok((grids.as_flattened().iter().max() <= Some(&9)).then_some((array, grids)))
}

/// Searches with the GIL released, but without the cost of starting a batch, unless the job needs
/// one or the search runs long.
fn search_briefly(py: Python, job: &Job, grid: &Grid, limit: u64) -> Option<Outcome> {
    if job.is_watched() {
        return None;
    }
    py.detach(|| classic::search_briefly(Input::Givens(grid), limit))
}
