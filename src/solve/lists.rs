//! The classic search on candidate lists, written to be read.
//!
//! The [`Board`] does the bookkeeping. The search takes a queued single, or else the empty cell
//! with the shortest list, tries each candidate, and undoes it on the way back.

use super::Outcome;
use crate::batch::{Stopped, Watch};
use crate::board::{Board, Move};
use crate::grid::Puzzle;

const PLACEMENTS_PER_CHECK: u64 = 1024;

/// Searches until `limit` solutions are found or none is left.
pub fn search(puzzle: Puzzle, limit: u64, watch: &dyn Watch) -> Result<Outcome, Stopped> {
    let Ok(board) = Board::new(puzzle) else { return Ok(Outcome::NONE) };
    let mut search = Search { board, outcome: Outcome::NONE, placements: 0 };
    search.explore(limit, watch)?;
    Ok(search.outcome)
}

struct Search {
    board: Board,
    outcome: Outcome,
    placements: u64,
}

impl Search {
    fn explore(&mut self, limit: u64, watch: &dyn Watch) -> Result<(), Stopped> {
        self.placements += 1;
        if self.placements.is_multiple_of(PLACEMENTS_PER_CHECK) {
            watch.check()?;
        }
        if self.board.is_stuck() {
            return Ok(());
        }
        let Some(cell) = self.board.tightest_cell() else {
            self.outcome.record(|| *self.board.grid());
            return Ok(());
        };
        for digit in self.board.candidates(cell).iter() {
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
