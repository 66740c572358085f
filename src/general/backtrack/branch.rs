//! Where to guess: at the cell with the most blame for recent contradictions, for its candidates.

use super::{MAX_SIZE, Masks};
use crate::general::Guess;
use crate::general::model::Model;

#[derive(Clone, Debug)]
pub struct Weights {
    cells: [f32; MAX_SIZE * MAX_SIZE],
    /// What the next contradiction adds. It grows, so that older ones fade.
    step: f32,
}

impl Weights {
    pub fn new() -> Self {
        Self { cells: [0.0; _], step: 1.0 }
    }

    pub fn reset(&mut self, model: &Model) {
        *self = Self::new();
        (0..model.len()).for_each(|index| self.blame_propagator(model, index));
    }

    fn blame_propagator(&mut self, model: &Model, index: usize) {
        let cells = model.cells(index);
        cells.iter().for_each(|&cell| self.cells[cell] += self.step / cells.len() as f32);
    }

    #[inline(always)]
    pub fn choose(&self, masks: &Masks, preferred: &Masks) -> Option<Guess> {
        let mut best = 0;
        for ((index, &mask), &weight) in (0..).zip(&masks.0).zip(&self.cells) {
            let count = mask.count_ones();
            let score = (weight + 0.05 * self.step) / (count as f32 - 1.0);
            best = best.max(if count > 1 { score.to_bits() & !0xFF | (0xFF - index) } else { 0 });
        }
        let cell = (!best & 0xFF) as usize;
        let wished = masks.0[cell] & preferred.0[cell];
        let digit = if wished == 0 { masks.0[cell] } else { wished }.trailing_zeros() as u8 + 1;
        (best != 0).then_some(Guess { cell, digit, is_placed: true })
    }

    #[inline(always)]
    pub fn blame(&mut self, masks: &Masks, model: &Model, culprit: Option<usize>, guess: Guess) {
        self.cells[guess.cell] += self.step;
        if let Some(index) = culprit {
            self.blame_propagator(model, index);
        }
        for (weight, &mask) in self.cells.iter_mut().zip(&masks.0) {
            *weight += if mask == 0 { self.step } else { 0.0 };
        }
        self.step *= 1.002;
        if self.step > 1e20 {
            self.cells.iter_mut().for_each(|weight| *weight = (*weight / self.step).max(1e-9));
            self.step = 1.0;
        }
    }
}
