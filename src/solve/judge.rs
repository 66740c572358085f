//! Judging a chunk by its rules alone, with no search but for hidden cells. Only a malformed puzzle fails.

use crate::rules::Rules;
use crate::rules::check::{self, check_values};
use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::error::Fault;
use crate::rules::geometry::Digit;
use crate::runtime::schedule::{Abort, Schedule};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::check::{is_solved, solves as solves_classic};
use crate::solve::classic::grid::{CELLS, Grid, Input, OPEN};
use crate::solve::classic::peers;
use crate::solve::general::Searcher;

/// Whether `answer` is complete, legal and within what `puzzle` allows, and some filling of any
/// hidden cells keeps the rules. Any bytes may be passed.
#[inline]
pub fn solves(answer: &[Digit], puzzle: Puzzle, watch: &dyn Watch) -> Result<bool, Stopped> {
    let (rules, seems_right) = (puzzle.rules, seems_to_solve(answer, puzzle));
    if !seems_right || rules.shape().hidden().is_empty() {
        return Ok(seems_right);
    }
    // The search only proposes a filling. The plain tests have the last word.
    let hidden = hidden_values(Puzzle::new(rules, answer), watch)?;
    Ok(hidden.is_some_and(|hidden| check::keeps_constraints(rules, &[answer, &hidden].concat())))
}

/// The hidden cells of a puzzle's first solution, if it has one.
pub fn hidden_values(puzzle: Puzzle, watch: &dyn Watch) -> Result<Option<Vec<Digit>>, Stopped> {
    watch.check()?;
    let mut solution = vec![0; puzzle.rules.shape().total_cell_count()];
    let count = Searcher::new(puzzle.rules).search(puzzle, 1, watch, &mut solution)?;
    Ok((count == 1).then(|| solution.split_off(puzzle.givens.len())))
}

/// Does [`solves`] with the hidden cells left blank.
#[inline]
pub fn seems_to_solve(answer: &[Digit], puzzle: Puzzle) -> bool {
    match answer.try_into() {
        Ok(grid) if puzzle.rules.is_classic() => {
            solves_classic(grid, Input::new(puzzle, &mut { OPEN }))
        }
        _ => check::solves(answer, puzzle),
    }
}

/// Judges each answer's givens, against its puzzle if there are any.
pub fn check(
    schedule: &Schedule,
    answers: Chunk,
    puzzles: Option<Chunk>,
    verdicts: &mut [bool],
) -> Result<(), Abort> {
    let blanks = vec![0; if puzzles.is_none() { answers.width() } else { 0 }];
    let (answer_grids, puzzle_grids) = (classic_grids(answers), puzzles.map(classic_grids));
    schedule.map(verdicts, |index, watch| {
        // Fetching two puzzles with their rules would cost a third as much as judging.
        match (answer_grids, puzzle_grids) {
            (Some(answers), None) => return Ok(is_solved(&answers[index])),
            (Some(answers), Some(Some(puzzles))) => {
                let is_right = solves_classic(&answers[index], Input::Givens(&puzzles[index]));
                if is_right || puzzles[index].iter().fold(0, |max, &value| value.max(max)) <= 9 {
                    return Ok(is_right);
                }
            }
            _ => {}
        }
        let Puzzle { rules, givens: answer, .. } = answers.get(index);
        let empty = || Puzzle::new(rules, &blanks[..answer.len()]);
        let puzzle = puzzles.map_or_else(empty, |puzzles| puzzles.get(index));
        let is_right = solves(answer, puzzle, watch)?;
        // A malformed puzzle has no right answer.
        if !is_right {
            check_values(puzzle)?;
        }
        Ok(is_right)
    })
}

/// Flags each cell whose given clashes with another.
pub fn conflicts(schedule: &Schedule, puzzles: Chunk, flags: &mut [bool]) -> Result<(), Abort> {
    schedule.fill(flags, puzzles.width(), |index, flags, _| {
        check_values(puzzles.get(index))?;
        match (classic_grid(puzzles.get(index)), flags.try_into()) {
            (Some(grid), Ok(flags)) => peers::conflicts(grid, flags),
            _ => check::conflicts(puzzles.get(index), flags),
        }
        Ok(())
    })
}

/// Flags each cell's candidates, with a flag for each digit of the puzzle that has most.
pub fn candidates(schedule: &Schedule, puzzles: Chunk, flags: &mut [bool]) -> Result<(), Abort> {
    let size = puzzles.digit_count();
    schedule.fill(flags, puzzles.width() * size, |index, flags, _| {
        check_values(puzzles.get(index))?;
        if let (Some(grid), Ok(flags)) = (classic_grid(puzzles.get(index)), flags.try_into()) {
            peers::candidates(grid, flags);
            return Ok(());
        }
        for (flags, mask) in flags.chunks_exact_mut(size).zip(check::candidates(puzzles.get(index)))
        {
            flags.iter_mut().zip(0..).for_each(|(flag, bit)| *flag = mask >> bit & 1 == 1);
        }
        Ok(())
    })
}

/// Does [`check::check_givens`] for a classic grid, which is far quicker if it passes.
pub fn check_classic(grid: &Grid) -> Result<(), Fault> {
    let (puzzle, mut flags) = (Puzzle::new(Rules::classic(), grid), [false; CELLS]);
    check_values(puzzle)?;
    peers::conflicts(grid, &mut flags);
    if flags == [false; CELLS] { Ok(()) } else { check::check_givens(puzzle) }
}

/// The givens of a chunk of classic puzzles without pencil marks.
fn classic_grids(chunk: Chunk<'_>) -> Option<&[Grid]> {
    let is_plain = chunk.shared_rules().is_some_and(Rules::is_classic) && !chunk.has_marks();
    is_plain.then(|| chunk.givens().as_chunks().0)
}

/// The givens of a classic puzzle without pencil marks.
#[inline]
fn classic_grid(puzzle: Puzzle<'_>) -> Option<&Grid> {
    puzzle.givens.try_into().ok().filter(|_| puzzle.rules.is_classic() && puzzle.marks.is_none())
}
