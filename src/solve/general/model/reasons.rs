//! Which of the candidates that its cells have lost a propagator needs for a deduction.

use super::Model;
use crate::rules::geometry::{Cell, Mask, bits_of};

/// The most cells of a filter whose reasons are worth shortening.
const MOST_CELLS: usize = 16;

impl Model {
    /// Whether a propagator tells one cell's partners what it leaves them.
    #[inline(always)]
    pub fn is_pair(&self, index: usize) -> bool {
        index < self.pairs.len()
    }

    /// The digits that such a cell, now down to `mask`, had to lose for a partner to lose `digit`.
    #[inline(always)]
    pub fn supports(&self, index: usize, mask: Mask, partner: Cell, digit: Mask) -> Mask {
        self.pairs.supports(index, mask, partner, digit)
    }

    /// Whether a propagator is a filter that is small enough for [`Self::widen`].
    #[inline(always)]
    pub fn can_widen(&self, index: usize) -> bool {
        !self.is_pair(index) && self.cells(index).len() <= MOST_CELLS
    }

    /// Gives a filter's `masks` back as many of their `first` digits as it can, so long as the filter
    /// still refuses the `candidate`, or without one refuses them all.
    ///
    /// Each try runs the filter, so this needs to know nothing about it. Whole cells are tried, and
    /// then each digit in all cells at once.
    pub fn widen(
        &self,
        index: usize,
        masks: &mut [Mask],
        first: &[Mask],
        candidate: Option<(Cell, Mask)>,
    ) {
        let (cells, filter) = (self.cells(index), &self.filters.list[index - self.pairs.len()].0);
        // What placing the candidate would leave each cell.
        let mut limits = [Mask::MAX; MOST_CELLS];
        for (limit, &cell) in limits.iter_mut().zip(cells) {
            match candidate {
                Some((holder, digit)) if holder == cell => *limit = digit,
                Some((holder, digit)) if self.peers.sees(holder, cell) => *limit = !digit,
                _ => {}
            }
        }
        let try_with = |masks: &mut [Mask], extra: &dyn Fn(usize) -> Mask| {
            let wider = |at: usize, mask: Mask| mask | first[at] & extra(at);
            let (tried, mut is_new) = (&mut [0; MOST_CELLS][..cells.len()], false);
            for (at, tried) in tried.iter_mut().enumerate() {
                *tried = wider(at, masks[at]) & limits[at];
                is_new |= *tried & !masks[at] != 0;
            }
            let is_refused = !is_new
                || tried.contains(&0)
                || filter.apply(self.backend, tried, 0).is_err()
                || tried.contains(&0);
            if is_refused {
                masks.iter_mut().enumerate().for_each(|(at, mask)| *mask = wider(at, *mask));
            }
        };
        for place in 0..cells.len() {
            try_with(masks, &|at| if at == place { Mask::MAX } else { 0 });
        }
        let lost = masks.iter().zip(first).fold(0, |all, (mask, first)| all | first & !mask);
        bits_of(lost).for_each(|bit| try_with(masks, &|_| 1 << bit));
    }
}
