//! Cells, digits and lists as prose names them.

use std::fmt::Display;

use crate::logic::classic::position::Candidate;
use crate::solve::classic::grid::name_of;
use crate::solve::classic::sets::{Cells, Digits};

/// "a", "a and b", "a, b and c", with any conjunction.
pub fn list(items: impl IntoIterator<Item: Display>, conjunction: &str) -> String {
    let items = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => {
            format!("{} {conjunction} {last}", most.join(", "))
        }
        _ => items.concat(),
    }
}

pub fn cells(cells: Cells, conjunction: &str) -> String {
    list(cells.iter().map(name_of), conjunction)
}

pub fn digits(digits: Digits, conjunction: &str) -> String {
    list(digits.iter(), conjunction)
}

pub fn cells_of(candidates: &[Candidate]) -> Cells {
    candidates.iter().map(|candidate| candidate.cell).collect()
}

pub fn digits_of(candidates: &[Candidate]) -> Digits {
    candidates.iter().map(|candidate| candidate.digit).collect()
}

/// "3 and 4 from r1c1; 5 from r1c2 and r1c3", with any preposition and conjunction.
pub fn candidates(candidates: &[Candidate], preposition: &str, conjunction: &str) -> String {
    let mut groups: Vec<(Digits, Cells)> = Vec::new();
    for in_cell in candidates.chunk_by(|a, b| a.cell == b.cell) {
        match groups.iter_mut().find(|(digits, _)| *digits == digits_of(in_cell)) {
            Some((_, cells)) => *cells |= cells_of(in_cell),
            None => groups.push((digits_of(in_cell), cells_of(in_cell))),
        }
    }
    let phrase = |&(what, place): &(Digits, Cells)| {
        format!("{} {preposition} {}", digits(what, conjunction), cells(place, conjunction))
    };
    Vec::from_iter(groups.iter().map(phrase)).join(&format!(", {conjunction} "))
}
