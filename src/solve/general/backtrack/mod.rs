//! Depth-first search with up to 16 digits, whose masks are small enough to copy at each guess.

mod branch;
mod patchwork;
mod sweep;

use std::sync::Arc;

use fearless_simd::{prelude::*, u16x16};

use self::branch::Weights;
use self::patchwork::Patchwork;
use self::sweep::Sweep;
use super::agenda::Agenda;
use super::domains::{Contradiction, Domains};
use super::model::{Labels, Model, Sight};
use super::symmetry::Symmetry;
use super::{Guess, Progress};
use crate::rules::Rules;
use crate::rules::geometry::{Cell, Mask, bits_of};
use crate::runtime::simd::{Backend, with_simd};

/// The most digits whose masks fit 16 bits.
pub const MAX_SIZE: usize = 16;

/// A vector's worth of masks.
type Block = [u16; 16];

/// What enforces the houses.
#[derive(Clone, Debug)]
enum Houses {
    /// The rows, columns and boxes of a square shape. The model has any other regions.
    Square(Sweep),
    Patchwork(Box<Patchwork>),
}

/// The search under way for one puzzle.
#[derive(Clone, Debug)]
pub struct Backtracker {
    houses: Houses,
    weights: Weights,
    cell_count: usize,
    /// Each cell's candidates in the present branch. Empty masks follow, so that a vector can be
    /// read at any cell.
    masks: Vec<Block>,
    /// The masks before the latest guess, and before the latest sweep.
    before: Vec<Block>,
    unswept: Vec<Block>,
    /// The masks with unused labels merged.
    merged: Vec<u16>,
    /// The digits that a guess tries first.
    preferred: Vec<u16>,
    /// The guesses that lead here. Where a placement has been searched, its exclusion follows.
    path: Vec<Guess>,
    /// The masks before each placement on the path, one after another.
    saved: Vec<Block>,
    /// Whether the present branch has been searched.
    is_spent: bool,
    /// With one, it finds a solution if there is any, but may pass over that solution's images.
    pub symmetry: Option<Arc<Symmetry>>,
}

impl Backtracker {
    pub fn new(rules: &Rules) -> Self {
        let (shape, cell_count) = (rules.shape(), rules.shape().total_cell_count());
        let blocks = cell_count.div_ceil(16) + 1;
        let houses = match shape.is_square() {
            true => Houses::Square(Sweep::new(shape.width(), shape.boxes(), shape.width())),
            false => Houses::Patchwork(Box::new(Patchwork::new(shape, blocks))),
        };
        Self {
            houses,
            weights: Weights::new(rules),
            cell_count,
            masks: vec![[0; _]; blocks],
            before: vec![[0; _]; blocks],
            unswept: vec![[0; _]; blocks - 1],
            merged: Vec::new(),
            preferred: vec![0; cell_count],
            path: Vec::new(),
            saved: Vec::new(),
            is_spent: true,
            symmetry: None,
        }
    }

    /// Takes a new puzzle's candidates.
    pub fn start(&mut self, masks: &[Mask]) {
        let cells = self.masks.as_flattened_mut().iter_mut();
        cells.zip(masks).for_each(|(cell, &mask)| *cell = mask as u16);
        self.path.clear();
        self.saved.clear();
        (self.is_spent, self.symmetry) = (masks.contains(&0), None);
        if let Houses::Patchwork(patchwork) = &mut self.houses {
            patchwork.start(&self.masks);
        }
    }

    pub fn prefer(&mut self, digits: &[Mask]) {
        self.preferred.iter_mut().zip(digits).for_each(|(cell, &mask)| *cell = mask as u16);
    }

    /// Runs every propagator of the agenda, and tells whether that leaves anything to search.
    pub fn settle(&mut self, backend: Backend, model: &Model, agenda: &mut Agenda) -> bool {
        if self.is_spent {
            return false;
        }
        agenda.wake_all();
        // Only a model that an earlier puzzle has strengthened would reach further.
        let reach = Sight::OwnCells;
        self.is_spent =
            with_simd!(backend, |simd| self.propagate(simd, model, reach, agenda)).is_err();
        agenda.clear();
        let is_open = !self.is_spent && self.masks().any(|mask| mask & (mask - 1) != 0);
        if is_open {
            self.weights.reset(model);
        }
        is_open
    }

    /// The candidates of the present branch.
    pub fn masks(&self) -> impl Iterator<Item = Mask> {
        self.masks.as_flattened()[..self.cell_count].iter().map(|&mask| mask.into())
    }

    /// The candidates from before the first placement on the path, and the path from there.
    pub fn remainder(&self) -> (Vec<Mask>, &[Guess]) {
        let root = if self.saved.is_empty() { &self.masks } else { &self.saved }.as_flattened();
        let first = self.path.iter().position(|guess| guess.is_placed).unwrap_or(self.path.len());
        (root[..self.cell_count].iter().map(|&mask| mask.into()).collect(), &self.path[first..])
    }

    /// Goes back to before the first placement on the path. The search must have paused.
    pub fn restart(&mut self) {
        if !self.saved.is_empty() {
            self.restore(0);
            self.path.clear();
        }
    }

    /// Hands the exclusion of the first placement on the path to a search of its own.
    pub fn split_off(&mut self) -> Option<Self> {
        let first = self.path.iter().position(|guess| guess.is_placed)?;
        let saved = Vec::from_iter(self.saved.drain(..self.masks.len()));
        let other = Self { path: vec![self.path[first]], saved, is_spent: true, ..self.clone() };
        self.path.drain(..=first);
        Some(other)
    }

    /// Searches on to the next solution, but pauses when it has used up its `guesses`.
    pub fn advance(
        &mut self,
        backend: Backend,
        model: &Model,
        agenda: &mut Agenda,
        guesses: &mut u32,
    ) -> Progress {
        with_simd!(backend, |simd| self.advance_with(simd, model, agenda, guesses))
    }

    #[inline(always)]
    fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        agenda: &mut Agenda,
        guesses: &mut u32,
    ) -> Progress {
        loop {
            let guess = if self.is_spent {
                let Some(guess) = self.back_up() else { return Progress::Exhausted };
                guess
            } else if *guesses == 0 {
                return Progress::Paused;
            } else if let Some(guess) = self.choose(simd, model.labels()) {
                *guesses = guesses.saturating_sub(1 + model.toll());
                self.saved.extend_from_slice(&self.masks);
                guess
            } else {
                self.is_spent = true;
                return Progress::Solved;
            };
            self.path.push(guess);
            self.before.copy_from_slice(&self.masks);
            let result = match self.apply(guess, model, agenda) {
                Ok(()) => self.propagate(simd, model, Sight::Houses, agenda),
                Err(Contradiction) => Err(None),
            };
            self.is_spent = result.is_err();
            if let Err(culprit) = result {
                agenda.clear();
                let masks = [&self.before, &self.masks].map(|masks| masks.as_flattened());
                self.weights.blame(masks, model, culprit, guess);
            }
        }
    }

    /// Narrows the masks by a guess. An exclusion takes with it every candidate that is like its own.
    #[inline(always)]
    fn apply(
        &mut self,
        guess: Guess,
        model: &Model,
        agenda: &mut Agenda,
    ) -> Result<(), Contradiction> {
        let mut domains = Watched::new(self.masks.as_flattened_mut(), agenda);
        if !guess.is_placed {
            let before = self.before.as_flattened();
            if let Some(labels) = model.labels() {
                domains
                    .keep(guess.cell, !Mask::from(labels.twins(before, guess.cell, guess.digit)))?;
            }
            if let Some(symmetry) = &self.symmetry {
                let images =
                    symmetry.images(&before[..self.cell_count], guess.cell, !guess.allowed());
                images.into_iter().try_for_each(|(cell, digits)| domains.keep(cell, !digits))?;
            }
        }
        domains.keep(guess.cell, guess.allowed())
    }

    /// The next guess. Labels that are not yet in use count as one.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, labels: Option<&Labels>) -> Option<Guess> {
        let mut masks = self.masks.as_flattened();
        if let Some(labels) = labels {
            self.merged.clear();
            self.merged.extend(masks);
            if let Some(cell) = labels.merge(&mut self.merged) {
                let digit = masks[cell].trailing_zeros() as u8 + 1;
                return Some(Guess { cell, digit, is_placed: true });
            }
            masks = &self.merged;
        }
        self.weights.choose(simd, masks, &self.preferred)
    }

    /// Returns to the last placement on the path, and gives its exclusion.
    #[inline(always)]
    fn back_up(&mut self) -> Option<Guess> {
        self.restore(self.saved.len().checked_sub(self.masks.len())?);
        let last = self.path.iter().rposition(|guess| guess.is_placed)?;
        let guess = Guess { is_placed: false, ..self.path[last] };
        self.path.truncate(last);
        Some(guess)
    }

    /// Takes back the masks that were saved from this block on, and forgets all later ones.
    #[inline(always)]
    fn restore(&mut self, first: usize) {
        let blocks = first..first + self.masks.len();
        self.masks.copy_from_slice(&self.saved[blocks]);
        self.saved.truncate(first);
        if let Houses::Patchwork(patchwork) = &mut self.houses {
            patchwork.return_to(&self.masks);
        }
    }

    /// Narrows the masks until nothing more follows. A contradiction names its propagator, if any,
    /// and may leave others due.
    #[inline(always)]
    fn propagate<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        reach: Sight,
        agenda: &mut Agenda,
    ) -> Result<(), Option<usize>> {
        loop {
            if agenda.has_propagators() {
                for (copy, block) in self.unswept.iter_mut().zip(&self.masks) {
                    u16x16::load_array_ref(simd, block).store_slice(copy);
                }
            }

            match &mut self.houses {
                Houses::Square(sweep) => sweep.run(simd, self.masks.as_flattened_mut()),
                Houses::Patchwork(patchwork) => patchwork.run(simd, &mut self.masks),
            }
            .map_err(|Contradiction| None)?;
            if !agenda.has_propagators() {
                return Ok(());
            }
            wake_changed(simd, 0, &mut self.unswept, &self.masks, agenda);
            let mut domains = Watched::new(self.masks.as_flattened_mut(), agenda);
            // A sweep after each placement saves the propagators more than it costs.
            while !domains.has_placed
                && let Some(index) = domains.agenda.pop()
            {
                match model.narrow(simd, index, reach, &mut domains) {
                    Ok(true) => domains.agenda.excuse(index),
                    Ok(false) => {}
                    Err(Contradiction) => return Err(Some(index)),
                }
            }
            if !domains.has_changed {
                return Ok(());
            }
        }
    }
}

/// Wakes the cells where `masks` differ from `seen`, which catches up. Both start at block `first`.
#[inline(always)]
fn wake_changed<S: Simd>(
    simd: S,
    first: usize,
    seen: &mut [Block],
    masks: &[Block],
    agenda: &mut Agenda,
) {
    for (block, (seen, masks)) in (first..).zip(seen.iter_mut().zip(masks)) {
        let changed =
            u16x16::load_array_ref(simd, seen).simd_ne(u16x16::load_array_ref(simd, masks));
        for at in bits_of(changed.to_bitmask() as u32) {
            agenda.wake(16 * block + at);
        }
        *seen = *masks;
    }
}

/// The masks as propagators see them.
struct Watched<'a> {
    masks: &'a mut [u16],
    agenda: &'a mut Agenda,
    has_changed: bool,
    /// Whether a cell has come down to one candidate.
    has_placed: bool,
}

impl<'a> Watched<'a> {
    #[inline(always)]
    fn new(masks: &'a mut [u16], agenda: &'a mut Agenda) -> Self {
        Self { masks, agenda, has_changed: false, has_placed: false }
    }
}

impl Domains for Watched<'_> {
    #[inline(always)]
    fn get(&self, cell: Cell) -> Mask {
        self.masks[cell].into()
    }

    #[inline(always)]
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Result<(), Contradiction> {
        let mask = self.get(cell);
        if mask & !allowed != 0 {
            self.masks[cell] = (mask & allowed) as u16;
            if mask & allowed == 0 {
                return Err(Contradiction);
            }
            self.agenda.wake(cell);
            self.has_changed = true;
            self.has_placed |= (mask & allowed).is_power_of_two();
        }
        Ok(())
    }
}
