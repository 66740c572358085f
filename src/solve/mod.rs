//! Solving, analysing and counting a chunk: the choice of kernel, and its scheduling.

pub mod classic;
mod classic_lanes;
pub mod diagnose;
pub mod exact;
pub mod general;
pub mod judge;
mod one_by_one;
pub mod small;
pub mod small_lanes;

use crate::rules::Rules;
use crate::rules::check::{check_givens, check_unique, check_values};
use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::error::{Fault, FirstFailure};
use crate::rules::geometry::Digit;
use crate::runtime::schedule::{Abort, Schedule, task_size};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{Input, OPEN};
use crate::solve::classic::{bitmask, lists};
use crate::solve::general::Searcher;

/// Which search to use. The textbook ones are for classic puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The fastest for the rules.
    Auto,
    /// [`bitmask::search`].
    Bitmask,
    /// [`lists::search`].
    Lists,
}

/// What a search with a limit of 2 says of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The givens do not clash, yet nothing completes them.
    Unsolvable = 0,
    /// There is one solution.
    Unique = 1,
    /// There are several.
    Multiple = 2,
    /// The puzzle is malformed, or its givens clash.
    Invalid = 3,
}

impl Status {
    /// The status that goes with a count. The puzzle is fetched only if that is 0.
    #[inline]
    pub fn of<'a>(puzzle: impl FnOnce() -> Puzzle<'a>, count: u64) -> Self {
        match count {
            0 if check_givens(puzzle()).is_err() => Self::Invalid,
            0 => Self::Unsolvable,
            1 => Self::Unique,
            _ => Self::Multiple,
        }
    }
}

/// The options that are particular to solving.
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    /// 2 to prove that a solution is the only one, else 1.
    pub limit: u64,
    /// Whether a puzzle that fails gets the empty grid, in place of an error.
    pub blank: bool,
    /// The search.
    pub method: Method,
}

impl Solver {
    /// Whether the solution is the answer to a puzzle with this count, rather than the empty grid.
    #[inline]
    pub fn keeps<'a>(
        &self,
        puzzle: impl FnOnce() -> Puzzle<'a>,
        count: u64,
    ) -> Result<bool, Fault> {
        if count != 1 && !self.blank {
            check_unique(puzzle(), count)?;
        }
        Ok(count == 1)
    }

    /// Writes each puzzle's answer to the start of its row of `answers`.
    pub fn solve(
        &self,
        schedule: &Schedule,
        puzzles: Chunk,
        answers: &mut [Digit],
    ) -> Result<(), Abort> {
        let width = puzzles.width();
        let record = {
            #[inline(always)]
            |answer: &mut [Digit], index, count, solution: &[Digit]| {
                match self.keeps(|| puzzles.get(index), count)? {
                    true => answer[..solution.len()].copy_from_slice(solution),
                    false => answer.fill(0),
                }
                Ok(())
            }
        };
        let textbook = match self.method {
            Method::Bitmask => bitmask::search,
            Method::Lists => lists::search,
            Method::Auto => {
                let tasks = answers.chunks_mut(task_size(puzzles.len()) * width);
                let tasks = tasks.map(|answers| answers.chunks_exact_mut(width));
                return search_chunk::<_, true>(schedule, puzzles, self.limit, tasks, record);
            }
        };
        schedule.fill(answers, width, |index, answer, watch| {
            let outcome =
                textbook(Input::new(puzzles.get(index), &mut { OPEN }), self.limit, watch)?;
            Ok(record(answer, index, outcome.count, &outcome.solution)?)
        })
    }
}

/// Writes each puzzle's first solution, or the empty grid, to the start of its row of `solutions`,
/// and its [`Status`] to `statuses`.
pub fn analyze(
    schedule: &Schedule,
    puzzles: Chunk,
    solutions: &mut [Digit],
    statuses: &mut [u8],
) -> Result<(), Abort> {
    let (size, width) = (task_size(puzzles.len()), puzzles.width());
    let tasks = (solutions.chunks_mut(size * width).zip(statuses.chunks_mut(size)))
        .map(|(solutions, statuses)| solutions.chunks_exact_mut(width).zip(statuses));
    search_chunk::<_, true>(
        schedule,
        puzzles,
        2,
        tasks,
        #[inline(always)]
        |(row, status), index, count, solution| {
            row[..solution.len()].copy_from_slice(solution);
            *status = Status::of(|| puzzles.get(index), count) as u8;
            Ok(())
        },
    )
}

/// Counts each puzzle's solutions, up to `limit`. Only a malformed puzzle fails.
pub fn count_solutions(
    schedule: &Schedule,
    puzzles: Chunk,
    limit: u64,
    counts: &mut [i64],
) -> Result<(), Abort> {
    let tasks = counts.chunks_mut(task_size(puzzles.len())).map(<[_]>::iter_mut);
    search_chunk::<_, false>(schedule, puzzles, limit.max(1), tasks, |slot, index, count, _| {
        *slot = count.min(limit) as i64;
        if count == 0 { check_values(puzzles.get(index)) } else { Ok(()) }
    })
}

/// Searches every puzzle, and calls `record` with its slot, index, count and first solution.
///
/// Each of `tasks` yields the slots of [`task_size`] puzzles. A `record` that copies the solution
/// should be inlined, since only the kernel knows its length.
fn search_chunk<Slots: Iterator + Send, const WANTS_SOLUTION: bool>(
    schedule: &Schedule,
    puzzles: Chunk,
    limit: u64,
    tasks: impl Iterator<Item = Slots> + Send,
    record: impl Fn(Slots::Item, usize, u64, &[Digit]) -> Result<(), Fault> + Sync,
) -> Result<(), Abort> {
    let failure = FirstFailure::default();
    let starts = (0..).step_by(task_size(puzzles.len()));
    // Tasks go out in order and always run to their end, so no lower failure can be missed.
    let tasks = starts.zip(tasks).take_while(|&(start, _)| !failure.precedes(start));
    match puzzles.shared_rules() {
        Some(rules) if rules.has_classic_ranks() => {
            classic_lanes::search_tasks::<_, WANTS_SOLUTION>(
                schedule, puzzles, limit, tasks, record, &failure,
            )?;
        }
        Some(rules) if small::takes(rules) => {
            small_lanes::search_tasks(schedule, (rules, puzzles), limit, tasks, record, &failure)?;
        }
        _ => one_by_one::search_tasks(schedule, puzzles, limit, tasks, record, &failure)?,
    }
    Ok(failure.result()?)
}

/// A puzzle's solutions, found one at a time.
#[derive(Clone, Debug)]
pub enum Solutions {
    /// On the single-grid kernel.
    Classic(crate::solve::classic::OrderedSearch),
    /// On the general engine.
    General(Box<(Searcher, Rules)>),
    /// The solution that the small lanes find first, whether it is still due, and then the others.
    Small(Vec<Digit>, bool, Box<Self>),
}

impl Solutions {
    /// Prepares a search, which is quick whatever the puzzle.
    pub fn new(puzzle: Puzzle) -> Self {
        if let Some(input) = one_by_one::as_classic(puzzle, &mut { OPEN }) {
            return Self::Classic(crate::solve::classic::OrderedSearch::new(input));
        }
        let mut searcher = Searcher::new(puzzle.rules);
        searcher.start(puzzle);
        let all = Self::General(Box::new((searcher, puzzle.rules.clone())));
        match small_lanes::first_in_lanes(puzzle) {
            Some(first) => Self::Small(first, true, Box::new(all)),
            None => all,
        }
    }

    /// The next solution, and then its hidden cells. After a stop, another call carries on where this one left off.
    pub fn next_solution(&mut self, watch: &dyn Watch) -> Result<Option<Vec<Digit>>, Stopped> {
        match self {
            Self::Classic(search) => {
                Ok(crate::solve::classic::next_solution(search, watch)?.map(Vec::from))
            }
            Self::General(search) => {
                let (searcher, rules) = &mut **search;
                let mut solution = vec![0; rules.shape().total_cell_count()];
                let is_found = searcher.advance(rules, watch)?;
                searcher.write_solution(&mut solution);
                Ok(is_found.then_some(solution))
            }
            Self::Small(first, is_due @ true, _) => {
                *is_due = false;
                Ok(Some(first.clone()))
            }
            Self::Small(first, false, all) => match all.next_solution(watch)? {
                Some(solution) if solution == *first => all.next_solution(watch),
                other => Ok(other),
            },
        }
    }
}
