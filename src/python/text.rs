//! Lists of Python objects to cells and back, with no Python code run for each.

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyList, PyString};

use super::arrays::{Array, NewArray, Rows};
use super::calls::call;
use crate::rules::chunk::MALFORMED;
use crate::rules::geometry::{Digit, MAX_SIZE, Mask, SIZES, lone_digit};
use crate::solve::classic::grid::{CELLS, EMPTY, Grid};
use crate::text::line::{Alphabet, format_like, format_line, parse_line};

/// The bytes of a `str` or `bytes` object.
#[inline(always)]
pub fn text_of<'a>(object: &'a Bound<PyAny>) -> Option<&'a [u8]> {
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
#[inline(always)]
pub fn line_of<'py>(py: Python<'py>, grid: &[Digit]) -> PyResult<Bound<'py, PyString>> {
    let line = &mut [0; MAX_SIZE * MAX_SIZE][..grid.len().min(MAX_SIZE * MAX_SIZE)];
    format_line(grid, line);
    PyString::from_bytes(py, line)
}

/// A list of `count` items. Unlike `PyList::new`, this raises `MemoryError` where there is no room.
pub fn list_of<'py>(
    py: Python<'py>,
    count: usize,
    item: impl Fn(usize) -> PyResult<Bound<'py, PyString>>,
) -> PyResult<Bound<'py, PyList>> {
    let list = PyList::new(py, [py.None()])?.as_sequence().repeat(count)?.cast_into::<PyList>()?;
    (0..count).try_for_each(|index| list.set_item(index, item(index)?))?;
    Ok(list)
}

/// A size that Python passed.
pub struct Size(pub usize);

impl FromPyObject<'_, '_> for Size {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let size = object.extract()?;
        let error = || PyValueError::new_err(format!("there is no size {size}"));
        SIZES.contains(&size).then_some(Self(size)).ok_or_else(error)
    }
}

/// Reads `lines[start:stop]`. Also returns the rows that are not plain lines, left malformed.
#[pyfunction]
pub fn parse_lines<'py>(
    lines: &Bound<'py, PyList>,
    start: usize,
    stop: usize,
    size: Size,
) -> PyResult<(Array<'py, u8>, Bound<'py, PyList>)> {
    let (py, Size(size)) = (lines.py(), size);
    let mut grids = NewArray::zeros(py, &[stop.saturating_sub(start), size * size])?;
    let unread = PyList::empty(py);
    for (row, grid) in grids.values().chunks_exact_mut(size * size).enumerate() {
        // With its length known, the commonest line takes no loop.
        let parse = |line| match <&mut Grid>::try_from(&mut *grid) {
            Ok(grid) => parse_line(line, 9, grid),
            Err(_) => parse_line(line, size, grid),
        };
        if !text_of(&lines.get_item(start + row)?).is_some_and(parse) {
            unread.append(row)?;
            grid.fill(MALFORMED);
        }
    }
    Ok((grids.into_array(), unread))
}

/// Reads lines that follow one another with nothing between them, if all are plain.
#[pyfunction]
pub fn parse_packed<'py>(
    py: Python<'py>,
    text: Rows<u8>,
    size: Size,
) -> PyResult<Option<Array<'py, u8>>> {
    let (text, Size(size)) = (text.values(), size);
    let mut grids = NewArray::zeros(py, &[text.len() / (size * size), size * size])?;
    let are_plain = if size == 9 {
        let mut pairs = text.as_chunks::<CELLS>().0.iter().zip(grids.rows::<CELLS>());
        pairs.all(|(line, grid)| parse_line(line, 9, grid))
    } else {
        let mut pairs = text.chunks(size * size).zip(grids.values().chunks_mut(size * size));
        pairs.all(|(line, grid)| parse_line(line, size, grid))
    };
    Ok(are_plain.then(|| grids.into_array()))
}

/// Reads each number, character or `None` as a cell, and anything else as a value over `size`.
/// The cells of one puzzle share an alphabet.
#[pyfunction]
pub fn parse_cells<'py>(objects: &Bound<'py, PyList>, size: Size) -> PyResult<Array<'py, u8>> {
    let Size(size) = size;
    let mut cells = NewArray::zeros(objects.py(), &[objects.len()])?;
    let mut objects = objects.iter();
    let mut symbols = [0; MAX_SIZE * MAX_SIZE];
    for grid in cells.values().chunks_mut(size * size) {
        let mut has_numbers = false;
        for ((cell, symbol), object) in grid.iter_mut().zip(&mut symbols).zip(&mut objects) {
            (*symbol, *cell) = match text_of(&object) {
                Some(b"" | b" ") => (0, 0),
                Some(&[character @ 1..=255]) => (character, 0),
                Some(&[tens @ b'1'..=b'2', units @ b'0'..=b'9']) => {
                    (0, 10 * (tens - b'0') + (units - b'0'))
                }
                Some(_) => (0, MALFORMED),
                None => (0, number_in(&object)),
            };
            has_numbers |= *cell != 0;
        }
        let symbols = &symbols[..grid.len()];
        let alphabet = if has_numbers { Alphabet::Standard } else { Alphabet::of(symbols, size) };
        for (cell, &symbol) in grid.iter_mut().zip(symbols).filter(|&(_, &symbol)| symbol != 0) {
            *cell = alphabet.parse(symbol, size);
        }
    }
    Ok(cells.into_array())
}

#[inline]
fn number_in(object: &Bound<PyAny>) -> u8 {
    if object.is_none() {
        0
    } else if object.is_exact_instance_of::<PyInt>() {
        object.extract().unwrap_or(MALFORMED)
    } else if let Ok(number) = object.cast::<PyFloat>() {
        cell_of(number.value())
    } else if object.get_type().name().is_ok_and(|name| name == "NAType") {
        0 // The missing value of pandas.
    } else if object.extract::<bool>().is_ok()
        || !object.get_type().hasattr(intern!(object.py(), "__float__")).unwrap_or(false)
    {
        MALFORMED
    } else {
        let number = call(&object.py().get_type::<PyFloat>(), (object,));
        number.and_then(|number| number.extract()).map_or(MALFORMED, cell_of)
    }
}

/// Writes each grid as one line: in the standard symbols, or in those of its turn among `models`,
/// which have so many digits.
#[pyfunction]
#[pyo3(signature = (grids, models=None, size=9))]
pub fn format_lines<'py>(
    py: Python<'py>,
    grids: Rows<u8>,
    models: Option<&Bound<'py, PyList>>,
    size: usize,
) -> PyResult<Bound<'py, PyList>> {
    let (cells, width) = (grids.values(), grids.width());
    let (grid, count) = (|row: usize| &cells[row * width..][..width], cells.len() / width);
    match models.filter(|models| !models.is_empty()) {
        None if width == CELLS => {
            list_of(py, count, |row| line_of(py, &cells.as_chunks::<CELLS>().0[row]))
        }
        None => list_of(py, count, |row| line_of(py, grid(row))),
        Some(models) => list_of(py, count, |row| {
            let model = models.get_item(row % models.len())?;
            let line = format_like(grid(row), size, text_of(&model).unwrap_or_default());
            PyString::from_bytes(py, line.as_bytes())
        }),
    }
}

/// The givens and marks of a chunk.
type Marked<'py> = (Array<'py, Digit>, Array<'py, Mask>);

/// Reads a plain line of pencil marks, if this is one.
#[pyfunction]
pub fn parse_marks<'py>(line: &Bound<'py, PyAny>, size: Size) -> PyResult<Option<Marked<'py>>> {
    let Size(size) = size;
    let mut marks = NewArray::zeros(line.py(), &[1, size * size])?;
    let is_read = text_of(line)
        .is_some_and(|line| crate::text::line::parse_marks(line, size, marks.values()));
    is_read.then(|| with_givens(line.py(), marks, size)).transpose()
}

/// Packs a byte for each candidate, which is 0 where it is ruled out.
#[pyfunction]
pub fn pack_marks<'py>(py: Python<'py>, flags: Rows<u8>, size: Size) -> PyResult<Marked<'py>> {
    let (flags, Size(size)) = (flags.values(), size);
    let mut marks = NewArray::zeros(py, &[flags.len() / size.pow(3), size * size])?;
    for (mask, cell) in marks.values().iter_mut().zip(flags.chunks_exact(size)) {
        *mask = cell.iter().rev().fold(0, |mask, &flag| mask << 1 | Mask::from(flag != 0));
    }
    with_givens(py, marks, size)
}

/// A cell's only candidate counts as given.
fn with_givens<'py>(
    py: Python<'py>,
    mut marks: NewArray<'py, Mask>,
    size: usize,
) -> PyResult<Marked<'py>> {
    let mut givens = NewArray::zeros(py, &[marks.values().len() / (size * size), size * size])?;
    for (given, &mask) in givens.values().iter_mut().zip(marks.values().iter()) {
        *given = lone_digit(mask).unwrap_or(0);
    }
    Ok((givens.into_array(), marks.into_array()))
}
