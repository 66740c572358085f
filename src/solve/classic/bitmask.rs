//! The classic bitmask search, written to be read.
//!
//! Each row, column and box keeps a mask of the digits still free. A cell's candidates are the AND
//! of its three masks. The search takes the empty cell with the fewest, tries each from the lowest
//! up, and restores the masks on the way back.

use super::Outcome;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{CELLS, Cell, Digit, EMPTY, Grid, House, Input, Marks};
use crate::solve::classic::sets::Digits;

const PLACEMENTS_PER_CHECK: u64 = 1024;

/// Searches until `limit` solutions are found or none is left.
pub fn search(puzzle: Input, limit: u64, watch: &dyn Watch) -> Result<Outcome, Stopped> {
    let mut search = BitmaskSearch {
        allowed: puzzle.marks(),
        free: [Digits::ALL; 27],
        grid: EMPTY,
        outcome: Outcome::NONE,
        placements: 0,
    };
    for cell in 0..CELLS {
        if let Some(given) = search.allowed[cell].single() {
            if search.candidates(cell).is_empty() {
                return Ok(Outcome::NONE);
            }
            search.place(cell, given);
        }
    }
    search.explore(limit, watch)?;
    Ok(search.outcome)
}

struct BitmaskSearch {
    /// The puzzle's own pencil marks: every digit, for an ordinary blank.
    allowed: Marks,
    /// The digits that each house still lacks.
    free: [Digits; 27],
    grid: Grid,
    outcome: Outcome,
    placements: u64,
}

impl BitmaskSearch {
    fn explore(&mut self, limit: u64, watch: &dyn Watch) -> Result<(), Stopped> {
        let Some(cell) = self.tightest_cell() else {
            self.outcome.record(|| self.grid);
            return Ok(());
        };
        for digit in self.candidates(cell).iter() {
            if self.outcome.count >= limit {
                break;
            }
            self.placements += 1;
            if self.placements.is_multiple_of(PLACEMENTS_PER_CHECK) {
                watch.check()?;
            }
            self.place(cell, digit);
            self.explore(limit, watch)?;
            self.clear(cell, digit);
        }
        Ok(())
    }

    fn candidates(&self, cell: Cell) -> Digits {
        let [row, column, r#box] = House::of(cell).map(|house| self.free[house.index()]);
        row & column & r#box & self.allowed[cell]
    }

    /// An empty cell with the fewest candidates, or the first with at most one.
    fn tightest_cell(&self) -> Option<Cell> {
        let (mut tightest, mut fewest) = (None, usize::MAX);
        for cell in (0..CELLS).filter(|&cell| self.grid[cell] == 0) {
            let count = self.candidates(cell).len();
            if count <= 1 {
                return Some(cell);
            }
            if count < fewest {
                (tightest, fewest) = (Some(cell), count);
            }
        }
        tightest
    }

    fn place(&mut self, cell: Cell, digit: Digit) {
        self.grid[cell] = digit;
        for house in House::of(cell) {
            self.free[house.index()].remove(digit);
        }
    }

    fn clear(&mut self, cell: Cell, digit: Digit) {
        self.grid[cell] = 0;
        for house in House::of(cell) {
            self.free[house.index()].insert(digit);
        }
    }
}
