//! The propagators for what rules ask beyond rows, columns and boxes.

use super::domains::{Contradiction, Domains};
use crate::geometry::{Cell, Mask};
use crate::rules::Rules;

/// Propagators by index. Each is stateless, deduces from its own cells alone, and refuses any
/// wrong filling of them. It may narrow any cell.
#[derive(Clone, Debug)]
pub struct Model {
    houses: Vec<Vec<Cell>>,
}

impl Model {
    /// The propagators that the rules state.
    pub fn new(rules: &Rules) -> Self {
        let regions = rules.houses().skip(2 * rules.size()).filter(|_| rules.boxes().is_none());
        Self { houses: regions.map(<[_]>::to_vec).collect() }
    }

    /// Appends those that follow from the rules, which pay only if there is a search.
    pub fn strengthen(&mut self, _rules: &Rules) {}

    /// Every house beyond rows, columns and boxes.
    pub fn houses(&self) -> impl Iterator<Item = &[Cell]> {
        self.houses.iter().map(Vec::as_slice)
    }

    /// How many propagators there are.
    pub fn len(&self) -> usize {
        self.houses.len()
    }

    /// The cells of a propagator.
    pub fn cells(&self, index: usize) -> &[Cell] {
        &self.houses[index]
    }

    /// Runs a propagator.
    pub fn narrow(&self, index: usize, domains: &mut impl Domains) -> Result<(), Contradiction> {
        let cells = self.cells(index);
        let (mut once, mut twice, mut placed): (Mask, Mask, Mask) = (0, 0, 0);
        for mask in cells.iter().map(|&cell| domains.get(cell)) {
            (once, twice) = (once | mask, twice | once & mask);
            placed |= if mask.is_power_of_two() { mask } else { 0 };
        }
        if once.count_ones() as usize != cells.len() {
            return Err(Contradiction);
        }
        for &cell in cells {
            let mask = domains.get(cell);
            if !mask.is_power_of_two() {
                domains.keep(cell, if mask & !twice == 0 { !placed } else { !twice })?;
            }
        }
        Ok(())
    }
}
