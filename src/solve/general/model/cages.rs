//! Cells that differ and have few sets of digits to choose from, as most cages do. A vector has a
//! lane for each set, in which the cells are a small house of just those digits.

use fearless_simd::{prelude::*, u16x16};

use super::families::{Family, MAX_SIZE};
use crate::rules::geometry::{Mask, all_digits};
use crate::solve::general::domains::Contradiction;
use crate::solve::general::singles::lone_lanes;

/// With one round of singles, hard killers take 8% more guesses.
const ROUNDS: usize = 2;

/// Up to sixteen sets, each with a digit for every cell. Spare lanes are zero.
#[derive(Clone, Copy, Debug)]
pub struct Sets([u16; 16]);

impl Sets {
    /// Those of a family that so many cells with `size` digits can hold, if they fit.
    pub fn of(family: &Family, cell_count: usize, size: usize) -> Option<Self> {
        let found = family.sets(cell_count).take_while(|&set| set <= all_digits(size));
        let mut sets = [0; 16];
        for (lane, set) in found.enumerate() {
            *sets.get_mut(lane)? = set as u16;
        }
        Some(Self(sets))
    }

    /// Does what [`super::families::narrow`] does with the sets that have the `locked` digits, with
    /// far fewer instructions. It looks only for singles, so it can miss a little.
    #[inline(always)]
    pub fn narrow<S: Simd>(
        &self,
        simd: S,
        masks: &mut [Mask],
        locked: Mask,
    ) -> Result<Mask, Contradiction> {
        let (zero, sets) = (u16x16::splat(simd, 0), u16x16::load_array_ref(simd, &self.0));
        let mut room = [zero; MAX_SIZE];
        let cells = &mut room[..masks.len()];
        let mut house = House::<S>::new(zero);
        for (cell, &mask) in cells.iter_mut().zip(&*masks) {
            *cell = sets & mask as u16;
            house.add(*cell);
        }
        let mut least = sets;
        for _ in 0..ROUNDS {
            let before = std::mem::replace(&mut house, House::new(zero));
            for cell in cells.iter_mut() {
                *cell = before.narrow(*cell);
                least = least.min(*cell);
                house.add(*cell);
            }
        }
        let lacks = sets & !house.once | !sets & locked as u16;
        let is_live = lacks.simd_eq(0) & least.simd_ne(0);
        if !is_live.any_true() {
            return Err(Contradiction);
        }
        let mut placed = 0;
        for (mask, &cell) in masks.iter_mut().zip(&*cells) {
            *mask = union(is_live.select(cell, zero));
            placed |= super::groups::lone(*mask);
        }
        Ok(!union(is_live.select(!sets, zero)) & !placed & Mask::from(u16::MAX))
    }
}

/// For each lane, the digits with a place, those with two, and those that are a cell's last.
#[derive(Clone, Copy)]
struct House<S: Simd> {
    once: u16x16<S>,
    twice: u16x16<S>,
    placed: u16x16<S>,
}

impl<S: Simd> House<S> {
    #[inline(always)]
    fn new(zero: u16x16<S>) -> Self {
        Self { once: zero, twice: zero, placed: zero }
    }

    #[inline(always)]
    fn add(&mut self, masks: u16x16<S>) {
        self.twice |= self.once & masks;
        self.once |= masks;
        self.placed |= lone_lanes(masks);
    }

    #[inline(always)]
    fn narrow(self, masks: u16x16<S>) -> u16x16<S> {
        let own = masks & !self.twice;
        own.simd_eq(0).select(masks & !self.placed | lone_lanes(masks), lone_lanes(own))
    }
}

/// The bits that any lane has.
#[inline(always)]
pub fn union<S: Simd>(lanes: u16x16<S>) -> Mask {
    lanes.to_array().into_iter().fold(0, |all, lane| all | lane).into()
}
