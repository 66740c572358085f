//! Where a house crosses a group of cells that differ. A digit with no place in the rest of the
//! house is *locked* in the overlap: the group must hold it, and there.

use super::families::MAX_SIZE;
use crate::rules::Rules;
use crate::rules::geometry::{Cell, Mask, all_digits};
use crate::solve::general::domains::Domains;

/// A value for each cell of a group, padded to whole vectors.
type PerCell = [u16; 16];

/// The overlaps of one group, in a grid small enough for families.
#[derive(Clone, Debug, Default)]
pub struct Overlaps(Vec<Overlap>);

#[derive(Clone, Copy, Debug)]
struct Overlap {
    /// All ones for each of the group's cells that is not in the house.
    outside: PerCell,
    /// The house's other cells, repeated to a length at which the loop unrolls.
    rest: [u16; MAX_SIZE - 2],
}

impl Overlaps {
    /// A digit locked in one cell is a hidden single, so only longer overlaps count.
    pub fn new(rules: &Rules, group: &[Cell]) -> Self {
        let shape = rules.shape();
        let mut homes = Vec::from_iter(group.iter().flat_map(|&cell| shape.houses_of(cell)));
        homes.sort_unstable();
        let overlaps = homes.chunk_by(|a, b| a == b).filter_map(|shared| {
            let house = shape.house(shared[0]);
            (shape.is_full(house) && (2..house.len()).contains(&shared.len())).then(|| {
                let mut overlap = Overlap { outside: [0; _], rest: [0; _] };
                for (lane, cell) in overlap.outside.iter_mut().zip(group) {
                    *lane = if house.contains(cell) { 0 } else { u16::MAX };
                }
                let others = house.iter().filter(|cell| !group.contains(cell)).cycle();
                overlap.rest.iter_mut().zip(others).for_each(|(slot, &cell)| *slot = cell as u16);
                overlap
            })
        });
        Self(overlaps.collect())
    }

    /// Takes each locked digit from the group's masks outside its overlap, and returns them all.
    #[inline(always)]
    pub fn lock(&self, size: usize, domains: &impl Domains, masks: &mut [Mask]) -> Mask {
        let (mut all, mut banned): (_, PerCell) = (0, [0; _]);
        for Overlap { outside, rest } in &self.0 {
            let mut locked = all_digits(size);
            for &cell in rest {
                locked &= !domains.get(cell.into());
            }
            for (banned, outside) in banned.iter_mut().zip(outside) {
                *banned |= locked as u16 & outside;
            }
            all |= locked;
        }
        for (mask, banned) in masks.iter_mut().zip(banned) {
            *mask &= !Mask::from(banned);
        }
        all
    }
}
