//! Digging: taking clues away in a set order, as long as the solution stays unique.
//!
//! A puzzle with one solution keeps it without a clue exactly if no solution has another digit in
//! that cell. The answer is a fact about the puzzle, so neither the solver nor the shortcuts here
//! can change a result. Each answer decides the next question, so the solver's lanes are kept busy
//! by digging many puzzles side by side.

use std::collections::VecDeque;
use std::ops::Range;

use super::clues::Clues;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{CELLS, Cell, Grid, Input};
use crate::solve::classic::sets::Digits;
use crate::solve::classic::{self, Feed, Outcome};

const LAST_DIGS: usize = 400;

/// Runs every dig to its end.
pub fn dig_all(digs: &mut [Dig], watch: &dyn Watch) -> Result<(), Stopped> {
    let ready = (0..digs.len()).collect();
    classic::search_all(&mut Site { digs, ready }, 1, watch)
}

/// Feeds the solver with the digs' questions.
struct Site<'a> {
    digs: &'a mut [Dig],
    /// The digs that are neither finished nor waiting for an answer.
    ready: VecDeque<usize>,
}

impl Feed for Site<'_> {
    type Ticket = (usize, Cell);
    const WANTS_SOLUTION: bool = false;

    fn next(&mut self) -> Option<(Self::Ticket, Input<'_>)> {
        loop {
            let index = self.ready.pop_front()?;
            if let Some(cell) = self.digs[index].next_question() {
                return Some(((index, cell), Input::Marks(&self.digs[index].clues.marks)));
            }
        }
    }

    fn finish(&mut self, (index, cell): Self::Ticket, outcome: &Outcome) {
        self.digs[index].settle(cell, outcome.count == 0);
        // Going straight on keeps a dig in the cache. But the last ones take turns, so that they end
        // together instead of leaving lanes idle.
        if self.ready.len() > LAST_DIGS {
            self.ready.push_front(index);
        } else {
            self.ready.push_back(index);
        }
    }
}

/// One puzzle being dug.
pub struct Dig {
    clues: Clues,
    /// The dig never goes below this many clues.
    floor: usize,
    /// The cells to try, group after group, each with the size of its group.
    order: [(u8, u8); CELLS],
    /// The part of `order` that is still to come.
    turns: Range<usize>,
    /// The part of `order` that holds the group being tried.
    group: Range<usize>,
}

impl Dig {
    /// A dig that tries to remove each of `groups` in turn. They are disjoint sets of `clues`.
    pub fn new<'a>(clues: Clues, groups: impl Iterator<Item = &'a [u8]>, floor: usize) -> Self {
        let mut dig = Self { clues, floor, order: [(0, 0); CELLS], turns: 0..0, group: 0..0 };
        for group in groups {
            for &cell in group {
                dig.order[dig.turns.end] = (cell, group.len() as u8);
                dig.turns.end += 1;
            }
        }
        dig
    }

    /// The puzzle as it stands.
    pub fn puzzle(&self) -> Grid {
        self.clues.marks.map(|marks| marks.single().unwrap_or(0))
    }

    /// Whether the puzzle has exactly as few clues as the dig was allowed to leave.
    pub fn reached_floor(&self) -> bool {
        self.clues.count() == self.floor
    }

    /// Digs on until the solver must say whether a cell can hold another digit, or to the end.
    fn next_question(&mut self) -> Option<Cell> {
        loop {
            let cell = self.next_cell()?;
            self.clues.remove(cell);
            let rivals = self.clues.rivals(cell);
            if rivals.is_empty() | self.clues.is_hidden_single(cell) {
                continue;
            }
            if self.clues.lines_can_swap(cell, rivals)
                || rivals.iter().any(|rival| self.clues.digits_can_swap(cell, rival))
            {
                self.settle(cell, false);
                continue;
            }
            self.clues.marks[cell] = rivals;
            return Some(cell);
        }
    }

    /// The next cell of this group, or the first of the next group that the floor leaves room for.
    fn next_cell(&mut self) -> Option<Cell> {
        loop {
            let turn = self.turns.next()?;
            let (cell, size) = self.order[turn];
            if turn == self.group.end {
                self.group = turn..turn + usize::from(size);
                if self.clues.count() < self.floor + self.group.len() {
                    self.turns.start = self.group.end;
                    continue;
                }
            }
            return Some(cell.into());
        }
    }

    /// Leaves `cell` blank if its digit is forced, and otherwise brings its whole group back.
    fn settle(&mut self, cell: Cell, is_forced: bool) {
        if is_forced {
            self.clues.marks[cell] = Digits::ALL;
        } else {
            for &(gone, _) in &self.order[self.group.start..self.turns.start] {
                self.clues.restore(gone.into());
            }
            self.turns.start = self.group.end;
        }
    }
}
