//! Sets of digits and of cells, as bitmasks.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use crate::rules::geometry::{Cell, Digit};

macro_rules! bit_set {
    ($(#[$doc:meta])* $Set:ident($Bits:ty) of $Item:ty, from $first:literal, $size:literal members) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $Set($Bits);

        impl $Set {
            /// The empty set.
            pub const NONE: Self = Self(0);
            /// The full set.
            pub const ALL: Self = Self((1 << $size) - 1);

            /// The set with these bits. Bits that stand for no member are dropped.
            pub const fn from_bits(bits: $Bits) -> Self {
                Self(bits & Self::ALL.0)
            }

            /// The set of one member.
            pub const fn only(member: $Item) -> Self {
                Self(1 << (member - $first))
            }

            /// The bitmask.
            pub const fn bits(self) -> $Bits {
                self.0
            }

            /// How many members there are.
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether there are no members.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether `member` belongs to the set.
            pub const fn contains(self, member: $Item) -> bool {
                self.0 & Self::only(member).0 != 0
            }

            /// The lowest member.
            pub const fn first(self) -> Option<$Item> {
                if self.is_empty() { None } else { Some(self.0.trailing_zeros() as $Item + $first) }
            }

            /// The member, if there is exactly one.
            pub const fn single(self) -> Option<$Item> {
                if self.0.is_power_of_two() { self.first() } else { None }
            }

            /// Adds a member.
            pub const fn insert(&mut self, member: $Item) {
                self.0 |= Self::only(member).0;
            }

            /// Removes a member, if present.
            pub const fn remove(&mut self, member: $Item) {
                self.0 &= !Self::only(member).0;
            }

            /// The members, lowest first.
            pub fn iter(mut self) -> impl Iterator<Item = $Item> + Clone {
                std::iter::from_fn(move || {
                    let member = self.first()?;
                    self.0 &= self.0 - 1;
                    Some(member)
                })
            }
        }

        impl FromIterator<$Item> for $Set {
            fn from_iter<I: IntoIterator<Item = $Item>>(members: I) -> Self {
                members.into_iter().fold(Self::NONE, |set, member| set | Self::only(member))
            }
        }

        impl fmt::Debug for $Set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }

        bit_set!(@operator $Set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        bit_set!(@operator $Set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        bit_set!(@operator $Set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
    };
    (@operator $Set:ident, $Op:ident::$op:ident, $Assign:ident::$assign:ident,
     |$a:ident, $b:ident| $bits:expr) => {
        impl $Op for $Set {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $Assign for $Set {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

bit_set! {
    /// A set of digits: bit `d - 1` stands for digit `d`.
    Digits(u16) of Digit, from 1, 9 members
}

bit_set! {
    /// A set of cells: bit `c` stands for cell `c`.
    Cells(u128) of Cell, from 0, 81 members
}
