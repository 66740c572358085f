//! Generating, minimising and transforming.
//!
//! `start` is the number of a chunk's first result. Python sees to it that the last one fits.

use std::cell::RefCell;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::Job;
use crate::check::check_givens;
use crate::chunk::Puzzle;
use crate::classic::grid::{CELLS, Grid};
use crate::classic::transform::Minlexer;
use crate::generate::{self, Recipe, Refusal, Symmetry};
use crate::logic::Tenths;
use crate::random::Seed;
use crate::rules::Rules;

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
    let mut puzzles = NewArray::zeros(py, &[count, 9, 9])?;

    if !job.run(py, |schedule| Ok(schedule.once(|watch| recipe.is_practical(watch))?))? {
        return Err(Refusal::Combination.into());
    }
    let out = puzzles.rows();
    job.run(py, |schedule| Ok(generate::generate_all(schedule, &recipe, seed, start, out)?))?;
    Ok(puzzles.into_array())
}

fn symmetry_named(name: &str) -> PyResult<Symmetry> {
    let found = Symmetry::NAMED.into_iter().find(|&(known, _)| known == name);
    found.map(|(_, symmetry)| symmetry).ok_or_else(|| {
        let names = Symmetry::NAMED.map(|(known, _)| format!("'{known}'")).join(", ");
        PyValueError::new_err(format!("symmetry must be {names} or None, not '{name}'"))
    })
}

fn grids_of<'a>(puzzles: &'a PyChunk) -> PyResult<&'a [Grid]> {
    Ok(puzzles.classic()?.givens().as_chunks().0)
}

/// Makes each puzzle minimal.
#[pyfunction]
pub fn minimize<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: PyChunk,
    seed: Seed,
    start: u64,
) -> PyResult<Array<'py, u8>> {
    let puzzles = grids_of(&puzzles)?;
    let mut minimal = NewArray::zeros(py, &[puzzles.len(), CELLS])?;
    let out = minimal.rows();
    job.run(py, |schedule| generate::minimize_all(schedule, puzzles, seed, start, out))?;
    Ok(minimal.into_array())
}

/// Shuffles equally long `sets` of checked grids in step, each into (copies × n, 81).
#[pyfunction]
pub fn shuffle<'py>(
    py: Python<'py>,
    job: &Job,
    sets: Vec<PyChunk>,
    seed: Seed,
    start: u64,
    copies: usize,
) -> PyResult<Vec<Array<'py, u8>>> {
    let sets = sets.iter().map(grids_of).collect::<PyResult<Vec<_>>>()?;
    let count = sets.iter().map(|set| set.len()).min().unwrap_or(0);
    let total = count.saturating_mul(copies);
    let mut outputs =
        sets.iter().map(|_| NewArray::zeros(py, &[total, CELLS])).collect::<PyResult<Vec<_>>>()?;

    let out = outputs.iter_mut().map(NewArray::rows).collect();
    job.run(py, |schedule| Ok(generate::shuffle_all(schedule, &sets, seed, start, out)?))?;
    Ok(outputs.into_iter().map(NewArray::into_array).collect())
}

/// Finds each puzzle's minlex form.
#[pyfunction]
pub fn canonical<'py>(py: Python<'py>, job: &Job, puzzles: PyChunk) -> PyResult<Array<'py, u8>> {
    thread_local!(static MINLEXER: RefCell<Minlexer> = RefCell::default());
    let puzzles = grids_of(&puzzles)?;
    let mut forms = NewArray::zeros(py, &[puzzles.len(), CELLS])?;
    let out = forms.rows();
    job.run(py, |schedule| {
        schedule.map(out, |index, _| {
            // A copy, so that a thread that writes to the array cannot undo the check.
            let grid = puzzles[index];
            check_givens(Puzzle::new(Rules::classic(), &grid))?;
            Ok(MINLEXER.with_borrow_mut(|minlexer| minlexer.minlex(&grid)))
        })
    })?;
    Ok(forms.into_array())
}
