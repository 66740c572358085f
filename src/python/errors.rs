//! Faults as the exceptions of `bitdoku._errors`.

use pyo3::prelude::*;

use super::arrays::Puzzles;
use super::job::Job;
use crate::error::{self, Failure, Fault};

pyo3::import_exception!(bitdoku._errors, InvalidPuzzleError);
pyo3::import_exception!(bitdoku._errors, MultipleSolutionsError);
pyo3::import_exception!(bitdoku._errors, NoSolutionError);

fn exception(fault: Fault, index: Option<usize>) -> PyErr {
    let arguments = (fault.to_string(), index);
    match fault {
        Fault::OutOfRange(_) | Fault::Clash(..) => InvalidPuzzleError::new_err(arguments),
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

/// Raises for the first malformed puzzle. Clashes pass.
#[pyfunction]
pub fn check_values(py: Python, puzzles: Puzzles) -> PyResult<()> {
    let puzzles = puzzles.as_slice();
    Job::default().map(py, &mut vec![(); puzzles.len()], |index, _| {
        Ok(error::check_values(puzzles.get(index))?)
    })
}
