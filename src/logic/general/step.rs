//! Steps under any rules. A set of cells is a list in reading order.

use std::rc::Rc;
use std::sync::Arc;

use super::atlas::HouseId;
use super::clues::{Clue, Drop, Reading};
use super::houses::leftovers::Leftovers;
use super::links::ties::Tie;
use super::trial::Trial;
use crate::logic::classic::chains::proof::Proof;
use crate::logic::step::{self, Candidate};
use crate::rules::geometry::{Cell, Digit, Mask};

/// One deduction.
pub type Step = step::Step<Pattern>;
pub type Pattern = step::Pattern<HouseId, Vec<Cell>, Mask, Argument>;
pub type Fish = step::Fish<HouseId>;
pub type Subset = step::Subset<HouseId, Vec<Cell>, Mask>;
pub type Escape = step::Escape<HouseId, Vec<Cell>, Mask>;
pub type Node = step::Node<Vec<Cell>>;
pub type Bond = step::Bond<HouseId, Vec<Cell>, Mask>;
pub type Strong = step::Strong<HouseId, Vec<Cell>, Mask>;
pub type Chain = step::Chain<HouseId, Vec<Cell>, Mask>;

/// What a step rests on, if it is no pattern of classic Sudoku.
#[derive(Clone, Debug)]
pub enum Argument {
    /// The victims see every place of the digit in the house.
    CommonPeers(HouseId, Digit),
    /// Both sides hold the same digits, and this one is short on the side at the index.
    Leftovers(Leftovers, Digit, usize),
    /// The sum has one empty cell.
    LastCell(Arc<Clue>),
    /// Under one constraint, the victims have no partner among these digits of a cell.
    Partner { cell: Cell, digits: Mask, source: usize },
    /// What the cases of a clue have in common, once some are dropped.
    Cases { clue: Arc<Clue>, reading: Rc<Reading>, drops: Vec<Drop>, required: Mask },
    /// With any victim, every way to go on breaks the clue. Each has its count of dead ends.
    DeadEnds(Arc<Clue>, Vec<usize>),
    /// Each of these parts of a house needs one of the digits, and there are as many of either.
    UsedUp { house: HouseId, digits: Mask, cells: Vec<Cell>, clues: Vec<(Arc<Clue>, Rc<Reading>)> },
    /// One of the options is true, and each rules out the victims, some through these ties.
    Exclusion { house: Option<HouseId>, options: Vec<Candidate>, ties: Vec<Tie> },
    /// An alternating chain that has these among its weak links.
    Tied(Chain, Vec<Tie>),
    /// The victim leads to a contradiction.
    Trial(Trial),
    /// A forcing chain of the classic engine.
    Forcing(Proof),
}

impl From<Argument> for Pattern {
    fn from(argument: Argument) -> Self {
        Self::Other(argument)
    }
}

impl Node {
    pub fn at(cell: Cell, digit: Digit) -> Self {
        Self { digit, cells: vec![cell] }
    }

    pub fn candidates(&self) -> impl Iterator<Item = Candidate> + Clone {
        self.cells.iter().map(|&cell| Candidate { cell, digit: self.digit })
    }
}

impl Strong {
    /// The link from one candidate of a bivalue cell to the other.
    pub fn in_cell(cell: Cell, from: Digit, to: Digit) -> Self {
        Self { from: Node::at(cell, from), to: Node::at(cell, to), bond: Bond::Cell }
    }

    /// Every cell that the link rests on.
    pub fn cells(&self) -> Vec<Cell> {
        match &self.bond {
            Bond::Set(set) => set.cells.clone(),
            _ => sorted(self.from.cells.iter().chain(&self.to.cells).copied()),
        }
    }
}

/// Some items in order, each once.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}
