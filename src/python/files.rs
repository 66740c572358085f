//! Blocks of a file's text to grids and back.

use numpy::IntoPyArray;
use numpy::ndarray::Array3;
use numpy::{PyArray1, PyArray3};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arrays::Rows;
use super::text::Size;
use crate::rules::geometry::Digit;
use crate::text::frame::{self, Frame, Label, Slot, Spelling};
use crate::text::line::format_line;
use crate::text::scan::{Layout, Scanned, scan};

/// Grids, the line of each from 1, and how many bytes and lines they take.
type ScannedArrays<'py> = (Bound<'py, PyArray3<u8>>, Bound<'py, PyArray1<i64>>, usize, i64);

fn as_arrays(py: Python<'_>, scanned: Scanned, size: usize) -> Option<ScannedArrays<'_>> {
    let Scanned { cells, lines, length, height, .. } = scanned;
    if lines.is_empty() {
        return None;
    }
    let grids = Array3::from_shape_vec((lines.len(), size, size), cells).ok()?;
    Some((grids.into_pyarray(py), lines.into_pyarray(py), length, height))
}

/// Reads plain lines from `text[start:]`, and gives the words beside their puzzles too.
#[pyfunction]
pub fn scan_lines<'py>(
    py: Python<'py>,
    text: &[u8],
    start: usize,
    size: usize,
    layout: (u8, usize, Option<usize>),
    limits: (usize, usize),
    is_wary: bool,
) -> Option<(ScannedArrays<'py>, Vec<u8>)> {
    let ((delimiter, field, columns), (longest_line, shortest_puzzle)) = (layout, limits);
    let layout = Layout { size, delimiter, field, columns, longest_line, shortest_puzzle, is_wary };
    let text = text.get(start..)?;
    let mut scanned = py.detach(|| scan(text, layout));
    let words = std::mem::take(&mut scanned.words);
    Some((as_arrays(py, scanned, size)?, words))
}

/// A slot as Python states it: a label's fields, or whether a cell is the solution's.
#[derive(FromPyObject)]
pub enum StatedSlot {
    Cell(bool),
    Label(Vec<Vec<u8>>, usize, usize, u32, bool),
}

/// One way in which a file writes its records.
#[pyclass(name = "Frame", frozen)]
pub struct PyFrame(Frame);

#[pymethods]
impl PyFrame {
    #[new]
    fn new(
        opening: Vec<u8>,
        slots: Vec<(StatedSlot, Vec<u8>)>,
        spelling: Vec<(Vec<u8>, Digit)>,
        empty_rows: u32,
        height: i64,
        first_line: i64,
    ) -> Self {
        let slot_of = |stated| match stated {
            StatedSlot::Cell(false) => Slot::Cell,
            StatedSlot::Cell(true) => Slot::SolutionCell,
            StatedSlot::Label(words, shortest, longest, radix, is_padded) => {
                let (lengths, radix) = (shortest..=longest, radix.clamp(10, 16));
                Slot::Label(Label { words, lengths, radix, is_padded })
            }
        };
        let slots = slots.into_iter().map(|(slot, after)| (slot_of(slot), after)).collect();
        let spelling = Spelling::new(spelling);
        Self(Frame { opening, slots, spelling, empty_rows, height, first_line })
    }
}

/// Reads records from `text[start:]`, for as long as each has one of the frames.
#[pyfunction]
pub fn scan_frames<'py>(
    py: Python<'py>,
    text: &[u8],
    start: usize,
    size: Size,
    frames: Vec<Bound<'py, PyFrame>>,
) -> Option<ScannedArrays<'py>> {
    let (text, Size(size)) = (text.get(start..)?, size);
    let frames = Vec::from_iter(frames.iter().map(|frame| &frame.get().0));
    as_arrays(py, py.detach(|| frame::scan_frames(text, size, &frames)), size)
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
