//! Each lane's branches that are still to search.

use super::boxed;
use super::set::{Lane, MOST_LANES};
use crate::classic::packed::Packed;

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

    #[inline(always)]
    pub fn pop(&mut self, lane: Lane) -> Option<&Packed> {
        self.depths[lane] = self.depths[lane].checked_sub(1)?;
        Some(&self.levels[usize::from(self.depths[lane])][lane])
    }

    #[inline(always)]
    pub fn clear(&mut self, lane: Lane) {
        self.depths[lane] = 0;
    }

    #[inline(always)]
    pub fn is_empty(&self, lane: Lane) -> bool {
        self.depths[lane] == 0
    }

    #[cold]
    fn deepen(&mut self) {
        self.levels.push(boxed(Packed::default()));
    }
}
