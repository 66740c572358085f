//! The rules beyond rows, columns and regions.
//!
//! Each [`Kind`] is stated once, as a row of the table in `kinds.rs`. Validation, the division into
//! clauses and what the solver derives all follow from that row. The compiler then asks for the two
//! things that must stay independent: a plain test in `plain/`, and a propagator.

mod clauses;
mod form;
mod kinds;
mod machine;
mod plain;
mod validate;

use std::sync::Arc;

pub use self::clauses::Clause;
pub use self::form::{Arithmetic, Clue, Division, Form, Placement, Repeats};
pub use self::kinds::Kind;
pub use self::machine::{BREAK, Machine, State};
pub use self::plain::Entry;
pub(super) use self::validate::admit;
use super::Shape;
use super::geometry::{Cell, Digits};

/// A number as a setter writes it: a digit, a sum or a weight, and never a rank.
pub type Value = i32;

/// A rule beyond rows, columns and regions. Its [`Kind`] says what the cells and values mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// Which rule it is.
    pub kind: Kind,
    /// Where it applies. A line is in order, and may come back to a cell. [`super::Rules::new`]
    /// gives a choice all the cells of its alternatives, sorted.
    pub cells: Vec<Cell>,
    /// Its clues.
    pub values: Vec<Value>,
    /// The rule in its setter's words.
    pub text: Option<Arc<str>>,
    /// The rules that it is made of.
    pub children: Vec<Constraint>,
    /// What reads its line.
    pub machine: Option<Arc<Machine>>,
}

impl Constraint {
    /// A constraint, which [`super::Rules::new`] has yet to validate.
    pub fn new(kind: Kind, cells: impl Into<Vec<Cell>>, values: impl Into<Vec<Value>>) -> Self {
        let (cells, values) = (cells.into(), values.into());
        Self { kind, cells, values, text: None, children: Vec::new(), machine: None }
    }

    /// Whether it, or a rule within it, is about what some digits add up to.
    pub fn has_sum(&self) -> bool {
        self.find_kind(Kind::is_sum).is_some()
    }

    /// The first kind, of itself or of a rule within it, that passes a test.
    pub fn find_kind(&self, test: fn(Kind) -> bool) -> Option<Kind> {
        let within = || self.children.iter().find_map(|child| child.find_kind(test));
        test(self.kind).then_some(self.kind).or_else(within)
    }
}

/// The shortest range that has the digits of all these cells. It may be too long for a mask.
#[inline]
pub fn window(shape: &Shape, cells: &[Cell]) -> Digits {
    let hull = |a: Digits, b: Digits| {
        let lowest = a.lowest.min(b.lowest);
        Digits { lowest, count: a.highest().max(b.highest()) as u8 + 1 - lowest }
    };
    let mixed = if shape.hidden().is_empty() { &[] } else { cells };
    mixed.iter().map(|&cell| shape.digits_at(cell)).reduce(hull).unwrap_or(shape.digits())
}

/// Cuts a list into groups of these lengths.
pub fn groups<'a, T>(
    mut items: &'a [T],
    lengths: &'a [Value],
) -> impl Iterator<Item = &'a [T]> + Clone {
    lengths.iter().map_while(move |&length| items.split_off(..length as usize))
}
