//! Unique rectangles and loops whose cells all have both digits.

use super::ring::Ring;
use crate::logic::Tenths;
use crate::logic::classic::position::Position;
use crate::logic::classic::slots::house_at;
use crate::logic::classic::step::{Escape, Step};
use crate::logic::classic::survey::Survey;
use crate::logic::technique::Technique;
use crate::solve::classic::grid::{Cell, House};
use crate::solve::classic::sets::{Cells, Digits};

/// The easiest step from any rectangle or loop; among equals, that of the lowest type.
pub fn easiest(survey: &Survey) -> Option<Step> {
    let mut best: Option<((Tenths, Option<u8>), Step)> = None;
    find_ring(survey.position, |ring| {
        let (technique, base) = match ring.cells.len() {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        survey.allowed.contains(technique).then_some(())?;
        ring.deduce(survey, &mut |deduction| {
            let surcharge = match deduction.escape {
                Escape::Naked(subset) => subset.cells.len(),
                Escape::Hidden(subset) => subset.cells.len() - 1,
                _ => 0,
            };
            let rank = (base + surcharge as Tenths, deduction.escape.number());
            if best.as_ref().is_none_or(|(best, _)| rank < *best) {
                let survey = Survey { technique, rating: rank.0, ..*survey };
                best = Some((rank, ring.report(&survey, deduction)?));
            }
            None
        })
    });
    best.map(|(_, step)| step)
}

/// A step from a loop of six or more cells.
pub fn long(survey: &Survey) -> Option<Step> {
    find_ring(survey.position, |ring| {
        (ring.cells.len() > 4).then_some(())?;
        ring.deduce(survey, &mut |deduction| ring.report(survey, deduction))
    })
}

/// Offers `visit` each ring with at most two guards, or with only one extra digit.
fn find_ring(position: &Position, mut visit: impl FnMut(Ring) -> Option<Step>) -> Option<Step> {
    let bivalue = position.bivalue();
    bivalue.iter().find_map(|start| {
        let pair = position.marks(start);
        let mut pool = pair.iter().fold(Cells::ALL, |pool, digit| pool & position.places(digit));
        // Loops through an earlier cell with just these digits have been seen.
        pool -= bivalue & Cells::from_bits((1 << start) - 1);
        if House::of(start).iter().any(|house| house.cells() & pool == Cells::only(start)) {
            return None;
        }
        let ring = Ring { cells: Cells::NONE, pair, guards: Cells::NONE, extras: Digits::NONE };
        Path { ring, guard_count: 0, houses: [0; 2] }.extend(position, pool, start, 0, &mut visit)
    })
}

/// A ring in the making.
#[derive(Clone, Copy)]
struct Path {
    ring: Ring,
    guard_count: u8,
    /// The cells alternate between two sides, one for each digit. The houses of each side, as bits.
    houses: [u32; 2],
}

impl Path {
    /// Adds `cell` to one side, and tries each way to match a house that has only one cell yet.
    fn extend(
        mut self,
        position: &Position,
        pool: Cells,
        cell: Cell,
        side: usize,
        visit: &mut impl FnMut(Ring) -> Option<Step>,
    ) -> Option<Step> {
        let houses = House::of(cell).iter().fold(0, |bits, house| bits | 1 << house.index());
        if self.houses[side] & houses != 0 {
            return None;
        }
        self.houses[side] |= houses;
        self.ring.cells.insert(cell);
        let extras = position.marks(cell) - self.ring.pair;
        if !extras.is_empty() {
            self.ring.guards.insert(cell);
            self.ring.extras |= extras;
            self.guard_count += 1;
            if self.guard_count > 2 && self.ring.extras.single().is_none() {
                return None;
            }
        }
        // Boxes have the highest bits, and the fewest ways to go on.
        let Some(index) = (self.houses[0] ^ self.houses[1]).checked_ilog2() else {
            return visit(self.ring);
        };
        let side = (self.houses[0] >> index & 1) as usize;
        let mut options = (house_at(index as usize).cells() & (pool - self.ring.cells)).iter();
        options.find_map(|next| self.extend(position, pool, next, side, visit))
    }
}
