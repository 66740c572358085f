//! The classic search on candidate lists, written to be read.
//!
//! The [`Board`] does the bookkeeping. The search takes a queued single, or else the empty cell
//! with the shortest list, tries each candidate, and undoes it on the way back.

use super::Outcome;
use super::grid::Input;
use crate::rules::Rules;
use crate::rules::board::{Board, Move};
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::digits_of;
use crate::runtime::threads::{Stopped, Watch};

const PLACEMENTS_PER_CHECK: u64 = 1024;

/// Searches until `limit` solutions are found or none is left.
pub fn search(input: Input, limit: u64, watch: &dyn Watch) -> Result<Outcome, Stopped> {
    let marks = input.marks();
    let givens = marks.map(|digits| digits.single().unwrap_or(0));
    let marks = marks.map(|digits| digits.bits().into());
    let puzzle = Puzzle { rules: Rules::classic(), givens: &givens, marks: Some(&marks) };
    let Ok(board) = Board::new(puzzle) else { return Ok(Outcome::NONE) };
    let mut search = ListSearch { board, outcome: Outcome::NONE, placements: 0 };
    search.explore(limit, watch)?;
    Ok(search.outcome)
}

struct ListSearch {
    board: Board,
    outcome: Outcome,
    placements: u64,
}

impl ListSearch {
    fn explore(&mut self, limit: u64, watch: &dyn Watch) -> Result<(), Stopped> {
        self.placements += 1;
        if self.placements.is_multiple_of(PLACEMENTS_PER_CHECK) {
            watch.check()?;
        }
        if self.board.is_stuck() {
            return Ok(());
        }
        let Some(cell) = self.board.tightest_cell() else {
            self.outcome.record(|| std::array::from_fn(|cell| self.board.grid()[cell]));
            return Ok(());
        };
        for digit in digits_of(self.board.candidates(cell)) {
            self.board.play(Move::Place(cell, digit)).expect("a candidate can be placed");
            self.explore(limit, watch)?;
            self.board.undo();
            if self.outcome.count >= limit {
                break;
            }
        }
        Ok(())
    }
}
