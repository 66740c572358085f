//! Finding and judging answers.

use std::borrow::Cow;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::{Job, require_room};
use super::rules::PyRules;
use super::text::{Size, text_of};
use crate::rules::chunk::MALFORMED;
use crate::rules::{Rules, Shape};
use crate::score::{Verdict, answer_in};
use crate::text::find::{Found, Grids, grids_of};

fn unpaired() -> PyErr {
    PyValueError::new_err("expected one puzzle for each answer")
}

/// Reads the grid that each text gives for its puzzle. The rows without a grid are left malformed.
/// Also returns those that are not text, or may hold overlapping grids one by one.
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
    for (row, grid) in grids.values().chunks_exact(puzzles.width()).enumerate() {
        let is_overlapping = puzzles.get(row).rules.shape().corners().len() > 1;
        if is_overlapping && grid[0] == MALFORMED && !texts[row].is_empty() {
            unread.append(row)?;
        }
    }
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
pub fn has_rival_grids(text: &Bound<PyAny>, rules: &PyRules) -> bool {
    let mut grids = grids_of(text_of(text).unwrap_or_default(), rules.0.shape());
    grids.next().is_some_and(|last| grids.any(|grid| grid.digits != last.digits))
}

/// Whether two grids have the same rectangle and digits.
fn is_like(ours: &Rules, theirs: &Rules) -> bool {
    let key = |shape: &Shape| (shape.height(), shape.width(), shape.digits());
    key(ours.shape()) == key(theirs.shape())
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
            let (answer, rules) = (answers.get(index), puzzles.get(index).rules);
            let most = if is_like(answer.rules, rules) { rules.digit_count() } else { 0 };
            for (cell, &digit) in grid.iter_mut().zip(answer.givens) {
                *cell = if usize::from(digit) <= most { digit } else { 0 };
            }
        }
        schedule.map(out.0, |index, watch| {
            let (answer, puzzle) = (answers.get(index), puzzles.get(index));
            let digits = if is_like(answer.rules, puzzle.rules) { answer.givens } else { &[] };
            Ok(Verdict::of(digits, puzzle, watch)? as u8)
        })
    })?;
    Ok((verdicts.into_array(), grids.into_array()))
}
