//! Sets of small numbers, as wide as the position needs.

use std::array;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of numbers below `64 * W`.
#[derive(Clone, Copy, Debug)]
pub struct Set<const W: usize>([u64; W]);

impl<const W: usize> Set<W> {
    pub const NONE: Self = Self([0; W]);

    pub fn only(member: usize) -> Self {
        Self(array::from_fn(|index| u64::from(index == member / 64) << (member % 64)))
    }

    /// The numbers below `end`.
    pub fn below(end: usize) -> Self {
        let word = |index| !u64::MAX.unbounded_shl(end.saturating_sub(64 * index) as u32);
        Self(array::from_fn(word))
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn contains(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 != 0
    }

    pub fn insert(&mut self, member: usize) {
        self.insert_if(member, true);
    }

    pub fn insert_if(&mut self, member: usize, condition: bool) {
        self.0[member / 64] |= u64::from(condition) << (member % 64);
    }

    pub fn remove(&mut self, member: usize) {
        self.0[member / 64] &= !(1 << (member % 64));
    }

    /// The members, lowest first.
    pub fn iter(self) -> Members<W> {
        let occupied = self.0.iter().rev().fold(0, |bits, &word| bits << 1 | u32::from(word != 0));
        Members { words: self.0, occupied }
    }

    pub fn first(self) -> Option<usize> {
        self.iter().next()
    }
}

/// Keeps track of the words that still have members, so that a sparse set costs no branches.
pub struct Members<const W: usize> {
    words: [u64; W],
    occupied: u32,
}

impl<const W: usize> Iterator for Members<W> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index = self.occupied.trailing_zeros() as usize;
        let word = self.words.get_mut(index)?;
        let member = index * 64 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.occupied ^= u32::from(*word == 0) << index;
        Some(member)
    }
}

macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $Op for Set<W> {
            type Output = Self;

            #[inline]
            fn $op(mut self, other: Self) -> Self {
                $Assign::$assign(&mut self, other);
                self
            }
        }

        impl<const W: usize> $Assign for Set<W> {
            #[inline]
            fn $assign(&mut self, other: Self) {
                for index in 0..W {
                    let ($a, $b) = (self.0[index], other.0[index]);
                    self.0[index] = $word;
                }
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
