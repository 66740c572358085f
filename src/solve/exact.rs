//! The digits that occur in some solution.

use crate::rules::check::{self, check_values};
use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::geometry::{Digit, Mask, bits_of, mask_of};
use crate::runtime::schedule::{Abort, Schedule};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::general::Searcher;

/// Sets the flags, which must be clear, of the digits that each cell has in some solution. A cell
/// has a flag for each digit of the puzzle that has most.
pub fn candidates(schedule: &Schedule, puzzles: Chunk, flags: &mut [bool]) -> Result<(), Abort> {
    let size = puzzles.digit_count();
    schedule.fill(flags, puzzles.width() * size, |index, flags, watch| {
        check_values(puzzles.get(index))?;
        for (flags, mask) in flags.chunks_exact_mut(size).zip(occurring(puzzles.get(index), watch)?)
        {
            bits_of(mask).for_each(|bit| flags[bit] = true);
        }
        Ok(())
    })
}

/// Asks each cell in turn for a solution with a digit that it has not had yet. Such a solution tends
/// to be new in most other cells too, and one refusal settles all that is left of the cell. Either
/// answer holds for all its images, if the puzzle has symmetries.
fn occurring(puzzle: Puzzle, watch: &dyn Watch) -> Result<Vec<Mask>, Stopped> {
    let mut searcher = Searcher::new(puzzle.rules);
    let mut solution = vec![0; puzzle.givens.len()];
    let placed = |&digit: &Digit| if digit == 0 { 0 } else { mask_of(digit) };
    let count = searcher.search(puzzle, 2, watch, &mut solution)?;
    let mut seen = Vec::from_iter(solution.iter().map(placed));
    if count < 2 {
        return Ok(seen);
    }
    let symmetry = searcher.find_symmetry(puzzle.rules);
    let complete = |masks: &mut [Mask]| symmetry.iter().for_each(|found| found.complete(masks));
    let (allowed, mut refused) = (check::candidates(puzzle), vec![0; seen.len()]);
    let without = |masks: &[Mask], gone: &[Mask]| {
        Vec::from_iter(masks.iter().zip(gone).map(|(mask, gone)| mask & !gone))
    };
    complete(&mut seen);
    for cell in 0..seen.len() {
        while allowed[cell] & !seen[cell] & !refused[cell] != 0 {
            watch.check()?;
            let mut marks = without(&allowed, &refused);
            marks[cell] &= !seen[cell];
            searcher.prefer(&without(&marks, &seen));
            let question = Puzzle { marks: Some(&marks), ..puzzle };
            if searcher.search(question, 1, watch, &mut solution)? == 0 {
                refused[cell] |= marks[cell];
                complete(&mut refused);
            } else {
                seen.iter_mut().zip(&solution).for_each(|(mask, digit)| *mask |= placed(digit));
                complete(&mut seen);
            }
        }
    }
    Ok(seen)
}
