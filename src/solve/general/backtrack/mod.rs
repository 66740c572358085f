//! Depth-first search of a grid up to 16x16, whose masks are small enough to copy at each guess.

mod branch;
mod sweep;

use fearless_simd::{prelude::*, u16x16};

use self::branch::Weights;
use self::sweep::Sweep;
use super::agenda::Agenda;
use super::domains::{Contradiction, Domains};
use super::model::{Model, Sight};
use super::{Guess, Progress};
use crate::rules::Rules;
use crate::rules::geometry::{Cell, Mask, bits_of};
use crate::runtime::simd::{Backend, with_simd};

/// The largest size whose masks fit 16 bits.
pub const MAX_SIZE: usize = 16;

/// The last pause after which a search with propagators starts over.
const LAST_RESTART: u32 = 32;

/// Each cell's candidates, in the order of the cells.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Masks([u16; MAX_SIZE * MAX_SIZE]);

/// The search under way for one puzzle.
#[derive(Clone, Debug)]
pub struct Backtracker {
    sweep: Sweep,
    weights: Weights,
    /// The masks of the present branch.
    masks: Masks,
    /// The digits that a guess tries first.
    preferred: Masks,
    /// The guesses that lead here. Where a placement has been searched, its exclusion follows.
    path: Vec<Guess>,
    /// The masks before each placement on the path.
    saved: Vec<Masks>,
    /// Whether the present branch has been searched.
    is_spent: bool,
    /// How often the search has paused, until it finds a solution.
    pauses: Option<u32>,
}

impl Backtracker {
    pub fn new(rules: &Rules) -> Self {
        Self {
            sweep: Sweep::new(rules),
            weights: Weights::new(rules),
            masks: Masks([0; _]),
            preferred: Masks([0; _]),
            path: Vec::new(),
            saved: Vec::new(),
            is_spent: true,
            pauses: None,
        }
    }

    /// Takes a new puzzle's candidates.
    pub fn start(&mut self, masks: impl Iterator<Item = Mask>) {
        self.masks.0.iter_mut().zip(masks).for_each(|(cell, mask)| *cell = mask as u16);
        self.path.clear();
        self.saved.clear();
        (self.is_spent, self.pauses) = (false, Some(0));
    }

    pub fn prefer(&mut self, digits: &[Mask]) {
        self.preferred.0.iter_mut().zip(digits).for_each(|(cell, &mask)| *cell = mask as u16);
    }

    /// Runs every propagator of the agenda, and tells whether that leaves anything to search.
    pub fn settle(&mut self, backend: Backend, model: &Model, agenda: &mut Agenda) -> bool {
        agenda.wake_all();
        // Only a model that an earlier puzzle has strengthened would reach further.
        let reach = Sight::OwnCells;
        self.is_spent =
            with_simd!(backend, |simd| self.propagate(simd, model, reach, agenda)).is_err();
        let is_open = !self.is_spent && self.masks().any(|mask| mask & (mask - 1) != 0);
        if is_open {
            self.weights.reset(model);
        }
        is_open
    }

    /// The candidates of the present branch.
    pub fn masks(&self) -> impl Iterator<Item = Mask> {
        self.masks.0[..self.cell_count()].iter().map(|&mask| mask.into())
    }

    /// The candidates from before the first placement on the path, and the path from there.
    pub fn remainder(&self) -> (Vec<Mask>, &[Guess]) {
        let root = &self.saved.first().unwrap_or(&self.masks).0[..self.cell_count()];
        let first = self.path.iter().position(|guess| guess.is_placed).unwrap_or(self.path.len());
        (root.iter().map(|&mask| mask.into()).collect(), &self.path[first..])
    }

    /// Searches on to the next solution, but pauses after so many guesses.
    pub fn advance(
        &mut self,
        backend: Backend,
        model: &Model,
        agenda: &mut Agenda,
        guesses: u32,
    ) -> Progress {
        let progress = with_simd!(backend, |simd| self.advance_with(simd, model, agenda, guesses));
        self.pauses = self
            .pauses
            .filter(|_| progress == Progress::Paused)
            .and_then(|pauses| pauses.checked_add(1));
        // The first guesses were made blind. Before any solution, starting over repeats none.
        if agenda.has_propagators()
            && self.pauses.is_some_and(|pauses| pauses.is_power_of_two() && pauses <= LAST_RESTART)
            && let Some(&root) = self.saved.first()
        {
            self.masks = root;
            self.path.clear();
            self.saved.clear();
        }
        progress
    }

    #[inline(always)]
    fn advance_with<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        agenda: &mut Agenda,
        mut guesses: u32,
    ) -> Progress {
        loop {
            let guess = if self.is_spent {
                let Some(guess) = self.back_up() else { return Progress::Exhausted };
                guess
            } else if guesses == 0 {
                return Progress::Paused;
            } else if let Some(guess) = self.weights.choose(simd, &self.masks, &self.preferred) {
                guesses -= 1;
                self.saved.push(self.masks);
                guess
            } else {
                self.is_spent = true;
                return Progress::Solved;
            };
            self.path.push(guess);
            self.masks.0[guess.cell] &= guess.allowed() as u16;
            agenda.wake(guess.cell);
            let result = self.propagate(simd, model, Sight::Houses, agenda);
            self.is_spent = result.is_err();
            if let Err(culprit) = result {
                self.weights.blame(&self.masks, model, culprit, guess);
            }
        }
    }

    /// Returns to the last placement on the path, and gives its exclusion.
    #[inline(always)]
    fn back_up(&mut self) -> Option<Guess> {
        self.masks = self.saved.pop()?;
        let last = self.path.iter().rposition(|guess| guess.is_placed)?;
        let guess = Guess { is_placed: false, ..self.path[last] };
        self.path.truncate(last);
        Some(guess)
    }

    /// Narrows the masks until nothing more follows. A contradiction names its propagator, if any.
    #[inline(always)]
    fn propagate<S: Simd>(
        &mut self,
        simd: S,
        model: &Model,
        reach: Sight,
        agenda: &mut Agenda,
    ) -> Result<(), Option<usize>> {
        loop {
            let before = self.masks;
            if self.sweep.run(simd, &mut self.masks).is_err() {
                agenda.clear();
                return Err(None);
            }
            if !agenda.has_propagators() {
                return Ok(());
            }
            let blocks = before.0.as_chunks().0.iter().zip(self.masks.0.as_chunks().0);
            for (first, (before, after)) in (0..self.cell_count()).step_by(16).zip(blocks) {
                let changed = u16x16::load_array_ref(simd, before)
                    .simd_ne(u16x16::load_array_ref(simd, after));
                bits_of(changed.to_bitmask() as u32).for_each(|at| agenda.wake(first + at));
            }
            let masks = &mut self.masks;
            let mut domains = Watched { masks, agenda, has_changed: false, has_placed: false };
            // A sweep after each placement saves the propagators more than it costs.
            while !domains.has_placed
                && let Some(index) = domains.agenda.pop()
            {
                match model.narrow(index, reach, &mut domains) {
                    Ok(true) => domains.agenda.excuse(index),
                    Ok(false) => {}
                    Err(Contradiction) => {
                        agenda.clear();
                        return Err(Some(index));
                    }
                }
            }
            if !domains.has_changed {
                return Ok(());
            }
        }
    }

    fn cell_count(&self) -> usize {
        self.sweep.size * self.sweep.size
    }
}

/// The masks as propagators see them.
struct Watched<'a> {
    masks: &'a mut Masks,
    agenda: &'a mut Agenda,
    has_changed: bool,
    /// Whether a cell has come down to one candidate.
    has_placed: bool,
}

impl Domains for Watched<'_> {
    #[inline(always)]
    fn get(&self, cell: Cell) -> Mask {
        self.masks.0[cell % self.masks.0.len()].into()
    }

    #[inline(always)]
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Result<(), Contradiction> {
        let mask = self.get(cell);
        if mask & !allowed != 0 {
            if mask & allowed == 0 {
                return Err(Contradiction);
            }
            self.masks.0[cell % self.masks.0.len()] = (mask & allowed) as u16;
            self.agenda.wake(cell);
            self.has_changed = true;
            self.has_placed |= (mask & allowed).is_power_of_two();
        }
        Ok(())
    }
}
