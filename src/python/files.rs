//! Blocks of a file's text to grids and back.

use numpy::IntoPyArray;
use numpy::ndarray::Array3;
use numpy::{PyArray1, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arrays::Rows;
use crate::text::line::format_line;
use crate::text::scan::{Layout, scan};

type ScannedArrays<'py> = (Bound<'py, PyArray3<u8>>, Bound<'py, PyArray1<i64>>, usize);

/// Reads plain lines from `text[start:]`: their grids, their lines from 1, and where they end.
#[pyfunction]
pub fn scan_lines<'py>(
    py: Python<'py>,
    text: &[u8],
    start: usize,
    size: usize,
    layout: (u8, usize, Option<usize>),
    limits: (usize, usize),
    is_wary: bool,
) -> Option<ScannedArrays<'py>> {
    let ((delimiter, field, columns), (longest_line, shortest_puzzle)) = (layout, limits);
    let layout = Layout { size, delimiter, field, columns, longest_line, shortest_puzzle, is_wary };
    let text = text.get(start..)?;
    let scanned = py.detach(|| scan(text, layout));
    if scanned.lines.is_empty() {
        return None;
    }
    let grids = Array3::from_shape_vec((scanned.lines.len(), size, size), scanned.cells);
    Some((grids.ok()?.into_pyarray(py), scanned.lines.into_pyarray(py), start + scanned.length))
}

/// How deep the brackets of JSON go.
#[pyfunction]
pub fn nesting(text: &[u8]) -> usize {
    crate::text::scan::nesting(text)
}

/// Writes each grid as one line, with its line feed.
#[pyfunction]
pub fn format_text<'py>(py: Python<'py>, grids: Rows<u8>) -> PyResult<Bound<'py, PyBytes>> {
    let (grids, width) = (grids.values(), grids.width());
    PyBytes::new_with(py, grids.len() / width * (width + 1), |text| {
        for (line, grid) in text.chunks_exact_mut(width + 1).zip(grids.chunks_exact(width)) {
            format_line(grid, line);
            line[width] = b'\n';
        }
        Ok(())
    })
}
