//! New classic puzzles from a seed.
//!
//! An *attempt* draws a full grid and an order of its cells, and digs. Result `i` is the first of
//! its attempts that meets the request. Attempts are independent, so they can run in any grouping.
//! What is drawn is a stored format: see `docs/internals/seeds.md`.

pub(super) mod clues;
pub(super) mod dig;
mod fill;
mod minimize;
mod recipe;
mod scheduled;

use clues::Clues;
use dig::{Dig, dig_all};
pub use fill::full_grid;
pub use minimize::minimize;
pub use recipe::{Recipe, Refusal};
pub use scheduled::{generate_all, minimize_all, shuffle_all};

use super::symmetry::CENTRE;
use crate::runtime::random::{Purpose, Seed, Stream};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{EMPTY, Grid};

/// How many puzzles to hand to [`Recipe::generate`] or [`minimize`] at once, to keep lanes busy.
pub const CHUNK: usize = 2048;

/// When fewer results than this are still wanted, each gets several attempts at a time.
const SMALL_WAVE: usize = 256;

/// A recipe is practical if this many results each take at most this many attempts, or this many
/// ratings: at the lowest clue counts, hardly any attempt gets as far as being rated.
const TRIAL_RESULTS: u64 = 2;
const TRIAL_ATTEMPTS: usize = 10_000;
const TRIAL_RATINGS: usize = 300;

impl Recipe {
    /// Whether the options go together often enough for [`Recipe::generate`] to end in good time.
    ///
    /// The trial has a seed of its own, so the verdict depends on the options alone.
    pub fn is_practical(&self, watch: &dyn Watch) -> Result<bool, Stopped> {
        let is_hopeless = |tried, rated| tried >= TRIAL_ATTEMPTS && rated >= TRIAL_RATINGS;
        for index in (0..TRIAL_RESULTS).filter(|_| self.needs_trial()) {
            if !self.find(0, index, &mut [EMPTY], is_hopeless, watch, |_| ())? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Fills `out` with the results numbered from `start`, and reports them to `watch`.
    pub fn generate(
        &self,
        seed: Seed,
        start: u64,
        out: &mut [Grid],
        watch: &dyn Watch,
    ) -> Result<(), Stopped> {
        self.find(seed, start, out, |_, _| false, watch, |found| watch.advance(found)).map(drop)
    }

    /// Makes attempts in waves, until `out` is full or it `is_hopeless` after so many for each
    /// result, of which so many in all had their clue count.
    fn find(
        &self,
        seed: Seed,
        start: u64,
        out: &mut [Grid],
        is_hopeless: fn(usize, usize) -> bool,
        watch: &dyn Watch,
        report: impl Fn(usize),
    ) -> Result<bool, Stopped> {
        let groups = self.symmetry.groups();
        let mut pending: Vec<_> = out.iter_mut().zip(start..=u64::MAX).collect();
        let mut digs = Vec::new();
        let (mut tried, mut rated) = (0, 0);
        while !pending.is_empty() && !is_hopeless(tried, rated) {
            watch.check()?;
            let each = (SMALL_WAVE / pending.len()).clamp(1, 2 * tried + 1);
            digs.clear();
            for &(_, index) in &pending {
                let attempts = tried as u64..(tried + each) as u64;
                digs.extend(attempts.map(|attempt| self.attempt(seed, index, attempt, &groups)));
            }
            dig_all(&mut digs, watch)?;
            tried += each;
            rated += digs.iter().filter(|dig| self.has_clue_count(dig)).count();

            let wave = std::mem::take(&mut pending);
            for ((result, index), digs) in wave.into_iter().zip(digs.chunks(each)) {
                match self.first_success(digs, watch)? {
                    Some(puzzle) => *result = puzzle,
                    None => pending.push((result, index)),
                }
            }
            report(digs.len() / each - pending.len());
        }
        Ok(pending.is_empty())
    }

    fn attempt(&self, seed: Seed, index: u64, attempt: u64, groups: &[Vec<u8>]) -> Dig {
        let mut stream = Stream::new(seed, Purpose::Attempt(self.code()), index, attempt);
        let solution = full_grid(&mut stream);
        let mut order: Vec<_> = groups.iter().map(Vec::as_slice).collect();
        stream.shuffle(&mut order);

        let floor = self.clue_count(seed, index, attempt);
        if let Some(floor) = floor.filter(|_| self.symmetry.is_rotation()) {
            // Only the centre can make the count odd or even, so it goes first or never.
            order.retain(|&group| group != CENTRE);
            if floor.is_multiple_of(2) {
                order.insert(0, CENTRE);
            }
        }
        Dig::new(Clues::all(solution), order.into_iter(), floor.unwrap_or(0))
    }

    /// The number of clues to aim for, unless the puzzle is to be minimal.
    fn clue_count(&self, seed: Seed, index: u64, attempt: u64) -> Option<usize> {
        // Keeping to one count makes all equally common, but a difficulty may rule that count out.
        let draw = if self.difficulty.is_some() { attempt } else { 0 };
        let choices = self.clue_counts.len() as u32;
        (choices > 0).then(|| {
            let mut stream = Stream::new(seed, Purpose::ClueCount(self.code()), index, draw);
            self.clue_counts[stream.below(choices) as usize]
        })
    }

    fn has_clue_count(&self, dig: &Dig) -> bool {
        self.clue_counts.is_empty() || dig.reached_floor()
    }

    fn first_success(&self, digs: &[Dig], watch: &dyn Watch) -> Result<Option<Grid>, Stopped> {
        for dig in digs.iter().filter(|dig| self.has_clue_count(dig)) {
            let puzzle = dig.puzzle();
            if self.rates_well(&puzzle, watch)? {
                return Ok(Some(puzzle));
            }
        }
        Ok(None)
    }
}
