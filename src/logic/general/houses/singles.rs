//! Singles: a digit with one place in a house, or a cell with one candidate.

use crate::logic::Candidate;
use crate::logic::general::atlas::HouseId;
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Pattern, Step};
use crate::rules::geometry::{Mask, digits_of, lone_digit};

/// The last open cell of a house.
pub fn full_house(survey: &Survey) -> Option<Step> {
    let is_last = |&house: &HouseId| survey.position.missing(house).is_power_of_two();
    survey
        .houses()
        .filter(is_last)
        .find_map(|house| place(survey, house, survey.position.lone(house)))
}

/// A digit with one place left in a region, or in any other house, which is harder to see.
pub fn hidden(survey: &Survey, in_region: bool) -> Option<Step> {
    survey.atlas.search_order.iter().find_map(|&house| {
        let lone = survey.position.lone(house);
        (lone != 0 && survey.atlas.is_region(house) == in_region)
            .then(|| place(survey, house, lone))?
    })
}

/// A cell with one candidate left.
pub fn naked(survey: &Survey) -> Option<Step> {
    survey.position.marks.iter().enumerate().find_map(|(cell, &marks)| {
        survey.place(Candidate { cell, digit: lone_digit(marks)? }, Pattern::NakedSingle)
    })
}

fn place(survey: &Survey, house: HouseId, digits: Mask) -> Option<Step> {
    digits_of(digits).find_map(|digit| {
        let cell = survey.position.places(house, digit).next()?;
        survey.place(Candidate { cell, digit }, Pattern::Single(house))
    })
}
