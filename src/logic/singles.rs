//! Singles: a digit with one place in a house, or a cell with one candidate.

use super::position::{Candidate, Position};
use super::slots::houses;
use super::step::{Pattern, Step};
use super::technique::Technique;
use crate::classic::grid::{Digit, House};

/// The last open cell of a house.
pub fn full_house(position: &Position) -> Option<Step> {
    houses().find_map(|house| {
        let placement = only_place(position, house, position.missing(house).single()?)?;
        Some(Step::placing(Technique::FullHouse, 10, placement, Pattern::Single(house)))
    })
}

/// A digit with one place left in a house. One in a box is easier to see than one in a line.
pub fn hidden(position: &Position) -> Option<Step> {
    houses().enumerate().find_map(|(order, house)| {
        let placement = only_place(position, house, position.lone(house).first()?)?;
        let rating = if order < 9 { 12 } else { 15 };
        Some(Step::placing(Technique::HiddenSingle, rating, placement, Pattern::Single(house)))
    })
}

/// A cell with one candidate left.
pub fn naked(position: &Position) -> Option<Step> {
    let cell = position.univalue().first()?;
    let placement = Candidate { cell, digit: position.marks(cell).first()? };
    Some(Step::placing(Technique::NakedSingle, 23, placement, Pattern::NakedSingle))
}

fn only_place(position: &Position, house: House, digit: Digit) -> Option<Candidate> {
    Some(Candidate { cell: (position.places(digit) & house.cells()).single()?, digit })
}
