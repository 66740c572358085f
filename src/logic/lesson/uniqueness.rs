//! The lessons of the patterns that rely on there being one solution.

use super::alternating::arrow;
use super::words::{self, cells, cells_of, digits, list};
use super::{Lesson, Role, Teacher};
use crate::logic::classic::alternating::chain::conjugate_pairs;
use crate::logic::classic::position::Candidate;
use crate::logic::classic::step::Escape;
use crate::solve::classic::sets::{Cells, Digits};

impl Teacher<'_> {
    pub(super) fn unique_loop(&self, ring: Cells, pair: Digits, escape: Escape) -> Lesson {
        let danger = format!(
            "If {} held only {}, they could swap them for a second solution",
            cells(ring, "and"),
            digits(pair, "and"),
        );
        let extras = Vec::from_iter(self.position.candidates(ring, Digits::ALL - pair));
        self.escape(&danger, self.position.candidates(ring, pair).collect(), &extras, escape)
    }

    pub(super) fn grave(&self, extras: &[Candidate], escape: Escape) -> Lesson {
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
        escape: Escape,
    ) -> Lesson {
        let guards = cells(cells_of(extras), "and");
        let (link, helpers) = match escape {
            Escape::OneCell => ("So".to_owned(), None),
            Escape::OneDigit(digit) | Escape::Scattered(digit) => {
                (format!("No cell that sees {guards} can then be {digit}, so"), None)
            }
            Escape::Locked { house, digit } => {
                (format!("In {house}, one of {guards} must also be {digit}, so"), None)
            }
            Escape::Crossed { digit, lines } | Escape::Corner { digit, lines } => {
                let (lines, victims) = (list(lines, "and"), &self.step.eliminations);
                let cause = words::candidates(victims, "in", "or");
                let link = format!(
                    "As {lines} have their {digit} in these cells, {cause} would prevent that, so"
                );
                (link, None)
            }
            Escape::Naked(subset) => {
                let (with, what) = (cells(subset.cells, "and"), digits(subset.digits, "and"));
                (format!("With {with}, that uses up {what} in {}, so", subset.house), Some(subset))
            }
            Escape::Hidden(subset) => {
                let (with, what) = (cells(subset.cells, "and"), digits(subset.digits, "and"));
                let house = subset.house;
                (
                    format!("The digits {what} of {house} then fill the other cell and {with}, so"),
                    Some(subset),
                )
            }
        };
        let set = helpers.iter().flat_map(|set| self.position.candidates(set.cells, set.digits));
        let set = Vec::from_iter(set);
        pattern.extend(set.iter().chain(extras));
        let way_out = words::candidates(extras, "in", "or");
        let text = format!("{danger}: there must be {way_out}. {link} {}.", self.outcome());
        let mut lesson = Lesson::of(pattern, text);
        if let Some(number) = escape.number() {
            lesson.title = format!("{}, type {number}", self.step.technique.title());
        }
        let (houses, digit) = match escape {
            Escape::Locked { house, digit } => (vec![house], Some(digit)),
            Escape::Crossed { digit, lines } | Escape::Corner { digit, lines } => {
                (lines.into(), Some(digit))
            }
            _ => (Vec::from_iter(helpers.map(|subset| subset.house)), None),
        };
        let links = digit.into_iter().flat_map(|digit| conjugate_pairs(self.position, digit));
        let links = links.filter(|link| link.house().is_some_and(|house| houses.contains(&house)));
        lesson.arrows.extend(links.map(|link| arrow([link.from, link.to], true)));
        lesson.houses = houses;
        lesson.with(Role::Extra, extras.iter().copied()).with(Role::Set, set)
    }
}
