//! Exact filtering of cells that differ, up to size 9, where a bit for every set of digits fits one
//! vector.
//!
//! Walking along the cells gives the sets that the first one, two, three... can hold: adding digit
//! `d` to every set at once is a shift by `2^(d-1)` bits. Walking back from the sets that the rule
//! allows shows which digit of which cell leads to one.

use fearless_simd::{prelude::*, u64x8};

use crate::rules::geometry::{Mask, bits_of};
use crate::solve::general::domains::Contradiction;

/// The largest size that has families.
pub const MAX_SIZE: usize = 9;

/// Some sets of digits: bit `m` stands for the set whose mask is `m`.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Family([u64; 8]);

/// The sets that pass a test, worked out at compile time.
macro_rules! family {
    (|$set:ident| $test:expr) => {{
        let (mut words, mut $set) = ([0; 8], 0usize);
        while $set < 1 << MAX_SIZE {
            words[$set / 64] |= ($test as u64) << ($set % 64);
            $set += 1;
        }
        Family(words)
    }};
}

/// Every set.
pub static ANY: Family = Family([u64::MAX; 8]);
/// The sets of consecutive digits.
pub static RUNS: Family = family!(|set| (set & !(set << 1)).count_ones() == 1);
/// The sets with no consecutive digits.
pub static SPACED: Family = family!(|set| set & set << 1 == 0);
/// The sets with each sum.
pub static SUMS: [Family; 46] = {
    let (mut sums, mut set) = ([Family([0; 8]); 46], 0usize);
    while set < 1 << MAX_SIZE {
        let (mut sum, mut rest) = (0, set);
        while rest != 0 {
            (sum, rest) = (sum + rest.trailing_zeros() as usize + 1, rest & (rest - 1));
        }
        sums[sum].0[set / 64] |= 1 << (set % 64);
        set += 1;
    }
    sums
};

/// The sets of so many digits.
static LENGTHS: [Family; MAX_SIZE + 1] = {
    let (mut lengths, mut set) = ([Family([0; 8]); MAX_SIZE + 1], 0usize);
    while set < 1 << MAX_SIZE {
        lengths[set.count_ones() as usize].0[set / 64] |= 1 << (set % 64);
        set += 1;
    }
    lengths
};

/// Repeats a statement for the bit of each digit, as a constant.
macro_rules! for_each_bit {
    ($bit:ident, $body:expr) => {
        for_each_bit!($bit, $body, 0 1 2 3 4 5 6 7 8)
    };
    ($bit:ident, $body:expr, $($value:literal)+) => {
        $({
            const $bit: usize = $value;
            $body
        })+
    };
}

/// Keeps the digits with which the cells can hold a set of the family, and returns those that every
/// such set has, but for those already placed.
#[inline(always)]
pub fn narrow<S: Simd>(
    simd: S,
    masks: &mut [Mask],
    family: &Family,
) -> Result<Mask, Contradiction> {
    let mut before = [u64x8::splat(simd, 0); MAX_SIZE];
    let (mut open, placed, whole) = walk(simd, masks, &mut before);
    let mut live = whole & family.load(simd);
    if is_empty(live) {
        return Err(Contradiction);
    }
    let mut spared = u64x8::splat(simd, 0);
    for_each_bit!(BIT, spared = flag::<S, BIT>(spared, live & lacking::<S, BIT>(simd, !0)));
    while open != 0 {
        let at = open.ilog2() as usize;
        open ^= 1 << at;
        let (mut earlier, mut used) = (u64x8::splat(simd, 0), u64x8::splat(simd, 0));
        for_each_bit!(BIT, {
            let sets = remove::<S, BIT>(live, masks[at]) & before[at];
            earlier |= sets;
            used = flag::<S, BIT>(used, sets);
        });
        masks[at] = flags(used);
        live = earlier;
    }
    Ok(!flags(spared) & !placed & ((1 << MAX_SIZE) - 1))
}

/// Which sums from `least` to `most` the cells can have, with bit 0 for the least.
#[inline(always)]
pub fn sums<S: Simd>(simd: S, masks: &[Mask], least: u32, most: u32) -> u64 {
    let (.., whole) = walk(simd, masks, &mut [u64x8::splat(simd, 0); MAX_SIZE]);
    let mut found = 0;
    for family in SUMS[least as usize..=most as usize].iter().rev() {
        found = found << 1 | u64::from(!is_empty(whole & family.load(simd)));
    }
    found
}

impl Family {
    /// The sets with any of some sums, as [`sums`] gives them.
    #[inline(always)]
    pub fn with_sums<S: Simd>(simd: S, least: u32, sums: u64) -> Self {
        let mut union = u64x8::splat(simd, 0);
        // Cells that differ have fewer than 32 sums.
        for above in bits_of(sums as u32) {
            union |= SUMS[least as usize + above].load(simd);
        }
        Self(union.to_array())
    }

    /// The masks of its sets of so many digits, from the lowest.
    pub fn sets(&self, length: usize) -> impl Iterator<Item = Mask> {
        let mut words: [u64; 8] = std::array::from_fn(|at| self.0[at] & LENGTHS[length].0[at]);
        let mut at = 0;
        std::iter::from_fn(move || {
            at += words[at..].iter().position(|&word| word != 0)?;
            let set = 64 * at as Mask + words[at].trailing_zeros();
            words[at] &= words[at] - 1;
            Some(set)
        })
    }

    /// Its sets that have all of some digits.
    #[inline(always)]
    pub fn holding<S: Simd>(&self, simd: S, digits: Mask) -> Self {
        let mut sets = self.load(simd);
        for_each_bit!(BIT, sets &= !lacking::<S, BIT>(simd, digits));
        Self(sets.to_array())
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::load_array_ref(simd, &self.0)
    }
}

/// Returns a bit for each cell with several candidates, the digits of the others, and the sets that all the cells can hold.
/// `before` gets the sets from before each such cell. The other cells come first, at one step.
#[inline(always)]
fn walk<S: Simd>(
    simd: S,
    masks: &[Mask],
    before: &mut [u64x8<S>; MAX_SIZE],
) -> (u32, Mask, u64x8<S>) {
    let (mut open, mut placed) = (0u32, 0);
    for (at, &mask) in masks.iter().enumerate() {
        let is_open = mask & mask.wrapping_sub(1) != 0;
        open |= u32::from(is_open) << at;
        placed |= if is_open { 0 } else { mask };
    }
    let differ = (open.count_ones() + placed.count_ones()) as usize == masks.len();
    let word = u64x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_eq(u64::from(placed / 64));
    let zero = u64x8::splat(simd, 0);
    let mut sets = word.select(u64x8::splat(simd, u64::from(differ) << (placed % 64)), zero);
    for at in bits_of(open) {
        before[at] = sets;
        sets = zero;
        for_each_bit!(BIT, sets |= add::<S, BIT>(before[at], masks[at]));
    }
    (open, placed, sets)
}

/// The sets that lack a digit if it is in the mask, and else none. A load costs less than a select.
#[inline(always)]
fn lacking<S: Simd, const BIT: usize>(simd: S, mask: Mask) -> u64x8<S> {
    let choices = const { &[Family([0; 8]), family!(|set| set >> BIT & 1 == 0)] };
    choices[(mask >> BIT & 1) as usize].load(simd)
}

/// The sets that lack a digit, with it added, if it is in the mask.
#[inline(always)]
fn add<S: Simd, const BIT: usize>(sets: u64x8<S>, mask: Mask) -> u64x8<S> {
    let sets = sets & lacking::<S, BIT>(sets.simd, mask);
    match BIT {
        6 => sets.rotate_elements_right::<1>(),
        7 => sets.rotate_elements_right::<2>(),
        8 => sets.rotate_elements_right::<4>(),
        _ => sets << (1 << BIT),
    }
}

/// The sets that have a digit, with it removed, if it is in the mask.
#[inline(always)]
fn remove<S: Simd, const BIT: usize>(sets: u64x8<S>, mask: Mask) -> u64x8<S> {
    let moved = match BIT {
        6 => sets.rotate_elements_left::<1>(),
        7 => sets.rotate_elements_left::<2>(),
        8 => sets.rotate_elements_left::<4>(),
        _ => sets >> (1 << BIT),
    };
    moved & lacking::<S, BIT>(sets.simd, mask)
}

/// Flags a digit in the lanes where there are sets.
#[inline(always)]
fn flag<S: Simd, const BIT: usize>(lanes: u64x8<S>, sets: u64x8<S>) -> u64x8<S> {
    sets.simd_eq(0).select(lanes, lanes | (1 << BIT))
}

/// The digits that any lane has flagged.
#[inline(always)]
fn flags<S: Simd>(lanes: u64x8<S>) -> Mask {
    lanes.to_array().into_iter().fold(0, |all, lane| all | lane) as Mask
}

#[inline(always)]
fn is_empty<S: Simd>(sets: u64x8<S>) -> bool {
    sets.simd_eq(0).all_true()
}
