//! Locked candidates: a digit whose places in one house all lie in another.

use super::position::Candidate;
use super::slots::{cell_at, houses};
use super::step::{Pattern, Step};
use super::survey::Survey;
use crate::solve::classic::grid::{Digit, House};
use crate::solve::classic::sets::Digits;

/// Which kind of house confines the digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    /// A box confines it to a line.
    Box,
    /// A line confines it to a box.
    Line,
}

/// Pointing or claiming: the digit leaves the rest of the second house.
pub fn locked(survey: &Survey, kind: Base) -> Option<Step> {
    let position = survey.position;
    find(survey, kind, |digit, base, cover| {
        let victims = position.candidates(cover.cells() - base.cells(), Digits::only(digit));
        let pattern = Pattern::Locked { digit, base, cover, single_in: None };
        survey.eliminate(victims, pattern)
    })
}

/// The same pattern, where it leaves the digit one place in a house parallel to the first.
pub fn direct(survey: &Survey, kind: Base) -> Option<Step> {
    find(survey, kind, |digit, base, cover| {
        let places = survey.position.places(digit);
        (places & (cover.cells() - base.cells())).iter().find_map(|victim| {
            let house = House::of(victim)[base.index() / 9];
            let cell = (places & (house.cells() - cover.cells())).single()?;
            let pattern = Pattern::Locked { digit, base, cover, single_in: Some(house) };
            survey.place(Candidate { cell, digit }, pattern)
        })
    })
}

/// Offers `visit` each (digit, base, cover) whose cover has the digit to lose.
fn find(
    survey: &Survey,
    kind: Base,
    visit: impl Fn(Digit, House, House) -> Option<Step>,
) -> Option<Step> {
    let (position, digits) = (survey.position, survey.changes.digits);
    let (skipped, count) = if kind == Base::Box { (0, 9) } else { (9, 18) };
    houses().skip(skipped).take(count).find_map(|base| {
        // Gathered without a branch, since few digits pass and no predictor can tell which.
        let confined = position.slots(base).iter().rev().fold(0, |bits, slots| {
            bits << 1
                | u16::from(slots.are_in_a_row() | (slots.are_in_a_column() & (kind == Base::Box)))
        });
        (Digits::from_bits(confined) & digits).iter().find_map(|digit| {
            let slots = position.slots(base)[usize::from(digit - 1)];
            let [row, column, r#box] = House::of(cell_at(base, slots.iter().next()?));
            let cover = match kind {
                Base::Box if slots.are_in_a_row() => row,
                Base::Box => column,
                Base::Line => r#box,
            };
            (position.count(cover, digit) > slots.len()).then(|| visit(digit, base, cover))?
        })
    })
}
