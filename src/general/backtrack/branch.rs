//! Where to guess: at the cell with the most blame for recent contradictions, for its candidates.

use super::{MAX_SIZE, Masks};
use crate::general::Guess;
use crate::general::model::Model;
use crate::general::step::Step;

/// The share of a step that every cell counts as having, so that the fewest candidates decide
/// among the blameless.
const BASE_BLAME: f32 = 0.05;

#[derive(Clone, Debug)]
pub struct Weights {
    cells: [f32; MAX_SIZE * MAX_SIZE],
    step: Step,
}

impl Weights {
    pub fn new() -> Self {
        Self { cells: [0.0; _], step: Step::new(1.005) }
    }

    /// Before any contradiction, the cells with the most propagators come first.
    pub fn reset(&mut self, model: &Model) {
        *self = Self::new();
        (0..model.len()).for_each(|index| self.blame_propagator(model, index));
    }

    /// The next guess, unless every cell is down to one candidate.
    #[inline(always)]
    pub fn choose(&self, cell_count: usize, masks: &Masks, preferred: &Masks) -> Option<Guess> {
        let base = BASE_BLAME * self.step.size;
        let mut best = 0;
        for (cell, (mask, weight)) in
            masks.0[..padded(cell_count)].iter().zip(&self.cells).enumerate()
        {
            let rivals = mask.count_ones() as i32 - 1;
            // Positive floats order as their bits do, so one vector maximum finds the cell too.
            let key =
                ((weight + base) / rivals as f32).to_bits() as i32 & !0xFF | (0xFF - cell as i32);
            best = best.max(key & -rivals >> 31);
        }
        let cell = (!best & 0xFF) as usize;
        let wished = masks.0[cell] & preferred.0[cell];
        let digit = if wished == 0 { masks.0[cell] } else { wished }.trailing_zeros() as u8 + 1;
        (best != 0).then_some(Guess { cell, digit, is_placed: true })
    }

    /// Blames a contradiction on the last guess, and on its propagator or the cells it left empty.
    #[inline(always)]
    pub fn blame(
        &mut self,
        cell_count: usize,
        masks: &Masks,
        model: &Model,
        culprit: Option<usize>,
        guess: Guess,
    ) {
        self.cells[guess.cell] += self.step.size;
        if let Some(index) = culprit {
            self.blame_propagator(model, index);
        } else {
            for (weight, &mask) in self.cells.iter_mut().zip(&masks.0[..padded(cell_count)]) {
                *weight += if mask == 0 { self.step.size } else { 0.0 };
            }
        }
        self.step.fade(&mut self.cells);
    }

    fn blame_propagator(&mut self, model: &Model, index: usize) {
        model.cells(index).iter().for_each(|&cell| self.cells[cell] += self.step.size);
    }
}

/// Whole vectors' worth of cells, which spares a loop its scalar end. The extra masks are empty.
fn padded(cell_count: usize) -> usize {
    cell_count.next_multiple_of(32).min(MAX_SIZE * MAX_SIZE)
}
