//! Blocks of a file's text to grids and back.

use numpy::IntoPyArray;
use numpy::ndarray::Array3;
use numpy::{PyArray1, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arrays::Rows;
use crate::scan::{Layout, scan};
use crate::text::format_line;

type Run<'py> = (Bound<'py, PyArray3<u8>>, Bound<'py, PyArray1<i64>>, usize);

/// Reads plain lines from `text[start:]`: their grids, their line numbers, and where they end.
#[pyfunction]
pub fn scan_lines<'py>(
    py: Python<'py>,
    text: &[u8],
    start: usize,
    line: i64,
    layout: (u8, usize, Option<usize>),
    longest_line: usize,
) -> Option<Run<'py>> {
    let (delimiter, field, columns) = layout;
    let text = text.get(start..)?;
    let scanned =
        py.detach(|| scan(text, line, Layout { delimiter, field, columns, longest_line }));
    if scanned.lines.is_empty() {
        return None;
    }
    let grids = Array3::from_shape_vec((scanned.lines.len(), 9, 9), scanned.grids.into_flattened());
    Some((grids.ok()?.into_pyarray(py), scanned.lines.into_pyarray(py), start + scanned.length))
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
