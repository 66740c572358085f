//! Blocks of a file's text to grids and back.

use numpy::IntoPyArray;
use numpy::ndarray::Array3;
use numpy::{PyArray1, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arrays::Grids;
use crate::grid::CELLS;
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

/// Writes each grid as 81 characters and a line feed.
#[pyfunction]
pub fn format_text<'py>(py: Python<'py>, grids: Grids) -> PyResult<Bound<'py, PyBytes>> {
    let grids = grids.as_slice();
    PyBytes::new_with(py, grids.len() * (CELLS + 1), |text| {
        for (line, grid) in text.as_chunks_mut::<{ CELLS + 1 }>().0.iter_mut().zip(grids) {
            line[..CELLS].copy_from_slice(&format_line(grid));
            line[CELLS] = b'\n';
        }
        Ok(())
    })
}
