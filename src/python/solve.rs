//! Solving, analysing and counting.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, Output, PuzzleSlice, Puzzles};
use super::job::{Job, task_size};
use crate::batch::{Stopped, Watch};
use crate::error::{Fault, FirstFailure, check_givens, check_unique, check_values};
use crate::grid::{CELLS, EMPTY, Grid, Puzzle};
use crate::solve::{Feed, Outcome, bitmask, lists, search_all};

/// Name the instruction set in use: "avx512", "avx2", "neon" or "portable".
///
/// The environment variable BITDOKU_BACKEND, set before the import, selects a lower one.
#[pyfunction]
pub fn backend() -> PyResult<&'static str> {
    crate::solve::backend().map_err(|unknown| PyValueError::new_err(unknown.to_string()))
}

type Search = fn(Puzzle, u64, &dyn Watch) -> Result<Outcome, Stopped>;

/// The options that are particular to `solve`.
#[derive(Clone, Copy)]
#[pyclass(frozen, module = "bitdoku._native")]
pub struct Solver {
    /// 2 to prove that a solution is the only one, else 1.
    pub limit: u64,
    /// Whether a puzzle that fails gets the empty grid, and raises nothing.
    pub blank: bool,
    /// The search to use instead of the fast one.
    pub classic: Option<Search>,
}

impl Solver {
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
        let classic: Option<Search> = match method {
            "auto" => None,
            "bitmask" => Some(bitmask::search),
            "lists" => Some(lists::search),
            _ => return refuse("method", "'auto', 'bitmask' or 'lists'", method),
        };
        Ok(Self { limit: if unique { 2 } else { 1 }, blank, classic })
    }

    /// What `solve` returns for a puzzle, given the outcome of its search.
    #[inline]
    pub fn answer<'a>(&self, puzzle: Puzzle, outcome: &'a Outcome) -> Result<&'a Grid, Fault> {
        if self.blank && outcome.count != 1 {
            return Ok(&EMPTY);
        }
        check_unique(puzzle, outcome.count).map(|()| &outcome.solution)
    }

    /// Writes each puzzle's answer to `answers`.
    pub fn fill(
        &self,
        py: Python,
        job: &Job,
        puzzles: PuzzleSlice,
        answers: &mut [Grid],
    ) -> PyResult<()> {
        if let Some(search) = self.classic {
            return job.map(py, answers, |index, watch| {
                let puzzle = puzzles.get(index);
                Ok(*self.answer(puzzle, &search(puzzle, self.limit, watch)?)?)
            });
        }
        let tasks = answers.chunks_mut(task_size(puzzles.len())).map(<[_]>::iter_mut);
        search_chunk::<_, true>(py, job, puzzles, self.limit, tasks, |answer, puzzle, outcome| {
            *answer = *self.answer(puzzle, outcome)?;
            Ok(())
        })
    }
}

#[pymethods]
impl Solver {
    /// Solves a chunk.
    fn solve<'py>(&self, py: Python<'py>, job: &Job, puzzles: Puzzles) -> PyResult<Array<'py, u8>> {
        let puzzles = puzzles.as_slice();
        let mut answers = Output::to_overwrite(py, &[puzzles.len(), CELLS])?;
        self.fill(py, job, puzzles, answers.rows())?;
        Ok(answers.into_array())
    }
}

/// An outcome's value in `bitdoku.Status`, if the search had a limit of 2.
#[inline]
pub fn status_of(puzzle: Puzzle, outcome: &Outcome) -> u8 {
    const INVALID: u8 = 3;
    match outcome.count {
        0 if check_givens(puzzle).is_err() => INVALID,
        count => count.min(2) as u8,
    }
}

/// Returns each puzzle's first solution, and its status.
#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: Puzzles,
) -> PyResult<(Array<'py, u8>, Array<'py, u8>)> {
    let puzzles = puzzles.as_slice();
    let mut solutions = Output::to_overwrite(py, &[puzzles.len(), CELLS])?;
    let mut statuses = Output::zeros(py, &[puzzles.len()])?;
    let size = task_size(puzzles.len());
    let tasks = (solutions.rows().chunks_mut(size).zip(statuses.values().chunks_mut(size)))
        .map(|(solutions, statuses)| solutions.iter_mut().zip(statuses));
    search_chunk::<_, true>(py, job, puzzles, 2, tasks, |(solution, status), puzzle, outcome| {
        *solution = outcome.solution;
        *status = status_of(puzzle, outcome);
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
    let room = room_per_thread(job, puzzles, limit);
    let size = task_size(puzzles.len());
    // Tasks go out in order and always run to their end, so no lower failure can be missed.
    let tasks = (0..).step_by(size).zip(tasks).take_while(|&(start, _)| !failure.precedes(start));
    job.run(py, tasks, |tasks, watch| {
        let mut feed = SlotFeed::<_, _, WANTS_SOLUTION> {
            tasks,
            slots: None,
            index: 0,
            room,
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

/// How many puzzles one thread may have under way.
///
/// The lanes of the first thread would take the whole of a small batch. That is fastest for plain
/// solving, but counts and pencil marks can take long, and then every thread needs its share.
fn room_per_thread(job: &Job, puzzles: PuzzleSlice, limit: u64) -> usize {
    let may_take_long = limit > 2 || matches!(puzzles, PuzzleSlice::Marks(_));
    if !may_take_long || puzzles.len() < 2 {
        return usize::MAX;
    }
    // With too few for the lanes, taking one at a time balances the threads best.
    Some(puzzles.len().div_ceil(job.threads())).filter(|&share| share >= 64).unwrap_or(1)
}

/// One thread's share of a chunk. A ticket is a puzzle's index and the slot for its result.
struct SlotFeed<'a, Slots, Record, const WANTS_SOLUTION: bool> {
    tasks: &'a mut dyn Iterator<Item = (usize, Slots)>,
    /// What is left of the current task, and the index of its next puzzle.
    slots: Option<Slots>,
    index: usize,
    /// How many more puzzles may be under way.
    room: usize,
    puzzles: PuzzleSlice<'a>,
    record: Record,
    failure: &'a FirstFailure,
    watch: &'a dyn Watch,
    unreported: usize,
    report_at: usize,
}

impl<Slots, Record, const WANTS: bool> Feed for SlotFeed<'_, Slots, Record, WANTS>
where
    Slots: Iterator,
    Record: Fn(Slots::Item, Puzzle, &Outcome) -> Result<(), Fault>,
{
    type Ticket = (usize, Slots::Item);

    const WANTS_SOLUTION: bool = WANTS;

    // As calls, these two take an eighth of an easy puzzle's time.
    #[inline(always)]
    fn next(&mut self) -> Option<(Self::Ticket, Puzzle<'_>)> {
        while self.room > 0 {
            if let Some(slot) = self.slots.as_mut().and_then(Iterator::next) {
                let index = self.index;
                self.index += 1;
                self.room -= 1;
                return Some(((index, slot), self.puzzles.get(index)));
            }
            let (start, slots) = self.tasks.next()?;
            (self.index, self.slots) = (start, Some(slots));
        }
        None
    }

    #[inline(always)]
    fn finish(&mut self, (index, slot): Self::Ticket, outcome: &Outcome) {
        if let Err(fault) = (self.record)(slot, self.puzzles.get(index), outcome) {
            self.failure.record(index, fault);
        }
        self.room += 1;
        self.unreported += 1;
        if self.unreported == self.report_at {
            self.watch.advance(std::mem::take(&mut self.unreported));
        }
    }
}
