//! A chain written out, link by link.

use crate::logic::classic::position::Candidate;
use crate::logic::technique::Technique;
use crate::solve::classic::grid::{Cell, Digit, House};

/// That a cell is, or is not, a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement {
    pub candidate: Candidate,
    pub holds: bool,
}

/// Candidates of which exactly one is true.
#[derive(Clone, Copy, Debug)]
pub enum Unit {
    Cell(Cell),
    House(House, Digit),
}

/// An argument by chains.
#[derive(Clone, Debug)]
pub struct Proof {
    pub form: Argument,
    /// For each assumption, what follows from it. A link comes after its premises.
    pub branches: Vec<Vec<Link>>,
}

/// Why the branches prove something.
#[derive(Clone, Copy, Debug)]
pub enum Argument {
    /// The branch returns to its assumption, so every second candidate along it is true.
    Cycle,
    /// The branch ends by denying its assumption.
    Chain,
    /// The branch ends by denying one of its own links.
    Contradiction,
    /// The branches end alike whether a candidate is true or false.
    Double,
    /// The branches end alike for each candidate of a unit.
    Cases(Unit),
}

/// One statement of a chain.
#[derive(Clone, Debug)]
pub struct Link {
    pub statement: Statement,
    pub reason: Reason,
    /// The earlier statements of the branch that it needs.
    pub premises: Vec<Statement>,
}

/// Why a link holds.
#[derive(Clone, Debug)]
pub enum Reason {
    Assumed,
    /// Another candidate of the unit is true.
    Rival(Unit),
    /// The unit has no other candidate left.
    Last(Unit),
    /// These candidates now form a pattern.
    Pattern(Technique, Vec<Candidate>),
    Nested(Proof),
}
