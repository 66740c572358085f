//! Sums that must be equal: arrows, little killers, zippers, region sums, innies and outies.

use std::ops::Range;

use fearless_simd::Simd;

use super::families::{self, Family};
use super::filter::Scratch;
use super::terms::FewOpen;
use crate::rules::Value;
use crate::rules::geometry::{Mask, all_digits};
use crate::runtime::simd::{Backend, with_widest};
use crate::solve::general::domains::Contradiction;

/// With less room than this, the exact sums of an equation are worth their cost.
const TIGHT: u32 = 8;

/// Sides that all come to the same total. A cell counts as its rank.
#[derive(Clone, Debug, Default)]
pub struct Equation {
    /// Each side's constant, and its stretch of `terms`.
    sides: Vec<(u32, Range<usize>)>,
    terms: Vec<Term>,
    has_weights: bool,
    /// Whether some term has too many digits for families.
    is_large: bool,
    /// Whether a cell comes more than once, in which case its masks are narrowed apart.
    pub has_repeats: bool,
}

/// A multiple of the sum of some cells that are known to differ.
#[derive(Clone, Debug)]
struct Term {
    cells: Range<usize>,
    /// How many digits they have.
    size: usize,
    weight: u32,
}

impl Equation {
    /// Starts another side.
    pub fn add_side(&mut self, constant: u32) {
        self.sides.push((constant, self.terms.len()..self.terms.len()));
    }

    /// Adds to the last side a multiple of the next `count` cells, which must be known to differ.
    pub fn add_term(&mut self, count: usize, size: usize, weight: u32) {
        let start = self.terms.last().map_or(0, |term| term.cells.end);
        self.terms.push(Term { cells: start..start + count, size, weight });
        self.sides.last_mut().expect("a side comes first").1.end += 1;
        self.has_weights |= weight != 1;
        self.is_large |= size > families::MAX_SIZE && count > 1;
    }

    /// Narrows by bounds while there is much room, and then by the very sums that each term can have.
    /// Tells whether the result is final.
    #[inline(always)]
    pub fn narrow<S: Simd>(&self, simd: S, masks: &mut [Mask]) -> Result<bool, Contradiction> {
        let (mut of_terms, mut of_sides) = (Scratch::<_, 8>::new(), Scratch::<_, 4>::new());
        let (bounds, spans) = (of_terms.take(self.terms.len()), of_sides.take(self.sides.len()));
        let (mut least, mut most) = (0, u32::MAX);
        for ((constant, terms), span) in self.sides.iter().zip(&mut *spans) {
            *span = (*constant, *constant);
            for at in terms.clone() {
                let Term { cells, size, weight } = &self.terms[at];
                bounds[at] = Bounds::of(*size, &masks[cells.clone()])?;
                *span = (span.0 + weight * bounds[at].least, span.1 + weight * bounds[at].most);
            }
            (least, most) = (least.max(span.0), most.min(span.1));
        }
        if least > most {
            return Err(Contradiction);
        }
        // How far each side can rise from its least, and fall from its most.
        let room = |(low, high): (u32, u32)| (most - low, high - least);
        let is_tight =
            |&span: &(u32, u32)| span.0 < span.1 && room(span).0.min(room(span).1) < TIGHT;
        if (self.has_weights || spans.iter().any(is_tight))
            && spans.iter().all(|&span| room(span).0 < 64)
        {
            self.narrow_exactly(simd, masks, bounds, spans, most)?;
            return Ok(!self.is_large && !self.has_repeats);
        }
        for ((_, terms), &span) in self.sides.iter().zip(&*spans) {
            let (rise, fall) = room(span);
            for at in terms.clone() {
                let Term { cells, weight, .. } = &self.terms[at];
                let (rise, fall) =
                    if *weight == 1 { (rise, fall) } else { (rise / weight, fall / weight) };
                bounds[at].narrow(&mut masks[cells.clone()], rise, fall);
            }
        }
        Ok(false)
    }

    /// Works with sets of sums, in which bit 0 stands for the least that a term or side can have.
    #[inline(always)]
    fn narrow_exactly<S: Simd>(
        &self,
        simd: S,
        masks: &mut [Mask],
        bounds: &[Bounds],
        spans: &[(u32, u32)],
        most: u32,
    ) -> Result<(), Contradiction> {
        // The sums of each term, and of the terms before it on its side.
        let mut scratch = Scratch::<(u64, u64), 8>::new();
        let sums = scratch.take(self.terms.len());
        // Bit 63 stands for the most that the total can be.
        let mut totals = u64::MAX;
        for ((_, terms), (least, _)) in self.sides.iter().zip(spans) {
            let mut so_far = 1;
            for at in terms.clone() {
                let Term { ref cells, size, weight } = self.terms[at];
                sums[at] = (bounds[at].sums(simd, size, &masks[cells.clone()]), so_far);
                let raised = |sum| so_far.unbounded_shl(sum * weight);
                so_far = each_bit(sums[at].0).fold(0, |all, sum| all | raised(sum));
            }
            totals &= so_far << (63 - (most - least));
        }
        if totals == 0 {
            return Err(Contradiction);
        }
        for ((_, terms), (least, _)) in self.sides.iter().zip(spans) {
            let mut wanted = totals >> (63 - (most - least));
            for at in terms.clone().rev() {
                let ((own, before), mut usable, mut rest) = (sums[at], 0, 0);
                let Term { ref cells, size, weight } = self.terms[at];
                for sum in each_bit(own) {
                    let lowered = wanted.unbounded_shr(sum * weight);
                    usable |= u64::from(lowered & before != 0) << sum;
                    rest |= lowered;
                }
                if usable != own {
                    bounds[at].keep_sums(simd, size, &mut masks[cells.clone()], usable)?;
                }
                wanted = rest;
            }
        }
        Ok(())
    }
}

/// Narrows cells that are known to differ, and whose ranks have this sum.
pub fn cage(
    backend: Backend,
    size: usize,
    masks: &mut [Mask],
    sum: Value,
) -> Result<(), Contradiction> {
    with_widest!(backend, |simd| simd.vectorize(
        #[inline(always)]
        || {
            let (bounds, sum) = (Bounds::of(size, masks)?, sum as u32);
            if !(bounds.least..=bounds.most).contains(&sum) {
                return Err(Contradiction);
            }
            if size <= families::MAX_SIZE {
                families::narrow(simd, masks, &families::SUMS[sum as usize])?;
            } else {
                bounds.narrow(masks, sum - bounds.least, bounds.most - sum);
            }
            Ok(())
        }
    ))
}

/// The lowest and the highest digits that some cells can hold together, if they differ.
#[derive(Clone, Copy, Debug, Default)]
struct Bounds {
    lowest: Mask,
    highest: Mask,
    least: u32,
    most: u32,
}

impl Bounds {
    /// Each cell takes the first digit not yet taken, going up from its lowest candidate or down
    /// from its highest. The order of the cells does not matter.
    #[inline(always)]
    fn of(size: usize, masks: &[Mask]) -> Result<Self, Contradiction> {
        let mut bounds = Self::default();
        for &mask in masks {
            let above = from_lowest(mask) & all_digits(size) & !bounds.lowest;
            let below = to_highest(mask) & !bounds.highest;
            if above == 0 || below == 0 {
                return Err(Contradiction);
            }
            let (low, high) = (above.trailing_zeros(), below.ilog2());
            bounds.lowest |= 1 << low;
            bounds.highest |= 1 << high;
            bounds.least += low + 1;
            bounds.most += high + 1;
        }
        if bounds.least <= bounds.most { Ok(bounds) } else { Err(Contradiction) }
    }

    /// Keeps the sum within `rise` of the least and `fall` of the most. Taking a cell out frees at
    /// best the far end of the run of taken digits that it starts in.
    #[inline(always)]
    fn narrow(self, masks: &mut [Mask], rise: u32, fall: u32) {
        for mask in masks {
            let top = (from_lowest(*mask) & !self.lowest).trailing_zeros() + rise;
            let bottom = Mask::BITS - (to_highest(*mask) & !self.highest).leading_zeros();
            *mask &= !Mask::MAX.unbounded_shl(top) & Mask::MAX << bottom.saturating_sub(fall);
        }
    }

    /// The sums that the cells can have, with bit 0 for the least. Past the size of families, a
    /// long term has them all.
    #[inline(always)]
    fn sums<S: Simd>(self, simd: S, size: usize, masks: &[Mask]) -> u64 {
        match *masks {
            [mask] => (mask >> (self.least - 1)).into(),
            _ if self.least == self.most => 1,
            _ if size <= families::MAX_SIZE => match FewOpen::of(masks) {
                Some(open) => open.sums(simd, self.least),
                None => families::sums(simd, masks, self.least, self.most),
            },
            _ => !u64::MAX.unbounded_shl(self.most - self.least + 1),
        }
    }

    /// Keeps to some of those sums, of which there must be one.
    #[inline(always)]
    fn keep_sums<S: Simd>(
        self,
        simd: S,
        size: usize,
        masks: &mut [Mask],
        sums: u64,
    ) -> Result<(), Contradiction> {
        match masks {
            [mask] => *mask &= (sums as Mask) << (self.least - 1),
            _ if size <= families::MAX_SIZE => match FewOpen::of(masks) {
                Some(open) => open.keep(simd, masks, self.least, sums)?,
                None => {
                    families::narrow(simd, masks, &Family::with_sums(simd, self.least, sums))?;
                }
            },
            _ => self.narrow(masks, sums.ilog2(), self.most - self.least - sums.trailing_zeros()),
        }
        Ok(())
    }
}

/// Every bit from the lowest of a mask up.
#[inline(always)]
pub fn from_lowest(mask: Mask) -> Mask {
    mask | mask.wrapping_neg()
}

/// Every bit up to the highest of a mask.
#[inline(always)]
pub fn to_highest(mask: Mask) -> Mask {
    Mask::MAX.unbounded_shr(mask.leading_zeros())
}

#[inline(always)]
fn each_bit(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}
