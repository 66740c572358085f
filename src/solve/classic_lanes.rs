//! Feeding a chunk of classic puzzles to the lanes.

use crate::rules::chunk::Chunk;
use crate::rules::error::{Fault, FirstFailure};
use crate::rules::geometry::Digit;
use crate::runtime::schedule::{Schedule, task_size};
use crate::runtime::simd::prefetch;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{Grid, Input, Marks, OPEN};
use crate::solve::classic::{Feed, Outcome, search_all};

/// Does [`super::search_chunk`] for classic puzzles. A task is the index of its first, and slots.
pub fn search_tasks<Slots: Iterator + Send, const WANTS_SOLUTION: bool>(
    schedule: &Schedule,
    puzzles: Chunk,
    limit: u64,
    tasks: impl Iterator<Item = (usize, Slots)> + Send,
    record: impl Fn(Slots::Item, usize, u64, &[Digit]) -> Result<(), Fault> + Sync,
    failure: &FirstFailure,
) -> Result<(), Stopped> {
    schedule.run(tasks, |tasks, watch| {
        let mut feed = SlotFeed::<_, _, WANTS_SOLUTION> {
            tasks,
            slots: None,
            index: 0,
            grids: puzzles.givens().as_chunks().0,
            puzzles,
            marks: OPEN,
            record: &record,
            failure,
            watch,
            unreported: 0,
            report_at: task_size(puzzles.len()),
        };
        search_all(&mut feed, limit, watch)?;
        watch.advance(feed.unreported);
        Ok(())
    })
}

/// One thread's share of a chunk. A ticket is a puzzle's index and the slot for its result.
struct SlotFeed<'a, Slots, Record, const WANTS_SOLUTION: bool> {
    tasks: &'a mut dyn Iterator<Item = (usize, Slots)>,
    /// What is left of the current task, and the index of its next puzzle.
    slots: Option<Slots>,
    index: usize,
    grids: &'a [Grid],
    puzzles: Chunk<'a>,
    /// The pencil marks of the puzzle that was handed out last.
    marks: Marks,
    record: Record,
    failure: &'a FirstFailure,
    watch: &'a dyn Watch,
    unreported: usize,
    report_at: usize,
}

impl<Slots, Record, const WANTS: bool> Feed for SlotFeed<'_, Slots, Record, WANTS>
where
    Slots: Iterator,
    Record: Fn(Slots::Item, usize, u64, &[Digit]) -> Result<(), Fault>,
{
    type Ticket = (usize, Slots::Item);

    const WANTS_SOLUTION: bool = WANTS;

    // As calls, these two take an eighth of an easy puzzle's time.
    #[inline(always)]
    fn next(&mut self) -> Option<(Self::Ticket, Input<'_>)> {
        loop {
            if let Some(slot) = self.slots.as_mut().and_then(Iterator::next) {
                let index = self.index;
                self.index += 1;
                let input = if self.puzzles.has_marks() {
                    Input::new(self.puzzles.get(index), &mut self.marks)
                } else {
                    // The lanes take puzzles in bursts, too short for the CPU to see them coming.
                    self.grids.get(index + 16).inspect(|grid| prefetch(*grid));
                    Input::Givens(&self.grids[index])
                };
                return Some(((index, slot), input));
            }
            let (start, slots) = self.tasks.next()?;
            (self.index, self.slots) = (start, Some(slots));
        }
    }

    #[inline(always)]
    fn finish(&mut self, (index, slot): Self::Ticket, outcome: &Outcome) {
        if let Err(fault) = (self.record)(slot, index, outcome.count, &outcome.solution) {
            self.failure.record(index, fault);
        }
        self.unreported += 1;
        if self.unreported == self.report_at {
            self.watch.advance(std::mem::take(&mut self.unreported));
        }
    }
}
