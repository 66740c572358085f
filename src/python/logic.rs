//! Ratings, hints and explanations.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, Grids, Output, PuzzleSlice, Puzzles};
use super::job::{Abort, Job};
use crate::batch::Watch;
use crate::error::check_unique;
use crate::grid::{CELLS, Grid, column_of, row_of};
use crate::logic::{self, Candidate, Position, Step, Technique, Techniques, Tenths};
use crate::sets::Cells;
use crate::solve::search;

/// A chunk of puzzles and, where some are boards, the digits placed so far. Those tell a board's
/// filled cells from the open ones with a single candidate.
#[derive(Clone, Copy)]
struct Chunk<'a> {
    puzzles: PuzzleSlice<'a>,
    filled: &'a [Grid],
}

impl<'a> Chunk<'a> {
    fn new(puzzles: &'a Puzzles, filled: &'a Option<Grids>) -> Self {
        Self { puzzles: puzzles.as_slice(), filled: filled.as_ref().map_or(&[], Grids::as_slice) }
    }

    /// The position of a puzzle that has exactly one solution.
    fn position(self, index: usize, watch: &dyn Watch) -> Result<Position, Abort> {
        let puzzle = self.puzzles.get(index);
        check_unique(puzzle, search(puzzle, 2, watch)?.count)?;
        Ok(self
            .filled
            .get(index)
            .map_or_else(|| puzzle.into(), |grid| Position::new(grid, &puzzle.marks())))
    }
}

/// Rates a chunk. With `lenient`, a puzzle that is not proper gets NaN.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: Puzzles,
    filled: Option<Grids>,
    lenient: bool,
) -> PyResult<Array<'py, f64>> {
    let chunk = Chunk::new(&puzzles, &filled);
    let mut ratings = Output::zeros(py, &[chunk.puzzles.len()])?;
    job.map(py, ratings.values(), |index, watch| match chunk.position(index, watch) {
        Err(Abort::Fault(_)) if lenient => Ok(f64::NAN),
        position => Ok(logic::rate(position?, Tenths::MAX, watch)?.map_or(f64::INFINITY, decimal)),
    })?;
    Ok(ratings.into_array())
}

/// The next step for a chunk of one puzzle.
#[pyfunction]
pub fn hint(
    py: Python,
    puzzle: Puzzles,
    filled: Option<Grids>,
    techniques: Option<Vec<String>>,
) -> PyResult<Option<StepState>> {
    let techniques = techniques
        .map_or(Ok(Techniques::ALL), |names| names.iter().map(|name| technique(name)).collect())?;
    let (chunk, mut found) = (Chunk::new(&puzzle, &filled), [None]);
    Job::default().map(py, &mut found, |index, watch| {
        let position = chunk.position(index, watch)?;
        Ok(logic::hint(&position, techniques, watch)?.map(|step| StepState::new(&position, &step)))
    })?;
    let [step] = found;
    Ok(step)
}

/// Every step for a chunk of one puzzle.
#[pyfunction]
pub fn explain(
    py: Python,
    job: &Job,
    puzzle: Puzzles,
    filled: Option<Grids>,
) -> PyResult<Vec<StepState>> {
    let (chunk, mut found) = (Chunk::new(&puzzle, &filled), [Vec::new()]);
    job.map(py, &mut found, |index, watch| {
        let mut steps = Vec::new();
        logic::explain(chunk.position(index, watch)?, watch, |position, step| {
            steps.push(StepState::new(position, step));
        })?;
        Ok(steps)
    })?;
    let [steps] = found;
    Ok(steps)
}

fn technique(name: &str) -> PyResult<Technique> {
    Technique::named(name).ok_or_else(|| {
        let names = Vec::from_iter(Technique::ALL.iter().map(|known| known.name())).join(", ");
        PyValueError::new_err(format!("there is no technique '{name}'; choose from {names}"))
    })
}

fn decimal(rating: Tenths) -> f64 {
    f64::from(rating) / 10.0
}

type Triples = Vec<(usize, usize, u8)>;

/// A step as the dictionary that `bitdoku.Step` holds and pickles.
#[derive(IntoPyObject)]
pub struct StepState {
    technique: &'static str,
    rating: f64,
    placements: Triples,
    eliminations: Triples,
    cells: Vec<(usize, usize)>,
    title: String,
    text: String,
    links: Vec<String>,
    focus: Vec<(usize, usize)>,
    pattern: Triples,
    grid: Grid,
    /// Each cell's candidates, as a little-endian 16-bit mask.
    candidates: Vec<u8>,
}

impl StepState {
    fn new(position: &Position, step: &Step) -> Self {
        let triples = |candidates: &[Candidate]| {
            candidates.iter().map(|c| (row_of(c.cell), column_of(c.cell), c.digit)).collect()
        };
        let pairs =
            |cells: Cells| cells.iter().map(|cell| (row_of(cell), column_of(cell))).collect();
        let lesson = step.lesson(position);
        Self {
            technique: step.technique.name(),
            rating: decimal(step.rating),
            placements: triples(step.placement.as_slice()),
            eliminations: triples(&step.eliminations),
            cells: pairs(lesson.cells),
            title: lesson.title,
            text: lesson.text,
            links: lesson.links,
            focus: pairs(lesson.focus),
            pattern: triples(&lesson.pattern),
            grid: *position.grid(),
            candidates: (0..CELLS)
                .flat_map(|cell| position.marks(cell).bits().to_le_bytes())
                .collect(),
        }
    }
}
