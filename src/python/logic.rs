//! Ratings, hints, explanations and the order of solving.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::Job;
use super::step::{Told, decimal, tell};
use crate::logic::general::{self, Atlas};
use crate::logic::{Candidate, Ladder, Scope, Technique, Techniques, Tenths, classic};
use crate::rules::check::check_unique;
use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::error::Fault;
use crate::rules::geometry::mask_of;
use crate::runtime::schedule::Abort;
use crate::runtime::threads::Watch;
use crate::solve::classic::grid::{Input, OPEN};
use crate::solve::classic::search;
use crate::solve::general::Searcher;

/// The position of a classic puzzle that has exactly one solution.
fn classic_start(puzzle: Puzzle, watch: &dyn Watch) -> Result<classic::Position, Abort<Fault>> {
    let mut room = OPEN;
    let input = Input::new(puzzle, &mut room);
    check_unique(puzzle, search(input, 2, watch)?.count)?;
    Ok(classic::Position::new(&std::array::from_fn(|cell| puzzle.givens[cell]), &input.marks()))
}

/// The same under any rules.
fn general_start<'a>(
    atlas: &'a Atlas,
    puzzle: Puzzle,
    watch: &dyn Watch,
) -> Result<general::Position<'a>, Abort<Fault>> {
    let (mut searcher, mut solution) = (Searcher::new(puzzle.rules), vec![0; puzzle.givens.len()]);
    let by_givens =
        searcher.search(Puzzle::new(puzzle.rules, puzzle.givens), 2, watch, &mut solution)?;
    let fits = |cell: usize| puzzle.allowed(cell) & mask_of(solution[cell]) != 0;
    let count = match by_givens {
        1 => puzzle.rules.shape().cells().all(fits).into(),
        2 if puzzle.marks.is_some() => searcher.search(puzzle, 2, watch, &mut solution)?,
        count => count,
    };
    check_unique(puzzle, count)?;
    let mut position = general::Position::new(atlas, puzzle.givens, puzzle.marks);
    position.marks_are_clues = by_givens > 1;
    Ok(position)
}

/// Follows the explanations of a chunk's puzzles, without their words.
struct Tracer<'a> {
    puzzles: Chunk<'a>,
    /// That of the classic puzzles.
    ladder: Ladder,
    /// That of all the others, if they share their rules.
    atlas: Option<Atlas>,
}

impl<'a> Tracer<'a> {
    fn new(puzzles: Chunk<'a>, is_modern: bool) -> Self {
        let atlas = puzzles.shared_rules().filter(|rules| !rules.is_classic()).map(Atlas::new);
        Self { puzzles, ladder: if is_modern { Ladder::Modern } else { Ladder::Explainer }, atlas }
    }

    /// Gives `visit` each step's rating and placement. Returns whether they fill the grid.
    fn trace(
        &self,
        index: usize,
        watch: &dyn Watch,
        mut visit: impl FnMut(Tenths, Option<Candidate>),
    ) -> Result<bool, Abort<Fault>> {
        let puzzle = self.puzzles.get(index);
        if puzzle.rules.is_classic() {
            let (position, scope) = (classic_start(puzzle, watch)?, self.ladder.into());
            return Ok(classic::explain(position, scope, watch, |_, step| {
                visit(step.rating, step.placement)
            })?);
        }
        let mut own = None;
        let atlas = self.atlas.as_ref().unwrap_or_else(|| own.insert(Atlas::new(puzzle.rules)));
        let (position, scope) = (general_start(atlas, puzzle, watch)?, Ladder::Modern.into());
        Ok(general::explain(position, scope, watch, |_, step| visit(step.rating, step.placement))?
            .blanks
            == 0)
    }
}

/// Rates a chunk. With `lenient`, a puzzle that is not proper gets NaN.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: PyChunk,
    is_modern: bool,
    lenient: bool,
) -> PyResult<Array<'py, f64>> {
    let puzzles = puzzles.view()?;
    let mut ratings = NewArray::zeros(py, &[puzzles.len()])?;
    let results = ratings.values();
    job.run(py, |schedule| {
        let tracer = Tracer::new(puzzles, is_modern);
        schedule.map(results, |index, watch| {
            let mut hardest = 0;
            match tracer.trace(index, watch, |rating, _| hardest = rating.max(hardest)) {
                Err(Abort::Failed(_)) if lenient => Ok(f64::NAN),
                is_solved => Ok(if is_solved? { decimal(hardest) } else { f64::INFINITY }),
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
    is_modern: bool,
    lenient: bool,
) -> PyResult<Array<'py, u16>> {
    let puzzles = puzzles.view()?;
    let mut traces = NewArray::zeros(py, &[puzzles.len(), puzzles.width(), 2])?;
    let cells = traces.rows::<2>();
    job.run(py, |schedule| {
        let tracer = Tracer::new(puzzles, is_modern);
        schedule.fill(cells, puzzles.width(), |index, trace, watch| {
            let (shown, mut turn, mut hardest) = (puzzles.get(index).givens.len(), 0, 0);
            let traced = tracer.trace(index, watch, |rating, placement| {
                hardest = rating.max(hardest);
                if let Some(placed) = placement.filter(|placed| placed.cell < shown) {
                    turn += 1;
                    trace[placed.cell] = [turn, std::mem::take(&mut hardest).into()];
                }
            });
            match traced {
                Err(Abort::Failed(_)) if lenient => Ok(()),
                traced => traced.map(drop),
            }
        })
    })?;
    Ok(traces.into_array())
}

/// Whether the ladder is the modern one, and the names of the techniques to keep to.
type Request = (bool, Option<Vec<String>>);

/// Which steps are wanted.
#[derive(Clone, Copy)]
enum Wanted {
    Next,
    Open,
    All,
}

/// The steps of a chunk of one puzzle up to the first that changes its grid, or none.
#[pyfunction]
pub fn hint(py: Python, job: &Job, puzzle: PyChunk, request: Request) -> PyResult<Vec<Told>> {
    reason(py, job, &puzzle, request, Wanted::Next)
}

/// Every modern step that is open in a chunk of one puzzle.
#[pyfunction]
pub fn hints(py: Python, job: &Job, puzzle: PyChunk, request: Request) -> PyResult<Vec<Told>> {
    reason(py, job, &puzzle, request, Wanted::Open)
}

/// The steps that solve a chunk of one puzzle, as far as the techniques go.
#[pyfunction]
pub fn explain(py: Python, job: &Job, puzzle: PyChunk, request: Request) -> PyResult<Vec<Told>> {
    reason(py, job, &puzzle, request, Wanted::All)
}

fn reason(
    py: Python,
    job: &Job,
    puzzle: &PyChunk,
    request: Request,
    wanted: Wanted,
) -> PyResult<Vec<Told>> {
    let puzzle = puzzle.single()?;
    let (scope, mut found) = (scope_of(request, puzzle.rules.is_classic())?, [Vec::new()]);
    let steps = if puzzle.rules.is_classic() { classic_steps } else { general_steps };
    job.run(py, |schedule| {
        schedule.map(&mut found, |_, watch| steps(puzzle, scope, wanted, watch))
    })?;
    let [steps] = found;
    Ok(steps)
}

fn classic_steps(
    puzzle: Puzzle,
    scope: Scope,
    wanted: Wanted,
    watch: &dyn Watch,
) -> Result<Vec<Told>, Abort<Fault>> {
    let (position, mut steps) = (classic_start(puzzle, watch)?, Vec::new());
    let mut keep = |position: &classic::Position, step: &classic::Step| {
        steps.push(tell(Atlas::classic(), &position.into(), &step.into()));
    };
    match wanted {
        Wanted::Next => {
            classic::hint(&position, scope, watch)?.iter().for_each(|step| keep(&position, step))
        }
        Wanted::Open => classic::hints(&position, scope.techniques, watch)?
            .iter()
            .for_each(|step| keep(&position, step)),
        Wanted::All => _ = classic::explain(position, scope, watch, keep)?,
    }
    Ok(steps)
}

fn general_steps(
    puzzle: Puzzle,
    scope: Scope,
    wanted: Wanted,
    watch: &dyn Watch,
) -> Result<Vec<Told>, Abort<Fault>> {
    let atlas = Atlas::new(puzzle.rules);
    let (position, mut steps) = (general_start(&atlas, puzzle, watch)?, Vec::new());
    let mut keep = |position: &general::Position, step: &general::Step| {
        steps.push(tell(&atlas, position, step))
    };
    match wanted {
        Wanted::Next if !general::hint(position.clone(), scope, watch, &mut keep)? => steps.clear(),
        Wanted::Next => {}
        Wanted::Open => {
            for step in general::hints(position.clone(), scope, watch)? {
                watch.check()?;
                keep(&position, &step);
            }
        }
        Wanted::All => _ = general::explain(position, scope, watch, keep)?,
    }
    Ok(steps)
}

fn scope_of((is_modern, names): Request, is_classic: bool) -> PyResult<Scope> {
    let ladder = if is_modern || !is_classic { Ladder::Modern } else { Ladder::Explainer };
    let named = |name: &String| {
        if is_classic { technique_named(ladder, name) } else { general_technique_named(name) }
    };
    let techniques =
        names.map_or(Ok(Techniques::ALL), |names| names.iter().map(named).collect())?;
    Ok(Scope { techniques, ..ladder.into() })
}

/// The technique of this name on a ladder, for classic 9x9.
pub fn technique_named(ladder: Ladder, name: &str) -> PyResult<Technique> {
    let is_on = |ladder: Ladder| ladder.techniques().any(|(known, _)| known.name() == name);
    let place = match ladder {
        Ladder::Explainer if is_on(Ladder::Modern) => " without ladder='modern'",
        Ladder::Modern if is_on(Ladder::Explainer) => " on the modern ladder",
        _ => " in classic 9x9 Sudoku",
    };
    one_of(Vec::from_iter(ladder.techniques().map(|(known, _)| known)), name, place)
}

/// The technique of this name, for any other rules.
pub fn general_technique_named(name: &str) -> PyResult<Technique> {
    one_of(general::techniques().collect(), name, " outside classic 9x9 Sudoku")
}

fn one_of(known: Vec<Technique>, name: &str, place: &str) -> PyResult<Technique> {
    known.iter().copied().find(|known| known.name() == name).ok_or_else(|| {
        let place = if Technique::named(name).is_some() { place } else { "" };
        let names = Vec::from_iter(known.iter().map(|known| known.name())).join(", ");
        PyValueError::new_err(format!("there is no technique '{name}'{place}; choose from {names}"))
    })
}
