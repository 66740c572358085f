//! The lessons of the patterns in houses that are neither chains nor rely on uniqueness.

use super::words::{capital, cells_of, digits_of, list};
use super::{Arrow, Lesson, Role, Teacher};
use crate::logic::general::atlas::HouseId;
use crate::logic::general::houses::leftovers::Leftovers;
use crate::logic::general::step::{Fish, Subset, sorted};
use crate::logic::{Candidate, Technique};
use crate::rules::geometry::{self, Cell, Digit, Mask, mask_of};

impl Teacher<'_> {
    /// "one place for 5 in row 1, so place 5 in r1c1".
    fn one_place_in(&self, house: HouseId) -> String {
        let digit = self.digits(digits_of(self.step.placement.as_slice()), "and");
        format!("one place for {digit} in {}, so {}", self.house(house), self.outcome())
    }

    /// The cells of some houses that may take a digit.
    pub(super) fn places(&self, houses: &[HouseId], digit: Digit) -> Vec<Cell> {
        sorted(
            houses.iter().flat_map(|&house| self.sheet.having(self.atlas.cells_of(house), digit)),
        )
    }

    pub(super) fn single(&self, house: Option<HouseId>) -> Lesson {
        let text = match house {
            None => format!(
                "Every other digit is ruled out for {}, so {}.",
                self.cell(self.subject),
                self.outcome()
            ),
            Some(house) if self.step.technique == Technique::FullHouse => {
                format!(
                    "Only one cell of {} is still empty, so {}.",
                    self.house(house),
                    self.outcome()
                )
            }
            Some(house) => format!("There is only {}.", self.one_place_in(house)),
        };
        let placed = [self.subject];
        Lesson {
            digits: digits_of(self.step.placement.as_slice()),
            houses: Vec::from_iter(house),
            ..self.about(house.map_or(&placed, |house| self.atlas.cells_of(house)), 0, text)
        }
    }

    pub(super) fn locked(
        &self,
        digit: Digit,
        base: HouseId,
        cover: HouseId,
        single_in: Option<HouseId>,
    ) -> Lesson {
        let (places, within) = (self.places(&[base], digit), self.house(cover));
        let consequence = match single_in {
            Some(house) => format!("That leaves {}", self.one_place_in(house)),
            None => format!("The rest of {within} cannot have it, so {}", self.outcome()),
        };
        let text = format!("{}, within {within}. {consequence}.", self.must_go(base, digit));
        let houses = [base].into_iter().chain(single_in).collect();
        Lesson { houses, covers: vec![cover], ..self.about(&places, mask_of(digit), text) }
    }

    /// "The 5 of row 1 must go in r1c1 or r1c2".
    pub(super) fn must_go(&self, house: HouseId, digit: Digit) -> String {
        let places = self.cells(&self.places(&[house], digit), "or");
        let digit = self.atlas.written(self.atlas.cells_of(house)[0], digit);
        format!("The {digit} of {} must go in {places}", self.house(house))
    }

    pub(super) fn common_peers(&self, house: HouseId, digit: Digit) -> Lesson {
        let (premise, outcome) = (self.must_go(house, digit), self.outcome());
        let text = format!(
            "{premise}. A cell that sees them all cannot be {}, so {outcome}.",
            self.digit(digit)
        );
        Lesson {
            houses: vec![house],
            ..self.about(&self.places(&[house], digit), mask_of(digit), text)
        }
    }

    pub(super) fn naked(&self, subset: &Subset) -> Lesson {
        let (atlas, mut houses) = (self.atlas, vec![subset.house]);
        let mut beyond = cells_of(&self.step.eliminations);
        for house in [subset.house].into_iter().chain(atlas.shared_houses(&subset.cells)) {
            houses.extend(
                (house != subset.house && atlas.slots_of(house, &beyond) != 0).then_some(house),
            );
            beyond.retain(|&cell| atlas.slots_of(house, &[cell]) == 0);
        }
        let losers = match beyond.is_empty() {
            true => format!(
                "The rest of {}",
                list(houses.iter().map(|&house| self.house(house)), "and")
            ),
            false => "A cell that sees all their places".to_owned(),
        };
        let text = format!(
            "{} can hold only {}, and need them all. {losers} cannot have those digits, so {}.",
            self.cells(&subset.cells, "and"),
            self.digits(subset.digits, "and"),
            self.outcome(),
        );
        Lesson { houses, ..self.about(&subset.cells, subset.digits, text) }
    }

    pub(super) fn hidden(&self, subset: &Subset) -> Lesson {
        let consequence = match self.step.placement {
            Some(_) => format!("That leaves {}", self.one_place_in(subset.house)),
            None => format!("Nothing else fits there, so {}", self.outcome()),
        };
        let (what, place) = (self.digits(subset.digits, "and"), self.cells(&subset.cells, "and"));
        let house = self.house(subset.house);
        let text = format!(
            "The digits {what} of {house} can go only in {place}, and fill them. {consequence}."
        );
        Lesson { houses: vec![subset.house], ..self.about(&subset.cells, subset.digits, text) }
    }

    pub(super) fn fish(&self, fish: &Fish) -> Lesson {
        let Fish { digit: rank, bases, covers } = fish.clone();
        let (places, body) = (self.places(&bases, rank), self.places(&covers, rank));
        let fins = Vec::from_iter(places.iter().copied().filter(|cell| !body.contains(cell)));
        let (digit, outcome) = (self.digit(rank), self.outcome());
        let confined =
            format!("{digit}s of {} can go only in {}", self.houses(&bases), self.houses(&covers));
        let those = if self.atlas.is_region(covers[0]) { "regions" } else { "lines" };
        let text = match fins.is_empty() {
            true => {
                format!("The {confined}. That leaves those {those} no other {digit}, so {outcome}.")
            }
            false => format!(
                "Either {} is {digit}, or the {confined}, which leaves those lines no other {digit}. \
                 Either way, {outcome}.",
                self.cells(&fins, "or"),
            ),
        };
        let mut lesson = self.about(&places, mask_of(rank), text);
        if bases.iter().any(|&base| {
            self.places(&[base], rank).iter().filter(|cell| body.contains(cell)).count() < 2
        }) {
            lesson.title = self.step.technique.title().replace("Finned", "Sashimi");
        }
        Lesson { houses: bases, covers, ..lesson }
            .with(Role::Fin, self.sheet.candidates(fins, mask_of(rank)))
    }

    pub(super) fn leftovers(
        &self,
        Leftovers { houses, sides }: &Leftovers,
        rank: Digit,
        side: usize,
    ) -> Lesson {
        let (digit, [lines, regions]) =
            (self.digit(rank), houses.each_ref().map(|houses| self.houses(houses)));
        let [inner, outer] = sides.each_ref().map(|cells| self.cells(cells, "and"));
        let holders = Vec::from_iter(
            sides[1 - side].iter().copied().filter(|&cell| self.sheet.grid[cell] == rank),
        );
        let [own, other] = [side, 1 - side].map(|side| ["innies", "outies"][side]);
        let places = self.sheet.having(&sides[side], rank);
        let is_owed = self.step.placement.is_some() || !places.contains(&self.subject);
        let reason = match (is_owed, holders.is_empty()) {
            (false, true) => format!("The {other} cannot have {digit}"),
            (false, false) => format!(
                "The {other} can have {digit} only in {}, which the {own} already match",
                self.cells(&holders, "and")
            ),
            (true, _) => format!(
                "The {other} have {digit} in {}, and the {own} can match that only in {}",
                self.cells(&holders, "and"),
                self.cells(&places, "or"),
            ),
        };
        let text = format!(
            "{} {} the same digits as {regions}. So the innies, which are only in the first ({inner}), hold \
             the same as the outies, which are only in the second ({outer}). {reason}, so {}.",
            capital(&lines),
            if houses[0].len() == 1 { "holds" } else { "hold" },
            self.outcome(),
        );
        let [innies, outies] = sides.each_ref().map(|cells| self.options_in(cells));
        Lesson {
            houses: houses[0].clone(),
            covers: houses[1].clone(),
            ..self.about(&sides.concat(), mask_of(rank), text)
        }
        .with(Role::Innie, innies)
        .with(Role::Outie, outies)
    }

    /// The candidates of some cells, and the digits of those that are filled.
    pub(super) fn options_in(&self, cells: &[Cell]) -> Vec<Candidate> {
        let options = |&cell: &Cell| {
            geometry::digits_of(self.sheet.options(cell))
                .map(move |digit| Candidate { cell, digit })
        };
        cells.iter().flat_map(options).collect()
    }

    pub(super) fn coloring(
        &self,
        rank: Digit,
        colors: &[Vec<Cell>; 2],
        clash: Option<HouseId>,
    ) -> Lesson {
        let digit = self.digit(rank);
        let consequence = match clash {
            Some(house) => format!("The second would put two in {}", self.house(house)),
            None => format!("A cell that sees one of each cannot be {digit}"),
        };
        let [first, second] = colors.each_ref().map(|color| self.cells(color, "and"));
        let text = format!(
            "Following the houses with two places for {digit}, it is either in {first}, or in \
             {second}. {consequence}, so {}.",
            self.outcome(),
        );
        let mut lesson = self.about(&colors.concat(), mask_of(rank), text);
        for house in self.atlas.houses().filter(|&house| self.atlas.house(house).needs != 0) {
            let [from, to] = *self.places(&[house], rank) else { continue };
            let arrow = Arrow::between(
                Candidate { cell: from, digit: rank },
                Candidate { cell: to, digit: rank },
                true,
            );
            if lesson.cells.contains(&from)
                && lesson.cells.contains(&to)
                && !lesson.arrows.contains(&arrow)
            {
                lesson.arrows.push(arrow);
            }
        }
        let [first, second] =
            colors.clone().map(|cells| self.sheet.candidates(cells, mask_of(rank)));
        Lesson { houses: Vec::from_iter(clash), ..lesson }
            .with(Role::True, first)
            .with(Role::False, second)
    }

    pub(super) fn sue_de_coq(&self, core: &[Cell], sides: &[Subset; 2]) -> Lesson {
        let [first, second] = sides;
        let rest = self.sheet.marks_of_any(core) & !first.digits & !second.digits;
        let shares = sides.iter().map(|side| {
            format!("{} once in {}", self.digits(side.digits, "and"), self.house(side.house))
        });
        let both = (rest != 0).then(|| format!("{} once in both", self.digits(rest, "and")));
        let text = format!(
            "With set A ({}) and set B ({}), the cells {} can hold only {}. That is one digit for each \
             cell, so all are needed: {}.",
            self.cells(&first.cells, "and"),
            self.cells(&second.cells, "and"),
            self.cells(core, "and"),
            Vec::from_iter(shares.chain(both)).join("; "),
            self.outcome(),
        );
        let all = [core, &first.cells, &second.cells].concat();
        Lesson { houses: vec![first.house, second.house], ..self.about(&all, Mask::MAX, text) }
            .with(Role::Pivot, self.all_in(core))
            .with(Role::Set, self.all_in(&first.cells))
            .with(Role::Set, self.all_in(&second.cells))
    }

    pub(super) fn wing(&self, pivot: Cell, pincers: [Cell; 2], rank: Digit) -> Lesson {
        let (digit, triggers) =
            (self.digit(rank), |pincer: Cell| self.sheet.marks[pincer] & !mask_of(rank));
        let [first, second] = pincers.map(|pincer| {
            format!(
                "is {}, then {} is {digit}",
                self.digits(triggers(pincer), "or"),
                self.cell(pincer)
            )
        });
        let (itself, seen) = match self.sheet.has(pivot, rank) {
            true => (format!("; otherwise it is {digit} itself"), "all three"),
            false => (String::new(), "both of those cells"),
        };
        let text = format!(
            "If {} {first}; if it {second}{itself}. A cell that sees {seen} cannot be {digit}, so {}.",
            self.cell(pivot),
            self.outcome(),
        );
        let arrows = pincers.into_iter().flat_map(|pincer| {
            geometry::digits_of(triggers(pincer)).flat_map(move |trigger| {
                let [from, via] = [pivot, pincer].map(|cell| Candidate { cell, digit: trigger });
                let to = Candidate { cell: pincer, digit: rank };
                [Arrow::between(from, via, false), Arrow::between(via, to, true)]
            })
        });
        Lesson {
            arrows: arrows.collect(),
            ..self.about(&[pivot, pincers[0], pincers[1]], Mask::MAX, text)
        }
        .with(Role::Pivot, self.all_in(&[pivot]))
        .with(Role::Pincer, self.all_in(&pincers))
    }

    pub(super) fn aligned(&self, base: &[Cell], excluders: &[Cell]) -> Lesson {
        let text = format!(
            "Every way to fill {} with {} repeats a digit or leaves {} without a candidate. So {}.",
            self.cells(base, "and"),
            self.candidates(&self.step.eliminations, "in", "or"),
            self.cells(excluders, "or"),
            self.outcome(),
        );
        Lesson { focus: base.to_vec(), ..self.about(&[base, excluders].concat(), Mask::MAX, text) }
            .with(Role::Pivot, self.all_in(base))
            .with(Role::Pincer, self.all_in(excluders))
    }
}
