//! The searches that spread over idle lanes, once a batch has no more puzzles for them.
//!
//! A count does not depend on the order of the branches, and nor does a solution that is the only
//! one. So a search that still owes its first solution spreads on a bet that it has no second. If
//! the bet is lost, or the search turns out long, it goes back to where it spread.

use super::bits::Bits;
use super::planes::Planes;
use super::pool::Pool;
use super::round::Verdicts;
use super::set::for_lanes;
use crate::runtime::simd::Backend;
use crate::solve::classic::single::{Checkpoint, OrderedSearch};
use crate::solve::classic::{Goal, Outcome};

/// A search that takes this many guesses in company is worth all the lanes and threads.
const MOST_GUESSES: u32 = 4096;

/// A search's tag, and how it ends here: with its outcome, or as it came.
pub type Ending = (usize, Result<Outcome, Checkpoint>);

/// Searches whose branches share a pool. A branch's tag is the index of its search.
pub struct Spread {
    pub pool: Pool,
    /// The searches that have ended, for the caller to take before it adds another.
    pub ended: Vec<Ending>,
    searches: Vec<SpreadPuzzle>,
    /// The indices that no branch has.
    vacant: Vec<u16>,
}

struct SpreadPuzzle {
    /// Gone once the search has ended. Its branches are dropped as they turn up.
    origin: Option<Checkpoint>,
    is_bet: bool,
    limit: u64,
    outcome: Outcome,
    branches: usize,
    guesses: u32,
}

impl Spread {
    pub const EMPTY: Self =
        Self { pool: Pool::EMPTY, ended: Vec::new(), searches: Vec::new(), vacant: Vec::new() };

    /// Adds a search, and returns its tag. There are never more than lanes, since the pool is
    /// emptied first.
    pub fn add(&mut self, start: Checkpoint, goal: Goal) -> usize {
        let tag = self.vacant.pop().unwrap_or(self.searches.len() as u16);
        self.pool.waiting.extend(start.branches.iter().map(|branch| branch.tagged(tag)));
        let is_bet = goal.owes_first(&start.outcome);
        let search = SpreadPuzzle {
            is_bet,
            limit: if is_bet { 2 } else { goal.limit },
            outcome: start.outcome,
            branches: start.branches.len(),
            guesses: 0,
            origin: Some(start),
        };
        match self.searches.get_mut(usize::from(tag)) {
            Some(vacant) => *vacant = search,
            None => self.searches.push(search),
        }
        tag.into()
    }

    /// Acts on a round's verdicts for the pool's lanes.
    #[inline(always)]
    pub fn serve<V: Bits>(&mut self, simd: V::Simd, planes: &mut Planes<V>, verdicts: &Verdicts) {
        let mut done = (verdicts.dead | verdicts.solved) & self.pool.lanes;
        for_lanes!(lane in verdicts.solved & self.pool.lanes => {
            let outcome = &mut self.searches[planes.tag(lane)].outcome;
            if outcome.count == 0 {
                planes.read(lane).write_solution(simd, &mut outcome.solution);
            }
            outcome.count += 1;
        });
        for_lanes!(lane in verdicts.stalled & self.pool.lanes => {
            let search = &mut self.searches[planes.tag(lane)];
            if search.origin.is_some() && search.guesses < MOST_GUESSES {
                search.guesses += 1;
                search.branches += 1;
                self.pool.branch(planes, lane);
            } else {
                self.give_up(planes.tag(lane));
                done.insert(lane);
            }
        });
        for_lanes!(lane in done => {
            self.close_branch(planes.tag(lane));
        });
        self.pool.lanes = self.pool.lanes - done;
    }

    /// Has the single-grid kernel search every branch that is left.
    pub fn wind_up<V: Bits>(&mut self, backend: Backend, planes: &mut Planes<V>) {
        let Pool { waiting, lanes } = std::mem::replace(&mut self.pool, Pool::EMPTY);
        for branch in lanes.iter().map(|lane| planes.read(lane)).chain(waiting) {
            let search = &mut self.searches[branch.tag()];
            if search.origin.is_some() {
                let mut alone = OrderedSearch::resume(backend, &[branch], 0);
                match alone.count_briefly(search.outcome, search.limit) {
                    Ok(outcome) => search.outcome = outcome,
                    Err(_) => self.give_up(branch.tag()),
                }
            }
            self.close_branch(branch.tag());
        }
    }

    #[inline(always)]
    fn close_branch(&mut self, tag: usize) {
        let search = &mut self.searches[tag];
        search.branches -= 1;
        if search.branches == 0 || search.outcome.count >= search.limit {
            self.conclude(tag);
        }
    }

    fn conclude(&mut self, tag: usize) {
        let search = &mut self.searches[tag];
        if search.branches == 0 {
            self.vacant.push(tag as u16);
        }
        if search.is_bet && search.outcome.count > 1 {
            self.give_up(tag);
        } else if search.origin.take().is_some() {
            let count = search.outcome.count.min(search.limit);
            self.ended.push((tag, Ok(Outcome { count, ..search.outcome })));
        }
    }

    fn give_up(&mut self, tag: usize) {
        self.ended.extend(self.searches[tag].origin.take().map(|start| (tag, Err(start))));
    }
}
