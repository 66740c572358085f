//! Lists of Python objects to cells and back, with no Python code run for each.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyList, PyString};

use super::arrays::{Array, Grids, Output};
use crate::grid::{CELLS, Grid};
use crate::text::{MALFORMED, format_line, parse_cell, parse_line, parse_line_into};

/// The bytes of a `str` or `bytes` object.
#[inline]
fn text_of<'a>(object: &'a Bound<PyAny>) -> Option<&'a [u8]> {
    // The exact type is one comparison; a subclass takes a call into Python.
    match object.cast_exact::<PyString>().or_else(|_| object.cast::<PyString>()) {
        Ok(string) => string.to_str().ok().map(str::as_bytes),
        Err(_) => object.cast::<PyBytes>().ok().map(|bytes| bytes.as_bytes()),
    }
}

/// A number as a cell's value, which is over 9 unless the number is a digit or 0.
pub fn cell_of(number: f64) -> u8 {
    if f64::from(number as u8) == number { number as u8 } else { MALFORMED }
}

/// The grid in an object, if it is a plain 81-character line.
pub fn grid_of(line: &Bound<PyAny>) -> Option<Grid> {
    parse_line(text_of(line)?)
}

/// A grid as an 81-character `str`.
pub fn line_of<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Bound<'py, PyString>> {
    PyString::from_bytes(py, &format_line(grid))
}

/// Grids as a list of 81-character `str`s.
pub fn lines_of<'py>(py: Python<'py>, grids: &[Grid]) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, grids.iter().map(|grid| line_of(py, grid)).collect::<PyResult<Vec<_>>>()?)
}

/// Reads `lines[start:stop]`. Also returns the rows that are not plain lines, left malformed.
#[pyfunction]
pub fn parse_lines<'py>(
    lines: &Bound<'py, PyList>,
    start: usize,
    stop: usize,
) -> PyResult<(Array<'py, u8>, Vec<usize>)> {
    let mut grids = Output::to_overwrite(lines.py(), &[stop.saturating_sub(start), CELLS])?;
    let mut unread = Vec::new();
    for (row, grid) in grids.rows().iter_mut().enumerate() {
        if !text_of(&lines.get_item(start + row)?).is_some_and(|line| parse_line_into(line, grid)) {
            unread.push(row);
            *grid = [MALFORMED; CELLS];
        }
    }
    Ok((grids.into_array(), unread))
}

/// Reads each number, character or `None` as a cell, and anything else as a value over 9.
#[pyfunction]
pub fn parse_cells<'py>(objects: &Bound<'py, PyList>) -> PyResult<Array<'py, u8>> {
    let mut cells = Output::zeros(objects.py(), &[objects.len()])?;
    for (cell, object) in cells.values().iter_mut().zip(objects) {
        *cell = match text_of(&object) {
            Some(b"" | b" ") => 0,
            Some(&[character]) => parse_cell(character),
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

/// Writes each grid as an 81-character `str`.
#[pyfunction]
pub fn format_lines<'py>(py: Python<'py>, grids: Grids) -> PyResult<Bound<'py, PyList>> {
    lines_of(py, grids.as_slice())
}
