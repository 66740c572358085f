//! Which propagators have cells that changed since they last ran.

use super::model::Model;
use crate::rules::geometry::Cell;

/// The propagators that are due, with a bit for each.
#[derive(Clone, Debug)]
pub struct Agenda {
    due: Vec<u64>,
    /// For each cell in turn, the same words with the bits of its propagators.
    watchers: Vec<u64>,
    /// The same words with the bits of the families, which take turns.
    families: Vec<u64>,
    /// The bits after that of the last family to run.
    later: u64,
}

impl Agenda {
    /// An agenda with nothing due, for the propagators that the model has now.
    pub fn new(model: &Model, cell_count: usize) -> Self {
        let readers = (0..model.len()).map(|index| (model.cells(index), model.is_family(index)));
        Self::of(readers, cell_count)
    }

    /// The same for anything that reads these sets of cells, and takes turns as families do.
    pub fn taking_turns(readers: &[Vec<Cell>], cell_count: usize) -> Self {
        let readers = readers.iter().map(|cells| (&cells[..], true));
        Self::of(readers, cell_count)
    }

    fn of<'a>(
        readers: impl ExactSizeIterator<Item = (&'a [Cell], bool)>,
        cell_count: usize,
    ) -> Self {
        let words = readers.len().div_ceil(64);
        let (mut watchers, mut families) = (vec![0; cell_count * words], vec![0; words]);
        for (index, (cells, is_family)) in readers.enumerate() {
            families[index / 64] |= u64::from(is_family) << (index % 64);
            for &cell in cells {
                watchers[cell * words + index / 64] |= 1 << (index % 64);
            }
        }
        Self { due: vec![0; words], watchers, families, later: 0 }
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

    /// Makes every propagator due, in an order that owes nothing to earlier searches.
    pub fn wake_all(&mut self) {
        let cell_count = self.watchers.len().checked_div(self.due.len()).unwrap_or(0);
        (0..cell_count).for_each(|cell| self.wake(cell));
        self.later = 0;
    }

    /// Takes the next family that is due, or else the first propagator. Always starting from the
    /// first cage would run, and blame, the same few again and again.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let (at, word) = self.due.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let families = *word & self.families[at];
        let next = if families & self.later != 0 { families & self.later } else { families };
        let bit = if next != 0 { next } else { *word }.trailing_zeros() as usize;
        self.later = if next != 0 { !1 << bit } else { self.later };
        *word ^= 1 << bit;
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
        self.due.fill(0);
    }
}
