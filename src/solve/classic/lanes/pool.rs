//! Branches that any lane may take.

use super::bits::Bits;
use super::planes::Planes;
use super::set::{Lane, LaneSet, for_lanes};
use crate::solve::classic::packed::Packed;

/// One stack for many lanes, which therefore search in no particular order.
pub struct Pool {
    /// The branches that wait for a lane. The last is usually the smallest.
    pub waiting: Vec<Packed>,
    /// The lanes that have a branch.
    pub lanes: LaneSet,
}

impl Pool {
    pub const EMPTY: Self = Self { waiting: Vec::new(), lanes: LaneSet::NONE };

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.lanes.is_empty()
    }

    /// Makes a stalled lane's guess.
    #[inline(always)]
    pub fn branch<V: Bits>(&mut self, planes: &mut Planes<V>, lane: Lane) {
        let top = self.waiting.len();
        self.waiting.push(Packed::default());
        planes.branch(lane, &mut self.waiting[top]);
    }

    /// Hands branches to idle lanes, while there are both.
    #[inline(always)]
    pub fn fill<V: Bits>(&mut self, planes: &mut Planes<V>, idle: LaneSet) {
        let taken = idle.first(self.waiting.len());
        let mut left = self.waiting.len();
        for_lanes!(lane in taken => {
            left -= 1;
            planes.write(lane, &self.waiting[left]);
        });
        self.waiting.truncate(left);
        self.lanes = self.lanes | taken;
    }
}
