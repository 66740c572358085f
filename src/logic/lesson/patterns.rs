//! The lessons of singles, locked candidates, subsets, fish, wings and aligned exclusion.

use super::words::{self, cells, cells_of, digits, digits_of, list};
use super::{Arrow, Lesson, Role, Teacher};
use crate::classic::grid::{Cell, Digit, House, name_of};
use crate::classic::sets::{Cells, Digits};
use crate::logic::position::Candidate;
use crate::logic::slots::shared_houses;
use crate::logic::step::Subset;
use crate::logic::technique::Technique;

impl Teacher<'_> {
    /// "one place for 5 in row 1, so place 5 in r1c1".
    fn one_place_in(&self, house: House) -> String {
        let digit = list(self.step.placement.map(|placed| placed.digit), "and");
        format!("one place for {digit} in {house}, so {}", self.outcome())
    }

    pub(super) fn single(&self, house: Option<House>) -> Lesson {
        let (placed, outcome) = (cells_of(self.step.placement.as_slice()), self.outcome());
        let text = match house {
            None => {
                format!(
                    "Every other digit is ruled out for {}, so {outcome}.",
                    cells(placed, "and")
                )
            }
            Some(house) if self.step.technique == Technique::FullHouse => {
                format!("Only one cell of {house} is still empty, so {outcome}.")
            }
            Some(house) => format!("There is only {}.", self.one_place_in(house)),
        };
        Lesson {
            digits: digits_of(self.step.placement.as_slice()),
            houses: Vec::from_iter(house),
            ..self.about(house.map_or(placed, House::cells), Digits::NONE, text)
        }
    }

    pub(super) fn locked(
        &self,
        digit: Digit,
        base: House,
        cover: House,
        single_in: Option<House>,
    ) -> Lesson {
        let places = self.position.places(digit) & base.cells();
        let consequence = match single_in {
            Some(house) => format!("That leaves {}", self.one_place_in(house)),
            None => format!("The rest of {cover} cannot have it, so {}", self.outcome()),
        };
        let options = cells(places, "or");
        let text =
            format!("The {digit} of {base} must go in {options}, within {cover}. {consequence}.");
        let houses = [base].into_iter().chain(single_in).collect();
        Lesson { houses, covers: vec![cover], ..self.about(places, Digits::only(digit), text) }
    }

    pub(super) fn naked(&self, subset: Subset) -> Lesson {
        let mut houses = vec![subset.house];
        let beyond = cells_of(&self.step.eliminations) - subset.house.cells();
        houses.extend(
            shared_houses(subset.cells).filter(|house| !(house.cells() & beyond).is_empty()),
        );
        let text = format!(
            "{} can hold only {}, and need them all. The rest of {} cannot have those digits, so {}.",
            cells(subset.cells, "and"),
            digits(subset.digits, "and"),
            list(&houses, "and"),
            self.outcome(),
        );
        Lesson { houses, ..self.about(subset.cells, subset.digits, text) }
    }

    pub(super) fn hidden(&self, subset: Subset) -> Lesson {
        let house = subset.house;
        let consequence = match self.step.placement {
            Some(_) => format!("That leaves {}", self.one_place_in(house)),
            None => format!("Nothing else fits there, so {}", self.outcome()),
        };
        let (what, place) = (digits(subset.digits, "and"), cells(subset.cells, "and"));
        let text = format!(
            "The digits {what} of {house} can go only in {place}, and fill them. {consequence}."
        );
        Lesson { houses: vec![house], ..self.about(subset.cells, subset.digits, text) }
    }

    pub(super) fn fish(&self, digit: Digit, bases: &[House], covers: &[House]) -> Lesson {
        let area = bases.iter().fold(Cells::NONE, |area, base| area | base.cells());
        let text = format!(
            "The {digit}s of {} can go only in {}. That leaves those lines no other {digit}, so {}.",
            lines(bases),
            lines(covers),
            self.outcome(),
        );
        let lesson = self.about(area & self.position.places(digit), Digits::only(digit), text);
        Lesson { houses: bases.to_vec(), covers: covers.to_vec(), ..lesson }
    }

    pub(super) fn wing(&self, pivot: Cell, pincers: [Cell; 2], digit: Digit) -> Lesson {
        let options = self.position.marks(pivot);
        let [first, second] = pincers.map(|pincer| {
            let trigger = digits(self.position.marks(pincer) - Digits::only(digit), "or");
            format!("is {trigger}, then {} is {digit}", name_of(pincer))
        });
        let (itself, seen) = match options.contains(digit) {
            true => (format!("; otherwise it is {digit} itself"), "all three"),
            false => (String::new(), "both of those cells"),
        };
        let text = format!(
            "If {} {first}; if it {second}{itself}. A cell that sees {seen} cannot be {digit}, so {}.",
            name_of(pivot),
            self.outcome(),
        );
        let arrows = pincers.into_iter().flat_map(|pincer| {
            let triggers = self.position.marks(pincer) - Digits::only(digit);
            triggers.iter().flat_map(move |trigger| {
                let [from, via] = [pivot, pincer].map(|cell| Candidate { cell, digit: trigger });
                let to = Candidate { cell: pincer, digit };
                [Arrow::between(from, via, false), Arrow::between(via, to, true)]
            })
        });
        let (pivot, pincers) = (Cells::only(pivot), Cells::from_iter(pincers));
        Lesson { arrows: arrows.collect(), ..self.about(pivot | pincers, Digits::ALL, text) }
            .with(Role::Pivot, self.all_in(pivot))
            .with(Role::Pincer, self.all_in(pincers))
    }

    pub(super) fn aligned(&self, base: Cells, excluders: Cells) -> Lesson {
        let text = format!(
            "Every way to fill {} with {} repeats a digit or leaves {} without a candidate. So {}.",
            cells(base, "and"),
            words::candidates(&self.step.eliminations, "in", "or"),
            cells(excluders, "or"),
            self.outcome(),
        );
        Lesson { focus: base, ..self.about(base | excluders, Digits::ALL, text) }
            .with(Role::Pivot, self.all_in(base))
            .with(Role::Pincer, self.all_in(excluders))
    }
}

/// "rows 1 and 5", or "columns 2, 4 and 9".
fn lines(lines: &[House]) -> String {
    let kind = if lines.iter().all(|line| line.index() < 9) { "rows" } else { "columns" };
    format!("{kind} {}", list(lines.iter().map(|line| line.index() % 9 + 1), "and"))
}
