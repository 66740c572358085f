//! Generating under any rules, minimising and transforming.
//!
//! `start` is the number of a chunk's first result. Python sees to it that the last one fits.

use std::cell::RefCell;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::arrays::{Array, NewArray};
use super::chunk::PyChunk;
use super::job::Job;
use super::logic::general_technique_named;
use super::rules::PyRules;
use crate::generate::minlex::Minlexer;
use crate::generate::{self, Symmetry, Variant, Variants, general};
use crate::logic::Tenths;
use crate::rules::check::check_givens;
use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::{Constraint, Impossible, Rules};
use crate::runtime::random::Seed;
use crate::runtime::schedule::Abort;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{EMPTY, Grid};
use crate::solve::judge::check_classic;

/// The symmetry of a name, or none.
pub fn symmetry_named(name: Option<&str>) -> PyResult<Symmetry> {
    name.map_or(Ok(Symmetry::None), |name| named("symmetry", &Symmetry::NAMED, name))
}

fn named<T: Copy>(option: &str, choices: &[(&str, T)], name: &str) -> PyResult<T> {
    let found = choices.iter().find(|&&(known, _)| known == name);
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names =
            Vec::from_iter(choices.iter().map(|(known, _)| format!("'{known}'"))).join(", ");
        PyValueError::new_err(format!("{option} must be {names} or None, not '{name}'"))
    })
}

/// What variants add to the rules of one puzzle: constraints, and the regions of a jigsaw.
type Additions = (Vec<Constraint>, Option<Vec<u8>>);

/// Makes `count` new puzzles under any other rules, or with variants. Those give each puzzle
/// additions, which take some kilobytes, so Python asks for a few thousand at a time.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the keywords of `generate`")]
pub fn generate_general<'py>(
    job: &Bound<'py, Job>,
    count: usize,
    seed: Seed,
    start: u64,
    symmetry: Option<&str>,
    clues: Option<(usize, usize)>,
    difficulty: Option<(Tenths, Tenths)>,
    technique: Option<&str>,
    rules: &PyRules,
    variants: Vec<String>,
) -> PyResult<(Array<'py, u8>, Vec<Additions>)> {
    let (py, job, rules) = (job.py(), job.get(), &*rules.0);
    let variants = variants.iter().map(|name| named("variant", &Variant::NAMED, name));
    let variants: Variants = variants.collect::<PyResult<_>>()?;
    let mut request = general::Request::new(rules, variants, symmetry_named(symmetry)?)?;
    let technique = technique.map(general_technique_named).transpose()?;
    let goal = general::Goal::new(difficulty.map(|(lowest, highest)| lowest..=highest), technique)?;
    let mut puzzles = NewArray::zeros(py, &[count, rules.shape().height(), rules.shape().width()])?;
    let mut own_rules = vec![None; if variants.is_empty() { 0 } else { count }];

    if let Some((fewest, most)) = clues {
        let try_out = |watch: &dyn Watch| verdict(request.with_clues(fewest..=most, watch));
        request = job.run(py, |schedule| Ok(schedule.once(try_out)?))??;
    }
    let out = puzzles.values();
    job.run(py, |schedule| {
        let own = &mut own_rules;
        Ok(verdict(match &goal {
            Some(goal) => {
                general::generate_graded(schedule, &request, goal, (seed, start), out, own)
            }
            None => general::generate_all(schedule, &request, seed, start, out, own),
        })?)
    })??;
    let additions = own_rules.into_iter().flatten().map(|own| {
        let regions = variants.contains(Variant::Jigsaw).then(|| own.shape().regions().to_vec());
        (own.constraints()[rules.constraints().len()..].to_vec(), regions)
    });
    Ok((puzzles.into_array(), additions.collect()))
}

/// Tells a stop, which the job words, from a refusal.
fn verdict<T>(result: general::Attempted<T>) -> Result<Result<T, Impossible>, Stopped> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(Abort::Failed(refusal)) => Ok(Err(refusal)),
        Err(Abort::Stopped) => Err(Stopped),
    }
}

/// The grids of a chunk, if they are all classic.
fn classic_grids(chunk: Chunk<'_>) -> Option<&[Grid]> {
    chunk.shared_rules().is_some_and(Rules::is_classic).then(|| chunk.givens().as_chunks().0)
}

/// Digs each puzzle as far as possible.
#[pyfunction]
pub fn minimize<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: PyChunk,
    seed: Seed,
    start: u64,
) -> PyResult<Array<'py, u8>> {
    let puzzles = puzzles.view()?;
    let mut minimal = NewArray::zeros(py, &[puzzles.len(), puzzles.width()])?;
    let out = minimal.values();
    job.run(py, |schedule| match classic_grids(puzzles) {
        Some(grids) => {
            generate::classic::minimize_all(schedule, grids, seed, start, out.as_chunks_mut().0)
        }
        None => general::minimize_all(schedule, puzzles, seed, start, out),
    })?;
    Ok(minimal.into_array())
}

/// Shuffles equally long `sets` of checked grids in step, each into (copies × n, width). Their
/// rules have boxes and no constraints, and are the same in each set.
#[pyfunction]
pub fn shuffle<'py>(
    py: Python<'py>,
    job: &Job,
    sets: Vec<PyChunk>,
    seed: Seed,
    start: u64,
    copies: usize,
) -> PyResult<Vec<Array<'py, u8>>> {
    let sets = sets.iter().map(PyChunk::view).collect::<PyResult<Vec<_>>>()?;
    let is_kept = |set: &Chunk| (0..set.len()).all(|at| set.get(at).rules.shape().is_ordinary());
    if !sets.iter().all(|set| set.shared_rules().is_some_and(Rules::is_classic) || is_kept(set)) {
        return Err(PyValueError::new_err("shuffle needs one square grid, with digits from 1"));
    }
    let output =
        |set: &Chunk| NewArray::zeros(py, &[set.len().saturating_mul(copies), set.width()]);
    let mut outputs = sets.iter().map(output).collect::<PyResult<Vec<_>>>()?;

    if let Some(sets) = sets.iter().copied().map(classic_grids).collect::<Option<Vec<_>>>() {
        let out = outputs.iter_mut().map(NewArray::rows).collect();
        job.run(py, |schedule| {
            Ok(generate::classic::shuffle_all(schedule, &sets, seed, start, out)?)
        })?;
    } else {
        for (&set, out) in sets.iter().zip(outputs.iter_mut().map(NewArray::values)) {
            job.run(py, |schedule| general::shuffle_all(schedule, set, seed, start, out))?;
        }
    }
    Ok(outputs.into_iter().map(NewArray::into_array).collect())
}

/// Finds each puzzle's minlex form. Its rules have boxes, no constraints, and a size that has forms.
#[pyfunction]
pub fn canonical<'py>(
    py: Python<'py>,
    job: &Job,
    puzzles: PyChunk,
    lenient: bool,
) -> PyResult<Array<'py, u8>> {
    thread_local!(static MINLEXER: RefCell<Minlexer> = RefCell::default());
    let puzzles = puzzles.view()?;
    let mut forms = NewArray::zeros(py, &[puzzles.len(), puzzles.width()])?;
    let out = forms.values();
    job.run(py, |schedule| {
        schedule.fill(out, puzzles.width(), |index, form, _| {
            let Puzzle { rules, givens, .. } = puzzles.get(index);
            let boxes = rules.shape().ordinary_boxes().filter(|&boxes| Minlexer::takes(boxes));
            let Some(boxes) = boxes else { return Ok(()) };
            // A copy, so that a thread that writes to the array cannot undo the check.
            let mut copy = EMPTY;
            copy[..givens.len()].copy_from_slice(givens);
            let grid = &copy[..givens.len()];
            let checked = match rules.is_classic() {
                true => check_classic(&copy),
                false => check_givens(Puzzle::new(rules, grid)),
            };
            if checked.is_ok() {
                MINLEXER.with_borrow_mut(|minlexer| minlexer.minlex(boxes, grid, form));
            }
            if lenient { Ok(()) } else { Ok(checked?) }
        })
    })?;
    Ok(forms.into_array())
}
