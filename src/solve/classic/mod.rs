//! What only ordinary 9x9 Sudoku has: the fast kernels, two textbook searches and shuffles.
//!
//! No solver here needs checked input: clashing givens and values over 9 simply have no solution.

pub mod bitmask;
pub mod check;
pub mod grid;
mod lanes;
pub mod lists;
mod packed;
pub mod peers;
pub mod sets;
mod single;
pub mod transform;

use self::grid::{EMPTY, Grid, Input};
pub use self::lanes::search_all_on;
pub use self::single::OrderedSearch;
use crate::runtime::simd::Backend;
use crate::runtime::threads::{Stopped, Watch};

/// What a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// How many solutions there are, up to the search's limit.
    pub count: u64,
    /// The first solution, or the empty grid if there is none.
    pub solution: Grid,
}

impl Outcome {
    /// No solution.
    pub const NONE: Self = Self { count: 0, solution: EMPTY };

    /// Counts one more solution, and keeps it if it is the first.
    fn record(&mut self, solution: impl FnOnce() -> Grid) {
        if self.count == 0 {
            self.solution = solution();
        }
        self.count += 1;
    }
}

/// What a search is for.
#[derive(Clone, Copy, Debug)]
struct Goal {
    limit: u64,
    /// Whether the solution must be the first, rather than any or none.
    wants_first: bool,
}

impl Goal {
    /// Whether a search that has come so far must yet find out which solution is the first.
    fn owes_first(self, so_far: &Outcome) -> bool {
        self.wants_first && so_far.count == 0
    }
}

/// A source of puzzles for [`search_all`], and the receiver of their outcomes.
pub trait Feed {
    /// Whatever the feed needs to know which puzzle an outcome belongs to.
    type Ticket;

    /// Whether [`Feed::finish`] reads the solution. If not, it may be given the empty grid.
    const WANTS_SOLUTION: bool = true;

    /// The next puzzle. After `None`, the solver asks again whenever it has finished another.
    fn next(&mut self) -> Option<(Self::Ticket, Input<'_>)>;

    /// Takes a puzzle's outcome. Hundreds of puzzles may be under way, and they end in any order.
    fn finish(&mut self, ticket: Self::Ticket, outcome: &Outcome);
}

/// Searches one puzzle until `limit` solutions (at least 1) are found or none is left.
pub fn search(puzzle: Input, limit: u64, watch: &dyn Watch) -> Result<Outcome, Stopped> {
    let goal = Goal { limit, wants_first: true };
    (OrderedSearch::new(puzzle).count_briefly(Outcome::NONE, limit))
        .or_else(|start| lanes::search_long(Backend::current(), start, goal, watch))
}

/// Does [`search`] if that takes no more than a few hundred guesses, a fraction of a millisecond.
pub fn search_briefly(puzzle: Input, limit: u64) -> Option<Outcome> {
    OrderedSearch::new(puzzle).count_briefly(Outcome::NONE, limit).ok()
}

/// Does [`OrderedSearch::next_solution`], with all the lanes if it is long in coming.
pub fn next_solution(
    search: &mut OrderedSearch,
    watch: &dyn Watch,
) -> Result<Option<Grid>, Stopped> {
    let next = match search.count_briefly(Outcome::NONE, 1) {
        Ok(next) => next,
        Err(start) => {
            let goal = Goal { limit: 2, wants_first: false };
            let rest = lanes::search_long(Backend::current(), start, goal, watch)?;
            if rest.count > 1 {
                return search.next_solution(watch);
            }
            search.end();
            rest
        }
    };
    Ok((next.count == 1).then_some(next.solution))
}

/// Searches every puzzle of a feed, many at a time, with the outcomes that [`search`] gives.
pub fn search_all(feed: &mut impl Feed, limit: u64, watch: &dyn Watch) -> Result<(), Stopped> {
    search_all_on(Backend::current(), feed, limit, watch)
}
