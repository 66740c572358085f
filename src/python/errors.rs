//! Faults as the exceptions of `bitdoku._errors`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::chunk::PyChunk;
use super::job::Job;
use crate::rules::error::{Failure, Fault};
use crate::rules::geometry::{Cell, CellName, Digits};
use crate::rules::{Impossible, Shape, check};

pyo3::import_exception!(bitdoku._errors, InvalidPuzzleError);
pyo3::import_exception!(bitdoku._errors, MultipleSolutionsError);
pyo3::import_exception!(bitdoku._errors, NoSolutionError);

fn exception(fault: Fault, index: Option<usize>) -> PyErr {
    let arguments = (fault.to_string(), index);
    match fault {
        Fault::Stray(..) | Fault::FilledHole(_) | Fault::Clash(..) | Fault::Broken(_) => {
            InvalidPuzzleError::new_err(arguments)
        }
        Fault::NoSolution => NoSolutionError::new_err(arguments),
        Fault::MultipleSolutions => MultipleSolutionsError::new_err(arguments),
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        exception(fault, None)
    }
}

/// The index counts within the chunk; Python moves it to its place in the batch.
impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        exception(failure.fault, Some(failure.index))
    }
}

impl From<Impossible> for PyErr {
    fn from(impossible: Impossible) -> Self {
        PyValueError::new_err(impossible.0)
    }
}

/// Raises for the first malformed puzzle. Clashes pass.
#[pyfunction]
pub fn check_values(py: Python, puzzles: PyChunk) -> PyResult<()> {
    let puzzles = puzzles.view()?;
    Job::default().run(py, |schedule| {
        // Nearly every chunk passes, and its maximum takes a few vector instructions a puzzle.
        let highest = || puzzles.givens().iter().fold(0, |max, &value| value.max(max));
        let passes =
            |shape: &Shape| shape.holes().next().is_none() && highest() <= shape.digits().count;
        if puzzles.shared_rules().is_some_and(|rules| passes(rules.shape())) {
            return Ok(());
        }
        let rows = &mut vec![(); puzzles.len()];
        schedule.map(rows, |index, _| Ok(check::check_values(puzzles.get(index))?))
    })
}

/// Says that a cell holds `shown`, which is neither a digit nor a blank.
#[pyfunction]
pub fn describe_stray(size: std::num::NonZeroUsize, cell: Cell, shown: String) -> PyResult<String> {
    let name = CellName { cell, width: size.get(), group: None };
    Ok(Fault::Stray(name, shown, Digits::new(1, size.get())?).to_string())
}
