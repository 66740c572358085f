//! Generating, minimising, transforming and checking.
//!
//! `start` is the number of a chunk's first result. Python sees to it that the last one fits.

use std::cell::RefCell;
use std::iter::successors;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, Grids, Output, PuzzleSlice, Puzzles};
use super::job::{Job, task_size};
use crate::check;
use crate::error::{FirstFailure, check_givens, check_values};
use crate::generate::{self, CHUNK, Recipe, Refusal, Symmetry};
use crate::grid::{CELLS, EMPTY, Grid, Puzzle};
use crate::logic::Tenths;
use crate::random::{Purpose, Seed, Stream};

use crate::transform::{Minlexer, Transform};

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        PyValueError::new_err(refusal.to_string())
    }
}

/// Makes `count` new puzzles. Both ranges are inclusive, and ratings are in tenths.
#[pyfunction]
#[pyo3(name = "generate")]
pub fn generate_puzzles<'py>(
    job: &Bound<'py, Job>,
    count: usize,
    seed: Seed,
    start: u64,
    symmetry: Option<&str>,
    clues: Option<(usize, usize)>,
    difficulty: Option<(Tenths, Tenths)>,
) -> PyResult<Array<'py, u8>> {
    let (py, job) = (job.py(), job.get());
    let recipe = Recipe::new(
        symmetry.map_or(Ok(Symmetry::None), symmetry_named)?,
        clues.map(|(fewest, most)| fewest..=most),
        difficulty.map(|(lowest, highest)| lowest..=highest),
    )?;
    let mut puzzles = Output::zeros(py, &[count, 9, 9])?;

    if !job.once(py, |watch| recipe.is_practical(watch))? {
        return Err(Refusal::Combination.into());
    }

    job.run(py, digging_tasks(job, puzzles.rows()), |tasks, watch| {
        for (first, out) in tasks {
            recipe.generate(seed, start + first as u64, out, watch)?;
        }
        Ok(())
    })?;
    Ok(puzzles.into_array())
}

fn symmetry_named(name: &str) -> PyResult<Symmetry> {
    let found = Symmetry::NAMED.into_iter().find(|&(known, _)| known == name);
    found.map(|(_, symmetry)| symmetry).ok_or_else(|| {
        let names = Symmetry::NAMED.map(|(known, _)| format!("'{known}'")).join(", ");
        PyValueError::new_err(format!("symmetry must be {names} or None, not '{name}'"))
    })
}

/// Splits results evenly among the threads, in parts that are as large as pays off.
fn digging_tasks<'a>(
    job: &Job,
    results: &'a mut [Grid],
) -> impl Iterator<Item = (usize, &'a mut [Grid])> + use<'a> {
    // Counting the cores would add noticeably to the time of a single puzzle.
    let threads = if results.len() > 1 { job.threads() } else { 1 };
    let share = results.len().div_ceil(threads).max(1);
    let size = share.div_ceil(share.div_ceil(CHUNK));
    (0..).step_by(size).zip(results.chunks_mut(size))
}

/// Makes each puzzle minimal.
#[pyfunction]
pub fn minimize<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: Grids,
    seed: Seed,
    start: u64,
) -> PyResult<Array<'py, u8>> {
    let puzzles = puzzles.as_slice();
    let mut minimal = Output::zeros(py, &[puzzles.len(), CELLS])?;
    let failure = FirstFailure::default();
    let tasks = digging_tasks(job, minimal.rows());
    job.run(py, tasks.take_while(|&(first, _)| !failure.precedes(first)), |tasks, watch| {
        for (first, grids) in tasks {
            let puzzles = &puzzles[first..][..grids.len()];
            match generate::minimize(puzzles, grids, seed, start + first as u64, watch)? {
                Ok(()) => watch.advance(puzzles.len()),
                Err(found) => failure.record(first + found.index, found.fault),
            }
        }
        Ok(())
    })?;
    failure.result()?;
    Ok(minimal.into_array())
}

/// Shuffles equally long `sets` of checked grids in step, each into (copies × n, 81).
#[pyfunction]
pub fn shuffle<'py>(
    py: Python<'py>,
    job: &Job,
    sets: Vec<Grids>,
    seed: Seed,
    start: u64,
    copies: usize,
) -> PyResult<Vec<Array<'py, u8>>> {
    let sets: Vec<_> = sets.iter().map(Grids::as_slice).collect();
    let count = sets.iter().map(|set| set.len()).min().unwrap_or(0);
    let total = count.saturating_mul(copies);
    let mut outputs =
        sets.iter().map(|_| Output::zeros(py, &[total, CELLS])).collect::<PyResult<Vec<_>>>()?;

    let size = task_size(total);
    let mut parts: Vec<_> = outputs.iter_mut().map(|out| out.rows().chunks_mut(size)).collect();
    let tasks = (0..total)
        .step_by(size)
        .map(move |first| (first, parts.iter_mut().flat_map(Iterator::next).collect::<Vec<_>>()));
    job.run(py, tasks, |tasks, _| {
        let mut transforms = Vec::with_capacity(size);
        for (first, parts) in tasks {
            // The copy and the index of each row. Counting is cheaper than dividing.
            let rows = successors(Some((first / count, first % count)), |&(copy, index)| {
                Some(if index + 1 == count { (copy + 1, 0) } else { (copy, index + 1) })
            });
            // Drawing ahead lets the CPU overlap the streams' long chains of multiplications.
            transforms.clear();
            transforms.extend(rows.clone().take(size).map(|(copy, index)| {
                let index = start + index as u64;
                Transform::draw(&mut Stream::new(seed, Purpose::Shuffle, index, copy as u64))
            }));
            for (set, part) in sets.iter().zip(parts) {
                for ((out, transform), (_, index)) in
                    part.iter_mut().zip(&transforms).zip(rows.clone())
                {
                    transform.apply(&set[index], out);
                }
            }
        }
        Ok(())
    })?;
    Ok(outputs.into_iter().map(Output::into_array).collect())
}

/// Finds each puzzle's minlex form.
#[pyfunction]
pub fn canonical<'py>(py: Python<'py>, job: &Job, puzzles: Grids) -> PyResult<Array<'py, u8>> {
    thread_local!(static MINLEXER: RefCell<Minlexer> = RefCell::default());
    let puzzles = puzzles.as_slice();
    let mut forms = Output::zeros(py, &[puzzles.len(), CELLS])?;
    job.map(py, forms.rows(), |index, _| {
        // A copy, so that a thread that writes to the array cannot undo the check.
        let grid = puzzles[index];
        check_values(Puzzle::Givens(&grid))?;
        if check::has_conflict(&grid) {
            check_givens(Puzzle::Givens(&grid))?;
        }
        Ok(MINLEXER.with_borrow_mut(|minlexer| minlexer.minlex(&grid)))
    })?;
    Ok(forms.into_array())
}

/// Judges each answer, against its puzzle if there are any. Only a malformed puzzle raises.
#[pyfunction]
#[pyo3(name = "check")]
pub fn check_answers<'py>(
    py: Python<'py>,
    answers: Puzzles,
    puzzles: Option<Puzzles>,
) -> PyResult<Array<'py, bool>> {
    let (answers, puzzles) = (answers.as_slice(), puzzles.as_ref().map(Puzzles::as_slice));
    if puzzles.is_some_and(|puzzles| puzzles.len() != answers.len()) {
        return Err(PyValueError::new_err("expected one puzzle for each answer"));
    }
    let mut verdicts = Output::zeros(py, &[answers.len()])?;
    Job::default().map(py, verdicts.values(), |index, _| {
        let puzzle = puzzles.map_or(Puzzle::Givens(&EMPTY), |puzzles| puzzles.get(index));
        let is_right = match answers.get(index) {
            Puzzle::Givens(answer) => check::solves(answer, puzzle),
            Puzzle::Marks(marks) => {
                check::solves(&marks.map(|cell| cell.single().unwrap_or(0)), puzzle)
            }
        };
        // A malformed puzzle has no right answer.
        if !is_right {
            check_values(puzzle)?;
        }
        Ok(is_right)
    })?;
    Ok(verdicts.into_array())
}

/// Flags the cells whose digit appears again in one of their houses, as (n, 9, 9).
#[pyfunction]
pub fn conflicts<'py>(py: Python<'py>, grids: Puzzles) -> PyResult<Array<'py, bool>> {
    flag_each(py, grids.as_slice(), &[9, 9], check::conflicts)
}

/// Flags each cell's candidates, as (n, 9, 9, 9).
#[pyfunction]
pub fn candidates<'py>(py: Python<'py>, puzzles: Puzzles) -> PyResult<Array<'py, bool>> {
    flag_each(py, puzzles.as_slice(), &[9, 9, 9], |puzzle| {
        let mut flags = [false; CELLS * 9];
        for (flags, cell) in flags.as_chunks_mut::<9>().0.iter_mut().zip(check::candidates(puzzle))
        {
            *flags = FLAGS_OF_DIGITS[usize::from(cell.bits())];
        }
        flags
    })
}

/// Every set of digits, by its bitmask, as nine flags.
static FLAGS_OF_DIGITS: [[bool; 9]; 512] = {
    let mut table = [[false; 9]; 512];
    let mut at = 0;
    while at < 512 * 9 {
        table[at / 9][at % 9] = (at / 9) >> (at % 9) & 1 == 1;
        at += 1;
    }
    table
};

/// Gives each well-formed puzzle its `N` flags, in this `shape`.
fn flag_each<'py, const N: usize>(
    py: Python<'py>,
    puzzles: PuzzleSlice,
    shape: &[usize],
    flags_of: impl Fn(Puzzle) -> [bool; N] + Sync,
) -> PyResult<Array<'py, bool>> {
    let mut flags = Output::zeros(py, &[&[puzzles.len()], shape].concat())?;
    Job::default().map(py, flags.rows(), |index, _| {
        check_values(puzzles.get(index))?;
        Ok(flags_of(puzzles.get(index)))
    })?;
    Ok(flags.into_array())
}
