//! Feeding small puzzles to their lanes, and the rare long search on to the general engine.
//!
//! A puzzle takes this route even when alone, so that it has the same first solution anywhere.

use crate::rules::Rules;
use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::error::{Fault, FirstFailure};
use crate::rules::geometry::Digit;
use crate::runtime::schedule::{Schedule, task_size};
use crate::runtime::threads::{Stopped, Unwatched, Watch};
use crate::solve::general::Searcher;
use crate::solve::small::{self, LaneResult, Lanes};

/// Does [`super::search_chunk`] for puzzles that share `rules`, which the lanes take.
pub(super) fn search_tasks<Slots: Iterator + Send>(
    schedule: &Schedule,
    (rules, puzzles): (&Rules, Chunk),
    limit: u64,
    tasks: impl Iterator<Item = (usize, Slots)> + Send,
    record: impl Fn(Slots::Item, usize, u64, &[Digit]) -> Result<(), Fault> + Sync,
    failure: &FirstFailure,
) -> Result<(), Stopped> {
    let report_at = task_size(puzzles.len());
    schedule.run(tasks, |tasks, watch| {
        let slots = tasks.flat_map(|(start, slots)| (start..).zip(slots));
        let share = slots.map(|(index, slot)| ((index, slot), puzzles.get(index)));
        let mut unreported = 0;
        search_all(
            &mut Lanes::new(),
            rules,
            share,
            limit,
            watch,
            |(index, slot), count, first| {
                if let Err(fault) = record(slot, index, count, first) {
                    failure.record(index, fault);
                }
                unreported += 1;
                if unreported == report_at {
                    watch.advance(std::mem::take(&mut unreported));
                }
            },
        )?;
        watch.advance(unreported);
        Ok(())
    })
}

/// Searches puzzles that all have `rules`, which the lanes take. In no particular order, `finish`
/// gets each one's ticket, its count, and its first solution or the empty grid.
pub fn search_all<'a, Ticket>(
    lanes: &mut Lanes,
    rules: &Rules,
    puzzles: impl Iterator<Item = (Ticket, Puzzle<'a>)>,
    limit: u64,
    watch: &dyn Watch,
    mut finish: impl FnMut(Ticket, u64, &[Digit]),
) -> Result<(), Stopped> {
    let mut searcher = None;
    lanes.search_all(rules, puzzles, limit, watch, |ticket, puzzle, outcome| {
        if !outcome.gave_up {
            finish(ticket, outcome.count, outcome.solution);
            return Ok(());
        }
        watch.check()?;
        let mut solution = outcome.solution.to_vec();
        let searcher = searcher.get_or_insert_with(|| Searcher::new(rules));
        let count = searcher.search(puzzle, limit, watch, &mut solution)?;
        // What the lanes found stays first, as it is under a lower limit.
        finish(ticket, count, if outcome.count > 0 { outcome.solution } else { &solution });
        Ok(())
    })
}

/// The first solution of a puzzle, if it is the lanes that find it. This is always quick.
pub(super) fn first_in_lanes(puzzle: Puzzle) -> Option<Vec<Digit>> {
    let mut first = None;
    if small::takes(puzzle.rules) {
        let keep = |(), _, LaneResult { count, solution, .. }: LaneResult| {
            first = (count > 0).then(|| solution.to_vec());
            Ok(())
        };
        Lanes::new().search_all(puzzle.rules, [((), puzzle)].into_iter(), 1, &Unwatched, keep).ok();
    }
    first
}
