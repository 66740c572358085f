//! Naked and hidden singles, in every lane at once.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use crate::rules::Rules;
use crate::rules::geometry::all_digits;
use crate::runtime::simd::{Backend, with_simd};

/// How many puzzles are searched at once: one for each byte of a vector.
pub const LANES: usize = 32;
/// The largest size whose digits fit a byte.
pub const LARGEST: usize = 8;
/// The cells of the largest size.
pub const CELLS: usize = LARGEST * LARGEST;

/// A bit for each lane.
pub type LaneBits = u32;

/// `[cell][lane]` is the mask of a cell's candidates, so a cell is one vector.
#[repr(align(32))]
pub struct Candidates(pub [[u8; LANES]; CELLS]);

/// How a sweep leaves the lanes. A lane in none of these sets needs another.
pub struct SweepResult {
    pub dead: LaneBits,
    pub solved: LaneBits,
    /// No single is left, and some cell is still open.
    pub stalled: LaneBits,
}

impl Candidates {
    /// Applies the singles of each house in turn.
    pub fn sweep(&mut self, backend: Backend, rules: &Rules) -> SweepResult {
        with_simd!(backend, |simd| match rules.digit_count() {
            4 => self.sweep_with::<_, 4>(simd, rules),
            5 => self.sweep_with::<_, 5>(simd, rules),
            6 => self.sweep_with::<_, 6>(simd, rules),
            7 => self.sweep_with::<_, 7>(simd, rules),
            _ => self.sweep_with::<_, LARGEST>(simd, rules),
        })
    }

    #[inline(always)]
    fn sweep_with<S: Simd, const SIZE: usize>(&mut self, simd: S, rules: &Rules) -> SweepResult {
        let none = u8x32::splat(simd, 0);
        let all = u8x32::splat(simd, all_digits(SIZE) as u8);
        let (mut wrong, mut changed, mut open, mut least) = (none, none, none, all);
        for house in rules.shape().members().as_chunks::<SIZE>().0 {
            let (mut masks, mut lone) = ([none; SIZE], [none; SIZE]);
            let (mut once, mut twice, mut placed) = (none, none, none);
            for at in 0..SIZE {
                let mask = u8x32::load_array_ref(simd, &self.0[house[at] % CELLS]);
                let above_lowest = mask & (mask - 1);
                (masks[at], lone[at]) = (mask, above_lowest.simd_eq(none).select(mask, none));
                open |= above_lowest;
                least = least.min(mask);
                wrong |= placed & lone[at];
                placed |= lone[at];
                twice |= once & mask;
                once |= mask;
            }
            wrong |= once ^ all;
            for at in 0..SIZE {
                let left = masks[at] & !placed | lone[at];
                let hidden = left & !twice;
                let mask = hidden.simd_eq(none).select(left, hidden);
                changed |= mask ^ masks[at];
                self.0[house[at] % CELLS] = mask.to_array();
            }
        }
        let dead = !lanes_without(wrong) | lanes_without(least);
        let (settled, full) = (lanes_without(changed) & !dead, lanes_without(open));
        SweepResult { dead, solved: settled & full, stalled: settled & !full }
    }
}

#[inline(always)]
fn lanes_without<S: Simd>(bits: u8x32<S>) -> LaneBits {
    bits.simd_eq(u8x32::splat(bits.simd, 0)).to_bitmask() as LaneBits
}
