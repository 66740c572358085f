//! Judging grids by their rules alone.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::Job;
use crate::solve::judge;

/// Judges each answer, against its puzzle if there are any. Only a malformed puzzle raises.
#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    answers: PyChunk,
    puzzles: Option<PyChunk>,
) -> PyResult<Array<'py, bool>> {
    let (answers, puzzles) = (answers.view()?, puzzles.as_ref().map(PyChunk::view).transpose()?);
    if puzzles.is_some_and(|puzzles| puzzles.len() != answers.len()) {
        return Err(PyValueError::new_err("expected one puzzle for each answer"));
    }
    let mut verdicts = NewArray::zeros(py, &[answers.len()])?;
    let out = verdicts.values();
    Job::default().run(py, |schedule| judge::check(schedule, answers, puzzles, out))?;
    Ok(verdicts.into_array())
}

/// Flags the cells whose given clashes with another, as (n, width).
#[pyfunction]
pub fn conflicts<'py>(py: Python<'py>, puzzles: PyChunk) -> PyResult<Array<'py, bool>> {
    let puzzles = puzzles.view()?;
    let mut flags = NewArray::zeros(py, &[puzzles.len(), puzzles.width()])?;
    let out = flags.values();
    Job::default().run(py, |schedule| judge::conflicts(schedule, puzzles, out))?;
    Ok(flags.into_array())
}

/// Flags each cell's candidates, as (n, width, size).
#[pyfunction]
pub fn candidates<'py>(py: Python<'py>, puzzles: PyChunk) -> PyResult<Array<'py, bool>> {
    let puzzles = puzzles.view()?;
    let mut flags = NewArray::zeros(py, &[puzzles.len(), puzzles.width(), puzzles.digit_count()])?;
    let out = flags.values();
    Job::default().run(py, |schedule| judge::candidates(schedule, puzzles, out))?;
    Ok(flags.into_array())
}
