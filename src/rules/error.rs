//! What can be wrong with a puzzle, in words, and which puzzle of a batch is to blame.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::rules::constraints::Division;
use crate::rules::geometry::{CellName, Digits, HouseName, MAX_SIZE};
use crate::rules::{Clause, Rules};

/// Why a puzzle has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// This cell holds something, shown here, that is neither a blank nor one of these digits.
    Stray(CellName, String, Digits),
    /// This hole between the grids is not blank.
    FilledHole(CellName),
    /// A house holds a digit, as it is written, in both of these cells.
    Clash(u32, HouseName, [CellName; 2]),
    /// The givens break a constraint.
    Broken(ClauseName),
    /// The givens do not clash, yet nothing completes them.
    NoSolution,
    /// More than one grid completes the givens.
    MultipleSolutions,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stray(cell, shown, digits) => {
                write!(f, "{cell} is {shown}, not a digit {digits} or a blank")
            }
            Self::FilledHole(hole) => write!(f, "{hole} is in no grid, so it must be blank"),
            Self::Clash(digit, house, [first, second]) => {
                write!(f, "digit {digit} appears twice in {house} ({first}, {second})")
            }
            Self::Broken(clause) => write!(f, "the givens break {clause}"),
            Self::NoSolution => f.write_str("the puzzle has no solution"),
            Self::MultipleSolutions => f.write_str("the puzzle has more than one solution"),
        }
    }
}

impl std::error::Error for Fault {}

/// A clause as prose names it, such as `the cage of 15 (r1c1, r1c2)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClauseName(String);

impl ClauseName {
    /// Names a clause of these rules.
    pub fn new(
        rules: &Rules,
        Clause { kind, cells, values, constraint, text, .. }: Clause,
    ) -> Self {
        let name = match (text, values) {
            (Some(text), _) => format!("rule \"{text}\""),
            (None, [clue, ..]) if kind.form().clue.is_spoken() => format!("{kind} of {clue}"),
            (None, _) => kind.to_string(),
        };
        let cells =
            if kind.form().division == Division::WithGrid { &constraint.cells } else { cells };
        let named = cells.iter().take(MAX_SIZE).map(|&at| rules.shape().cell_name(at).to_string());
        let list = Vec::from_iter(named.chain((cells.len() > MAX_SIZE).then(|| "...".into())));
        Self(match list[..] {
            [] => format!("the {name}"),
            _ => format!("the {name} ({})", list.join(", ")),
        })
    }
}

impl fmt::Display for ClauseName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A fault, and the place in its batch of the puzzle that has it.
#[derive(Clone, Debug, PartialEq, Eq)]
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
        if first.as_ref().is_none_or(|first| index < first.index) {
            *first = Some(Failure { index, fault });
        }
    }

    /// Whether a puzzle before `index` has failed, so that work from there on is wasted.
    pub fn precedes(&self, index: usize) -> bool {
        self.result().is_err_and(|first| first.index < index)
    }

    /// The lowest failure so far.
    pub fn result(&self) -> Result<(), Failure> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone().map_or(Ok(()), Err)
    }
}
