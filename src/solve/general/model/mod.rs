//! The propagators for what rules ask beyond rows, columns and boxes.
//!
//! [`stated`] turns each clause into propagators, and [`derived`] adds what follows from several.
//! Apart from the [`pairs`], a propagator is a [`Filter`]: a function of its cells' masks.

mod areas;
mod builder;
mod cages;
mod cells;
mod chaos;
mod choice;
mod counts;
mod crossings;
mod derived;
mod diagram;
mod families;
mod filter;
mod groups;
mod labels;
mod lines;
mod overlaps;
mod pairs;
mod peers;
mod ranks;
mod reasons;
mod stated;
mod sums;
mod table;
mod terms;
mod unroll;

use std::ops::Range;

use fearless_simd::Simd;

use self::builder::{Builder, Parts, StatedSum};
use self::cages::Sets;
use self::filter::{Filter, Filters, Narrowing, Scratch};
pub use self::labels::Labels;
use self::overlaps::Overlap;
use self::pairs::Pairs;
use self::peers::Peers;
use super::domains::{Contradiction, Domains};
use crate::rules::geometry::{Cell, Mask, bits_of};
use crate::rules::{HouseKind, Rules};
use crate::runtime::simd::Backend;

/// So much [`Filter::cost`], over all cells of all filters, adds one to the toll.
const COST_PER_STEP: usize = 1 << 14;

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
    sums: Vec<StatedSum>,
    labels: Option<Labels>,
    toll: u32,
    /// The rules on one cell, which need no propagator.
    allowed: Vec<(Cell, Mask)>,
    /// The first propagators.
    pairs: Pairs,
    /// The others.
    filters: Filters,
    /// For each filter, once the model is strengthened: what a family can use with [`Sight::Houses`].
    /// That is its stretch of `overlaps`, and its sets.
    cages: Vec<(Range<usize>, Option<Sets>)>,
    overlaps: Vec<Overlap>,
}

impl Model {
    /// The propagators that the rules state.
    pub fn new(backend: Backend, rules: &Rules) -> Self {
        let (shape, peers) = (rules.shape(), Peers::of(rules));
        // With room for what is usually derived.
        let list = Vec::with_capacity(rules.constraints().len() + shape.houses().len());
        let filters = Filters { list, cells: Vec::with_capacity(shape.members().len()) };
        let (mut builder, labels) = (Builder::new(rules, &peers, filters), Labels::of(rules));
        builder.orders_labels = labels.is_none();
        // The searches see to all other houses.
        if shape.is_square() && shape.boxes().is_none() {
            shape.houses_of_kind(HouseKind::Region).for_each(|cells| builder.add_distinct(cells));
        }
        rules.for_each_clause(|clause| builder.add_clause(clause));
        let Builder { parts, relations, .. } = builder;
        let Parts { allowed, links, mut filters, houses, sums } = parts;
        filters.sort_from(0);
        let (size, pairs) =
            (shape.digit_count(), Pairs::new(shape.most_digits(), &relations, &links));
        let costs = filters.list.iter().map(|(filter, cells)| filter.cost().max(8) * cells.len());
        Self {
            toll: (costs.sum::<usize>() / COST_PER_STEP) as u32,
            backend,
            size,
            peers,
            houses,
            sums,
            labels,
            allowed,
            pairs,
            filters,
            cages: Vec::new(),
            overlaps: Vec::new(),
        }
    }

    /// The labels that are interchangeable. With any, no propagator keeps a search from finding a
    /// solution again under other labels.
    #[inline]
    pub fn labels(&self) -> Option<&Labels> {
        self.labels.as_ref()
    }

    /// Applies the rules on one cell to the masks that a search is to start from.
    pub fn restrict(&self, masks: &mut [Mask]) {
        self.allowed.iter().for_each(|&(cell, digits)| masks[cell] &= digits);
    }

    /// How many propagators there are.
    pub fn len(&self) -> usize {
        self.pairs.len() + self.filters.list.len()
    }

    /// How many more guesses or conflicts a step counts as, so that slow filters cannot keep a
    /// search from its watch for long. Ordinary puzzles have none.
    #[inline]
    pub fn toll(&self) -> u32 {
        self.toll
    }

    /// The cells that a propagator reads.
    #[inline]
    pub fn cells(&self, index: usize) -> &[Cell] {
        match index.checked_sub(self.pairs.len()) {
            None => self.pairs.cell(index),
            Some(index) => &self.filters.cells[self.filters.list[index].1.clone()],
        }
    }

    /// Whether a propagator filters cells that differ by their sets of digits, as a cage does.
    pub fn is_family(&self, index: usize) -> bool {
        let filter = index.checked_sub(self.pairs.len()).map(|index| &self.filters.list[index].0);
        matches!(filter, Some(Filter::Family(_)))
    }

    /// Runs a propagator, and tells whether it is sure to find nothing more in its own changes.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        simd: S,
        index: usize,
        reach: Sight,
        domains: &mut impl Domains,
    ) -> Result<bool, Contradiction> {
        let Some(index) = index.checked_sub(self.pairs.len()) else {
            return self.pairs.narrow(index, domains).map(|()| false);
        };
        let (filter, cells) = &self.filters.list[index];
        let cells = &self.filters.cells[cells.clone()];
        let mut scratch = Scratch::<Mask, 16>::new();
        let masks = scratch.take(cells.len());
        masks.iter_mut().zip(cells).for_each(|(mask, &cell)| *mask = domains.get(cell));
        let (locked, sets) = match (reach, self.cages.get(index)) {
            (Sight::Houses, Some((own, sets))) => {
                let own = &self.overlaps[own.clone()];
                (overlaps::lock(own, self.size, domains, masks), sets.as_ref())
            }
            _ => (0, None),
        };

        let Narrowing { needed, is_final } = match sets {
            Some(sets) => Narrowing { needed: sets.narrow(simd, masks, locked)?, is_final: true },
            None => filter.apply(self.backend, masks, locked)?,
        };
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
}
