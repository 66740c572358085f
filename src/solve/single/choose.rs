//! Where the single-grid search branches.

use fearless_simd::prelude::*;

use super::bands::{Bands, cells_of};
use crate::grid::{CELLS, Cell, House, peers};
use crate::sets::Cells;

/// A candidate to try first and to exclude afterwards. Digits count from 0.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub cell: Cell,
    pub digit: usize,
}

/// The lowest digit of a cell with two candidates (else three, else any) and the most unsolved
/// peers; of equal cells, the first. The lanes make exactly the same choice.
#[inline(always)]
pub fn usual_guess<S: Simd>(simd: S, state: &Bands) -> Option<Guess> {
    let [unsolved, _, three, four] = state.at_least(simd);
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
    let cell = 127 - best? % 128;
    Some(Guess { cell, digit: state.lowest_digit(cell) })
}

/// How often guesses on each cell, and on each digit in each house, have just failed.
///
/// A sparse grid can hide a small contradiction, such as four digits confined to three cells,
/// that the usual guesses meet only at the bottom of every branch. Branching where the failures
/// are finds it at the top. The idea is the weighted degree of Boussemart, Hemery, Lecoutre and Sais.
#[derive(Clone, Debug)]
pub struct Failures {
    in_cell: [f32; CELLS],
    in_house: [[f32; 27]; 9],
    last: Option<Guess>,
}

impl Failures {
    pub fn new() -> Self {
        Self { in_cell: [1.0; CELLS], in_house: [[1.0; 27]; 9], last: None }
    }

    /// Blames a dead end on the latest guess.
    pub fn record(&mut self) {
        if let Some(Guess { cell, digit }) = self.last {
            self.in_cell[cell] += 1.0;
            for house in House::of(cell) {
                self.in_house[digit][house.index()] += 1.0;
            }
        }
    }

    /// A guess in the cell, or among the places of a digit in a house, with the most failures per
    /// option.
    #[inline(always)]
    pub fn guess(&mut self, state: &Bands) -> Option<Guess> {
        let (mut best, mut best_score) = (None, 0.0);
        let mut options_in_cell = [0; CELLS];
        for (digit, failures) in self.in_house.iter().enumerate() {
            let open = state.open(digit);
            open.iter().for_each(|cell| options_in_cell[cell] += 1);
            for house in House::all() {
                let places = open & house.cells();
                let score = score(failures[house.index()], places.len());
                if score > best_score {
                    (best, best_score) = (places.first().map(|cell| Guess { cell, digit }), score);
                }
            }
        }
        for (cell, options) in options_in_cell.into_iter().enumerate() {
            let score = score(self.in_cell[cell], options);
            if score > best_score {
                (best, best_score) = (Some(Guess { cell, digit: state.lowest_digit(cell) }), score);
            }
        }
        self.last = best;
        best
    }
}

#[inline(always)]
fn score(failures: f32, options: usize) -> f32 {
    if options == 0 { 0.0 } else { failures / (options * options) as f32 }
}
