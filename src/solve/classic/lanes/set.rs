//! Lanes and sets of them.

use std::array;
use std::num::NonZeroU64;
use std::ops::{BitAnd, BitOr, Sub};

use super::bits::Bits;

/// A lane's number.
pub type Lane = usize;

/// How many lanes the widest vector has.
pub const MOST_LANES: usize = 512;

const WORDS: usize = MOST_LANES / 64;

/// A bit for each lane.
#[derive(Clone, Copy, Debug)]
pub struct LaneSet(pub [u64; WORDS]);

impl LaneSet {
    pub const NONE: Self = Self([0; _]);

    /// Every lane of a vector.
    #[inline(always)]
    pub fn all<V: Bits>() -> Self {
        Self(array::from_fn(|word| if word < V::LANES / 64 { u64::MAX } else { 0 }))
    }

    /// The lanes whose bit is set.
    #[inline(always)]
    pub fn of<V: Bits>(bits: V) -> Self {
        let words = bits.as_slice().as_chunks().0;
        Self(array::from_fn(|word| words.get(word).copied().map_or(0, u64::from_le_bytes)))
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == [0; _]
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: Lane) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, lane: Lane) {
        self.0[lane / 64] &= !(1 << (lane % 64));
    }

    /// The first `count` members, or all of them.
    #[inline(always)]
    pub fn first(self, mut count: usize) -> Self {
        let mut first = Self::NONE;
        for mut word in self.words() {
            let members = word.bits;
            let taken = count.min(members.count_ones() as usize);
            if taken < members.count_ones() as usize {
                word.by_ref().take(taken).for_each(drop);
                first.0[word.index] = members ^ word.bits;
                break;
            }
            first.0[word.index] = members;
            count -= taken;
        }
        first
    }

    /// The members, a word at a time. Lanes 128 apart share their cache lines, so even words come
    /// before odd ones.
    #[inline(always)]
    pub fn words(&self) -> impl Iterator<Item = Word> {
        (0..WORDS).map(|turn| {
            let index = (2 * turn + 2 * turn / WORDS) % WORDS;
            Word { index, bits: self.0[index] }
        })
    }

    /// The members. Hot loops use [`for_lanes`] instead.
    pub fn iter(&self) -> impl Iterator<Item = Lane> {
        self.words().flatten()
    }
}

/// The members of a set among 64 lanes.
pub struct Word {
    index: usize,
    bits: u64,
}

impl Iterator for Word {
    type Item = Lane;

    #[inline(always)]
    fn next(&mut self) -> Option<Lane> {
        let bit = NonZeroU64::new(self.bits)?.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(64 * self.index + bit)
    }
}

/// A loop over a set, as two loops. Flattened, the compiler keeps their state in memory.
macro_rules! for_lanes {
    ($lane:ident in $set:expr => $body:expr) => {
        for word in $set.words() {
            for $lane in word {
                $body
            }
        }
    };
}

pub(super) use for_lanes;

impl BitAnd for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Sub for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}
