//! Digging: taking clues away in a set order, as long as the solution stays unique.
//!
//! A puzzle with one solution keeps it without a clue exactly if no solution has another digit in
//! that cell. The answer is a fact about the puzzle, so neither the solver nor the shortcuts here
//! can change a result. Each answer decides the next question, so the solver's lanes are kept busy
//! by digging many puzzles side by side.

use std::array;
use std::collections::VecDeque;

use super::Symmetry;
use super::fill::HOUSES;
use crate::batch::{Stopped, Watch};
use crate::grid::{CELLS, Cell, Digit, Grid, Marks, Puzzle, peers};
use crate::sets::{Cells, Digits};
use crate::solve::{self, Feed, Outcome};

/// Runs every dig to its end.
pub fn dig_all(digs: &mut [Dig], watch: &dyn Watch) -> Result<(), Stopped> {
    let ready = (0..digs.len()).collect();
    solve::search_all(&mut Site { digs, ready }, 1, watch)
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

    fn next(&mut self) -> Option<(Self::Ticket, Puzzle<'_>)> {
        loop {
            let index = self.ready.pop_front()?;
            if let Some(cell) = self.digs[index].next_question() {
                return Some(((index, cell), Puzzle::Marks(&self.digs[index].marks)));
            }
        }
    }

    fn finish(&mut self, (index, cell): Self::Ticket, outcome: &Outcome) {
        self.digs[index].settle(cell, outcome.count == 0);
        self.ready.push_back(index);
    }
}

/// One puzzle being dug.
pub struct Dig {
    solution: Grid,
    /// Where each digit lies in the solution.
    places: [Cells; 9],
    symmetry: Symmetry,
    /// The dig never goes below this many clues.
    floor: usize,
    /// One cell of each group to try, in order.
    order: [u8; CELLS],
    turns: std::ops::Range<usize>,
    /// The group being tried, and those of its cells that are still to go.
    group: Cells,
    to_go: Cells,

    clues: Cells,
    clue_count: usize,
    /// The digits among each house's clues.
    in_house: [Digits; 27],
    /// The puzzle as the solver takes it.
    marks: Marks,
}

impl Dig {
    /// A dig that starts from all of `solution`, and tries the groups of the cells in `order`.
    pub fn new(solution: Grid, order: &[u8], symmetry: Symmetry, floor: usize) -> Self {
        let mut dig = Self {
            solution,
            places: [Cells::NONE; 9],
            symmetry,
            floor,
            order: [0; CELLS],
            turns: 0..order.len(),
            group: Cells::NONE,
            to_go: Cells::NONE,
            clues: Cells::ALL,
            clue_count: CELLS,
            in_house: [Digits::ALL; 27],
            marks: solution.map(Digits::only),
        };
        dig.order[..order.len()].copy_from_slice(order);
        for (cell, digit) in solution.into_iter().enumerate() {
            dig.places[usize::from(digit - 1)].insert(cell);
        }
        dig
    }

    /// The puzzle as it stands.
    pub fn puzzle(&self) -> Grid {
        array::from_fn(|cell| if self.clues.contains(cell) { self.solution[cell] } else { 0 })
    }

    /// Whether the puzzle has exactly as few clues as the dig was allowed to leave.
    pub fn reached_floor(&self) -> bool {
        self.clue_count == self.floor
    }

    /// Takes a clue away, with no questions asked.
    pub fn remove(&mut self, cell: Cell) {
        self.clues.remove(cell);
        self.clue_count -= 1;
        self.marks[cell] = Digits::ALL;
        for house in HOUSES[cell] {
            self.in_house[house.index()].remove(self.solution[cell]);
        }
    }

    fn restore(&mut self, cell: Cell) {
        self.clues.insert(cell);
        self.clue_count += 1;
        self.marks[cell] = Digits::only(self.solution[cell]);
        for house in HOUSES[cell] {
            self.in_house[house.index()].insert(self.solution[cell]);
        }
    }

    /// Digs on until the solver must say whether a cell can hold another digit, or to the end.
    fn next_question(&mut self) -> Option<Cell> {
        loop {
            let cell = self.next_cell()?;
            self.remove(cell);
            let [row, column, r#box] = HOUSES[cell].map(|house| self.in_house[house.index()]);
            let rivals = Digits::ALL - (row | column | r#box) - Digits::only(self.solution[cell]);
            if rivals.is_empty() || self.is_hidden_single(cell) {
                continue;
            }
            if rivals.iter().any(|rival| self.digits_can_swap(cell, rival)) {
                self.settle(cell, false);
                continue;
            }
            self.marks[cell] = rivals;
            return Some(cell);
        }
    }

    /// The next cell of this group, or the first of the next group that the floor leaves room for.
    fn next_cell(&mut self) -> Option<Cell> {
        while self.to_go.is_empty() {
            let group = self.symmetry.group(self.order[self.turns.next()?].into());
            if self.floor == 0 || self.clue_count >= self.floor + group.len() {
                (self.group, self.to_go) = (group, group);
            }
        }
        let cell = self.to_go.first()?;
        self.to_go.remove(cell);
        Some(cell)
    }

    /// Leaves `cell` blank if its digit is forced, and otherwise brings its whole group back.
    fn settle(&mut self, cell: Cell, is_forced: bool) {
        if is_forced {
            self.marks[cell] = Digits::ALL;
        } else {
            for gone in (self.group - self.to_go).iter() {
                self.restore(gone);
            }
            self.to_go = Cells::NONE;
        }
    }

    fn places_of(&self, digit: Digit) -> Cells {
        self.places[usize::from(digit - 1)]
    }

    /// Whether the clues leave the digit of the blank `cell` no other place in one of its houses.
    fn is_hidden_single(&self, cell: Cell) -> bool {
        let same_digit = self.places_of(self.solution[cell]) & self.clues;
        let barred = same_digit.iter().fold(self.clues, |barred, clue| barred | peers(clue));
        HOUSES[cell].iter().any(|house| house.cells() - barred == Cells::only(cell))
    }

    /// Whether `cell` can take `rival` by swapping the two digits in blank cells only, which gives
    /// a second solution.
    fn digits_can_swap(&self, cell: Cell, rival: Digit) -> bool {
        let both = self.places_of(self.solution[cell]) | self.places_of(rival);
        let (mut swapped, mut waiting) = (Cells::NONE, Cells::only(cell));
        while let Some(next) = waiting.first() {
            swapped.insert(next);
            waiting = (waiting | peers(next) & both) - swapped;
            if !(waiting & self.clues).is_empty() {
                return false;
            }
        }
        true
    }
}
