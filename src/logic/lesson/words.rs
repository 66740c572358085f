//! Cells, digits, houses, constraints and lists as prose names them.

use std::fmt::{Display, Write};

use super::Teacher;
use crate::logic::Candidate;
use crate::logic::general::atlas::HouseId;
use crate::logic::general::clues::{Clue, Part};
use crate::logic::general::step::sorted;
use crate::rules::constraints::Division;
use crate::rules::geometry::{Cell, CellName, Digit, Mask, digits_of as each_digit, mask_of};
use crate::rules::{Constraint, Kind};

/// "a", "a and b", "a, b and c", with any conjunction.
pub fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let (mut items, mut text) = (items.into_iter().peekable(), String::new());
    while let Some(item) = items.next() {
        let _ = match (text.is_empty(), items.peek()) {
            (true, _) => write!(text, "{item}"),
            (false, Some(_)) => write!(text, ", {item}"),
            (false, None) => write!(text, " {conjunction} {item}"),
        };
    }
    text
}

/// The items with a separator between them.
pub fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// The same words at the start of a sentence. A cell's name keeps its case.
pub fn capital(words: &str) -> String {
    let first_word = words.split([' ', ',']).next().unwrap_or_default();
    match words.split_at_checked(1) {
        Some((first, rest)) if first_word.chars().all(char::is_alphabetic) => {
            first.to_uppercase() + rest
        }
        _ => words.to_owned(),
    }
}

/// "one cell", "two cells", "12 cells".
pub fn counted(count: usize, noun: &str) -> String {
    let small = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let number = small.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned());
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn cells_of(candidates: &[Candidate]) -> Vec<Cell> {
    sorted(candidates.iter().map(|candidate| candidate.cell))
}

pub fn digits_of(candidates: &[Candidate]) -> Mask {
    candidates.iter().fold(0, |digits, candidate| digits | mask_of(candidate.digit))
}

impl Teacher<'_> {
    /// The same teacher, speaking of the digits of another cell.
    pub(super) fn at(&self, subject: Cell) -> Self {
        Self { subject, ..*self }
    }

    pub(super) fn cell(&self, cell: Cell) -> CellName {
        self.atlas.shape().cell_name(cell)
    }

    pub(super) fn cells(&self, cells: &[Cell], conjunction: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), conjunction)
    }

    pub(super) fn digit(&self, digit: Digit) -> i32 {
        self.atlas.written(self.subject, digit)
    }

    pub(super) fn digits(&self, digits: Mask, conjunction: &str) -> String {
        list(each_digit(digits).map(|digit| self.digit(digit)), conjunction)
    }

    /// "4 or 5", or "2 to 7" for a longer run.
    pub(super) fn choice(&self, digits: Mask) -> String {
        let (lowest, count) = (digits.trailing_zeros(), digits.count_ones());
        match count > 2 && digits >> lowest == (1 << count) - 1 {
            true => format!(
                "{} to {}",
                self.digit(lowest as Digit + 1),
                self.digit((lowest + count) as Digit)
            ),
            false => self.digits(digits, "or"),
        }
    }

    /// "1+2+4", with any separator.
    pub(super) fn set(&self, digits: Mask, separator: &str) -> String {
        joined(each_digit(digits).map(|digit| self.digit(digit)), separator)
    }

    /// "5 in r1c1".
    pub(super) fn candidate(&self, Candidate { cell, digit }: Candidate) -> String {
        format!("{} in {}", self.atlas.written(cell, digit), self.cell(cell))
    }

    /// "3 and 4 from r1c1, and 5 from r1c2 and r1c3", with any preposition and conjunction.
    pub(super) fn candidates(
        &self,
        candidates: &[Candidate],
        preposition: &str,
        conjunction: &str,
    ) -> String {
        let mut groups: Vec<(Mask, Vec<Cell>)> = Vec::new();
        for in_cell in candidates.chunk_by(|a, b| a.cell == b.cell) {
            let (cell, own) = (in_cell[0].cell, digits_of(in_cell));
            match groups
                .iter_mut()
                .find(|(digits, cells)| *digits == own && self.atlas.is_uniform(&[cell, cells[0]]))
            {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((own, vec![cell])),
            }
        }
        let phrase = |(what, place): (Mask, Vec<Cell>)| {
            let what = self.at(place[0]).digits(what, conjunction);
            format!("{what} {preposition} {}", self.cells(&sorted(place), conjunction))
        };
        Vec::from_iter(groups.into_iter().map(phrase)).join(&format!(", {conjunction} "))
    }

    /// "row 3", or "the diagonal from r1c1".
    pub(super) fn house(&self, house: HouseId) -> String {
        let cells = self.atlas.cells_of(house);
        match &self.atlas.house(house).part {
            None => self.atlas.shape().house_name(house).to_string(),
            Some(part) if part.kind == Kind::Windoku => {
                format!("the window at {}", self.cell(cells[0]))
            }
            Some(part) if part.kind == Kind::Disjoint => {
                format!("the disjoint group of {}", self.cell(cells[0]))
            }
            Some(part) => self.part(part),
        }
    }

    /// "row 1", "rows 1 and 5", or "row 1 and box 3".
    pub(super) fn houses(&self, houses: &[HouseId]) -> String {
        let shape = self.atlas.shape();
        let name = |&house: &HouseId| self.atlas.house(house).kind.map(|_| shape.house_name(house));
        match houses.iter().map(name).collect::<Option<Vec<_>>>().as_deref() {
            Some(names @ [first, _, ..])
                if names.iter().all(|name| (name.kind, name.grid) == (first.kind, first.grid)) =>
            {
                let ending = if first.kind == "box" { "es" } else { "s" };
                let grid =
                    first.grid.map(|grid| format!(" of grid {}", grid + 1)).unwrap_or_default();
                format!(
                    "{}{ending} {}{grid}",
                    first.kind,
                    list(names.iter().map(|name| name.index + 1), "and")
                )
            }
            _ => list(houses.iter().map(|&house| self.house(house)), "and"),
        }
    }

    /// "the cage of 15 at r1c1", or "the antiknight rule".
    pub(super) fn constraint(&self, source: usize) -> String {
        let constraint = &self.atlas.rules().constraints()[source];
        self.named(constraint, constraint.text.as_deref())
    }

    pub(super) fn part(&self, part: &Part) -> String {
        self.named(part.constraint(self.atlas.rules()), part.text.as_deref())
    }

    pub(super) fn clue(&self, clue: &Clue) -> String {
        clue.part().map_or_else(|| "that sum".to_owned(), |part| self.part(part))
    }

    pub(super) fn named(
        &self,
        Constraint { kind, cells, values, .. }: &Constraint,
        text: Option<&str>,
    ) -> String {
        let is_one_thing = kind.form().division != Division::EachCell;
        let place = cells
            .first()
            .filter(|_| is_one_thing)
            .map(|&cell| format!(" at {}", self.cell(cell)))
            .unwrap_or_default();
        match (text, values.first()) {
            (Some(text), _) => format!("the rule \"{text}\"{place}"),
            (None, Some(clue)) if kind.form().clue.is_spoken() => {
                format!("the {kind} of {clue}{place}")
            }
            (None, _) => format!("the {kind}{place}"),
        }
    }
}
