//! New puzzles from a seed.
//!
//! An *attempt* draws a full grid and an order of its cells, and digs. Result `i` is the first of
//! its attempts that meets the request. Attempts are independent, so they can run in any grouping.
//! What is drawn is a stored format: see `docs/seeds.md`.

mod dig;
mod fill;
mod symmetry;

use std::ops::RangeInclusive;

use dig::{Dig, dig_all};
pub use fill::full_grid;
use symmetry::CENTRE;
pub use symmetry::Symmetry;

use crate::batch::{Stopped, Watch};
use crate::grid::{CELLS, Grid};
use crate::random::{Purpose, Seed, Stream};

/// How many puzzles to hand to [`Recipe::generate`] or [`minimize`] at once, to keep lanes busy.
pub const CHUNK: usize = 1024;

/// When fewer results than this are still wanted, each gets several attempts at a time.
const SMALL_WAVE: usize = 256;

/// A request that the generator can meet.
#[derive(Clone, Debug)]
pub struct Recipe {
    symmetry: Symmetry,
    /// The clue counts to choose from, or none for minimal puzzles.
    clue_counts: Vec<usize>,
}

impl Recipe {
    /// The recipe for these options.
    pub fn new(symmetry: Symmetry, clues: Option<RangeInclusive<usize>>) -> Self {
        let wanted = |count: &usize| clues.as_ref().is_some_and(|clues| clues.contains(count));
        Self { symmetry, clue_counts: symmetry.clue_counts().filter(wanted).collect() }
    }

    /// Fills `out` with the results numbered from `start`.
    pub fn generate(
        &self,
        seed: Seed,
        start: u64,
        out: &mut [Grid],
        watch: &dyn Watch,
    ) -> Result<(), Stopped> {
        let mut pending: Vec<_> = out.iter_mut().zip(start..=u64::MAX).collect();
        let mut digs = Vec::new();
        let mut tried = 0;
        while !pending.is_empty() {
            let attempts = (SMALL_WAVE / pending.len()).clamp(1, 2 * tried + 1);
            digs.clear();
            for &(_, index) in &pending {
                digs.extend((tried..tried + attempts).map(|n| self.attempt(seed, index, n as u64)));
            }
            dig_all(&mut digs, watch)?;
            tried += attempts;

            for (result, digs) in
                std::mem::take(&mut pending).into_iter().zip(digs.chunks(attempts))
            {
                if let Some(puzzle) = self.first_success(digs, watch)? {
                    *result.0 = puzzle;
                    watch.advance(1);
                } else {
                    pending.push(result);
                }
            }
            watch.check()?;
        }
        Ok(())
    }

    fn attempt(&self, seed: Seed, index: u64, attempt: u64) -> Dig {
        let mut stream = Stream::new(seed, Purpose::Attempt(self.code()), index, attempt);
        let solution = fill::full_grid(&mut stream);
        let mut order: Vec<u8> = (0..CELLS)
            .filter(|&cell| self.symmetry.group(cell).first() == Some(cell))
            .map(|cell| cell as u8)
            .collect();
        stream.shuffle(&mut order);

        let floor = self.clue_count(seed, index, 0);
        if let Some(floor) = floor.filter(|_| self.symmetry.is_rotation()) {
            // Only the centre can make the count odd or even, so it goes first or never.
            order.retain(|&cell| usize::from(cell) != CENTRE);
            if floor.is_multiple_of(2) {
                order.insert(0, CENTRE as u8);
            }
        }
        Dig::new(solution, &order, self.symmetry, floor.unwrap_or(0))
    }

    /// The number of clues to aim for, unless the puzzle is to be minimal.
    fn clue_count(&self, seed: Seed, index: u64, draw: u64) -> Option<usize> {
        let choices = self.clue_counts.len() as u32;
        (choices > 0).then(|| {
            let mut stream = Stream::new(seed, Purpose::ClueCount(self.code()), index, draw);
            self.clue_counts[stream.below(choices) as usize]
        })
    }

    /// Goes into every stream, so that sets made with one seed and other options are unrelated.
    fn code(&self) -> u32 {
        let byte = |count: Option<&usize>| count.map_or(0, |&count| count as u8);
        let (fewest, most) = (byte(self.clue_counts.first()), byte(self.clue_counts.last()));
        u32::from_le_bytes([self.symmetry as u8, fewest, most, 0])
    }

    fn first_success(&self, digs: &[Dig], _watch: &dyn Watch) -> Result<Option<Grid>, Stopped> {
        Ok(digs
            .iter()
            .find(|dig| self.clue_counts.is_empty() || dig.reached_floor())
            .map(Dig::puzzle))
    }
}

/// Makes minimal the `puzzles` numbered from `start`. On entry `grids` holds their solutions, which
/// must be unique, and on return the minimal puzzles.
pub fn minimize(
    puzzles: &[Grid],
    grids: &mut [Grid],
    seed: Seed,
    start: u64,
    watch: &dyn Watch,
) -> Result<(), Stopped> {
    let begin = |((puzzle, solution), index): ((&Grid, &Grid), u64)| {
        let (mut clues, blanks): (Vec<u8>, Vec<u8>) =
            (0..CELLS as u8).partition(|&cell| puzzle[usize::from(cell)] != 0);
        Stream::new(seed, Purpose::Minimize, index, 0).shuffle(&mut clues);
        let mut dig = Dig::new(*solution, &clues, Symmetry::None, 0);
        for cell in blanks {
            dig.remove(cell.into());
        }
        dig
    };
    let mut digs: Vec<_> = puzzles.iter().zip(&*grids).zip(start..=u64::MAX).map(begin).collect();
    dig_all(&mut digs, watch)?;
    for (grid, dig) in grids.iter_mut().zip(&digs) {
        *grid = dig.puzzle();
    }
    Ok(())
}
