//! Steps on the 9x9 grid.

use super::chains::proof::Proof;
use super::position::Position;
use crate::logic::step;
use crate::solve::classic::grid::House;
use crate::solve::classic::sets::{Cells, Digits};

/// One deduction.
pub type Step = step::Step<Pattern>;
/// Its other arguments are forcing chains, and chains as Sudoku Explainer tells them.
pub type Pattern = step::Pattern<House, Cells, Digits, Proof>;
pub type Fish = step::Fish<House>;
pub type Subset = step::Subset<House, Cells, Digits>;
pub type Escape = step::Escape<House, Cells, Digits>;
pub type Node = step::Node<Cells>;
pub type Bond = step::Bond<House, Cells, Digits>;
pub type Strong = step::Strong<House, Cells, Digits>;
pub type Chain = step::Chain<House, Cells, Digits>;

impl Step {
    /// Makes the step.
    pub fn apply(&self, position: &mut Position) {
        for &candidate in &self.eliminations {
            position.eliminate(candidate);
        }
        if let Some(candidate) = self.placement {
            position.place(candidate);
        }
    }
}
