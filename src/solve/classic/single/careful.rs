//! The tactics for a search that has gone long without a solution.
//!
//! A sparse grid can hide a small contradiction, such as four digits confined to three cells, that
//! the usual guesses meet only at the bottom of every branch. Stronger inference sees most of these
//! at once. For the rest, branching where guesses have failed brings them to the top of the tree:
//! the weighted degree of Boussemart, Hemery, Lecoutre and Sais.

use fearless_simd::Simd;

use super::bands::Bands;
use super::choose::Pick;
use super::deduce::Contradiction;
use super::matching::{DigitBits, narrow};
use crate::runtime::simd::{Backend, with_widest};
use crate::solve::classic::grid::{CELLS, House, peers};
use crate::solve::classic::sets::Cells;

/// What is left of earlier failures after each new one.
const FADING: f32 = 0.9;
/// An unsolved peer, counted as failures. Where few guesses fail, this gives the usual guess.
const PEER_WEIGHT: f32 = 0.1;

/// How often guesses on each cell, and on each digit in each house, have failed lately, plus one.
#[derive(Clone, Debug)]
pub struct Careful {
    failures_in_cell: [f32; CELLS],
    failures_in_house: [[f32; 27]; 9],
    latest: Option<Pick>,
    /// The open digits of a state in which no house can be narrowed.
    narrowest: [DigitBits; CELLS],
}

impl Careful {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            failures_in_cell: [1.0; CELLS],
            failures_in_house: [[1.0; 27]; 9],
            latest: None,
            narrowest: [0; CELLS],
        })
    }

    /// Deduces what it can, and unless that solves the puzzle, makes a guess.
    pub fn guess(
        &mut self,
        backend: Backend,
        state: &mut Bands,
    ) -> Result<Option<Pick>, Contradiction> {
        with_widest!(backend, |simd| simd.vectorize(
            #[inline(always)]
            || {
                let Ok(options) = narrow_all(simd, state, &self.narrowest) else {
                    self.blame_latest_guess();
                    return Err(Contradiction);
                };
                self.narrowest = options;
                self.latest = self.most_failed(state, &options);
                Ok(self.latest)
            }
        ))
    }

    fn blame_latest_guess(&mut self) {
        if let Some(Pick { cell, digit }) = self.latest {
            let houses = self.failures_in_house.as_flattened_mut();
            for failures in self.failures_in_cell.iter_mut().chain(houses) {
                *failures = 1.0 + (*failures - 1.0) * FADING;
            }
            self.failures_in_cell[cell] += 1.0;
            for house in House::of(cell) {
                self.failures_in_house[digit][house.index()] += 1.0;
            }
        }
    }

    /// A guess in the cell, or among the places of a digit in a house, that has failed most for
    /// its number of options.
    #[inline(always)]
    fn most_failed(&self, state: &Bands, options: &[DigitBits; CELLS]) -> Option<Pick> {
        let score = |failures: f32, options: usize| match options {
            0 => 0.0,
            _ => failures / (options * options) as f32,
        };
        let unsolved: Cells = (0..CELLS).filter(|&cell| options[cell] != 0).collect();
        let (mut best, mut best_score) = (None, 0.0);
        for (cell, (&failures, options)) in self.failures_in_cell.iter().zip(options).enumerate() {
            let reach = PEER_WEIGHT * (peers(cell) & unsolved).len() as f32;
            let score = score(failures + reach, options.count_ones() as usize);
            if score > best_score {
                let digit = options.trailing_zeros() as usize;
                (best, best_score) = (Some(Pick { cell, digit }), score);
            }
        }
        for (digit, failures) in self.failures_in_house.iter().enumerate() {
            let open = state.open(digit);
            for (house, &failures) in House::all().zip(failures) {
                let places = open & house.cells();
                let score = score(failures, places.len());
                if score > best_score {
                    (best, best_score) = (places.first().map(|cell| Pick { cell, digit }), score);
                }
            }
        }
        best
    }
}

/// Propagates and narrows every house until neither helps, and returns each cell's open digits.
#[inline(always)]
fn narrow_all<S: Simd>(
    simd: S,
    state: &mut Bands,
    narrowest: &[DigitBits; CELLS],
) -> Result<[DigitBits; CELLS], Contradiction> {
    let mut before = *narrowest;
    loop {
        state.propagate(simd)?;
        let (mut options, mut unsolved) = ([0; CELLS], Cells::NONE);
        for digit in 0..9 {
            unsolved |= state.open(digit);
            state.open(digit).iter().for_each(|cell| options[cell] |= 1 << digit);
        }
        let changed: Cells = (0..CELLS).filter(|&cell| options[cell] != before[cell]).collect();
        before = options;
        let mut narrowed_any = false;
        for house in House::all().filter(|house| !(house.cells() & changed).is_empty()) {
            let cells = house.cells() & unsolved;
            // The usual deductions leave nothing to find among three cells.
            if cells.len() <= 3 {
                continue;
            }
            let mut narrowed = [0; 9];
            narrowed.iter_mut().zip(cells.iter()).for_each(|(slot, cell)| *slot = options[cell]);
            narrow(&mut narrowed[..cells.len()])?;
            for (cell, kept) in cells.iter().zip(narrowed) {
                while options[cell] != kept {
                    let digit = (options[cell] ^ kept).trailing_zeros() as usize;
                    options[cell] ^= 1 << digit;
                    state.exclude(cell, digit);
                    narrowed_any = true;
                }
            }
        }
        if !narrowed_any {
            return Ok(options);
        }
    }
}
