//! Digging puzzles that already exist. The order drawn is a stored format: see
//! `docs/internals/seeds.md`.

use super::clues::Clues;
use super::dig::{Dig, dig_all};
use crate::rules::Rules;
use crate::rules::check::check_unique;
use crate::rules::chunk::Puzzle;
use crate::rules::error::Failure;
use crate::runtime::random::{Purpose, Seed, Stream};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{CELLS, Grid, Input};
use crate::solve::classic::{self, Feed, Outcome};

/// Writes to `out` a minimal puzzle within each of `puzzles`, which are numbered from `start`,
/// unless one of them does not have exactly one solution.
pub fn minimize(
    puzzles: &[Grid],
    out: &mut [Grid],
    seed: Seed,
    start: u64,
    watch: &dyn Watch,
) -> Result<Result<(), Failure>, Stopped> {
    let mut proofs = Proofs { puzzles, sent: 0, outcomes: vec![Outcome::NONE; puzzles.len()] };
    classic::search_all(&mut proofs, 2, watch)?;

    let mut digs = Vec::with_capacity(puzzles.len());
    for (index, (puzzle, outcome)) in puzzles.iter().zip(proofs.outcomes).enumerate() {
        if let Err(fault) = check_unique(Puzzle::new(Rules::classic(), puzzle), outcome.count) {
            return Ok(Err(Failure { index, fault }));
        }
        let (mut order, blanks): (Vec<u8>, Vec<u8>) =
            (0..CELLS as u8).partition(|&cell| puzzle[usize::from(cell)] != 0);
        Stream::new(seed, Purpose::Minimize, start + index as u64, 0).shuffle(&mut order);
        let mut clues = Clues::all(outcome.solution);
        for cell in blanks {
            clues.remove(cell.into());
        }
        digs.push(Dig::new(clues, order.chunks(1), 0));
    }
    dig_all(&mut digs, watch)?;
    for (minimal, dig) in out.iter_mut().zip(&digs) {
        *minimal = dig.puzzle();
    }
    Ok(Ok(()))
}

/// Collects the outcome of each puzzle.
struct Proofs<'a> {
    puzzles: &'a [Grid],
    sent: usize,
    outcomes: Vec<Outcome>,
}

impl Feed for Proofs<'_> {
    type Ticket = usize;

    fn next(&mut self) -> Option<(usize, Input<'_>)> {
        let puzzle = self.puzzles.get(self.sent)?;
        self.sent += 1;
        Some((self.sent - 1, Input::Givens(puzzle)))
    }

    fn finish(&mut self, index: usize, outcome: &Outcome) {
        self.outcomes[index] = *outcome;
    }
}
