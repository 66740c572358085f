//! Telling a setter what is wrong with a puzzle, or what it could do without.
//!
//! A puzzle is taken apart into [`Part`]s, and a [`Bench`] searches under some of them. Most searches
//! are quick and a few are very long, so each is first given a small ration of work. The long ones
//! wait, and often what the others find settles them.

mod bench;
mod conflict;

pub use self::bench::Part;
use self::bench::{Bench, Finding, Meaning};
use super::Status;
use super::general::Searcher;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Cell, Digit, Mask, digits_of};
use crate::rules::{Constraint, Kind, Rules, Value};
use crate::runtime::ration::{UNRATIONED, within};
use crate::runtime::threads::{Stopped, Watch};

/// How many times larger each ration of work is than the last.
const GROWTH: u64 = 4;

/// What a setter needs to know of a puzzle. Each list is empty where it does not apply.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// How many solutions there are.
    pub status: Status,
    /// Parts that have no solution by themselves, and from which none can go.
    pub conflict: Vec<Part>,
    /// The same where each means what it does in the puzzle. It is larger than the conflict only
    /// if marks that it leaves out exempt some cells from one of its rules.
    pub cause: Vec<Part>,
    /// The parts that can each go, and leave the one solution as it is.
    pub redundant: Vec<Part>,
    /// The cells, hidden or not, that differ between solutions.
    pub open: Vec<Cell>,
}

/// Diagnoses a puzzle that is not malformed.
pub fn diagnose(puzzle: Puzzle, watch: &dyn Watch) -> Result<Diagnosis, Stopped> {
    let mut searcher = Searcher::new(puzzle.rules);
    let mut first = vec![0; puzzle.rules.shape().total_cell_count()];
    let count = searcher.search(puzzle, 2, watch, &mut first)?;
    let mut diagnosis = Diagnosis {
        status: Status::of(|| puzzle, count),
        conflict: Vec::new(),
        cause: Vec::new(),
        redundant: Vec::new(),
        open: Vec::new(),
    };
    match count {
        0 => (diagnosis.cause, diagnosis.conflict) = conflict::find(puzzle, watch)?,
        1 => diagnosis.redundant = redundant(puzzle, &first, watch)?,
        _ => diagnosis.open = open(puzzle, searcher, &first, watch)?,
    }
    Ok(diagnosis)
}

/// The solution that a searcher has just found, with its hidden cells.
fn solution_of(searcher: &Searcher, rules: &Rules) -> Vec<Digit> {
    let mut solution = vec![0; rules.shape().total_cell_count()];
    searcher.write_solution(&mut solution);
    solution
}

fn masks_of(solution: &[Digit]) -> Vec<Mask> {
    solution.iter().map(|&digit| 1 << digit >> 1).collect()
}

/// The rule that a cell, hidden or not, holds one of some digits.
fn holding(rules: &Rules, cell: Cell, digits: Mask) -> Constraint {
    let written = |digit| rules.shape().digits_at(cell).written(digit) as Value;
    Constraint::new(Kind::Given, [cell], Vec::from_iter(digits_of(digits).map(written)))
}

/// Ever larger rations of work.
fn rations() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0u64), |ration| Some(ration.saturating_mul(GROWTH).max(2)))
}

/// Tries the parts in runs, which grow for as long as a whole run can go.
fn redundant(puzzle: Puzzle, solution: &[Digit], watch: &dyn Watch) -> Result<Vec<Part>, Stopped> {
    let mut bench = Bench::new(puzzle, Some(solution), watch);
    let all = bench.all();
    let meaning = if bench.has_exemptions(&all) { Meaning::Alone } else { Meaning::InPuzzle };
    let (mut spare, mut start, mut length) = (Vec::new(), 0, 1);
    while start < all.len() {
        let run = start..all.len().min(start + length);
        let rest = [&all[..run.start], &all[run.end..]].concat();
        let ration = if run.len() == 1 { UNRATIONED } else { 0 };
        if bench.keeps_solution(&rest, meaning)
            && bench.search(&rest, meaning, ration)? == Finding::Refuted
        {
            spare.extend(run.clone());
            // Where less can be stricter, a run tells nothing of its parts.
            length *= if meaning == Meaning::InPuzzle { 2 } else { 1 };
            start = run.end;
        } else {
            (start, length) = (start + usize::from(run.len() == 1), 1);
        }
    }
    Ok(bench.parts(&spare))
}

/// Asks each cell for a solution in which it differs from the `first`, which `searcher` has just
/// found. A cell that has none is filled in, which shortens the other searches.
fn open(
    puzzle: Puzzle,
    mut searcher: Searcher,
    first: &[Digit],
    watch: &dyn Watch,
) -> Result<Vec<Cell>, Stopped> {
    let (rules, shape) = (puzzle.rules, puzzle.rules.shape());
    let (symmetry, mut seen) = (searcher.find_symmetry(rules), vec![0; first.len()]);
    let note = |seen: &mut [Mask], solution: &[Digit]| {
        seen.iter_mut().zip(masks_of(solution)).for_each(|(digits, digit)| *digits |= digit);
        symmetry.iter().for_each(|symmetry| symmetry.complete(seen));
    };
    note(&mut seen, first);
    let is_open = |digits: Mask| digits.count_ones() > 1;
    let mut marks = Vec::from_iter((0..shape.cell_count()).map(|cell| puzzle.allowed(cell)));
    let mut pending = Vec::from_iter(shape.cells().chain(marks.len()..first.len()));
    for (round, ration) in rations().enumerate() {
        for cell in std::mem::take(&mut pending) {
            let allowed = marks.get(cell).copied().unwrap_or(shape.all_digits_at(cell));
            let others = allowed & !seen[cell];
            if is_open(seen[cell]) || others == 0 {
                continue;
            }
            // A hidden cell has no marks, so it takes a rule.
            let mut own = (cell >= marks.len()).then(|| {
                let barred = [rules.constraints(), &[holding(rules, cell, others)]].concat();
                let rules = rules.in_setting(barred);
                (Searcher::new(&rules), rules)
            });
            let (searcher, rules) =
                own.as_mut().map_or((&mut searcher, rules), |(searcher, rules)| (searcher, rules));
            // A solution that is far from the first opens more cells. A near one is easier to find.
            let wish = |(digit, &seen): (Mask, _)| {
                if round % 2 == 0 && !is_open(seen) { !digit } else { digit }
            };
            searcher.prefer(&Vec::from_iter(masks_of(first).into_iter().zip(&seen).map(wish)));
            marks.get_mut(cell).into_iter().for_each(|mask| *mask = others);
            watch.check()?;
            searcher.start(Puzzle { rules, marks: Some(&marks), ..puzzle });
            let is_found = within(ration, watch, |watch| searcher.advance(rules, watch))?;
            let left = if is_found == Some(false) { allowed & !others } else { allowed };
            marks.get_mut(cell).into_iter().for_each(|mask| *mask = left);
            match is_found {
                Some(true) => note(&mut seen, &solution_of(searcher, rules)),
                Some(false) => {}
                None => pending.push(cell),
            }
        }
        if pending.is_empty() {
            break;
        }
    }
    Ok((0..first.len()).filter(|&cell| is_open(seen[cell])).collect())
}
