//! Judging a chunk by its rules alone, with no search. Only a malformed puzzle fails.

use crate::check::{self, check_values};
use crate::chunk::{Chunk, Puzzle};
use crate::classic::check::solves as solves_classic;
use crate::classic::grid::{Grid, Input, OPEN};
use crate::classic::peers;
use crate::geometry::{Digit, MAX_SIZE};
use crate::schedule::{Abort, Schedule};

/// Whether `answer` is complete, legal and within what `puzzle` allows. Any bytes may be passed.
#[inline]
pub fn solves(answer: &[Digit], puzzle: Puzzle) -> bool {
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
    static BLANKS: [Digit; MAX_SIZE * MAX_SIZE] = [0; _];
    schedule.map(verdicts, |index, _| {
        let Puzzle { rules, givens: answer, .. } = answers.get(index);
        let empty = || Puzzle::new(rules, &BLANKS[..answer.len()]);
        let puzzle = puzzles.map_or_else(empty, |puzzles| puzzles.get(index));
        let is_right = solves(answer, puzzle);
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

/// Flags each cell's candidates, with a flag for each digit of the chunk's largest size.
pub fn candidates(schedule: &Schedule, puzzles: Chunk, flags: &mut [bool]) -> Result<(), Abort> {
    let size = puzzles.width().isqrt();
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

/// The givens of a classic puzzle without pencil marks.
#[inline]
fn classic_grid(puzzle: Puzzle<'_>) -> Option<&Grid> {
    puzzle.givens.try_into().ok().filter(|_| puzzle.rules.is_classic() && puzzle.marks.is_none())
}
