//! Generating, minimising and shuffling under any rules, on a schedule.
//!
//! `start` is the number of the first result. The caller sees to it that the last one fits.

use std::sync::OnceLock;

use super::dig::{GeneralDig, Prover, fewest_clues};
use super::{Attempted, Goal, Maker, Request};
use crate::generate::shuffle::AnySizeTransform;
use crate::rules::Rules;
use crate::rules::check::check_unique;
use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::error::FirstFailure;
use crate::rules::geometry::{Cell, Digit};
use crate::runtime::random::{Purpose, Seed, Stream};
use crate::runtime::schedule::{Abort, Schedule};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::transform as classic;
use crate::solve::small;

/// How many puzzles are dug side by side: enough to keep the lanes busy, where they serve.
fn wave(rules: Option<&Rules>) -> usize {
    if rules.is_some_and(small::takes) { 256 } else { 1 }
}

/// Fills `out` with new puzzles. With variants, `own_rules` takes the rules of each.
pub fn generate_all(
    schedule: &Schedule,
    request: &Request,
    seed: Seed,
    start: u64,
    out: &mut [Digit],
    own_rules: &mut [Option<Rules>],
) -> Attempted<()> {
    let cells = request.rules.cell_count();
    let size = wave(request.variants.is_empty().then_some(request.rules));
    let mut own_rules = own_rules.iter_mut();
    let refusal = OnceLock::new();
    let tasks = (0..).step_by(size).zip(out.chunks_mut(size * cells));
    let tasks = tasks.map(|task| (task, own_rules.next())).take_while(|_| refusal.get().is_none());
    schedule.run(tasks, |tasks, watch| {
        let mut maker = Maker::new(request);
        for ((first, out), slot) in tasks {
            match maker.make(seed, start + first, out, 0, watch) {
                Ok(rules) => *slot.unwrap_or(&mut None) = rules,
                Err(Abort::Failed(cause)) => _ = refusal.set(cause),
                Err(Abort::Stopped) => return Err(Stopped),
            }
            watch.advance(out.len() / cells);
        }
        Ok(())
    })?;
    refusal.into_inner().map_or(Ok(()), |cause| Err(cause.into()))
}

/// Does [`generate_all`] for a goal. Only the first result may find it out of reach, and the others
/// wait for that.
pub fn generate_graded(
    schedule: &Schedule,
    request: &Request,
    goal: &Goal,
    (seed, start): (Seed, u64),
    out: &mut [Digit],
    own_rules: &mut [Option<Rules>],
) -> Attempted<()> {
    let (mut own_rules, refusal) = (own_rules.iter_mut(), OnceLock::new());
    let rows = (start..=u64::MAX).zip(out.chunks_exact_mut(request.rules.cell_count()));
    let mut rows = rows.map(|row| (row, own_rules.next())).take_while(|_| refusal.get().is_none());
    for count in [1, usize::MAX] {
        schedule.run(rows.by_ref().take(count), |rows, watch| {
            let mut maker = Maker::new(request);
            for ((index, out), slot) in rows {
                match maker.make_graded(goal, (seed, index), index != start, watch) {
                    Ok((givens, rules)) => {
                        out.copy_from_slice(&givens);
                        *slot.unwrap_or(&mut None) = Some(rules);
                    }
                    Err(Abort::Failed(cause)) => _ = refusal.set(cause),
                    Err(Abort::Stopped) => return Err(Stopped),
                }
                watch.advance(1);
            }
            Ok(())
        })?;
    }
    refusal.get().cloned().map_or(Ok(()), |cause| Err(cause.into()))
}

/// Digs each of `puzzles` as far as possible, into the start of its row of `out`.
pub fn minimize_all(
    schedule: &Schedule,
    puzzles: Chunk,
    seed: Seed,
    start: u64,
    out: &mut [Digit],
) -> Result<(), Abort> {
    let (size, width) = (wave(puzzles.shared_rules()), puzzles.width());
    let cells = Vec::from_iter(0..width);
    let failure = FirstFailure::default();
    let tasks = (0..).step_by(size).zip(out.chunks_mut(size * width));
    schedule.run(tasks.take_while(|&(first, _)| !failure.precedes(first)), |tasks, watch| {
        for (first, out) in tasks {
            let indices = first..first + out.len() / width;
            let rules = puzzles.get(first).rules;
            // Copies, so that a thread that writes to the array cannot undo the proofs.
            let mut digs = Vec::from_iter(indices.clone().map(|index| {
                let stream = Stream::new(seed, Purpose::Minimize, start + index as u64, 0);
                dig_of(puzzles.get(index).givens.to_vec(), rules, &cells, stream)
            }));
            let mut prover = Prover::new(rules);
            if are_proper(&mut prover, rules, &digs, first, &failure, watch)? {
                prover.dig_all(rules, &mut digs, watch)?;
            }
            for (row, dig) in out.chunks_exact_mut(width).zip(&digs) {
                row[..dig.givens.len()].copy_from_slice(&dig.givens);
            }
            watch.advance(digs.len());
        }
        Ok(())
    })?;
    Ok(failure.result()?)
}

/// The dig that tries each given alone, in a random order. `cells` counts up from 0.
fn dig_of<'a>(
    givens: Vec<Digit>,
    rules: &Rules,
    cells: &'a [Cell],
    mut stream: Stream,
) -> GeneralDig<'a> {
    let mut order = Vec::from_iter(cells[..givens.len()].chunks(1).filter(|at| givens[at[0]] != 0));
    stream.shuffle(&mut order);
    GeneralDig::new(givens, order, fewest_clues(rules))
}

/// Whether each dig, numbered from `first`, starts from one solution. The others are recorded.
fn are_proper(
    prover: &mut Prover,
    rules: &Rules,
    digs: &[GeneralDig],
    first: usize,
    failure: &FirstFailure,
    watch: &dyn Watch,
) -> Result<bool, Stopped> {
    let puzzle = |at: usize| Puzzle::new(rules, &digs[at].givens);
    prover.search_all(rules, (0..digs.len()).map(puzzle), 2, watch, |at, count, _| {
        if let Err(fault) = check_unique(puzzle(at), count) {
            failure.record(first + at, fault);
        }
    })?;
    Ok(!failure.precedes(first + digs.len()))
}

/// Writes transforms of checked `grids`, whose rules they must keep, to `out`, copy after copy.
pub fn shuffle_all(
    schedule: &Schedule,
    grids: Chunk,
    seed: Seed,
    start: u64,
    out: &mut [Digit],
) -> Result<(), Abort> {
    schedule.fill(out, grids.width(), |row, out, _| {
        let (copy, index) = (row / grids.len(), row % grids.len());
        let stream = &mut Stream::new(seed, Purpose::Shuffle, start + index as u64, copy as u64);
        let grid = grids.get(index);
        // A classic grid gets the same transform among others as it does alone.
        if let (true, Some(grid), Some(out)) =
            (grid.rules.is_classic(), grid.givens.first_chunk(), out.first_chunk_mut())
        {
            classic::Transform::draw(stream).apply(grid, out);
        } else if let Some(boxes) = AnySizeTransform::boxes_of(grid.rules) {
            AnySizeTransform::draw(boxes, stream).apply(grid.givens, out);
        }
        Ok(())
    })
}
