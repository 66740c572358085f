//! Where a house crosses a group of cells that differ. A digit with no place in the rest of the
//! house is *locked* in the overlap: the group must hold it, and there.

use super::families::MAX_SIZE;
use crate::rules::Shape;
use crate::rules::geometry::{Cell, Mask, all_digits};
use crate::solve::general::domains::Domains;

/// A value for each cell of a group, padded to whole vectors.
type PerCell = [u16; 16];

/// One house that crosses a group, in a grid small enough for families.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// All ones for each of the group's cells that is not in the house.
    outside: PerCell,
    /// The house's other cells, with the first repeated to a length at which the loop unrolls.
    rest: [u16; MAX_SIZE - 2],
}

/// Finds the overlaps of one group after another.
pub struct Finder<'a> {
    shape: &'a Shape,
    pub found: Vec<Overlap>,
    /// For each house, a bit for each of the present group's cells that is in it.
    inside: Vec<u16>,
    is_in_group: Vec<bool>,
}

impl<'a> Finder<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        let inside = vec![0; shape.houses().len()];
        let is_in_group = vec![false; shape.total_cell_count()];
        Self { shape, found: Vec::new(), inside, is_in_group }
    }

    /// A digit locked in one cell is a hidden single, so only longer overlaps count.
    pub fn add(&mut self, group: &[Cell]) {
        let shape = self.shape;
        for (at, &cell) in group.iter().enumerate() {
            self.is_in_group[cell] = true;
            shape.houses_of(cell).for_each(|house| self.inside[house] |= 1 << at);
        }
        for &cell in group {
            for house in shape.houses_of(cell) {
                let inside = std::mem::take(&mut self.inside[house]);
                if inside & inside.wrapping_sub(1) != 0 {
                    self.add_house(shape.house(house), inside);
                }
            }
        }
        group.iter().for_each(|&cell| self.is_in_group[cell] = false);
    }

    fn add_house(&mut self, house: &[Cell], inside: u16) {
        let mut others = house.iter().filter(|&&cell| !self.is_in_group[cell]);
        if let Some(&first) = others.next().filter(|_| self.shape.is_full(house)) {
            let mut rest = [first as u16; MAX_SIZE - 2];
            rest[1..].iter_mut().zip(others).for_each(|(slot, &cell)| *slot = cell as u16);
            let outside = std::array::from_fn(|at| if inside & 1 << at == 0 { !0 } else { 0 });
            self.found.push(Overlap { outside, rest });
        }
    }
}

/// Takes each locked digit from a group's masks outside its overlap, and returns them all.
#[inline(always)]
pub fn lock(overlaps: &[Overlap], size: usize, domains: &impl Domains, masks: &mut [Mask]) -> Mask {
    let (mut all, mut banned): (_, PerCell) = (0, [0; _]);
    for Overlap { outside, rest } in overlaps {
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
