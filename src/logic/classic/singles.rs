//! Singles: a digit with one place in a house, or a cell with one candidate.

use super::position::Candidate;
use super::slots::houses;
use super::step::{Pattern, Step};
use super::survey::Survey;
use crate::solve::classic::grid::{Digit, House};

/// The last open cell of a house.
pub fn full_house(survey: &Survey) -> Option<Step> {
    houses().find_map(|house| only_place(survey, house, survey.position.missing(house).single()?))
}

/// A digit with one place left in a box.
pub fn hidden_in_box(survey: &Survey) -> Option<Step> {
    houses().take(9).find_map(|house| hidden(survey, house))
}

/// A digit with one place left in a line, which is harder to see.
pub fn hidden_in_line(survey: &Survey) -> Option<Step> {
    houses().skip(9).find_map(|house| hidden(survey, house))
}

/// A cell with one candidate left.
pub fn naked(survey: &Survey) -> Option<Step> {
    survey.position.univalue().iter().find_map(|cell| {
        let digit = survey.position.marks(cell).first()?;
        survey.place(Candidate { cell, digit }, Pattern::NakedSingle)
    })
}

fn hidden(survey: &Survey, house: House) -> Option<Step> {
    survey.position.lone(house).iter().find_map(|digit| only_place(survey, house, digit))
}

fn only_place(survey: &Survey, house: House, digit: Digit) -> Option<Step> {
    let cell = (survey.position.places(digit) & house.cells()).single()?;
    survey.place(Candidate { cell, digit }, Pattern::Single(house))
}
