//! Singles: a digit with one place in a house, or a cell with one candidate.

use super::position::Candidate;
use super::search::Search;
use super::slots::houses;
use super::step::{Pattern, Step};
use crate::classic::grid::{Digit, House};

/// The last open cell of a house.
pub fn full_house(search: &Search) -> Option<Step> {
    houses().find_map(|house| only_place(search, house, search.position.missing(house).single()?))
}

/// A digit with one place left in a box.
pub fn hidden_in_box(search: &Search) -> Option<Step> {
    houses().take(9).find_map(|house| hidden(search, house))
}

/// A digit with one place left in a line, which is harder to see.
pub fn hidden_in_line(search: &Search) -> Option<Step> {
    houses().skip(9).find_map(|house| hidden(search, house))
}

/// A cell with one candidate left.
pub fn naked(search: &Search) -> Option<Step> {
    search.position.univalue().iter().find_map(|cell| {
        let digit = search.position.marks(cell).first()?;
        search.place(Candidate { cell, digit }, Pattern::NakedSingle)
    })
}

fn hidden(search: &Search, house: House) -> Option<Step> {
    search.position.lone(house).iter().find_map(|digit| only_place(search, house, digit))
}

fn only_place(search: &Search, house: House, digit: Digit) -> Option<Step> {
    let cell = (search.position.places(digit) & house.cells()).single()?;
    search.place(Candidate { cell, digit }, Pattern::Single(house))
}
