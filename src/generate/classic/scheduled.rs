//! Generating, minimising and shuffling on a schedule.
//!
//! `start` is the number of the first result. The caller sees to it that the last one fits.

use std::iter::successors;

use super::{CHUNK, Recipe, minimize};
use crate::rules::error::FirstFailure;
use crate::runtime::random::{Purpose, Seed, Stream};
use crate::runtime::schedule::{Abort, Schedule, task_size};
use crate::runtime::threads::Stopped;
use crate::solve::classic::grid::Grid;
use crate::solve::classic::transform::Transform;

/// Fills `out` with new puzzles.
pub fn generate_all(
    schedule: &Schedule,
    recipe: &Recipe,
    seed: Seed,
    start: u64,
    out: &mut [Grid],
) -> Result<(), Stopped> {
    schedule.run(digging_tasks(schedule, out), |tasks, watch| {
        for (first, out) in tasks {
            recipe.generate(seed, start + first as u64, out, watch)?;
        }
        Ok(())
    })
}

/// Writes to `out` a minimal puzzle within each of `puzzles`.
pub fn minimize_all(
    schedule: &Schedule,
    puzzles: &[Grid],
    seed: Seed,
    start: u64,
    out: &mut [Grid],
) -> Result<(), Abort> {
    let failure = FirstFailure::default();
    let tasks = digging_tasks(schedule, out);
    schedule.run(tasks.take_while(|&(first, _)| !failure.precedes(first)), |tasks, watch| {
        for (first, grids) in tasks {
            let puzzles = &puzzles[first..][..grids.len()];
            match minimize(puzzles, grids, seed, start + first as u64, watch)? {
                Ok(()) => watch.advance(puzzles.len()),
                Err(found) => failure.record(first + found.index, found.fault),
            }
        }
        Ok(())
    })?;
    Ok(failure.result()?)
}

/// Splits results evenly among the threads, in parts that are as large as pays off.
fn digging_tasks<'a>(
    schedule: &Schedule,
    results: &'a mut [Grid],
) -> impl Iterator<Item = (usize, &'a mut [Grid])> + use<'a> {
    // Counting the cores would add noticeably to the time of a single puzzle.
    let threads = if results.len() > 1 { schedule.threads() } else { 1 };
    let share = results.len().div_ceil(threads).max(1);
    let size = share.div_ceil(share.div_ceil(CHUNK));
    (0..).step_by(size).zip(results.chunks_mut(size))
}

/// Shuffles equally long `sets` of checked grids in step, each into its output, copy after copy.
pub fn shuffle_all(
    schedule: &Schedule,
    sets: &[&[Grid]],
    seed: Seed,
    start: u64,
    outputs: Vec<&mut [Grid]>,
) -> Result<(), Stopped> {
    let count = sets.iter().map(|set| set.len()).min().unwrap_or(0);
    let total = outputs.first().map_or(0, |out| out.len());
    let size = task_size(total);
    let mut parts: Vec<_> = outputs.into_iter().map(|out| out.chunks_mut(size)).collect();
    let tasks = (0..total)
        .step_by(size)
        .map(move |first| (first, parts.iter_mut().flat_map(Iterator::next).collect::<Vec<_>>()));
    schedule.run(tasks, |tasks, _| {
        let mut transforms = Vec::with_capacity(size);
        for (first, parts) in tasks {
            // The copy and the index of each row. Counting is cheaper than dividing.
            let rows = successors(Some((first / count, first % count)), |&(copy, index)| {
                Some(if index + 1 == count { (copy + 1, 0) } else { (copy, index + 1) })
            });
            // Drawing ahead lets the CPU overlap the streams' long chains of multiplications.
            transforms.clear();
            transforms.extend(rows.clone().take(size).map(|(copy, index)| {
                let index = start + index as u64;
                Transform::draw(&mut Stream::new(seed, Purpose::Shuffle, index, copy as u64))
            }));
            for (set, part) in sets.iter().zip(parts) {
                for ((out, transform), (_, index)) in
                    part.iter_mut().zip(&transforms).zip(rows.clone())
                {
                    transform.apply(&set[index], out);
                }
            }
        }
        Ok(())
    })
}
