//! Ratings, hints and explanations.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::Job;
use crate::batch::{Stopped, Watch};
use crate::check::check_unique;
use crate::chunk::Puzzle;
use crate::classic::grid::{CELLS, Grid, Input, OPEN, column_of, row_of};
use crate::classic::search;
use crate::classic::sets::Cells;
use crate::error::Fault;
use crate::logic::{self, Candidate, Ladder, Position, Scope, Step, Technique, Techniques, Tenths};
use crate::schedule::Abort;

/// The position of a classic puzzle that has exactly one solution.
fn position_of(puzzle: Puzzle, watch: &dyn Watch) -> Result<Position, Abort<Fault>> {
    let mut room = OPEN;
    let input = Input::new(puzzle, &mut room);
    check_unique(puzzle, search(input, 2, watch)?.count)?;
    Ok(Position::new(&std::array::from_fn(|cell| puzzle.givens[cell]), &input.marks()))
}

/// Rates a chunk. With `lenient`, a puzzle that is not proper gets NaN.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: PyChunk,
    lenient: bool,
) -> PyResult<Array<'py, f64>> {
    let puzzles = puzzles.classic()?;
    let mut ratings = NewArray::zeros(py, &[puzzles.len()])?;
    let results = ratings.values();
    job.run(py, |schedule| {
        schedule.map(results, |index, watch| match position_of(puzzles.get(index), watch) {
            Err(Abort::Failed(_)) if lenient => Ok(f64::NAN),
            position => {
                Ok(logic::rate(position?, Tenths::MAX, watch)?.map_or(f64::INFINITY, decimal))
            }
        })
    })?;
    Ok(ratings.into_array())
}

/// The next step for a chunk of one puzzle.
#[pyfunction]
pub fn hint(
    py: Python,
    job: &Job,
    puzzle: PyChunk,
    techniques: Option<Vec<String>>,
) -> PyResult<Option<StepState>> {
    let techniques = techniques
        .map_or(Ok(Techniques::ALL), |names| names.iter().map(|name| technique(name)).collect())?;
    reason(py, job, &puzzle, |position, watch| {
        Ok(logic::hint(&position, Scope { techniques, ..Ladder::Explainer.into() }, watch)?
            .map(|step| StepState::new(&position, &step)))
    })
}

/// Every step for a chunk of one puzzle.
#[pyfunction]
pub fn explain(py: Python, job: &Job, puzzle: PyChunk) -> PyResult<Vec<StepState>> {
    reason(py, job, &puzzle, |position, watch| {
        let mut steps = Vec::new();
        logic::explain(position, Ladder::Explainer.into(), watch, |position, step| {
            steps.push(StepState::new(position, step))
        })?;
        Ok(steps)
    })
}

/// Has `work` reason about a chunk of one proper puzzle.
fn reason<T: Default + Send>(
    py: Python,
    job: &Job,
    puzzle: &PyChunk,
    work: impl Fn(Position, &dyn Watch) -> Result<T, Stopped> + Sync,
) -> PyResult<T> {
    let puzzle = puzzle.classic()?;
    let mut found = Vec::from_iter((0..puzzle.len()).map(|_| T::default()));
    job.run(py, |schedule| {
        schedule.map(&mut found, |index, watch| {
            Ok(work(position_of(puzzle.get(index), watch)?, watch)?)
        })
    })?;
    Ok(found.pop().unwrap_or_default())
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
