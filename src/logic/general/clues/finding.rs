//! What some of the cases of a reading have in common.

use super::Clue;
use super::reading::Reading;
use crate::logic::Candidate;
use crate::logic::general::Position;
use crate::rules::geometry::{Digit, mask_of};

/// A reading of a clue in a position.
#[derive(Clone, Copy)]
pub struct Finding<'a> {
    pub position: &'a Position<'a>,
    pub clue: &'a Clue,
    pub reading: &'a Reading,
}

impl Finding<'_> {
    /// The candidates that are in none of the cases.
    pub fn unsupported(
        self,
        cases: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = Candidate> {
        self.clue.cells.iter().enumerate().flat_map(move |(at, &cell)| {
            self.position.candidates(
                [cell],
                self.reading.options[at] & !self.reading.possible(at, cases.clone()),
            )
        })
    }

    /// The undecided cells that have a digit in any of the cases.
    pub fn places(
        self,
        digit: Digit,
        cases: impl Iterator<Item = usize> + Clone,
    ) -> impl Iterator<Item = usize> + Clone {
        let has = move |&at: &usize| self.reading.possible(at, cases.clone()) & mask_of(digit) != 0;
        self.reading.undecided().filter(has).map(move |at| self.clue.cells[at])
    }

    /// The one cell that is left for a digit, if there is just one.
    pub fn only_place(
        self,
        digit: Digit,
        cases: impl Iterator<Item = usize> + Clone,
    ) -> Option<Candidate> {
        let mut places = self.places(digit, cases);
        let cell = places.next()?;
        places.all(|other| other == cell).then_some(Candidate { cell, digit })
    }
}
