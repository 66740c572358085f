//! Fish: in some rows a digit lies within as many columns, or the other way round.

use std::array;

use super::search::Search;
use super::slots::{Slots, find_locked_set};
use super::step::{Pattern, Step};
use crate::classic::grid::House;
use crate::classic::sets::{Cells, Digits};

type Line = fn(usize) -> House;

/// A fish on `size` lines: the digit leaves the rest of the lines that cross them.
pub fn fish(search: &Search, size: usize) -> Option<Step> {
    let Search { position, changes, .. } = *search;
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
                search.eliminate(victims, Pattern::Fish { digit, bases, covers })
            })
        })
    };
    find(House::column, House::row).or_else(|| find(House::row, House::column))
}
