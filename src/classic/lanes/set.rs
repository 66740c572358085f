//! Lanes and sets of them.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use super::vector::LANES;

/// A lane's number.
pub type Lane = u8;

/// A bit for each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneSet(pub [u64; LANES / 64]);

impl LaneSet {
    pub const NONE: Self = Self([0; _]);
    pub const ALL: Self = Self([u64::MAX; _]);

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn insert(&mut self, lane: Lane) {
        self.0[usize::from(lane / 64)] |= 1 << (lane % 64);
    }

    /// The members, lowest first.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Lane> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let lane = 64 * index + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(lane as Lane)
        })
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for LaneSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl Sub for LaneSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] & !other.0[i]))
    }
}
