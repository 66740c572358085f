//! The lessons of the patterns that rely on there being one solution.

use super::words::{cells_of, list};
use super::{Arrow, Lesson, Role, Teacher};
use crate::logic::Candidate;
use crate::logic::general::step::{Escape, sorted};
use crate::rules::geometry::{Cell, Mask};

impl Teacher<'_> {
    pub(super) fn unique_loop(&self, ring: &[Cell], pair: Mask, escape: &Escape) -> Lesson {
        let danger = format!(
            "If {} held only {}, they could swap them for a second solution",
            self.cells(ring, "and"),
            self.digits(pair, "and"),
        );
        let [own, extras] = [pair, !pair]
            .map(|digits| Vec::from_iter(self.sheet.candidates(ring.iter().copied(), digits)));
        self.escape(&danger, own, &extras, escape)
    }

    pub(super) fn grave(&self, extras: &[Candidate], escape: &Escape) -> Lesson {
        let danger = "With two candidates in every empty cell and two places for each digit in \
                      every house, the solution could not be unique";
        self.escape(danger, extras.to_vec(), extras, escape)
    }

    /// The lesson of a uniqueness pattern: the danger, and what follows from the way out.
    fn escape(
        &self,
        danger: &str,
        mut pattern: Vec<Candidate>,
        extras: &[Candidate],
        escape: &Escape,
    ) -> Lesson {
        let guards = self.cells(&cells_of(extras), "and");
        let (link, helpers) = match *escape {
            Escape::OneCell => ("So".to_owned(), None),
            Escape::OneDigit(digit) | Escape::Scattered(digit) => {
                (format!("No cell that sees {guards} can then be {}, so", self.digit(digit)), None)
            }
            Escape::Locked { house, digit } => (
                format!(
                    "In {}, one of {guards} must also be {}, so",
                    self.house(house),
                    self.digit(digit)
                ),
                None,
            ),
            Escape::Crossed { digit, lines } | Escape::Corner { digit, lines } => {
                let (lines, digit) =
                    (list(lines.map(|line| self.house(line)), "and"), self.digit(digit));
                let cause = self.candidates(&self.step.eliminations, "in", "or");
                (
                    format!(
                        "As {lines} have their {digit} in these cells, {cause} would prevent that, so"
                    ),
                    None,
                )
            }
            Escape::Naked(ref set) | Escape::Hidden(ref set) => {
                let (with, what) = (self.cells(&set.cells, "and"), self.digits(set.digits, "and"));
                let link = match (escape, self.house(set.house)) {
                    (Escape::Naked(_), house) => {
                        format!("With {with}, that uses up {what} in {house}, so")
                    }
                    (_, house) => format!(
                        "The digits {what} of {house} then fill the other cell and {with}, so"
                    ),
                };
                (link, Some(set))
            }
        };
        let set = helpers
            .iter()
            .flat_map(|set| self.sheet.candidates(set.cells.iter().copied(), set.digits));
        let set = Vec::from_iter(set);
        pattern.extend(set.iter().chain(extras));
        let way_out = self.candidates(extras, "in", "or");
        let text = format!("{danger}: there must be {way_out}. {link} {}.", self.outcome());
        let mut lesson = Lesson::of(pattern, text);
        if let Some(number) = escape.number() {
            lesson.title = format!("{}, type {number}", self.step.technique.title());
        }
        let (houses, digit) = match *escape {
            Escape::Locked { house, digit } => (vec![house], Some(digit)),
            Escape::Crossed { digit, lines } | Escape::Corner { digit, lines } => {
                (lines.into(), Some(digit))
            }
            _ => (Vec::from_iter(helpers.map(|subset| subset.house)), None),
        };
        lesson.arrows.extend(sorted(&houses).into_iter().filter_map(|&house| {
            let (digit, places) = digit.map(|digit| (digit, self.places(&[house], digit)))?;
            let [from, to] =
                <[Cell; 2]>::try_from(places).ok()?.map(|cell| Candidate { cell, digit });
            Some(Arrow::between(from, to, true))
        }));
        lesson.houses = houses;
        lesson.with(Role::Extra, extras.iter().copied()).with(Role::Set, set)
    }
}
