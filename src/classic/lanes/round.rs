//! One round of vector work: slice, propagate, choose, pack.

use fearless_simd::prelude::*;

use super::choose::Census;
use super::logic::none;
use super::planes::{Plane, Planes};
use super::propagate::Deductions;
use super::set::LaneSet;
use crate::simd::{Backend, with_simd};

/// How a round leaves the lanes. A lane in none of these sets needs more passes.
pub struct Verdicts {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// At their fixpoint, with a note of the cell to branch on.
    pub stalled: LaneSet,
}

/// The lanes' candidates, and the memory that a round works in.
pub struct Engine {
    /// Packed between rounds.
    pub planes: Planes,
    deductions: Deductions,
    census: Census,
}

impl Engine {
    pub fn new() -> Box<Self> {
        Box::new(Self { planes: Planes::EMPTY, deductions: Deductions::NEW, census: Census::NEW })
    }

    /// Advances every lane by some passes, and judges the busy ones.
    pub fn round(&mut self, backend: Backend, passes: u8, busy: LaneSet) -> Verdicts {
        with_simd!(backend, |simd| self.round_with(simd, passes, busy))
    }

    #[inline(always)]
    fn round_with<S: Simd>(&mut self, simd: S, passes: u8, busy: LaneSet) -> Verdicts {
        let lanes = |plane: Plane| plane.lanes() & busy;
        self.planes.slice(simd);
        let digits = self.deductions.propagate(simd, &mut self.planes, passes);
        let cells = self.census.take(simd, &self.planes, &self.deductions.owned);
        let dead = digits.contradiction | cells.emptied;
        let unsettled = digits.unsettled | cells.unsettled;
        let verdicts = Verdicts {
            dead: lanes(Plane::of(dead)),
            // Every digit fits every band and stack, and every cell has one digit.
            solved: lanes(Plane::of(!(dead | cells.unsolved))),
            stalled: lanes(Plane::of(cells.unsolved & !(dead | unsettled))),
        };
        let branching = verdicts.stalled != LaneSet::NONE;
        let note = if branching { self.census.branch_cell(simd) } else { [none(simd); 8] };
        self.planes.pack(simd, note);
        verdicts
    }
}
