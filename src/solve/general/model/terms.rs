//! The exact sums of cells that differ, up to size 9, when at most three are open. That is most of
//! the time, and [`super::families`] needs many more instructions.
//!
//! Here a digit counts as its bit, one less than its rank. A vector has a lane for each digit of one
//! cell, and multiplying by that digit's mask adds it to all the digits of another.

use fearless_simd::{prelude::*, u16x16};

use super::cages::union;
use super::groups::lone;
use crate::rules::geometry::{Mask, bits_of};
use crate::solve::general::domains::Contradiction;

/// The open cells of a term.
pub struct FewOpen {
    count: usize,
    /// Each one's place in the term, and its candidates less the digits of the other cells.
    places: [usize; 4],
    masks: [Mask; 4],
    /// The sum of the term's ranks if each open cell had rank 1.
    base: u32,
}

impl FewOpen {
    /// Those of some masks, unless there are too many or the others clash.
    #[inline(always)]
    pub fn of(masks: &[Mask]) -> Option<Self> {
        let mut open = Self { count: 0, places: [0; _], masks: [0; _], base: masks.len() as u32 };
        let mut placed = 0;
        for (place, &mask) in masks.iter().enumerate() {
            let (slot, is_open) = (open.count.min(3), lone(mask) == 0);
            (open.places[slot], open.masks[slot]) = (place, mask);
            open.count += usize::from(is_open);
            open.base += if is_open { 0 } else { mask.trailing_zeros() };
            placed |= lone(mask);
        }
        open.masks = open.masks.map(|mask| mask & !placed);
        (open.count <= 3 && open.count + placed.count_ones() as usize == masks.len())
            .then_some(open)
    }

    /// The sums that the term can have, with bit 0 for `least`.
    #[inline(always)]
    pub fn sums<S: Simd>(&self, simd: S, least: u32) -> u64 {
        let [a, b, c, _] = self.masks;
        let mut sums = 0;
        match self.count {
            0 => sums = 1,
            1 => sums = a,
            2 => sums = union(pair_sums(simd, a, b)),
            _ => {
                for bit in bits_of(c) {
                    sums |= union(pair_sums(simd, a & !(1 << bit), b & !(1 << bit))) << bit;
                }
            }
        }
        u64::from(sums) << self.base >> least
    }

    /// Keeps the term's `masks` to some of those sums.
    #[inline(always)]
    pub fn keep<S: Simd>(
        &self,
        simd: S,
        masks: &mut [Mask],
        least: u32,
        sums: u64,
    ) -> Result<(), Contradiction> {
        let ([a, b, c, _], sums) = (self.masks, (sums << least >> self.base) as Mask);
        let mut kept = [0; 3];
        match self.count {
            0 => kept[0] = sums & 1,
            1 => kept[0] = a & sums,
            2 => kept = [usable(simd, a, b, sums), usable(simd, b, a, sums), 0],
            _ => {
                for bit in bits_of(c) {
                    let (a, b, sums) = (a & !(1 << bit), b & !(1 << bit), sums >> bit);
                    let first = usable(simd, a, b, sums);
                    kept[0] |= first;
                    kept[1] |= usable(simd, b, a, sums);
                    kept[2] |= Mask::from(first != 0) << bit;
                }
            }
        }
        for (&place, mask) in self.places[..self.count].iter().zip(kept) {
            masks[place] = mask;
        }
        if kept[0] == 0 { Err(Contradiction) } else { Ok(()) }
    }
}

/// In the lane of each digit of `own`, its sums with the other digits of `other`.
#[inline(always)]
fn pair_sums<S: Simd>(simd: S, own: Mask, other: Mask) -> u16x16<S> {
    let digits = u16x16::from_fn(simd, |bit| 1 << bit);
    (digits & own as u16) * (!digits & other as u16)
}

/// The digits of `own` that make one of some sums with another digit of `other`.
#[inline(always)]
fn usable<S: Simd>(simd: S, own: Mask, other: Mask, sums: Mask) -> Mask {
    (pair_sums(simd, own, other) & sums as u16).simd_ne(0).to_bitmask() as Mask
}
