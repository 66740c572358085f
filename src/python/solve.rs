//! Solving, analysing and counting.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyString};

use super::arrays::{Array, Output, PuzzleSlice, Puzzles};
use super::job::{Job, task_size};
use super::text::{grid_of, line_of};
use crate::batch::{Stopped, Watch};
use crate::error::{Fault, FirstFailure, check_unique, check_values};
use crate::grid::{CELLS, EMPTY, Grid, Puzzle};
use crate::solve::{Feed, Outcome, bitmask, lists, search, search_all};

/// Name the instruction set in use: "avx512", "avx2", "neon" or "portable".
///
/// The environment variable BITDOKU_BACKEND, set before the import, selects a lower one.
#[pyfunction]
pub fn backend() -> PyResult<&'static str> {
    crate::solve::backend().map_err(|unknown| PyValueError::new_err(unknown.to_string()))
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
// A Python frame would cost as much as the rest of this call, so the entry point is native, and
// hands all but the plainest case to the package.
#[pyfunction]
#[pyo3(
    signature = (puzzles, *, unique=None, **options),
    text_signature = "(puzzles, *, unique=False, errors='raise', method='auto', threads=None, \
                      timeout=None, progress=False)"
)]
pub fn solve<'py>(
    puzzles: &Bound<'py, PyAny>,
    unique: Option<&Bound<'py, PyAny>>,
    options: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    static SOLVE_ANY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = puzzles.py();
    let unique = unique.map_or(Ok(false), |unique| unique.is_truthy())?;
    if options.is_none()
        && puzzles.is_instance_of::<PyString>()
        && let Some(grid) = grid_of(puzzles)
        && let Ok(outcome) =
            py.detach(|| search(Puzzle::Givens(&grid), limit_for(unique), &Impatient::default()))
    {
        check_unique(Puzzle::Givens(&grid), outcome.count)?;
        return line_of(py, &outcome.solution).map(Bound::into_any);
    }
    SOLVE_ANY.import(py, "bitdoku._solve", "solve")?.call((puzzles, unique), options)
}

fn limit_for(unique: bool) -> u64 {
    if unique { 2 } else { 1 }
}

/// Stops a search that has run long enough to be worth starting again as a [`Job`].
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

type Search = fn(Puzzle, u64, &dyn Watch) -> Result<Outcome, Stopped>;

/// Solves a chunk. With `blank`, a puzzle that fails gets the empty grid.
#[pyfunction]
pub fn solve_cells<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: Puzzles,
    unique: bool,
    blank: bool,
    method: &str,
) -> PyResult<Array<'py, u8>> {
    let (puzzles, limit) = (puzzles.as_slice(), limit_for(unique));
    let classic: Option<Search> = match method {
        "auto" => None,
        "bitmask" => Some(bitmask::search),
        "lists" => Some(lists::search),
        _ => {
            let message = format!("method must be 'auto', 'bitmask' or 'lists', not '{method}'");
            return Err(PyValueError::new_err(message));
        }
    };
    let record = |solution: &mut Grid, puzzle: Puzzle, outcome: &Outcome| {
        if outcome.count == 1 {
            *solution = outcome.solution;
        } else if !blank {
            check_unique(puzzle, outcome.count)?;
        }
        Ok(())
    };
    let mut solutions = Output::zeros(py, &[puzzles.len(), CELLS])?;
    if let Some(search) = classic {
        job.map(py, solutions.rows(), |index, watch| {
            let (puzzle, mut solution) = (puzzles.get(index), EMPTY);
            record(&mut solution, puzzle, &search(puzzle, limit, watch)?)?;
            Ok(solution)
        })?;
    } else {
        let tasks = solutions.rows().chunks_mut(task_size(puzzles.len())).map(<[_]>::iter_mut);
        search_chunk::<_, true>(py, job, puzzles, limit, tasks, record)?;
    }
    Ok(solutions.into_array())
}

/// Returns each puzzle's first solution, and its status as `bitdoku.Status` numbers it.
#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: Puzzles,
) -> PyResult<(Array<'py, u8>, Array<'py, u8>)> {
    const INVALID: u8 = 3;
    let puzzles = puzzles.as_slice();
    let mut solutions = Output::zeros(py, &[puzzles.len(), CELLS])?;
    let mut statuses = Output::zeros(py, &[puzzles.len()])?;
    let size = task_size(puzzles.len());
    let tasks = (solutions.rows().chunks_mut(size).zip(statuses.values().chunks_mut(size)))
        .map(|(solutions, statuses)| solutions.iter_mut().zip(statuses));
    search_chunk::<_, true>(py, job, puzzles, 2, tasks, |(solution, status), puzzle, outcome| {
        *solution = outcome.solution;
        *status = match outcome.count {
            0 if Fault::of_unsolved(puzzle) != Fault::NoSolution => INVALID,
            count => count as u8,
        };
        Ok(())
    })?;
    Ok((solutions.into_array(), statuses.into_array()))
}

/// Counts each puzzle's solutions, up to `limit`.
#[pyfunction]
pub fn count_solutions<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: Puzzles,
    limit: u64,
) -> PyResult<Array<'py, i64>> {
    let puzzles = puzzles.as_slice();
    let mut counts = Output::zeros(py, &[puzzles.len()])?;
    let tasks = counts.values().chunks_mut(task_size(puzzles.len())).map(<[_]>::iter_mut);
    search_chunk::<_, false>(py, job, puzzles, limit.max(1), tasks, |count, puzzle, outcome| {
        *count = outcome.count.min(limit) as i64;
        if outcome.count == 0 { check_values(puzzle) } else { Ok(()) }
    })?;
    Ok(counts.into_array())
}

/// Searches every puzzle, and has `record` put each outcome into that puzzle's slot.
///
/// Each of `tasks` yields the slots of [`task_size`] puzzles.
fn search_chunk<Slots: Iterator + Send, const WANTS_SOLUTION: bool>(
    py: Python,
    job: &Job,
    puzzles: PuzzleSlice,
    limit: u64,
    tasks: impl Iterator<Item = Slots> + Send,
    record: impl Fn(Slots::Item, Puzzle, &Outcome) -> Result<(), Fault> + Sync,
) -> PyResult<()> {
    let failure = FirstFailure::default();
    let size = task_size(puzzles.len());
    // Tasks go out in order and always run to their end, so no lower failure can be missed.
    let tasks = (0..).step_by(size).zip(tasks).take_while(|&(start, _)| !failure.precedes(start));
    job.run(py, tasks, |tasks, watch| {
        let mut feed = SlotFeed::<_, _, WANTS_SOLUTION> {
            slots: tasks.flat_map(|(start, slots)| (start..).zip(slots)),
            puzzles,
            record: &record,
            failure: &failure,
            watch,
            unreported: 0,
            report_at: size,
        };
        search_all(&mut feed, limit, watch)?;
        watch.advance(feed.unreported);
        Ok(())
    })?;
    Ok(failure.result()?)
}

/// One thread's share of a chunk. A ticket is a puzzle's index and the slot for its result.
struct SlotFeed<'a, Slots, Record, const WANTS_SOLUTION: bool> {
    slots: Slots,
    puzzles: PuzzleSlice<'a>,
    record: Record,
    failure: &'a FirstFailure,
    watch: &'a dyn Watch,
    unreported: usize,
    report_at: usize,
}

impl<Slot, Slots, Record, const WANTS: bool> Feed for SlotFeed<'_, Slots, Record, WANTS>
where
    Slots: Iterator<Item = (usize, Slot)>,
    Record: Fn(Slot, Puzzle, &Outcome) -> Result<(), Fault>,
{
    type Ticket = (usize, Slot);

    const WANTS_SOLUTION: bool = WANTS;

    #[inline]
    fn next(&mut self) -> Option<(Self::Ticket, Puzzle<'_>)> {
        let (index, slot) = self.slots.next()?;
        Some(((index, slot), self.puzzles.get(index)))
    }

    #[inline]
    fn finish(&mut self, (index, slot): Self::Ticket, outcome: &Outcome) {
        if let Err(fault) = (self.record)(slot, self.puzzles.get(index), outcome) {
            self.failure.record(index, fault);
        }
        self.unreported += 1;
        if self.unreported == self.report_at {
            self.watch.advance(std::mem::take(&mut self.unreported));
        }
    }
}
