//! A step in words, with what a picture of it should mark.

use super::position::{Candidate, Position};
use super::step::{Escape, Pattern, Step, Subset};
use super::technique::Technique;
use super::words::{self, cells, cells_of, digits, list};
use crate::classic::grid::{Cell, Digit, House, name_of};
use crate::classic::sets::{Cells, Digits};

/// A step as it is taught.
#[derive(Clone, Debug, Default)]
pub struct Lesson {
    /// The technique's name in prose.
    pub title: String,
    /// The reasoning and what follows, in one or two sentences.
    pub text: String,
    /// A chain's links, one a line. A nested chain is a line indented by four spaces.
    pub links: Vec<String>,
    /// The cells that the reasoning rests on.
    pub cells: Cells,
    /// Where to look first: the same cells, or those where a chain starts.
    pub focus: Cells,
    /// The candidates that the reasoning rests on.
    pub pattern: Vec<Candidate>,
}

impl Step {
    /// Puts the step into words, given the position in which it was found.
    pub fn lesson(&self, position: &Position) -> Lesson {
        let teacher = Teacher { step: self, position };
        let lesson = match &self.pattern {
            Pattern::Single(house) => teacher.single(Some(*house)),
            Pattern::NakedSingle => teacher.single(None),
            &Pattern::Locked { digit, base, cover, single_in } => {
                teacher.locked(digit, base, cover, single_in)
            }
            Pattern::Naked(subset) => teacher.naked(*subset),
            Pattern::Hidden(subset) => teacher.hidden(*subset),
            Pattern::Fish { digit, bases, covers } => teacher.fish(*digit, bases, covers),
            &Pattern::Wing { pivot, pincers, digit } => teacher.wing(pivot, pincers, digit),
            Pattern::Loop { cells, digits, extras, escape } => {
                teacher.unique_loop(*cells, *digits, extras, *escape)
            }
            Pattern::Grave { extras, escape } => teacher.grave(extras, *escape),
            &Pattern::Aligned { cells, excluders } => teacher.aligned(cells, excluders),
            Pattern::Chain(proof) => proof.lesson(&teacher.outcome()),
        };
        let title = match &self.pattern {
            Pattern::Loop { escape, .. } | Pattern::Grave { escape, .. } => {
                format!("{}, type {}", self.technique.title(), escape.number())
            }
            _ => self.technique.title().to_owned(),
        };
        Lesson { title, ..lesson }
    }
}

struct Teacher<'a> {
    step: &'a Step,
    position: &'a Position,
}

impl Teacher<'_> {
    /// The lesson of a pattern made of `digits` in `cells`.
    fn about(&self, cells: Cells, digits: Digits, text: String) -> Lesson {
        let pattern = self.position.candidates(cells, digits).collect();
        Lesson { text, cells, focus: cells, pattern, ..Lesson::default() }
    }

    /// "place 5 in r1c1", or "remove 5 from r1c1 and r1c2".
    fn outcome(&self) -> String {
        match self.step.placement {
            Some(Candidate { cell, digit }) => format!("place {digit} in {}", name_of(cell)),
            None => format!("remove {}", words::candidates(&self.step.eliminations, "from", "and")),
        }
    }

    /// "one place for 5 in row 1, so place 5 in r1c1".
    fn one_place_in(&self, house: House) -> String {
        let digit = list(self.step.placement.map(|placed| placed.digit), "and");
        format!("one place for {digit} in {house}, so {}", self.outcome())
    }

    fn single(&self, house: Option<House>) -> Lesson {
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
        self.about(house.map_or(placed, House::cells), Digits::NONE, text)
    }

    fn locked(&self, digit: Digit, base: House, cover: House, single_in: Option<House>) -> Lesson {
        let places = self.position.places(digit) & base.cells();
        let consequence = match single_in {
            Some(house) => format!("That leaves {}", self.one_place_in(house)),
            None => format!("The rest of {cover} cannot have it, so {}", self.outcome()),
        };
        let options = cells(places, "or");
        let text =
            format!("The {digit} of {base} must go in {options}, within {cover}. {consequence}.");
        self.about(places, Digits::only(digit), text)
    }

    fn naked(&self, subset: Subset) -> Lesson {
        let text = format!(
            "{} can hold only {}, and need them all. The rest of {} cannot have those digits, so {}.",
            cells(subset.cells, "and"),
            digits(subset.digits, "and"),
            subset.house,
            self.outcome(),
        );
        self.about(subset.cells, subset.digits, text)
    }

    fn hidden(&self, subset: Subset) -> Lesson {
        let house = subset.house;
        let consequence = match self.step.placement {
            Some(_) => format!("That leaves {}", self.one_place_in(house)),
            None => format!("Nothing else fits there, so {}", self.outcome()),
        };
        let (what, place) = (digits(subset.digits, "and"), cells(subset.cells, "and"));
        let text = format!(
            "The digits {what} of {house} can go only in {place}, and fill them. {consequence}."
        );
        self.about(subset.cells, subset.digits, text)
    }

    fn fish(&self, digit: Digit, bases: &[House], covers: &[House]) -> Lesson {
        let area = bases.iter().fold(Cells::NONE, |area, base| area | base.cells());
        let text = format!(
            "The {digit}s of {} can go only in {}. That leaves those lines no other {digit}, so {}.",
            lines(bases),
            lines(covers),
            self.outcome(),
        );
        self.about(area & self.position.places(digit), Digits::only(digit), text)
    }

    fn wing(&self, pivot: Cell, pincers: [Cell; 2], digit: Digit) -> Lesson {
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
        self.about(pincers.into_iter().chain([pivot]).collect(), Digits::ALL, text)
    }

    fn unique_loop(
        &self,
        ring: Cells,
        pair: Digits,
        extras: &[Candidate],
        escape: Escape,
    ) -> Lesson {
        let danger = format!(
            "If {} held only {}, they could swap them for a second solution",
            cells(ring, "and"),
            digits(pair, "and"),
        );
        self.escape(&danger, self.position.candidates(ring, pair).collect(), extras, escape)
    }

    fn grave(&self, extras: &[Candidate], escape: Escape) -> Lesson {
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
            Escape::OneDigit(digit) => {
                (format!("No cell that sees {guards} can then be {digit}, so"), None)
            }
            Escape::Locked { house, digit } => {
                (format!("In {house}, one of {guards} must also be {digit}, so"), None)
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
        if let Some(subset) = helpers {
            pattern.extend(self.position.candidates(subset.cells, subset.digits));
        }
        let way_out = words::candidates(extras, "in", "or");
        let text = format!("{danger}: there must be {way_out}. {link} {}.", self.outcome());
        let cells = cells_of(&pattern);
        Lesson { text, cells, focus: cells, pattern, ..Lesson::default() }
    }

    fn aligned(&self, base: Cells, excluders: Cells) -> Lesson {
        let text = format!(
            "Every way to fill {} with {} repeats a digit or leaves {} without a candidate. So {}.",
            cells(base, "and"),
            words::candidates(&self.step.eliminations, "in", "or"),
            cells(excluders, "or"),
            self.outcome(),
        );
        Lesson { focus: base, ..self.about(base | excluders, Digits::ALL, text) }
    }
}

/// "rows 1 and 5", or "columns 2, 4 and 9".
fn lines(lines: &[House]) -> String {
    let kind = if lines.iter().all(|line| line.index() < 9) { "rows" } else { "columns" };
    format!("{kind} {}", list(lines.iter().map(|line| line.index() % 9 + 1), "and"))
}
