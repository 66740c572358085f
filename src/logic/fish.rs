//! Fish: in some rows a digit lies within as many columns, or the other way round.

use std::array;

use super::position::{Changes, Position};
use super::slots::{Slots, find_locked_set};
use super::step::{Order, Pattern, Step};
use crate::classic::grid::House;
use crate::classic::sets::{Cells, Digits};

type Line = fn(usize) -> House;

/// A fish on `size` lines: the digit leaves the rest of the lines that cross them.
pub fn fish(position: &Position, changes: Changes, order: Order) -> Option<Step> {
    let Order { size, technique, rating } = order;
    let find = |base: Line, cover: Line| {
        changes.digits.iter().find_map(|digit| {
            let lines = array::from_fn(|line| position.slots(base(line))[usize::from(digit - 1)]);
            find_locked_set(&lines, size, |bases, covers| {
                let area = |lines: Slots, line: Line| {
                    lines.iter().fold(Cells::NONE, |area, index| area | line(index).cells())
                };
                let victims = (area(covers, cover) - area(bases, base)) & position.places(digit);
                victims.first()?;
                let bases = bases.iter().map(base).collect();
                let covers = covers.iter().map(cover).collect();
                let victims = position.candidates(victims, Digits::only(digit));
                Step::eliminating(
                    technique,
                    rating,
                    victims,
                    Pattern::Fish { digit, bases, covers },
                )
            })
        })
    };
    find(House::column, House::row).or_else(|| find(House::row, House::column))
}
