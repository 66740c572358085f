//! Which propagators have cells that changed since they last ran.

use super::model::Model;
use crate::geometry::Cell;

/// The propagators that are due, with a bit for each.
#[derive(Clone, Debug)]
pub struct Agenda {
    due: Vec<u64>,
    /// For each cell in turn, the same words with the bits of its propagators.
    watchers: Vec<u64>,
}

impl Agenda {
    /// An agenda with nothing due, for the propagators that the model has now.
    pub fn new(model: &Model, cell_count: usize) -> Self {
        let words = model.len().div_ceil(64);
        let mut watchers = vec![0; cell_count * words];
        for index in 0..model.len() {
            for &cell in model.cells(index) {
                watchers[cell * words + index / 64] |= 1 << (index % 64);
            }
        }
        Self { due: vec![0; words], watchers }
    }

    /// Whether there are any propagators at all.
    #[inline]
    pub fn has_propagators(&self) -> bool {
        !self.due.is_empty()
    }

    /// Makes a cell's propagators due.
    #[inline(always)]
    pub fn wake(&mut self, cell: Cell) {
        let watchers = &self.watchers[cell * self.due.len()..];
        // Most models need one word or two, too few for a vector loop to pay.
        match &mut self.due[..] {
            [only] => *only |= watchers[0],
            [low, high] => (*low, *high) = (*low | watchers[0], *high | watchers[1]),
            words => words.iter_mut().zip(watchers).for_each(|(due, watchers)| *due |= watchers),
        }
    }

    /// Takes the first propagator that is due.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let (at, word) = self.due.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(64 * at + bit)
    }

    /// Spares a propagator its turn.
    #[inline(always)]
    pub fn excuse(&mut self, index: usize) {
        self.due[index / 64] &= !(1 << (index % 64));
    }

    /// Makes nothing due.
    #[inline]
    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
