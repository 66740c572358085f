//! Subsets: some cells of a house that share as many digits between them.

use super::position::{Candidate, Changes, Position};
use super::slots::{Slots, cell_at, find_locked_set, houses};
use super::step::{Order, Pattern, Step, Subset};
use crate::classic::grid::House;
use crate::classic::sets::Digits;

/// Cells that have only `size` digits: those digits leave the rest of the house.
pub fn naked(position: &Position, changes: Changes, order: Order) -> Option<Step> {
    let Order { size, technique, rating } = order;
    roomy_houses(position, changes, size).find_map(|house| {
        let marks =
            std::array::from_fn(|slot| Slots::of_digits(position.marks(cell_at(house, slot))));
        find_locked_set(&marks, size, |slots, digits| {
            let (cells, digits) = (slots.cells(house), digits.digits());
            let victims = position.candidates(house.cells() - cells, digits);
            let pattern = Pattern::Naked(Subset { house, cells, digits });
            Step::eliminating(technique, rating, victims, pattern)
        })
    })
}

/// Digits that have only `size` cells: other digits leave those cells.
pub fn hidden(position: &Position, changes: Changes, order: Order) -> Option<Step> {
    let Order { size, technique, rating } = order;
    find_hidden(position, changes, size, |subset, _| {
        let victims = position.candidates(subset.cells, Digits::ALL - subset.digits);
        Step::eliminating(technique, rating, victims, Pattern::Hidden(subset))
    })
}

/// A hidden subset that leaves another digit one place in the same house.
pub fn direct(position: &Position, changes: Changes, order: Order) -> Option<Step> {
    let Order { size, technique, rating } = order;
    find_hidden(position, changes, size, |subset, taken| {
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
    changes: Changes,
    size: usize,
    visit: impl Fn(Subset, Slots) -> Option<Step>,
) -> Option<Step> {
    roomy_houses(position, changes, size).find_map(|house| {
        find_locked_set(position.slots(house), size, |digits, slots| {
            visit(Subset { house, cells: slots.cells(house), digits: digits.digits() }, slots)
        })
    })
}

/// The changed houses with open cells to spare, without which a subset removes nothing.
fn roomy_houses(position: &Position, changes: Changes, size: usize) -> impl Iterator<Item = House> {
    houses().filter(move |&house| {
        (Slots::of_digits(position.missing(house)).len() > size)
            & !(house.cells() & changes.cells).is_empty()
    })
}
