//! Subsets: some cells of a house that share as many digits between them.

use super::position::Candidate;
use super::slots::{Slots, cell_at, common_peers, count, find_locked_set, houses};
use super::step::{Pattern, Step, Subset};
use super::survey::Survey;
use crate::solve::classic::grid::House;
use crate::solve::classic::sets::Digits;

/// Cells that have only `size` digits: those digits leave the rest of the house. On the modern
/// ladder, they leave both houses if the cells share two.
pub fn naked(survey: &Survey, size: usize) -> Option<Step> {
    let position = survey.position;
    // With fewer open cells, the others form a hidden subset that a lower rung would have found.
    let room = if survey.is_easiest { 2 * size } else { size + 1 };
    roomy_houses(survey, room).find_map(|house| {
        let marks =
            std::array::from_fn(|slot| Slots::of_digits(position.marks(cell_at(house, slot))));
        find_locked_set(&marks, size, |slots, digits| {
            let (cells, digits) = (slots.cells(house), digits.digits());
            let seen = if survey.is_modern { common_peers(cells) } else { house.cells() - cells };
            let victims = position.candidates(seen, digits);
            let pattern = Pattern::Naked(Subset { house, cells, digits });
            survey.eliminate(victims, pattern)
        })
    })
}

/// Digits that have only `size` cells: other digits leave those cells.
pub fn hidden(survey: &Survey, size: usize) -> Option<Step> {
    let position = survey.position;
    let room = if survey.is_easiest { 2 * size + 1 } else { size + 1 };
    find_hidden(survey, size, room, |subset, _| {
        let victims = position.candidates(subset.cells, Digits::ALL - subset.digits);
        survey.eliminate(victims, Pattern::Hidden(subset))
    })
}

/// A hidden subset that leaves another digit one place in the same house.
pub fn direct(survey: &Survey, size: usize) -> Option<Step> {
    let position = survey.position;
    find_hidden(survey, size, size + 1, |subset, taken| {
        let Subset { house, digits, .. } = subset;
        (position.missing(house) - digits).iter().find_map(|digit| {
            let slots = position.slots(house)[usize::from(digit - 1)];
            let cell = slots.meets(taken).then(|| slots.without(taken).cells(house).single())??;
            survey.place(Candidate { cell, digit }, Pattern::Hidden(subset))
        })
    })
}

fn find_hidden(
    survey: &Survey,
    size: usize,
    room: usize,
    visit: impl Fn(Subset, Slots) -> Option<Step>,
) -> Option<Step> {
    roomy_houses(survey, room).find_map(|house| {
        find_locked_set(survey.position.slots(house), size, |digits, slots| {
            visit(Subset { house, cells: slots.cells(house), digits: digits.digits() }, slots)
        })
    })
}

/// The changed houses with at least `room` open cells.
fn roomy_houses(survey: &Survey, room: usize) -> impl Iterator<Item = House> {
    let Survey { position, changes, .. } = *survey;
    houses().filter(move |&house| {
        (count(position.missing(house)) >= room) & !(house.cells() & changes.cells).is_empty()
    })
}
