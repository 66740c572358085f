//! The rules beyond rows, columns and regions.
//!
//! Each [`Kind`] is stated once, as a row of the table in `kinds.rs`. Validation, the division into
//! clauses and what the solver derives all follow from that row. The compiler then asks for the two
//! things that must stay independent: a plain test in `plain.rs`, and a propagator.

mod clauses;
mod form;
mod kinds;
mod plain;
mod validate;

pub use self::clauses::Clause;
pub use self::form::{Arithmetic, Clue, Division, Form, Placement, Repeats};
pub use self::kinds::Kind;
pub(super) use self::validate::validate;
use super::geometry::Cell;

/// A rule beyond rows, columns and regions. Its [`Kind`] says what the cells and values mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    /// Which rule it is.
    pub kind: Kind,
    /// Where it applies. A line is in order, and may come back to a cell.
    pub cells: Vec<Cell>,
    /// Its clues.
    pub values: Vec<u32>,
}

impl Constraint {
    /// A constraint, which [`super::Rules::new`] has yet to validate.
    pub fn new(kind: Kind, cells: impl Into<Vec<Cell>>, values: impl Into<Vec<u32>>) -> Self {
        Self { kind, cells: cells.into(), values: values.into() }
    }
}
