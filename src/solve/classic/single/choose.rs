//! Where the single-grid search usually branches.

use fearless_simd::prelude::*;

use super::bands::{Bands, cells_of};
use super::deduce::Contradiction;
use crate::solve::classic::grid::{Cell, peers};
use crate::solve::classic::sets::Cells;

/// A candidate to try first and to exclude afterwards. Digits count from 0.
#[derive(Clone, Copy, Debug)]
pub struct Pick {
    pub cell: Cell,
    pub digit: usize,
}

/// Propagates, and unless that solves the puzzle, makes a guess.
///
/// The guess is the lowest digit of a cell with two candidates (else three, else any) and the most
/// unsolved peers; of equal cells, the first. The lanes make exactly the same choice.
#[inline(always)]
pub fn usual_guess<S: Simd>(simd: S, state: &mut Bands) -> Result<Option<Pick>, Contradiction> {
    state.propagate(simd)?;
    let [_, unsolved, three, four] = state.at_least(simd);
    let tiers = [unsolved & !three, unsolved & !four, unsolved];
    let unsolved = cells_of(unsolved.to_array());
    let mut tier = Cells::NONE;
    for cells in tiers {
        tier = cells_of(cells.to_array());
        if !tier.is_empty() {
            break;
        }
    }
    let mut best = None;
    for cell in tier.iter() {
        best = best.max(Some((peers(cell) & unsolved).len() << 7 | (127 - cell)));
    }
    let cell = best.map(|key| 127 - key % 128);
    Ok(cell.map(|cell| Pick { cell, digit: state.lowest_digit(cell) }))
}
