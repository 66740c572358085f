//! Generating classic puzzles.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::datasets::symmetry_named;
use super::job::Job;
use super::logic::technique_named;
use crate::generate::classic::{Recipe, Refusal};
use crate::generate::order::{CluePattern, Order, Unmet, WantedTechnique};
use crate::logic::{Ladder, Tenths};
use crate::runtime::random::Seed;
use crate::solve::classic::grid::{CELLS, Grid};

impl From<Refusal> for PyErr {
    fn from(refusal: Refusal) -> Self {
        PyValueError::new_err(refusal.to_string())
    }
}

impl From<Unmet> for PyErr {
    fn from(refusal: Unmet) -> Self {
        PyValueError::new_err(refusal.to_string())
    }
}

/// Makes `count` new classic puzzles. Both ranges are inclusive, ratings are in tenths, and the
/// clues go where `pattern` is not 0.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of `generate`")]
pub fn generate_classic<'py>(
    job: &Bound<'py, Job>,
    count: usize,
    seed: Seed,
    start: u64,
    symmetry: Option<&str>,
    clues: Option<(usize, usize)>,
    difficulty: Option<(Tenths, Tenths)>,
    pattern: Option<Grid>,
    technique: Option<&str>,
) -> PyResult<Array<'py, u8>> {
    if pattern.is_some() && (symmetry.is_some() || clues.is_some()) {
        return Err(PyValueError::new_err(
            "a pattern fixes the clues: leave out clues and symmetry",
        ));
    }
    let cells = pattern.map(|mask| (0..CELLS).filter(|&cell| mask[cell] != 0).collect());
    let technique = technique.map(|name| technique_named(Ladder::Modern, name)).transpose()?;
    let order = Order {
        recipe: Recipe::new(
            symmetry_named(symmetry)?,
            clues.map(|(fewest, most)| fewest..=most),
            difficulty.map(|(lowest, highest)| lowest..=highest),
        )?,
        pattern: cells.map(CluePattern::new).transpose()?,
        goal: technique.map(WantedTechnique::new).transpose()?,
    };
    let mut puzzles = NewArray::zeros(job.py(), &[count, 9, 9])?;
    let out = puzzles.rows();
    job.get().run(job.py(), |schedule| Ok(order.fill(schedule, seed, start, out)?))??;
    Ok(puzzles.into_array())
}
