//! One round of vector work: slice, propagate, choose, pack.

use fearless_simd::Simd;

use super::bits::Bits;
use super::choose::{Census, Summary};
use super::logic::none;
use super::pace::Pace;
use super::planes::{Planes, note, pack, slice};
use super::propagate::Deductions;
use super::set::LaneSet;
use crate::runtime::simd::Backend;

/// How a round leaves the lanes. A lane in none of these sets needs more passes.
pub struct Verdicts {
    pub dead: LaneSet,
    pub solved: LaneSet,
    /// At their fixpoint, with a note of the cell to branch on.
    pub stalled: LaneSet,
}

/// The lanes' candidates, and the memory that a round works in.
pub struct Engine<V: Bits> {
    pub backend: Backend,
    pub simd: V::Simd,
    pub planes: Box<Planes<V>>,
    deductions: Deductions<V>,
    census: Census<V>,
    pace: Pace,
}

/// An engine as wide as a token's own vectors.
pub fn widest_engine<S: Simd<u8s: Bits<Simd = S>>>(backend: Backend, simd: S) -> Engine<S::u8s> {
    Engine::new(backend, simd)
}

impl<V: Bits> Engine<V> {
    pub fn new(backend: Backend, simd: V::Simd) -> Self {
        let planes = Box::new(Planes([[[none(simd); 9]; 32]; 3]));
        let (deductions, census) = (Deductions::new(simd), Census::new(simd));
        Self { backend, simd, planes, deductions, census, pace: Pace::new::<V>() }
    }

    /// Advances every lane by some passes, and judges the busy ones.
    #[inline(never)]
    pub fn round(&mut self, busy: LaneSet) -> Verdicts {
        let verdicts = self.simd.vectorize(
            #[inline(always)]
            || self.work(busy),
        );
        let unsettled = busy - verdicts.dead - verdicts.solved - verdicts.stalled;
        self.pace.adapt(unsettled.len(), busy.len());
        verdicts
    }

    #[inline(always)]
    fn work(&mut self, busy: LaneSet) -> Verdicts {
        let Self { simd, planes, deductions, census, pace, .. } = self;
        let (simd, none) = (*simd, none::<V>(*simd));
        for (band, cells) in planes.0.iter_mut().enumerate() {
            slice(cells);
            deductions.start(simd, cells, band);
        }
        let mut repeated = none;
        let mut summary = Summary { emptied: none, unsolved: none, unsettled: none };
        for (count, &pass) in (1..).zip(pace.passes()) {
            for (band, cells) in planes.0.iter_mut().enumerate() {
                repeated |= deductions.visit(simd, cells, band, pass);
                if count == pace.passes().len() {
                    for (stack, owned) in deductions.owned[band].iter().enumerate() {
                        census.take(cells, (band, stack), owned, &mut summary);
                    }
                }
            }
        }
        let report = deductions.review(simd);
        let dead = report.contradiction | repeated | summary.emptied;
        let unsettled = report.unsettled | summary.unsettled;
        let verdicts = Verdicts {
            dead: LaneSet::of(dead) & busy,
            // Every digit fits every band and stack, and every cell has one digit.
            solved: LaneSet::of(!(dead | summary.unsolved)) & busy,
            stalled: LaneSet::of(summary.unsolved & !(dead | unsettled)) & busy,
        };
        if !verdicts.stalled.is_empty() {
            note(&mut planes.0[0], census.branch_cell(simd));
        }
        for cells in planes.0.iter_mut() {
            pack(cells);
        }
        verdicts
    }
}
