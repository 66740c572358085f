//! Each lane's branches that are still to search.

use fearless_simd::{prelude::*, u8x64};

use super::boxed;
use super::set::{Lane, LaneSet, MOST_LANES};
use crate::solve::classic::packed::Packed;

/// A stack for each lane. A push places a digit, so none grows deeper than 81.
pub struct Stacks {
    /// `[depth][lane]`, so that shallow searches touch little memory.
    levels: Vec<Box<[Packed; MOST_LANES]>>,
    depths: [u8; MOST_LANES],
}

impl Stacks {
    pub const EMPTY: Self = Self { levels: Vec::new(), depths: [0; _] };

    /// Makes room for a branch on top of a lane's stack.
    #[inline(always)]
    pub fn push(&mut self, lane: Lane) -> &mut Packed {
        let depth = usize::from(self.depths[lane]);
        self.depths[lane] += 1;
        if depth == self.levels.len() {
            self.deepen();
        }
        &mut self.levels[depth][lane]
    }

    /// Takes the top branch of a stack that has one.
    #[inline(always)]
    pub fn pop(&mut self, lane: Lane) -> &Packed {
        self.depths[lane] -= 1;
        &self.levels[usize::from(self.depths[lane])][lane]
    }

    /// Takes all of a lane's branches, the oldest first.
    pub fn drain(&mut self, lane: Lane) -> impl Iterator<Item = Packed> {
        let depth = std::mem::take(&mut self.depths[lane]);
        self.levels[..depth.into()].iter().map(move |level| level[lane])
    }

    #[inline(always)]
    pub fn clear(&mut self, lane: Lane) {
        self.depths[lane] = 0;
    }

    #[inline(always)]
    pub fn depth(&self, lane: Lane) -> u32 {
        self.depths[lane].into()
    }

    /// The lanes that have no branch to go back to.
    #[inline(always)]
    pub fn empty<S: Simd>(&self, simd: S) -> LaneSet {
        let mut empty = LaneSet::NONE;
        for (word, depths) in empty.0.iter_mut().zip(self.depths.as_chunks().0) {
            *word = u8x64::load_array_ref(simd, depths).simd_eq(0).to_bitmask();
        }
        empty
    }

    #[cold]
    fn deepen(&mut self) {
        self.levels.push(boxed(Packed::default()));
    }
}
