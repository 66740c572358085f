//! Ratings, hints, explanations and the order of solving.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::Job;
use super::step::{StepState, decimal};
use crate::logic::classic::{self, Position, Scope};
use crate::logic::{Ladder, Technique, Tenths};
use crate::rules::check::check_unique;
use crate::rules::chunk::Puzzle;
use crate::rules::error::Fault;
use crate::runtime::schedule::Abort;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{CELLS, Input, OPEN};
use crate::solve::classic::search;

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
                Ok(classic::rate(position?, Tenths::MAX, watch)?.map_or(f64::INFINITY, decimal))
            }
        })
    })?;
    Ok(ratings.into_array())
}

/// For each cell of a chunk, its turn and the tenths of the hardest step that led up to it.
#[pyfunction]
pub fn solving_order<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: PyChunk,
    lenient: bool,
) -> PyResult<Array<'py, u8>> {
    let puzzles = puzzles.classic()?;
    let mut traces = NewArray::zeros(py, &[puzzles.len(), CELLS, 2])?;
    let cells = traces.rows::<2>();
    job.run(py, |schedule| {
        schedule.fill(cells, CELLS, |index, trace, watch| {
            let position = match position_of(puzzles.get(index), watch) {
                Err(Abort::Failed(_)) if lenient => return Ok(()),
                position => position?,
            };
            let (mut turn, mut hardest) = (0, 0);
            classic::explain(position, Ladder::Explainer.into(), watch, |_, step| {
                hardest = step.rating.max(hardest);
                if let Some(placed) = step.placement {
                    turn += 1;
                    trace[placed.cell] = [turn, std::mem::take(&mut hardest)];
                }
            })?;
            Ok(())
        })
    })?;
    Ok(traces.into_array())
}

/// The next step for a chunk of one puzzle, as a list of one or none.
#[pyfunction]
pub fn hint(py: Python, job: &Job, puzzle: PyChunk, scope: Scope) -> PyResult<Vec<StepState>> {
    reason(py, job, &puzzle, |position, watch| {
        let step = classic::hint(&position, scope, watch)?;
        Ok(step.iter().map(|step| StepState::new(&position, step)).collect())
    })
}

/// Every modern step that is open in a chunk of one puzzle.
#[pyfunction]
pub fn hints(py: Python, job: &Job, puzzle: PyChunk, scope: Scope) -> PyResult<Vec<StepState>> {
    reason(py, job, &puzzle, |position, watch| {
        let steps = classic::hints(&position, scope.techniques, watch)?;
        Ok(steps.iter().map(|step| StepState::new(&position, step)).collect())
    })
}

/// The steps that solve a chunk of one puzzle, as far as the scope goes.
#[pyfunction]
pub fn explain(py: Python, job: &Job, puzzle: PyChunk, scope: Scope) -> PyResult<Vec<StepState>> {
    reason(py, job, &puzzle, |position, watch| {
        let mut steps = Vec::new();
        classic::explain(position, scope, watch, |position, step| {
            steps.push(StepState::new(position, step))
        })?;
        Ok(steps)
    })
}

/// Has `work` reason about a chunk of one proper puzzle.
fn reason(
    py: Python,
    job: &Job,
    puzzle: &PyChunk,
    work: impl Fn(Position, &dyn Watch) -> Result<Vec<StepState>, Stopped> + Sync,
) -> PyResult<Vec<StepState>> {
    let puzzle = puzzle.classic()?;
    let mut found = Vec::from_iter((0..puzzle.len()).map(|_| Vec::new()));
    job.run(py, |schedule| {
        schedule.map(&mut found, |index, watch| {
            Ok(work(position_of(puzzle.get(index), watch)?, watch)?)
        })
    })?;
    Ok(found.pop().unwrap_or_default())
}

/// Python passes a scope as `(whether the ladder is the modern one, names of techniques or None)`.
impl FromPyObject<'_, '_> for Scope {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let (is_modern, names): (bool, Option<Vec<String>>) = object.extract()?;
        let mut scope = Self::from(if is_modern { Ladder::Modern } else { Ladder::Explainer });
        if let Some(names) = names {
            let techniques = names.iter().map(|name| technique_named(scope.ladder, name));
            scope.techniques = techniques.collect::<PyResult<_>>()?;
        }
        Ok(scope)
    }
}

/// The technique of this name on a ladder.
pub fn technique_named(ladder: Ladder, name: &str) -> PyResult<Technique> {
    let named = Technique::named(name);
    named.filter(|&named| ladder.techniques().any(|(known, _)| known == named)).ok_or_else(|| {
        let place = match (named, ladder) {
            (None, _) => "",
            (Some(_), Ladder::Explainer) => " without ladder='modern'",
            (Some(_), Ladder::Modern) => " on the modern ladder",
        };
        let names = Vec::from_iter(ladder.techniques().map(|(known, _)| known.name())).join(", ");
        PyValueError::new_err(format!("there is no technique '{name}'{place}; choose from {names}"))
    })
}
