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
/// to be new in most other cells too, and one refusal settles all that is left of the cell.
fn occurring(puzzle: Puzzle, watch: &dyn Watch) -> Result<Vec<Mask>, Stopped> {
    let mut searcher = Searcher::new(puzzle.rules);
    let mut solution = vec![0; puzzle.givens.len()];
    let placed = |&digit: &Digit| if digit == 0 { 0 } else { mask_of(digit) };
    if searcher.search(puzzle, 2, watch, &mut solution)? < 2 {
        return Ok(solution.iter().map(placed).collect());
    }
    let mut marks = check::candidates(puzzle);
    let mut unseen =
        Vec::from_iter(marks.iter().zip(&solution).map(|(mask, digit)| mask & !placed(digit)));
    for cell in 0..marks.len() {
        let allowed = marks[cell];
        while unseen[cell] != 0 {
            watch.check()?;
            marks[cell] = unseen[cell];
            searcher.prefer(&unseen);
            if searcher.search(Puzzle { marks: Some(&marks), ..puzzle }, 1, watch, &mut solution)?
                == 0
            {
                break;
            }
            unseen.iter_mut().zip(&solution).for_each(|(mask, digit)| *mask &= !placed(digit));
        }
        marks[cell] = allowed & !unseen[cell];
    }
    Ok(marks)
}
