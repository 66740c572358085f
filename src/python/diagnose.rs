//! Diagnosing a puzzle.

use pyo3::prelude::*;

use super::chunk::PyChunk;
use super::job::Job;
use crate::rules::check::check_values;
use crate::rules::geometry::{Cell, Mask};
use crate::solve::diagnose::{self as native, Part};

/// A [`Part`]: the index of its constraint, its one cell, and its digits, as far as it has them.
type Named = (Option<usize>, Option<Cell>, Mask);
/// The status, the conflict, its cause, the redundant parts and the open cells.
type Found = (u8, Vec<Named>, Vec<Named>, Vec<Named>, Vec<Cell>);

fn named(parts: Vec<Part>) -> Vec<Named> {
    let name = |part| match part {
        Part::Constraint(index) => (Some(index), None, 0),
        Part::Mark(index, cell) => (Some(index), Some(cell), 0),
        Part::Digits(cell, digits) => (None, Some(cell), digits),
    };
    parts.into_iter().map(name).collect()
}

/// Diagnoses a chunk of one puzzle.
#[pyfunction]
pub fn diagnose(py: Python, job: &Job, puzzle: PyChunk) -> PyResult<Found> {
    let (puzzle, mut found) = (puzzle.single()?, [Found::default()]);
    job.run(py, |schedule| {
        schedule.map(&mut found, |_, watch| {
            check_values(puzzle)?;
            let it = native::diagnose(puzzle, watch)?;
            Ok((it.status as u8, named(it.conflict), named(it.cause), named(it.redundant), it.open))
        })
    })?;
    let [found] = found;
    Ok(found)
}
