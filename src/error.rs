//! What can be wrong with a puzzle, and which puzzle of a batch is to blame.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::grid::{CELLS, Cell, CellName, Digit, House, Puzzle};

/// Why a puzzle has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// This cell holds a value over 9.
    OutOfRange(Cell),
    /// A house holds a digit in both of these cells.
    Clash(Digit, House, [Cell; 2]),
    /// The givens do not clash, yet nothing completes them.
    NoSolution,
    /// More than one grid completes the givens.
    MultipleSolutions,
}

impl Fault {
    /// Says why a search found no solution.
    pub fn of_unsolved(puzzle: Puzzle) -> Self {
        check_givens(puzzle).err().unwrap_or(Self::NoSolution)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfRange(cell) => write!(f, "{} is not a digit or a blank", CellName(cell)),
            Self::Clash(digit, house, cells) => {
                let [first, second] = cells.map(CellName);
                write!(f, "digit {digit} appears twice in {house} ({first}, {second})")
            }
            Self::NoSolution => f.write_str("the puzzle has no solution"),
            Self::MultipleSolutions => f.write_str("the puzzle has more than one solution"),
        }
    }
}

impl std::error::Error for Fault {}

/// Fails unless every value is a digit or a blank.
pub fn check_values(puzzle: Puzzle) -> Result<(), Fault> {
    match puzzle {
        // Taking the maximum vectorises; searching does not.
        Puzzle::Givens(grid) if grid.iter().fold(0, |max, &value| value.max(max)) > 9 => {
            Err(Fault::OutOfRange(grid.iter().position(|&value| value > 9).unwrap_or(0)))
        }
        _ => Ok(()),
    }
}

/// Fails on a value over 9 or a clash. In pencil marks, a cell's only candidate counts as given.
pub fn check_givens(puzzle: Puzzle) -> Result<(), Fault> {
    check_values(puzzle)?;
    let mut places: [[Option<u8>; 9]; 27] = Default::default();
    let marks = puzzle.marks();
    for (cell, digit) in (0..CELLS).filter_map(|cell| Some((cell, marks[cell].single()?))) {
        for house in House::of(cell) {
            if let Some(first) = places[house.index()][usize::from(digit - 1)].replace(cell as u8) {
                return Err(Fault::Clash(digit, house, [first.into(), cell]));
            }
        }
    }
    Ok(())
}

/// Fails unless `count`, from a search with a limit of 2 or more, says that the puzzle is proper.
pub fn check_unique(puzzle: Puzzle, count: u64) -> Result<(), Fault> {
    match count {
        0 => Err(Fault::of_unsolved(puzzle)),
        1 => Ok(()),
        _ => Err(Fault::MultipleSolutions),
    }
}

/// A fault, and the place in its batch of the puzzle that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The puzzle's index.
    pub index: usize,
    /// What is wrong with it.
    pub fault: Fault,
}

/// Keeps the failure with the lowest index, in whatever order threads report them.
#[derive(Debug, Default)]
pub struct FirstFailure(Mutex<Option<Failure>>);

impl FirstFailure {
    /// Reports that puzzle `index` has a fault.
    pub fn record(&self, index: usize, fault: Fault) {
        let mut first = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if first.is_none_or(|first| index < first.index) {
            *first = Some(Failure { index, fault });
        }
    }

    /// Whether a puzzle before `index` has failed, so that work from there on is wasted.
    pub fn precedes(&self, index: usize) -> bool {
        self.result().is_err_and(|first| first.index < index)
    }

    /// The lowest failure so far.
    pub fn result(&self) -> Result<(), Failure> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), Err)
    }
}
