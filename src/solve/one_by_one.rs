//! Searching a chunk one puzzle at a time, whatever the rules of each.

use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::error::{Fault, FirstFailure};
use crate::rules::geometry::Digit;
use crate::rules::{Kind, Rules};
use crate::runtime::schedule::Schedule;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic;
use crate::solve::classic::grid::{Input, Marks, OPEN};
use crate::solve::classic::sets::Digits;
use crate::solve::general::Searcher;
use crate::solve::small::{self, Lanes};

/// Does [`super::search_chunk`] for any puzzles. A task is the index of its first, and slots.
pub fn search_tasks<Slots: Iterator + Send>(
    schedule: &Schedule,
    puzzles: Chunk,
    limit: u64,
    tasks: impl Iterator<Item = (usize, Slots)> + Send,
    record: impl Fn(Slots::Item, usize, u64, &[Digit]) -> Result<(), Fault> + Sync,
    failure: &FirstFailure,
) -> Result<(), Stopped> {
    schedule.run(tasks, |tasks, watch| {
        let mut worker = Worker::default();
        for (start, slots) in tasks {
            for (index, slot) in (start..).zip(slots) {
                let count = worker.search(puzzles.get(index), limit, watch)?;
                if let Err(fault) = record(slot, index, count, &worker.solution) {
                    failure.record(index, fault);
                    return Ok(());
                }
                watch.advance(1);
                // A task is hundreds of puzzles, each of which may take just under a stint.
                if index % 16 == 15 {
                    watch.check()?;
                }
            }
        }
        Ok(())
    })
}

/// A puzzle as the 9x9 kernels take it, if its constraints come to no more than pencil marks.
/// `room` must rule nothing out.
pub fn as_classic<'a>(puzzle: Puzzle<'a>, room: &'a mut Marks) -> Option<Input<'a>> {
    if puzzle.rules.has_classic_ranks() {
        return Some(Input::new(puzzle, room));
    }
    puzzle.rules.shape().ordinary_boxes().filter(|&shape| shape == (3, 3))?;
    for constraint in puzzle.rules.stated() {
        let allowed: Digits = match (constraint.kind, &constraint.cells[..]) {
            (Kind::Odd, _) => (1..=9).step_by(2).collect(),
            (Kind::Even, _) => (2..=9).step_by(2).collect(),
            (Kind::Given | Kind::Custom, [_]) => {
                constraint.values.iter().map(|&digit| digit as Digit).collect()
            }
            _ => return None,
        };
        constraint.cells.iter().for_each(|&cell| room[cell] &= allowed);
    }
    for (cell, digits) in room.iter_mut().enumerate() {
        *digits &= Digits::from_bits(puzzle.allowed(cell) as u16);
    }
    Some(Input::Marks(room))
}

/// One thread's searcher, which is set up again only when the rules change.
#[derive(Default)]
struct Worker<'a> {
    searcher: Option<(&'a Rules, Searcher)>,
    lanes: Option<Box<Lanes>>,
    /// The last puzzle's first solution, or the empty grid.
    solution: Vec<Digit>,
}

impl<'a> Worker<'a> {
    fn search(
        &mut self,
        puzzle: Puzzle<'a>,
        limit: u64,
        watch: &dyn Watch,
    ) -> Result<u64, Stopped> {
        self.solution.clear();
        // A classic or small puzzle gets the same answer among others as it does alone.
        if let Some(input) = as_classic(puzzle, &mut { OPEN }) {
            let outcome = classic::search(input, limit, watch)?;
            self.solution.extend(outcome.solution);
            return Ok(outcome.count);
        }
        if small::takes(puzzle.rules) {
            let (lanes, mut found) = (self.lanes.get_or_insert_with(Lanes::new), 0);
            let alone = [((), puzzle)].into_iter();
            super::small_lanes::search_all(
                lanes,
                puzzle.rules,
                alone,
                limit,
                watch,
                |(), count, first| {
                    found = count;
                    self.solution.extend(first);
                },
            )?;
            return Ok(found);
        }
        self.solution.resize(puzzle.givens.len(), 0);
        self.searcher.take_if(|&mut (rules, _)| !std::ptr::eq(rules, puzzle.rules));
        let (_, searcher) =
            self.searcher.get_or_insert_with(|| (puzzle.rules, Searcher::new(puzzle.rules)));
        searcher.search(puzzle, limit, watch, &mut self.solution)
    }
}
