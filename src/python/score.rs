//! Finding and judging answers.

use std::borrow::Cow;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::{Job, require_room};
use super::text::{Size, text_of};
use crate::rules::chunk::MALFORMED;
use crate::score::{Verdict, answer_in};
use crate::text::find::{Found, Grids};

fn unpaired() -> PyErr {
    PyValueError::new_err("expected one puzzle for each answer")
}

/// Reads the grid that each text gives for its puzzle. Also returns the rows that are not text.
/// Those, and the ones without a grid, are left malformed.
#[pyfunction]
pub fn find_answers<'py>(
    job: &Job,
    answers: &Bound<'py, PyList>,
    puzzles: PyChunk,
) -> PyResult<(Array<'py, u8>, Bound<'py, PyList>)> {
    let (py, puzzles) = (answers.py(), puzzles.view()?);
    let mut grids = NewArray::zeros(py, &[puzzles.len(), puzzles.width()])?;
    require_room()?;
    let answers = Vec::from_iter(answers);
    if answers.len() != puzzles.len() {
        return Err(unpaired());
    }
    let unread = PyList::empty(py);
    let mut texts = Vec::with_capacity(answers.len());
    for (row, answer) in answers.iter().enumerate() {
        texts.push(match (text_of(answer), answer.cast::<PyString>()) {
            (Some(text), _) => Cow::Borrowed(text),
            // A lone surrogate has no UTF-8.
            (None, Ok(text)) => Cow::Owned(text.to_string_lossy().into_owned().into_bytes()),
            (None, Err(_)) => unread.append(row).map(|()| Cow::default())?,
        });
    }
    let out = grids.values();
    job.run(py, |schedule| {
        schedule.fill(out, puzzles.width(), |index, row, _| {
            let puzzle = puzzles.get(index);
            let grid = &mut row[..puzzle.rules.cell_count()];
            match answer_in(&texts[index], puzzle) {
                Some(digits) => grid.copy_from_slice(&digits),
                None => grid.fill(MALFORMED),
            }
            Ok(())
        })
    })?;
    Ok((grids.into_array(), unread))
}

/// A grid's digits, and where it starts and ends in a string.
type Placed<'py> = (Bound<'py, PyBytes>, usize, usize);

/// Returns the grids in prose, in order, and whether there are also cells that make no grid.
#[pyfunction]
pub fn find_grids<'py>(
    text: &Bound<'py, PyString>,
    size: Size,
) -> PyResult<(Vec<Placed<'py>>, bool)> {
    let py = text.py();
    // With a byte for each character, the places are the string's. Only ASCII bears on a grid.
    let wide = text.call_method1("encode", ("utf-32-le", "surrogatepass"))?;
    let (characters, _) = wide.cast::<PyBytes>()?.as_bytes().as_chunks();
    let bytes = Vec::from_iter(characters.iter().map(|&it| u32::from_le_bytes(it).min(0xff) as u8));
    let (grids, has_remains) = Grids::all(&bytes, size.0);
    let place = |grid: Found| (PyBytes::new(py, &grid.digits), grid.span.start, grid.span.end);
    Ok((grids.into_iter().map(place).collect(), has_remains))
}

/// Whether a text holds two grids that differ.
#[pyfunction]
pub fn has_rival_grids(text: &Bound<PyAny>, size: Size) -> bool {
    let mut grids = Grids::new(text_of(text).unwrap_or_default(), size.0);
    grids.next().is_some_and(|last| grids.any(|grid| grid.digits != last.digits))
}

/// Returns each answer's verdict, and its digits in the shape of the puzzles, with 0 for all else.
#[pyfunction]
pub fn grade<'py>(
    py: Python<'py>,
    job: &Job,
    answers: PyChunk,
    puzzles: PyChunk,
) -> PyResult<(Array<'py, u8>, Array<'py, u8>)> {
    let (answers, puzzles) = (answers.view()?, puzzles.view()?);
    if answers.len() != puzzles.len() {
        return Err(unpaired());
    }
    let mut verdicts = NewArray::zeros(py, &[puzzles.len()])?;
    let mut grids = NewArray::zeros(py, &[puzzles.len(), puzzles.width()])?;
    let out = (verdicts.values(), grids.values());
    job.run(py, |schedule| {
        for (index, grid) in out.1.chunks_exact_mut(puzzles.width()).enumerate() {
            let (answer, size) = (answers.get(index), puzzles.get(index).rules.digit_count());
            for (cell, &digit) in grid.iter_mut().zip(answer.givens) {
                let is_kept = answer.rules.digit_count() == size && usize::from(digit) <= size;
                *cell = if is_kept { digit } else { 0 };
            }
        }
        schedule.map(out.0, |index, _| {
            Ok(Verdict::of(answers.get(index).givens, puzzles.get(index)) as u8)
        })
    })?;
    Ok((verdicts.into_array(), grids.into_array()))
}
