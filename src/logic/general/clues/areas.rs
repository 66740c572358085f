//! The sums that follow from house totals.
//!
//! An *area* is a few full houses with no cell in common, so its total is known. Taking stated sums
//! from it leaves a new one: of *innies* inside the area, of *outies* that stick out of it, or both.

use std::sync::Arc;

use super::sets::union;
use super::sums::Sum;
use super::{Clue, Logic, Origin};
use crate::logic::Tenths;
use crate::logic::general::Sheet;
use crate::logic::general::atlas::{Atlas, HouseId};
use crate::logic::general::houses::picked;
use crate::logic::general::step::sorted;
use crate::rules::geometry::{Cell, bits_of};

/// Areas come in tiers by their count of houses, each harder to spot than the last.
pub const TIERS: usize = 3;
const HOUSES_IN_TIER: [(usize, usize); TIERS] = [(1, 1), (2, 3), (4, 5)];
const TIER_SURCHARGE: [Tenths; TIERS] = [0, 3, 6];

/// The lowest rating of a sum by its count of cells, from 1, and likewise of a difference.
const SUM_FLOORS: [Tenths; 8] = [19, 27, 32, 38, 46, 52, 56, 58];
const DIFFERENCE_FLOORS: [Tenths; 5] = [0, 37, 45, 53, 60];

/// What kind of sum an area leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class {
    pub tier: usize,
    pub size: usize,
    pub is_difference: bool,
}

impl Class {
    pub fn all() -> impl Iterator<Item = Self> {
        let sums = (1..=SUM_FLOORS.len()).map(|size| (size, false));
        let sizes = sums.chain((2..=DIFFERENCE_FLOORS.len()).map(|size| (size, true)));
        sizes.flat_map(|(size, is_difference)| {
            (0..TIERS).map(move |tier| Self { tier, size, is_difference })
        })
    }

    /// The lowest rating of a step from such a sum.
    pub fn floor(self) -> Tenths {
        let floors = if self.is_difference { &DIFFERENCE_FLOORS[..] } else { &SUM_FLOORS };
        floors[self.size - 1] + TIER_SURCHARGE[self.tier]
    }
}

/// Some houses, less the stated sums that lie within them.
#[derive(Debug)]
pub struct Area {
    pub houses: Vec<HouseId>,
    /// The clues that were taken away, and those that cross the border.
    pub inner: Vec<usize>,
    rim: Vec<usize>,
    /// The cells that are left and those of the rim, each with its weight so far.
    terms: Vec<(Cell, i64)>,
    total: i64,
}

/// When a sum that crosses the border is taken away, by the empty cells that it would cancel and
/// those that it would bring in. These give the innies, the outies, and the shortest mixtures.
const CHOICES: [fn(usize, usize) -> bool; 4] = [
    |_, added| added == 0,
    |_, _| true,
    |cancelled, added| cancelled > added,
    |cancelled, added| cancelled >= added,
];

impl Area {
    /// The areas of a tier that some stated sum touches.
    pub fn all(atlas: &Atlas, tier: usize) -> Vec<Arc<Self>> {
        let is_full = |&house: &HouseId| atlas.house(house).needs != 0;
        let (fewest, most) = HOUSES_IN_TIER[tier];
        let mut unions = Vec::new();
        if !atlas.clues.iter().any(|clue| clue.sum().is_some()) {
            return Vec::new();
        }
        if tier == 0 {
            unions.extend(
                atlas.search_order.iter().copied().filter(is_full).map(|house| vec![house]),
            );
        }
        for grid in atlas.grids.iter().filter(|_| tier > 0) {
            for lines in [&grid.rows.houses, &grid.columns.houses] {
                let runs = (fewest..=most).flat_map(|count| lines.windows(count));
                unions.extend(runs.filter(|run| run.iter().all(is_full)).map(<[_]>::to_vec));
            }
            let regions = Vec::from_iter(grid.regions.houses.iter().copied().filter(is_full));
            unions.extend(clusters(atlas, &regions, fewest, most.min(4)));
        }
        let mut weights = vec![0; atlas.shape().total_cell_count()];
        unions
            .into_iter()
            .filter_map(|houses| Self::new(atlas, houses, &mut weights))
            .map(Arc::new)
            .collect()
    }

    /// `weights` is room for each cell's, and is 0 before and after.
    fn new(atlas: &Atlas, houses: Vec<HouseId>, weights: &mut [i64]) -> Option<Self> {
        let mut cells = Vec::from_iter(
            houses.iter().flat_map(|&house| atlas.house(house).cells.iter().copied()),
        );
        cells.iter().for_each(|&cell| weights[cell] += 1);
        let mut total = houses.iter().map(|&house| atlas.house_total(house)).sum();
        let (mut inner, mut rim) = (Vec::new(), Vec::new());
        for index in sorted(cells.iter().flat_map(|&cell| atlas.clues_of(cell)).copied()) {
            let clue = &atlas.clues[index];
            let Some(sum) = clue.sum() else { continue };
            let mut positive = clue.terms().filter(|&(_, weight)| weight > 0);
            if positive.clone().all(|(cell, weight)| weights[cell] >= weight) {
                clue.terms().for_each(|(cell, weight)| weights[cell] -= weight);
                total -= sum.total;
                inner.push(index);
            } else if positive.any(|(cell, _)| weights[cell] > 0) {
                rim.push(index);
            }
            cells.extend(&clue.cells);
        }
        cells.retain(|&cell| weights[cell] != 0);
        cells.extend(rim.iter().flat_map(|&index| &atlas.clues[index].cells));
        let terms = Vec::from_iter(
            sorted(cells).into_iter().map(|cell| (cell, std::mem::take(&mut weights[cell]))),
        );
        (inner.len() + rim.len() > 0).then_some(Self { houses, inner, rim, terms, total })
    }

    /// How many of the cells that matter are filled. The sums change only when this does.
    pub fn filled(&self, sheet: &Sheet) -> usize {
        self.terms.iter().filter(|&&(cell, _)| sheet.grid[cell] != 0).count()
    }

    /// The short sums that the area leaves among the empty cells. `weights` is room for each cell's.
    pub fn sums(
        self: &Arc<Self>,
        atlas: &Atlas,
        sheet: &Sheet,
        tier: usize,
        weights: &mut [i64],
    ) -> Vec<(Class, Clue)> {
        let (mut sums, mut seen): (Vec<(Class, Clue)>, _) = (Vec::new(), Vec::new());
        let is_empty = |cell: Cell| sheet.grid[cell] == 0;
        for is_taken in CHOICES {
            self.terms.iter().for_each(|&(cell, weight)| weights[cell] = weight);
            let (mut total, mut taken) = (self.total, 0u64);
            for (bit, clue) in
                self.rim.iter().take(64).map(|&index| &atlas.clues[index]).enumerate()
            {
                let open = clue.terms().filter(|&(cell, _)| is_empty(cell));
                let (cancelled, added) = open.fold((0, 0), |(cancelled, added), (cell, weight)| {
                    (
                        cancelled + usize::from(weights[cell] == weight),
                        added + usize::from(weights[cell] == 0),
                    )
                });
                if cancelled > 0 && is_taken(cancelled, added) {
                    clue.terms().for_each(|(cell, weight)| weights[cell] -= weight);
                    total -= clue.sum().map_or(0, |sum| sum.total);
                    taken |= 1 << bit;
                }
            }
            let terms = self
                .terms
                .iter()
                .map(|&(cell, _)| (cell, weights[cell]))
                .filter(|term| term.1 != 0);
            let open = terms.clone().filter(|&(cell, _)| is_empty(cell));
            let (size, inside) =
                (open.clone().count(), open.clone().filter(|term| term.1 > 0).count());
            let class = Class { tier, size, is_difference: inside != 0 && inside != size };
            let most = if class.is_difference { DIFFERENCE_FLOORS.len() } else { SUM_FLOORS.len() };
            if !(1..=most).contains(&size)
                || seen.contains(&taken)
                || (taken == 0 && self.inner.is_empty())
            {
                continue;
            }
            seen.push(taken);
            let filled = terms.filter(|&(cell, _)| !is_empty(cell));
            total -= filled
                .map(|(cell, weight)| weight * i64::from(atlas.written(cell, sheet.grid[cell])))
                .sum::<i64>();
            let sign = if inside == 0 { -1 } else { 1 };
            let (cells, weights) = open.map(|(cell, weight)| (cell, sign * weight)).unzip();
            let origin = Origin::Area { area: Arc::clone(self), taken, is_outside: inside == 0 };
            sums.push((
                class,
                Clue::new(atlas, cells, Logic::Sum(Sum::new(weights, sign * total)), origin),
            ));
        }
        sums
    }

    /// The clues that were taken away, given those of the rim as bits.
    pub fn taken(&self, bits: u64) -> impl Iterator<Item = usize> {
        let rim = self.rim.iter().take(64).enumerate().filter(move |(bit, _)| bits >> bit & 1 != 0);
        self.inner.iter().chain(rim.map(|(_, index)| index)).copied()
    }
}

/// The connected sets of so many regions.
fn clusters(atlas: &Atlas, regions: &[HouseId], fewest: usize, most: usize) -> Vec<Vec<HouseId>> {
    let shape = atlas.shape();
    let touching = Vec::from_iter(regions.iter().map(|&region| {
        let around =
            |&cell: &Cell| [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|by| shape.step(cell, by));
        let near = atlas.house(region).cells.iter().flat_map(around).flatten();
        let houses = near.flat_map(|cell| atlas.houses_of(cell));
        houses
            .filter_map(|house| regions.iter().position(|&each| each == house))
            .fold(0u32, |all, at| all | 1 << at)
    }));
    let (mut layer, mut all) =
        (Vec::from_iter((0..regions.len()).map(|at| 1u32 << at)), Vec::new());
    for count in 2..=most {
        let grown = layer.iter().flat_map(|&set| {
            let near = union(&touching, set) & !set;
            bits_of(near).map(move |at| set | 1 << at)
        });
        layer = sorted(grown);
        all.extend(layer.iter().filter(|_| count >= fewest).map(|&set| picked(regions, set)));
    }
    all
}
