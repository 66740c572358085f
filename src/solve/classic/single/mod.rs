//! The single-grid kernel: depth-first search of one puzzle, with low latency.

mod bands;
mod careful;
mod choose;
mod deduce;
mod matching;

use fearless_simd::Simd;

use self::bands::Bands;
use self::careful::Careful;
use self::choose::{Pick, usual_guess};
use super::Outcome;
use super::packed::Packed;
use crate::runtime::simd::{Backend, with_simd, with_widest};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{Grid, Input};

/// After this many guesses without a solution, the search turns [`Careful`].
pub const PATIENCE: u32 = 500;
const GUESSES_PER_CHECK: u64 = 256;

/// Where a search stands that has not yet turned careful. Either kernel can take it from there.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    /// The branches still to search; the last comes first.
    pub branches: Vec<Packed>,
    pub guesses_since_solution: u32,
    pub outcome: Outcome,
}

/// A puzzle's solutions, found one at a time, in the order that defines the first.
#[derive(Clone, Debug)]
pub struct OrderedSearch {
    backend: Backend,
    /// The branches still to search; the last comes first.
    pending: Vec<Bands>,
    guesses: u64,
    guesses_since_solution: u32,
    careful: Option<Box<Careful>>,
}

impl OrderedSearch {
    /// Prepares a search. No work is done until a solution is asked for.
    pub fn new(puzzle: Input) -> Self {
        Self::on(Backend::current(), puzzle)
    }

    /// Prepares a search on a particular backend.
    pub fn on(backend: Backend, puzzle: Input) -> Self {
        Self::resume(backend, &[Packed::on(backend, puzzle)], 0)
    }

    /// Takes over a search that has these branches left, the next one last.
    pub(super) fn resume(
        backend: Backend,
        branches: &[Packed],
        guesses_since_solution: u32,
    ) -> Self {
        let mut pending = Vec::with_capacity(16);
        for branch in branches {
            pending.push(with_simd!(backend, |simd| Bands::new(simd, branch)));
        }
        Self { backend, pending, guesses: 0, guesses_since_solution, careful: None }
    }

    /// The next solution. After a stop, another call carries on where this one left off.
    pub fn next_solution(&mut self, watch: &dyn Watch) -> Result<Option<Grid>, Stopped> {
        let mut next = Outcome::NONE;
        self.count(&mut next, 1, watch)?;
        Ok((next.count == 1).then_some(next.solution))
    }

    /// Adds solutions to `outcome` until it has `limit` or none is left.
    pub fn count(
        &mut self,
        outcome: &mut Outcome,
        limit: u64,
        watch: &dyn Watch,
    ) -> Result<(), Stopped> {
        loop {
            let until_check = GUESSES_PER_CHECK - self.guesses % GUESSES_PER_CHECK;
            if self.count_within(outcome, limit, until_check) {
                return Ok(());
            }
            watch.check()?;
        }
    }

    /// Does [`OrderedSearch::count`] if that takes fewer than `guesses`, and tells whether it did.
    pub(super) fn count_within(&mut self, outcome: &mut Outcome, limit: u64, guesses: u64) -> bool {
        let until = self.guesses + guesses;
        with_widest!(self.backend, |simd| simd.vectorize(
            #[inline(always)]
            || {
                while outcome.count < limit && self.advance(simd, until) {
                    let solved = self.pending.len() - 1;
                    outcome.record(|| self.pending[solved].solution());
                    self.pending.truncate(solved);
                }
            }
        ));
        outcome.count >= limit || self.pending.is_empty()
    }

    /// Does [`OrderedSearch::count`], unless it goes on long enough to be worth all the lanes.
    #[inline]
    #[expect(clippy::result_large_err, reason = "an outcome is nearly as large")]
    pub(super) fn count_briefly(
        &mut self,
        mut outcome: Outcome,
        limit: u64,
    ) -> Result<Outcome, Checkpoint> {
        // A count that has begun to grow is likely to go on.
        let budget = if limit > 2 { PATIENCE / 4 } else { PATIENCE };
        let guesses = budget.min(PATIENCE.saturating_sub(self.guesses_since_solution));
        if self.count_within(&mut outcome, limit, guesses.into()) {
            return Ok(outcome);
        }
        let branches = self.pending.iter().map(Bands::packed).collect();
        Err(Checkpoint { branches, guesses_since_solution: self.guesses_since_solution, outcome })
    }

    /// Drops the branches that are left.
    pub(super) fn end(&mut self) {
        self.pending.clear();
    }

    /// How many guesses the search has made: a measure of its work that is the same on every CPU.
    pub fn guesses(&self) -> u64 {
        self.guesses
    }

    /// Searches until the last pending branch is a solution, or the guesses reach `until`, and
    /// tells whether it is one.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, until: u64) -> bool {
        while self.guesses < until
            && let Some(state) = self.pending.last_mut()
        {
            let guess = if self.guesses_since_solution < PATIENCE {
                usual_guess(simd, state)
            } else {
                self.careful.get_or_insert_with(Careful::new).guess(self.backend, state)
            };
            let Ok(guess) = guess else {
                self.pending.pop();
                continue;
            };
            let Some(Pick { cell, digit }) = guess else {
                self.guesses_since_solution = 0;
                return true;
            };
            let parent = self.pending.len() - 1;
            self.pending.extend_from_within(parent..);
            self.pending[parent].exclude(cell, digit);
            self.pending[parent + 1].assign(cell, digit);
            self.guesses_since_solution = self.guesses_since_solution.saturating_add(1);
            self.guesses += 1;
        }
        false
    }
}
