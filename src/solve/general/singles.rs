//! Naked and hidden singles in one house of any length.

use fearless_simd::{prelude::*, u16x16};

use super::domains::Contradiction;
use crate::rules::geometry::Mask;

/// What the masks of a house say of one another.
#[derive(Clone, Copy, Debug)]
pub struct Singles {
    /// The digits that are the only candidate of some cell.
    placed: Mask,
    /// The digits that the house must hold, and has one place for.
    hidden: Mask,
}

impl Singles {
    #[inline(always)]
    pub fn of(masks: impl ExactSizeIterator<Item = Mask>) -> Result<Self, Contradiction> {
        let cells = masks.len() as u32;
        let (mut once, mut twice, mut placed, mut repeated) = (0, 0, 0, 0);
        for mask in masks {
            (once, twice) = (once | mask, twice | once & mask);
            (placed, repeated) = (placed | lone(mask), repeated | placed & lone(mask));
        }
        if once.count_ones() < cells || repeated != 0 {
            return Err(Contradiction);
        }
        // Even a house that is not full needs every digit, once it has none to spare.
        Ok(Self { placed, hidden: if once.count_ones() == cells { once & !twice } else { 0 } })
    }

    /// What is left of one of those masks.
    #[inline(always)]
    pub fn narrow(self, mask: Mask) -> Mask {
        match mask & self.hidden {
            0 => mask & !self.placed | lone(mask),
            own => lone(own),
        }
    }
}

/// A mask if it has one digit, and otherwise zero.
#[inline(always)]
fn lone(mask: Mask) -> Mask {
    if mask & mask.wrapping_sub(1) == 0 { mask } else { 0 }
}

/// The same for each lane.
#[inline(always)]
pub fn lone_lanes<S: Simd>(masks: u16x16<S>) -> u16x16<S> {
    (masks & (masks - 1)).simd_eq(0).select(masks, u16x16::splat(masks.simd, 0))
}
