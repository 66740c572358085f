//! Candidate lists with undo: the state behind both interactive play and `solve::lists`.
//!
//! One look at the whole grid gives each empty cell a list of candidates. After that, a placement
//! touches only its row, column and box. A digit that leaves a list is swapped behind the live
//! part, where it stays, so undoing a move only grows the lists that it shrank:
//!
//! ```text
//! [2 5 7 9 |]    remove 5    [2 9 7 | 5]    undo    [2 9 7 5 |]
//! ```

use std::fmt;

use crate::error::{Fault, check_givens};
use crate::grid::{CELLS, Cell, CellName, Digit, Grid, House, Puzzle, peers};
use crate::sets::Digits;

/// One cell's candidates.
#[derive(Clone, Copy, Debug, Default)]
struct List {
    /// The live digits, then the removed ones, most recent first.
    digits: [Digit; 9],
    len: usize,
    /// A flag for each live digit.
    flags: Digits,
}

impl List {
    fn of(flags: Digits) -> Self {
        let mut digits = [0; 9];
        digits.iter_mut().zip(flags.iter()).for_each(|(place, digit)| *place = digit);
        Self { digits, len: flags.len(), flags }
    }

    /// Removes a live digit.
    fn remove(&mut self, digit: Digit) {
        let place = self.digits.iter().position(|&live| live == digit).expect("a live digit");
        self.len -= 1;
        self.digits.swap(place, self.len);
        self.flags.remove(digit);
    }

    /// Brings back the digit that was removed last.
    fn grow(&mut self) {
        self.flags.insert(self.digits[self.len]);
        self.len += 1;
    }
}

/// What a player can do with a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Fill the cell with the digit.
    Place(Cell, Digit),
    /// Strike the digit from the cell's candidates.
    Eliminate(Cell, Digit),
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// The number is not from 1 to 9.
    NotADigit,
    /// The cell already holds this digit.
    Filled(Cell, Digit),
    /// Another cell of this house holds the digit.
    Taken(Digit, House, Cell),
    /// The digit was eliminated from the cell.
    Eliminated(Cell, Digit),
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotADigit => f.write_str("a digit is from 1 to 9"),
            Self::Filled(cell, digit) => write!(f, "{} already holds {digit}", CellName(cell)),
            Self::Taken(digit, house, cell) => {
                write!(f, "digit {digit} is already in {house} ({})", CellName(cell))
            }
            Self::Eliminated(cell, digit) => {
                write!(f, "digit {digit} has been eliminated from {}", CellName(cell))
            }
        }
    }
}

impl std::error::Error for Illegal {}

/// A move, and how long the log and the queue were before it.
#[derive(Clone, Copy, Debug)]
struct Depth {
    played: Move,
    log_len: usize,
    queue_len: usize,
}

/// A puzzle in play. Its filled cells never clash.
#[derive(Clone, Debug)]
pub struct Board {
    grid: Grid,
    lists: [List; CELLS],
    /// Cells that came down to one candidate, oldest first. Some have since been filled.
    queue: Vec<Cell>,
    /// How many empty cells have no candidate left.
    starved: usize,
    /// The cell of each list that shrank, oldest first.
    log: Vec<Cell>,
    depths: Vec<Depth>,
}

impl Board {
    /// Sets up a puzzle whose givens are sound. In pencil marks, a lone candidate is a given.
    pub fn new(puzzle: Puzzle) -> Result<Self, Fault> {
        check_givens(puzzle)?;
        let mut marks = puzzle.marks();
        let grid = marks.map(|digits| digits.single().unwrap_or(0));
        for given in (0..CELLS).filter(|&cell| grid[cell] != 0) {
            peers(given).iter().for_each(|peer| marks[peer].remove(grid[given]));
        }
        let empty_with =
            |count| (0..CELLS).filter(move |&cell| grid[cell] == 0 && marks[cell].len() == count);
        Ok(Self {
            grid,
            lists: marks.map(List::of),
            queue: empty_with(1).collect(),
            starved: empty_with(0).count(),
            log: Vec::new(),
            depths: Vec::new(),
        })
    }

    /// The givens and the digits placed since.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// What a cell may still hold: nothing, once it is filled.
    pub fn candidates(&self, cell: Cell) -> Digits {
        if self.grid[cell] == 0 { self.lists[cell].flags } else { Digits::NONE }
    }

    /// The empty cells that have exactly one candidate, newest first.
    pub fn singles(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.queue.iter().rev().filter_map(|&cell| Some((cell, self.candidates(cell).single()?)))
    }

    /// An empty cell with the fewest candidates, if any cell is empty.
    pub fn tightest_cell(&self) -> Option<Cell> {
        self.singles().next().map(|(cell, _)| cell).or_else(|| {
            (0..CELLS).filter(|&cell| self.grid[cell] == 0).min_by_key(|&cell| self.lists[cell].len)
        })
    }

    /// Whether some empty cell has no candidate left.
    pub fn is_stuck(&self) -> bool {
        self.starved > 0
    }

    /// The moves so far, oldest first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.depths.iter().map(|depth| depth.played)
    }

    /// Makes a move, or changes nothing if the digit is not a candidate of the cell.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        let (Move::Place(cell, digit) | Move::Eliminate(cell, digit)) = played;
        if !(1..=9).contains(&digit) {
            return Err(Illegal::NotADigit);
        }
        if !self.candidates(cell).contains(digit) {
            return Err(self.why_not(cell, digit));
        }
        self.depths.push(Depth { played, log_len: self.log.len(), queue_len: self.queue.len() });
        match played {
            Move::Eliminate(..) => self.shrink(cell, digit),
            Move::Place(..) => {
                self.grid[cell] = digit;
                for peer in peers(cell).iter() {
                    if self.candidates(peer).contains(digit) {
                        self.shrink(peer, digit);
                    }
                }
            }
        }
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let Depth { played, log_len, queue_len } = self.depths.pop()?;
        for cell in self.log.drain(log_len..) {
            self.starved -= usize::from(self.lists[cell].len == 0);
            self.lists[cell].grow();
        }
        self.queue.truncate(queue_len);
        if let Move::Place(cell, _) = played {
            self.grid[cell] = 0;
        }
        Some(played)
    }

    /// Makes the moves so far permanent.
    pub fn forget_moves(&mut self) {
        self.depths.clear();
    }

    fn shrink(&mut self, cell: Cell, digit: Digit) {
        self.lists[cell].remove(digit);
        self.log.push(cell);
        match self.lists[cell].len {
            0 => self.starved += 1,
            1 => self.queue.push(cell),
            _ => {}
        }
    }

    fn why_not(&self, cell: Cell, digit: Digit) -> Illegal {
        if self.grid[cell] != 0 {
            return Illegal::Filled(cell, self.grid[cell]);
        }
        let taken_in = |house: House| {
            let holder = house.cells().iter().find(|&other| self.grid[other] == digit)?;
            Some(Illegal::Taken(digit, house, holder))
        };
        House::of(cell).into_iter().find_map(taken_in).unwrap_or(Illegal::Eliminated(cell, digit))
    }
}
