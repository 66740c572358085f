//! Subsets: some cells of a house that share as many digits between them.

use super::position::{Candidate, Position};
use super::slots::{Slots, cells_of, find_locked_set, houses};
use super::step::{Pattern, Step, Subset, Tenths};
use super::technique::Technique;
use crate::grid::House;
use crate::sets::Digits;

/// Cells that have only `size` digits: those digits leave the rest of the house.
pub fn naked(
    position: &Position,
    size: usize,
    technique: Technique,
    rating: Tenths,
) -> Option<Step> {
    roomy_houses(position, size).find_map(|house| {
        let marks = cells_of(house).map(|cell| Slots::of_digits(position.marks(cell)));
        find_locked_set(&marks, size, |slots, digits| {
            let (cells, digits) = (slots.cells(house), digits.digits());
            let victims = position.candidates(house.cells() - cells, digits);
            let pattern = Pattern::Naked(Subset { house, cells, digits });
            Step::eliminating(technique, rating, victims, pattern)
        })
    })
}

/// Digits that have only `size` cells: other digits leave those cells.
pub fn hidden(
    position: &Position,
    size: usize,
    technique: Technique,
    rating: Tenths,
) -> Option<Step> {
    find_hidden(position, size, |subset, _| {
        let victims = position.candidates(subset.cells, Digits::ALL - subset.digits);
        Step::eliminating(technique, rating, victims, Pattern::Hidden(subset))
    })
}

/// A hidden subset that leaves another digit one place in the same house.
pub fn direct(
    position: &Position,
    size: usize,
    technique: Technique,
    rating: Tenths,
) -> Option<Step> {
    find_hidden(position, size, |subset, taken| {
        let Subset { house, digits, .. } = subset;
        (position.missing(house) - digits).iter().find_map(|digit| {
            let slots = position.slots(house)[usize::from(digit - 1)];
            let cell = slots.meets(taken).then(|| slots.without(taken).cells(house).single())??;
            Some(Step::placing(
                technique,
                rating,
                Candidate { cell, digit },
                Pattern::Hidden(subset),
            ))
        })
    })
}

fn find_hidden(
    position: &Position,
    size: usize,
    visit: impl Fn(Subset, Slots) -> Option<Step>,
) -> Option<Step> {
    roomy_houses(position, size).find_map(|house| {
        find_locked_set(position.slots(house), size, |digits, slots| {
            visit(Subset { house, cells: slots.cells(house), digits: digits.digits() }, slots)
        })
    })
}

/// The houses with open cells to spare, without which a subset removes nothing.
fn roomy_houses(position: &Position, size: usize) -> impl Iterator<Item = House> {
    houses().filter(move |&house| Slots::of_digits(position.missing(house)).len() > size)
}
