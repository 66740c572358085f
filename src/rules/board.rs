//! Candidate lists with undo: the state behind both interactive play and `classic::lists`.
//!
//! One look at the whole grid gives each empty cell a list of candidates. After that, a placement
//! touches only its houses, unless there are constraints. A digit that leaves a list is swapped
//! behind the live part, where it stays, so undoing a move only grows the lists that it shrank:
//!
//! ```text
//! [2 5 7 9 |]    remove 5    [2 9 7 | 5]    undo    [2 9 7 5 |]
//! ```

use std::fmt;

use crate::rules::Rules;
use crate::rules::check::{self, check_givens};
use crate::rules::chunk::Puzzle;
use crate::rules::error::{ClauseName, Fault};
use crate::rules::geometry::{Cell, CellName, Digit, Digits, HouseName, MAX_SIZE, Mask};
use crate::rules::geometry::{digits_of, lone_digit, mask_of};

/// One cell's candidates.
#[derive(Clone, Copy, Debug, Default)]
struct CandidateList {
    /// The live digits, then the removed ones, most recent first.
    digits: [Digit; MAX_SIZE],
    len: usize,
    /// A flag for each live digit.
    flags: Mask,
}

impl CandidateList {
    fn of(flags: Mask) -> Self {
        let mut digits = [0; MAX_SIZE];
        digits.iter_mut().zip(digits_of(flags)).for_each(|(place, digit)| *place = digit);
        Self { digits, len: flags.count_ones() as usize, flags }
    }

    /// Removes a live digit.
    fn remove(&mut self, digit: Digit) {
        let place = self.digits.iter().position(|&live| live == digit).expect("a live digit");
        self.len -= 1;
        self.digits.swap(place, self.len);
        self.flags &= !mask_of(digit);
    }

    /// Brings back the digit that was removed last.
    fn grow(&mut self) {
        self.flags |= mask_of(self.digits[self.len]);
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

/// Why a move is refused. Digits are as they are written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// The number is not one of these.
    NotADigit(Digits),
    /// This is a hole between the grids.
    Hole(CellName),
    /// The cell already holds this digit.
    Filled(CellName, u32),
    /// Another cell of this house holds the digit.
    Taken(u32, HouseName, CellName),
    /// The digit would break a constraint.
    Breaks(CellName, u32, ClauseName),
    /// The digit was eliminated from the cell.
    Eliminated(CellName, u32),
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotADigit(digits) => write!(f, "a digit is {digits}"),
            Self::Hole(hole) => write!(f, "{hole} is in no grid"),
            Self::Filled(cell, digit) => write!(f, "{cell} already holds {digit}"),
            Self::Taken(digit, house, cell) => {
                write!(f, "digit {digit} is already in {house} ({cell})")
            }
            Self::Breaks(cell, digit, clause) => {
                write!(f, "digit {digit} in {cell} breaks {clause}")
            }
            Self::Eliminated(cell, digit) => {
                write!(f, "digit {digit} has been eliminated from {cell}")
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

/// Every cell's list, and what has become of them.
#[derive(Clone, Debug)]
struct Candidates {
    lists: Vec<CandidateList>,
    /// Cells that came down to one candidate, oldest first. Some have since been filled.
    queue: Vec<Cell>,
    /// How many empty cells have no candidate left.
    starved: usize,
    /// The cell of each list that shrank, oldest first.
    log: Vec<Cell>,
}

impl Candidates {
    fn shrink(&mut self, cell: Cell, digit: Digit) {
        self.lists[cell].remove(digit);
        self.log.push(cell);
        match self.lists[cell].len {
            0 => self.starved += 1,
            1 => self.queue.push(cell),
            _ => {}
        }
    }
}

/// A puzzle in play. Its filled cells never clash.
#[derive(Clone, Debug)]
pub struct Board {
    rules: Rules,
    grid: Vec<Digit>,
    candidates: Candidates,
    depths: Vec<Depth>,
}

impl Board {
    /// Sets up a puzzle whose givens are sound.
    pub fn new(puzzle: Puzzle) -> Result<Self, Fault> {
        check_givens(puzzle)?;
        let (grid, marks) = (puzzle.givens, &check::candidates(puzzle));
        let empty_with = |count| {
            puzzle
                .rules
                .shape()
                .cells()
                .filter(move |&at| grid[at] == 0 && marks[at].count_ones() == count)
        };
        Ok(Self {
            rules: puzzle.rules.clone(),
            grid: grid.to_vec(),
            candidates: Candidates {
                lists: marks.iter().copied().map(CandidateList::of).collect(),
                queue: empty_with(1).collect(),
                starved: empty_with(0).count(),
                log: Vec::new(),
            },
            depths: Vec::new(),
        })
    }

    /// The givens and the digits placed since.
    pub fn grid(&self) -> &[Digit] {
        &self.grid
    }

    /// What a cell may still hold: nothing, once it is filled.
    pub fn candidates(&self, cell: Cell) -> Mask {
        if self.grid[cell] == 0 { self.candidates.lists[cell].flags } else { 0 }
    }

    /// The empty cells that have exactly one candidate, newest first.
    pub fn singles(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.candidates
            .queue
            .iter()
            .rev()
            .filter_map(|&cell| Some((cell, lone_digit(self.candidates(cell))?)))
    }

    /// An empty cell with the fewest candidates, if any cell is empty.
    pub fn tightest_cell(&self) -> Option<Cell> {
        self.singles().next().map(|(cell, _)| cell).or_else(|| {
            (self.rules.shape().cells())
                .filter(|&cell| self.grid[cell] == 0)
                .min_by_key(|&cell| self.candidates.lists[cell].len)
        })
    }

    /// Whether some empty cell has no candidate left.
    pub fn is_stuck(&self) -> bool {
        self.candidates.starved > 0
    }

    /// Makes a move, or changes nothing if the digit is not a candidate of the cell.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        let (Move::Place(cell, digit) | Move::Eliminate(cell, digit)) = played;
        if !(1..=self.rules.digit_count()).contains(&digit.into()) {
            return Err(Illegal::NotADigit(self.rules.shape().digits()));
        }
        if self.candidates(cell) & mask_of(digit) == 0 {
            return Err(self.why_not(cell, digit));
        }
        self.depths.push(Depth {
            played,
            log_len: self.candidates.log.len(),
            queue_len: self.candidates.queue.len(),
        });
        match played {
            Move::Eliminate(..) => self.candidates.shrink(cell, digit),
            Move::Place(..) => {
                self.grid[cell] = digit;
                let Self { rules, grid, candidates, .. } = self;
                for house in rules.shape().houses_of(cell) {
                    for &peer in rules.shape().house(house) {
                        if grid[peer] == 0 && candidates.lists[peer].flags & mask_of(digit) != 0 {
                            candidates.shrink(peer, digit);
                        }
                    }
                }
                if !self.rules.constraints().is_empty() {
                    self.obey_constraints();
                }
            }
        }
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let Depth { played, log_len, queue_len } = self.depths.pop()?;
        for cell in self.candidates.log.drain(log_len..) {
            self.candidates.starved -= usize::from(self.candidates.lists[cell].len == 0);
            self.candidates.lists[cell].grow();
        }
        self.candidates.queue.truncate(queue_len);
        if let Move::Place(cell, _) = played {
            self.grid[cell] = 0;
        }
        Some(played)
    }

    /// Makes the moves so far permanent.
    pub fn forget_moves(&mut self) {
        self.depths.clear();
    }

    /// Removes the candidates that would now break a constraint.
    fn obey_constraints(&mut self) {
        let allowed = check::candidates(Puzzle::new(&self.rules, &self.grid));
        for (cell, allowed) in allowed.into_iter().enumerate() {
            digits_of(self.candidates(cell) & !allowed)
                .for_each(|digit| self.candidates.shrink(cell, digit));
        }
    }

    fn why_not(&self, cell: Cell, digit: Digit) -> Illegal {
        let shape = self.rules.shape();
        let (name, written) = (shape.cell_name(cell), shape.digits().written(digit));
        if !shape.is_cell(cell) {
            return Illegal::Hole(name);
        }
        if self.grid[cell] != 0 {
            return Illegal::Filled(name, shape.digits().written(self.grid[cell]));
        }
        for house in shape.houses_of(cell) {
            if let Some(&holder) = shape.house(house).iter().find(|&&at| self.grid[at] == digit) {
                return Illegal::Taken(written, shape.house_name(house), shape.cell_name(holder));
            }
        }
        let mut grid = self.grid.clone();
        grid[cell] = digit;
        match check::first_broken(Puzzle::new(&self.rules, &grid)) {
            Some(clause) => Illegal::Breaks(name, written, clause),
            None => Illegal::Eliminated(name, written),
        }
    }
}
