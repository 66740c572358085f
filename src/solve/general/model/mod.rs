//! The propagators for what rules ask beyond rows, columns and boxes.
//!
//! [`stated`] turns each clause into propagators, and [`derived`] adds what follows from several.
//! Apart from the [`pairs`], a propagator is a [`Filter`]: a function of its cells' masks.

mod cells;
mod derived;
mod families;
mod filter;
mod groups;
mod lines;
mod overlaps;
mod pairs;
mod peers;
mod stated;
mod sums;
mod table;

use std::ops::Range;

use self::filter::{Filter, Narrowing, Scratch};
use self::overlaps::Overlaps;
use self::pairs::Pairs;
use self::peers::Peers;
use super::domains::{Contradiction, Domains};
use crate::rules::geometry::{Cell, Mask, bits_of};
use crate::runtime::simd::Backend;

/// What a propagator may deduce from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// Its own cells, which can then serve as its reason.
    OwnCells,
    /// Also the houses that cross them, though a change there does not wake it.
    Houses,
}

/// Propagators by index, the cheap ones first. Each is stateless, and refuses any wrong filling of
/// its cells. It may narrow any cell.
#[derive(Clone, Debug)]
pub struct Model {
    backend: Backend,
    size: usize,
    peers: Peers,
    /// Every house beyond rows, columns and boxes.
    houses: Vec<Vec<Cell>>,
    /// The first propagators.
    pairs: Pairs,
    /// The others, each with its stretch of `cells`.
    filters: Vec<(Filter, Range<usize>)>,
    cells: Vec<Cell>,
    /// For each filter, once the model is strengthened.
    overlaps: Vec<Overlaps>,
}

impl Model {
    /// How many propagators there are.
    pub fn len(&self) -> usize {
        self.pairs.len() + self.filters.len()
    }

    /// How many cells the filters read, all told.
    pub fn filtered_cell_count(&self) -> usize {
        self.cells.len()
    }

    /// The cells that a propagator reads.
    #[inline]
    pub fn cells(&self, index: usize) -> &[Cell] {
        match index.checked_sub(self.pairs.len()) {
            None => self.pairs.cell(index),
            Some(index) => &self.cells[self.filters[index].1.clone()],
        }
    }

    /// Whether a propagator filters cells that differ by their sets of digits, as a cage does.
    pub fn is_family(&self, index: usize) -> bool {
        let filter = index.checked_sub(self.pairs.len()).map(|index| &self.filters[index].0);
        matches!(filter, Some(Filter::Family(_)))
    }

    /// Runs a propagator, and tells whether it is sure to find nothing more in its own changes.
    #[inline(always)]
    pub fn narrow(
        &self,
        index: usize,
        reach: Sight,
        domains: &mut impl Domains,
    ) -> Result<bool, Contradiction> {
        let Some(index) = index.checked_sub(self.pairs.len()) else {
            return self.pairs.narrow(index, domains).map(|()| false);
        };
        let (filter, cells) = &self.filters[index];
        let cells = &self.cells[cells.clone()];
        let mut scratch = Scratch::<Mask, 16>::new();
        let masks = scratch.take(cells.len());
        masks.iter_mut().zip(cells).for_each(|(mask, &cell)| *mask = domains.get(cell));
        let locked = match (reach, self.overlaps.get(index)) {
            (Sight::Houses, Some(overlaps)) => overlaps.lock(self.size, domains, masks),
            _ => 0,
        };
        let Narrowing { needed, is_final } =
            filter.apply(self.backend, self.size, masks, locked)?;
        for (&cell, &mask) in cells.iter().zip(&*masks) {
            domains.keep(cell, mask)?;
        }
        // A digit that these cells need leaves every cell that sees all its places among them.
        for digit in bits_of(needed & !locked).map(|bit| 1 << bit) {
            let places = cells.iter().zip(&*masks).map(|(&cell, mask)| (cell, mask & digit != 0));
            self.peers.try_for_each_common(
                places,
                #[inline(always)]
                |cell| domains.keep(cell, !digit),
            )?;
        }
        Ok(is_final)
    }

    fn add(&mut self, filter: Filter, cells: &[Cell]) {
        self.filters.push((filter, self.cells.len()..self.cells.len() + cells.len()));
        self.cells.extend(cells);
    }

    /// Puts the cheap filters first, from the one at `start` on.
    fn sort_from(&mut self, start: usize) {
        self.filters[start..].sort_by_key(|(filter, cells)| filter.cost() * cells.len());
    }
}
