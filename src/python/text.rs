//! Lists of Python objects to cells and back, with no Python code run for each.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PyString};

use super::arrays::{Array, NewArray, Rows};
use crate::chunk::MALFORMED;
use crate::classic::grid::{EMPTY, Grid};
use crate::geometry::{Digit, MAX_SIZE, SIZES};
use crate::text::{format_line, parse_cell, parse_line};

/// The bytes of a `str` or `bytes` object.
#[inline]
fn text_of<'a>(object: &'a Bound<PyAny>) -> Option<&'a [u8]> {
    // The exact type is one comparison; a subclass takes a call into Python.
    match object.cast_exact::<PyString>().or_else(|_| object.cast::<PyString>()) {
        Ok(string) => string.to_str().ok().map(str::as_bytes),
        Err(_) => object.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes()),
    }
}

/// A number as a cell's value, which is over the size unless the number is a digit or 0.
pub fn cell_of(number: f64) -> u8 {
    if f64::from(number as u8) == number { number as u8 } else { MALFORMED }
}

/// The grid in an object, if it is a plain 81-character line.
pub fn grid_of(line: &Bound<PyAny>) -> Option<Grid> {
    let mut grid = EMPTY;
    parse_line(text_of(line)?, 9, &mut grid).then_some(grid)
}

/// A grid as one line.
#[inline]
pub fn line_of<'py>(py: Python<'py>, grid: &[Digit]) -> PyResult<Bound<'py, PyString>> {
    let line = &mut [0; MAX_SIZE * MAX_SIZE][..grid.len().min(MAX_SIZE * MAX_SIZE)];
    format_line(grid, line);
    PyString::from_bytes(py, line)
}

/// Grids of `width` cells as a list of lines.
pub fn lines_of<'py>(
    py: Python<'py>,
    grids: &[Digit],
    width: usize,
) -> PyResult<Bound<'py, PyList>> {
    let lines = grids.chunks_exact(width).map(|grid| line_of(py, grid));
    PyList::new(py, lines.collect::<PyResult<Vec<_>>>()?)
}

/// Reads `lines[start:stop]`. Also returns the rows that are not plain lines, left malformed.
#[pyfunction]
pub fn parse_lines<'py>(
    lines: &Bound<'py, PyList>,
    start: usize,
    stop: usize,
    size: usize,
) -> PyResult<(Array<'py, u8>, Vec<usize>)> {
    if !SIZES.contains(&size) {
        return Err(PyValueError::new_err(format!("there is no size {size}")));
    }
    let mut grids = NewArray::to_overwrite(lines.py(), &[stop.saturating_sub(start), size * size])?;
    let mut unread = Vec::new();
    for (row, grid) in grids.values().chunks_exact_mut(size * size).enumerate() {
        if !text_of(&lines.get_item(start + row)?).is_some_and(|line| parse_line(line, size, grid))
        {
            unread.push(row);
            grid.fill(MALFORMED);
        }
    }
    Ok((grids.into_array(), unread))
}

/// Reads each number, character or `None` as a cell, and anything else as a value over `size`.
#[pyfunction]
pub fn parse_cells<'py>(objects: &Bound<'py, PyList>, size: usize) -> PyResult<Array<'py, u8>> {
    let mut cells = NewArray::zeros(objects.py(), &[objects.len()])?;
    for (cell, object) in cells.values().iter_mut().zip(objects) {
        *cell = match text_of(&object) {
            Some(b"" | b" ") => 0,
            Some(&[character]) => parse_cell(character, size),
            Some(_) => MALFORMED,
            None if object.is_none() => 0,
            // `extract` also knows NumPy's bool, but is slow to refuse an int.
            None if !object.is_exact_instance_of::<PyInt>() && object.extract::<bool>().is_ok() => {
                MALFORMED
            }
            None => object.extract().map_or(MALFORMED, cell_of),
        };
    }
    Ok(cells.into_array())
}

/// Writes each grid as one line.
#[pyfunction]
pub fn format_lines<'py>(py: Python<'py>, grids: Rows<u8>) -> PyResult<Bound<'py, PyList>> {
    lines_of(py, grids.values(), grids.width())
}
