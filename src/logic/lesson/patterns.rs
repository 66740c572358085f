//! The lessons of the patterns that are neither chains nor rely on uniqueness.

use super::alternating::arrow;
use super::words::{self, cells, cells_of, digits, digits_of, list};
use super::{Arrow, Lesson, Role, Teacher};
use crate::logic::classic::alternating::chain::{Node, conjugate_pairs};
use crate::logic::classic::position::Candidate;
use crate::logic::classic::slots::shared_houses;
use crate::logic::classic::step::{Fish, Subset};
use crate::logic::technique::Technique;
use crate::solve::classic::grid::{Cell, Digit, House, name_of};
use crate::solve::classic::sets::{Cells, Digits};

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

    pub(super) fn fish(&self, fish: &Fish) -> Lesson {
        let Fish { digit, bases, covers } = fish.clone();
        let area = |lines: &[House]| lines.iter().fold(Cells::NONE, |all, line| all | line.cells());
        let places = area(&bases) & self.position.places(digit);
        let (fins, outcome) = (places - area(&covers), self.outcome());
        let confined = format!("{digit}s of {} can go only in {}", lines(&bases), lines(&covers));
        let text = match fins.is_empty() {
            true => {
                format!("The {confined}. That leaves those lines no other {digit}, so {outcome}.")
            }
            false => format!(
                "Either {} is {digit}, or the {confined}, which leaves those lines no other {digit}. \
                 Either way, {outcome}.",
                cells(fins, "or"),
            ),
        };
        let mut lesson = self.about(places, Digits::only(digit), text);
        if bases.iter().any(|base| ((base.cells() & places) - fins).len() < 2) {
            lesson.title = self.step.technique.title().replace("Finned", "Sashimi");
        }
        Lesson { houses: bases, covers, ..lesson }
            .with(Role::Fin, Node { digit, cells: fins }.candidates())
    }

    pub(super) fn coloring(
        &self,
        digit: Digit,
        colors: [Cells; 2],
        clash: Option<House>,
    ) -> Lesson {
        let consequence = match clash {
            Some(house) => format!("The second would put two in {house}"),
            None => format!("A cell that sees one of each cannot be {digit}"),
        };
        let [first, second] = colors.map(|color| cells(color, "and"));
        let text = format!(
            "Following the houses with two places for {digit}, it is either in {first}, or in \
             {second}. {consequence}, so {}.",
            self.outcome(),
        );
        let mut lesson = self.about(colors[0] | colors[1], Digits::only(digit), text);
        for link in conjugate_pairs(self.position, digit) {
            let arrow = arrow([link.from, link.to], true);
            if (link.cells() - lesson.cells).is_empty() && !lesson.arrows.contains(&arrow) {
                lesson.arrows.push(arrow);
            }
        }
        let [first, second] = colors.map(|cells| Node { digit, cells }.candidates());
        Lesson { houses: Vec::from_iter(clash), ..lesson }
            .with(Role::True, first)
            .with(Role::False, second)
    }

    pub(super) fn sue_de_coq(&self, core: Cells, sides: [Subset; 2]) -> Lesson {
        let rest = self.position.marks_of_any(core) - sides[0].digits - sides[1].digits;
        let shares =
            sides.map(|side| format!("{} once in {}", digits(side.digits, "and"), side.house));
        let both = (!rest.is_empty()).then(|| format!("{} once in both", digits(rest, "and")));
        let all = core | sides[0].cells | sides[1].cells;
        let text = format!(
            "With {} and {}, the cells {} can hold only {}. That is one digit for each cell, so all \
             are needed: {}.",
            format_args!("set A ({})", cells(sides[0].cells, "and")),
            format_args!("set B ({})", cells(sides[1].cells, "and")),
            cells(core, "and"),
            Vec::from_iter(shares.into_iter().chain(both)).join("; "),
            self.outcome(),
        );
        Lesson { houses: sides.map(|side| side.house).into(), ..self.about(all, Digits::ALL, text) }
            .with(Role::Pivot, self.all_in(core))
            .with(Role::Set, self.all_in(sides[0].cells))
            .with(Role::Set, self.all_in(sides[1].cells))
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
