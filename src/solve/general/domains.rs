//! How a propagator sees a search.

use crate::rules::geometry::{Cell, Mask};

/// The candidates allow no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contradiction;

/// Each cell's candidates, which only ever shrink.
pub trait Domains {
    /// A cell's candidates.
    fn get(&self, cell: Cell) -> Mask;

    /// Takes from a cell every candidate but `allowed`, and wakes its propagators if any went.
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Result<(), Contradiction>;
}
