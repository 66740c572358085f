//! Many searches, a lane each: new puzzles, guesses, backtracking and outcomes.

use fearless_simd::Simd;

use super::bits::Bits;
use super::long::search_long;
use super::round::{Engine, Verdicts};
use super::set::{Lane, LaneSet, MOST_LANES, for_lanes};
use super::spread::Spread;
use super::stacks::Stacks;
use crate::runtime::simd::Backend;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::packed::Packed;
use crate::solve::classic::single::{Checkpoint, OrderedSearch, PATIENCE};
use crate::solve::classic::{Feed, Goal, Outcome};

/// A search that has backtracked less often is likely to end soon, or to have many solutions. It
/// spreads only among puzzles that seem proper.
const BACKTRACKS_TO_SPREAD: u64 = 2;
/// After so many solutions, a search leaves for where other threads can join it.
const MOST_SOLUTIONS: u64 = 1 << 14;

/// Does [`search_all`](crate::solve::classic::search_all) on a particular backend.
pub fn search_all_on<F: Feed>(
    backend: Backend,
    feed: &mut F,
    limit: u64,
    watch: &dyn Watch,
) -> Result<(), Stopped> {
    let mut order =
        Assignment { backend, feed, goal: Goal { limit, wants_first: F::WANTS_SOLUTION }, watch };
    // A feed that never has enough puzzles at once is spared setting up the lanes.
    let mut waiting = Vec::new();
    loop {
        while let Some((ticket, puzzle)) = order.feed.next() {
            waiting.push((ticket, Packed::on(backend, puzzle)));
            if waiting.len() == 3 * fewest_worth_a_round(backend) {
                return with_engine!(backend, |engine| Batch::new(engine, order).run(waiting));
            }
        }
        if waiting.is_empty() {
            return Ok(());
        }
        for (ticket, puzzle) in waiting.drain(..) {
            order.finish_alone(
                ticket,
                OrderedSearch::resume(backend, &[puzzle], 0),
                Outcome::NONE,
            )?;
        }
        watch.check()?;
    }
}

/// A round costs the same however many lanes are busy. Below this number, the single-grid kernel
/// is faster. It takes three times as many to repay setting up the lanes.
fn fewest_worth_a_round(backend: Backend) -> usize {
    match backend.name() {
        "avx512" => 32,
        _ => 24,
    }
}

/// What the caller asked for.
pub struct Assignment<'a, F> {
    pub backend: Backend,
    pub feed: &'a mut F,
    pub goal: Goal,
    pub watch: &'a dyn Watch,
}

impl<F: Feed> Assignment<'_, F> {
    fn resume_alone(&mut self, ticket: F::Ticket, start: &Checkpoint) -> Result<(), Stopped> {
        let search =
            OrderedSearch::resume(self.backend, &start.branches, start.guesses_since_solution);
        self.finish_alone(ticket, search, start.outcome)
    }

    fn finish_alone(
        &mut self,
        ticket: F::Ticket,
        mut search: OrderedSearch,
        so_far: Outcome,
    ) -> Result<(), Stopped> {
        let outcome = (search.count_briefly(so_far, self.goal.limit))
            .or_else(|start| search_long(self.backend, start, self.goal, self.watch))?;
        self.feed.finish(ticket, &outcome);
        Ok(())
    }
}

/// How a lane's search has gone so far.
#[derive(Clone, Copy, Default)]
struct LaneRecord {
    count: u64,
    guesses_since_solution: u32,
}

/// The searches under way.
pub struct Batch<'a, V: Bits, F: Feed> {
    order: Assignment<'a, F>,
    engine: Engine<V>,
    /// The lanes that have a search to themselves, which they take in the single-grid order.
    busy: LaneSet,
    stacks: Stacks,
    tickets: Box<[Option<F::Ticket>; MOST_LANES]>,
    progress: [LaneRecord; MOST_LANES],
    /// Each lane's first solution, once its count is over 0.
    outcomes: Box<[Outcome; MOST_LANES]>,
    spread: Spread<F::Ticket>,
    /// The last round met dead ends as proper puzzles do, and grids with many solutions do not.
    seems_proper: bool,
}

impl<'a, V: Bits, F: Feed> Batch<'a, V, F> {
    pub fn new(engine: Engine<V>, order: Assignment<'a, F>) -> Self {
        Self {
            order,
            engine,
            busy: LaneSet::NONE,
            stacks: Stacks::EMPTY,
            tickets: Box::new([const { None }; _]),
            progress: [LaneRecord::default(); _],
            outcomes: super::boxed(Outcome::NONE),
            spread: Spread::EMPTY,
            seems_proper: false,
        }
    }

    /// Searches some puzzles that were already taken from the feed, and then the rest.
    #[inline(never)]
    pub fn run(mut self, first: Vec<(F::Ticket, Packed)>) -> Result<(), Stopped> {
        for (lane, (ticket, puzzle)) in LaneSet::all::<V>().iter().zip(first) {
            self.start(lane, ticket, &puzzle);
            self.busy.insert(lane);
        }
        self.engine.simd.vectorize(
            #[inline(always)]
            || {
                while self.step()? {
                    self.order.watch.check()?;
                }
                Ok(())
            },
        )
    }

    /// Fills the lanes and advances them, and tells whether there was anything to do.
    #[inline(always)]
    fn step(&mut self) -> Result<bool, Stopped> {
        self.fill();
        let active = self.busy | self.spread.pool.lanes;
        let leaving = if active.len() < fewest_worth_a_round(self.order.backend) {
            self.spread.wind_up(self.order.backend, &mut self.engine.planes);
            self.busy
        } else {
            let verdicts = self.engine.round(active);
            self.seems_proper = 2 * verdicts.dead.len() > verdicts.stalled.len();
            if !self.spread.pool.lanes.is_empty() {
                self.spread.serve(self.engine.simd, &mut self.engine.planes, &verdicts);
            }
            self.serve(&verdicts)
        };
        for lane in leaving.iter() {
            if let Some((ticket, checkpoint)) = self.withdraw(lane) {
                self.order.resume_alone(ticket, &checkpoint)?;
            }
        }
        while let Some((ticket, ending)) = self.spread.ended.pop() {
            match ending {
                Ok(outcome) => self.order.feed.finish(ticket, &outcome),
                Err(checkpoint) => self.order.resume_alone(ticket, &checkpoint)?,
            }
        }
        Ok(!active.is_empty())
    }

    #[inline(always)]
    fn idle(&self) -> LaneSet {
        LaneSet::all::<V>() - self.busy - self.spread.pool.lanes
    }

    /// Gives idle lanes the pool's branches, then new puzzles, then the branches of other lanes.
    #[inline(always)]
    fn fill(&mut self) {
        if !self.spread.pool.waiting.is_empty() {
            let idle = self.idle();
            self.spread.pool.fill(&mut self.engine.planes, idle);
        }
        let idle = self.idle();
        let mut filled = 0;
        for_lanes!(lane in idle => {
            let Some((ticket, puzzle)) = self.order.feed.next() else {
                self.busy = self.busy | idle.first(filled);
                return self.spread_out();
            };
            let puzzle = Packed::new(self.engine.simd, puzzle);
            self.start(lane, ticket, &puzzle);
            filled += 1;
        });
        self.busy = self.busy | idle;
    }

    #[inline(always)]
    fn start(&mut self, lane: Lane, ticket: F::Ticket, puzzle: &Packed) {
        self.engine.planes.write(lane, puzzle);
        self.tickets[lane] = Some(ticket);
        self.progress[lane] = LaneRecord::default();
    }

    /// Spreads searches until no lane is idle.
    #[inline(always)]
    fn spread_out(&mut self) {
        let mut idle = self.idle().len();
        for lane in (self.busy - self.stacks.empty(self.engine.simd)).iter() {
            if self.spread.pool.waiting.len() >= idle {
                break;
            }
            let LaneRecord { count, guesses_since_solution } = self.progress[lane];
            let failures = guesses_since_solution.saturating_sub(self.stacks.depth(lane));
            if (self.seems_proper || count + u64::from(failures) >= BACKTRACKS_TO_SPREAD)
                && let Some((ticket, checkpoint)) = self.withdraw(lane)
            {
                self.spread.add(ticket, checkpoint, self.order.goal);
                idle += 1;
            }
        }
        let idle = self.idle();
        self.spread.pool.fill(&mut self.engine.planes, idle);
    }

    /// Acts on a round's verdicts, and returns the lanes whose search has grown too long.
    #[inline(always)]
    fn serve(&mut self, verdicts: &Verdicts) -> LaneSet {
        let planes = &mut *self.engine.planes;
        let mut long = LaneSet::NONE;
        for_lanes!(lane in verdicts.solved & self.busy => {
            let progress = &mut self.progress[lane];
            if F::WANTS_SOLUTION && progress.count == 0 {
                let solution = &mut self.outcomes[lane].solution;
                planes.read(lane).write_solution(self.engine.simd, solution);
            }
            progress.count += 1;
            progress.guesses_since_solution = 0;
            if progress.count >= self.order.goal.limit {
                self.stacks.clear(lane);
            } else if progress.count == MOST_SOLUTIONS {
                long.insert(lane);
            }
        });
        let ended = (verdicts.dead | verdicts.solved) & self.busy;
        let finished = ended & self.stacks.empty(self.engine.simd);
        let (backtracking, guessing) = (ended - finished, verdicts.stalled & self.busy);
        // A word at a time, so that the guesses find the planes in the cache.
        for (backtracking, guessing) in backtracking.words().zip(guessing.words()) {
            for lane in backtracking {
                planes.write(lane, self.stacks.pop(lane));
            }
            for lane in guessing {
                planes.branch(lane, self.stacks.push(lane));
                self.progress[lane].guesses_since_solution += 1;
                if self.progress[lane].guesses_since_solution == PATIENCE {
                    long.insert(lane);
                }
            }
        }
        for_lanes!(lane in finished => {
            if let Some(ticket) = self.tickets[lane].take() {
                let outcome = &mut self.outcomes[lane];
                outcome.count = self.progress[lane].count;
                self.order.feed.finish(ticket, if outcome.count == 0 { &Outcome::NONE } else { outcome });
            }
        });
        self.busy = self.busy - finished;
        long - finished
    }

    /// Takes a search out of its lane.
    fn withdraw(&mut self, lane: Lane) -> Option<(F::Ticket, Checkpoint)> {
        self.busy.remove(lane);
        let branches = self.stacks.drain(lane).chain([self.engine.planes.read(lane)]).collect();
        let LaneRecord { count, guesses_since_solution } = self.progress[lane];
        let outcome =
            if count == 0 { Outcome::NONE } else { Outcome { count, ..self.outcomes[lane] } };
        Some((self.tickets[lane].take()?, Checkpoint { branches, guesses_since_solution, outcome }))
    }
}
