//! Many searches, a lane each: new puzzles, guesses, backtracking and outcomes.

use std::mem::take;

use fearless_simd::Simd;

use super::bits::Bits;
use super::desk::{Desk, Tickets};
use super::long::search_long;
use super::planes::Planes;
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
    let goal = Goal { limit, wants_first: F::WANTS_SOLUTION };
    let order = Assignment { backend, goal, watch };
    // A feed that never has enough puzzles at once is spared setting up the lanes.
    let (mut tickets, mut puzzles) = (Vec::new(), Vec::new());
    loop {
        while let Some((ticket, puzzle)) = feed.next() {
            tickets.push(ticket);
            puzzles.push(Packed::on(backend, puzzle));
            if puzzles.len() == 3 * fewest_worth_a_round(backend) {
                let desk = &mut Tickets::new(feed, tickets);
                return with_engine!(backend, |engine| Batch::run(engine, order, desk, &puzzles));
            }
        }
        if puzzles.is_empty() {
            return Ok(());
        }
        for (ticket, puzzle) in tickets.drain(..).zip(puzzles.drain(..)) {
            feed.finish(ticket, &order.search_alone(&[puzzle], 0, Outcome::NONE)?);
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
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub backend: Backend,
    pub goal: Goal,
    pub watch: &'a dyn Watch,
}

impl Assignment<'_> {
    fn resume_alone(&self, start: &Checkpoint) -> Result<Outcome, Stopped> {
        self.search_alone(&start.branches, start.guesses_since_solution, start.outcome)
    }

    fn search_alone(
        &self,
        branches: &[Packed],
        guesses_since_solution: u32,
        so_far: Outcome,
    ) -> Result<Outcome, Stopped> {
        OrderedSearch::resume(self.backend, branches, guesses_since_solution)
            .count_briefly(so_far, self.goal.limit)
            .or_else(|start| search_long(self.backend, start, self.goal, self.watch))
    }
}

/// The searches under way.
pub struct Batch<'a, V: Bits> {
    order: Assignment<'a>,
    desk: &'a mut dyn Desk<V>,
    engine: Engine<V>,
    /// The lanes that have a search to themselves, which they take in the single-grid order.
    busy: LaneSet,
    stacks: Stacks,
    /// This and the count of an outcome are 0 for a lane that is not busy.
    guesses_since_solution: [u32; MOST_LANES],
    /// Each lane's count so far and, once that is over 0, its first solution.
    outcomes: Box<[Outcome; MOST_LANES]>,
    spread: Spread,
    /// The last round met dead ends as proper puzzles do, and grids with many solutions do not.
    seems_proper: bool,
}

impl<'a, V: Bits> Batch<'a, V> {
    /// Searches the puzzles whose tickets have the first seats, and then the rest of the desk's.
    #[inline(never)]
    pub fn run(
        engine: Engine<V>,
        order: Assignment<'a>,
        desk: &'a mut dyn Desk<V>,
        first: &[Packed],
    ) -> Result<(), Stopped> {
        let mut batch = Self {
            order,
            desk,
            engine,
            busy: LaneSet::NONE,
            stacks: Stacks::EMPTY,
            guesses_since_solution: [0; _],
            outcomes: super::boxed(Outcome::NONE),
            spread: Spread::EMPTY,
            seems_proper: false,
        };
        for (lane, puzzle) in first.iter().enumerate() {
            batch.engine.planes.write(lane, puzzle);
            batch.busy.insert(lane);
        }
        batch.engine.simd.vectorize(
            #[inline(always)]
            || {
                while batch.step()? {
                    order.watch.check()?;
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
            let checkpoint = self.withdraw(lane);
            self.desk.finish(lane, &self.order.resume_alone(&checkpoint)?);
        }
        while let Some((tag, ending)) = self.spread.ended.pop() {
            let outcome = ending.or_else(|checkpoint| self.order.resume_alone(&checkpoint))?;
            self.desk.finish(MOST_LANES + tag, &outcome);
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
        let filled = self.desk.fill(self.engine.simd, &mut self.engine.planes, idle);
        self.busy = self.busy | idle.first(filled);
        if filled < idle.len() {
            self.spread_out();
        }
    }

    /// Spreads searches until no lane is idle.
    #[inline(always)]
    fn spread_out(&mut self) {
        let mut idle = self.idle().len();
        for lane in (self.busy - self.stacks.empty(self.engine.simd)).iter() {
            if self.spread.pool.waiting.len() >= idle {
                break;
            }
            let failures =
                self.guesses_since_solution[lane].saturating_sub(self.stacks.depth(lane));
            let backtracks = self.outcomes[lane].count + u64::from(failures);
            if self.seems_proper || backtracks >= BACKTRACKS_TO_SPREAD {
                let checkpoint = self.withdraw(lane);
                let tag = self.spread.add(checkpoint, self.order.goal);
                self.desk.reseat(lane, MOST_LANES + tag);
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
            let outcome = &mut self.outcomes[lane];
            if self.order.goal.owes_first(outcome) {
                planes.read(lane).write_solution(self.engine.simd, &mut outcome.solution);
            }
            outcome.count += 1;
            self.guesses_since_solution[lane] = 0;
            if outcome.count >= self.order.goal.limit {
                self.stacks.clear(lane);
            } else if outcome.count == MOST_SOLUTIONS {
                long.insert(lane);
            }
        });
        let ended = (verdicts.dead | verdicts.solved) & self.busy;
        let finished = ended & self.stacks.empty(self.engine.simd);
        let (backtracking, guessing) = (ended - finished, verdicts.stalled & self.busy);
        let guesses = &mut self.guesses_since_solution;
        long = long | move_on(planes, &mut self.stacks, guesses, backtracking, guessing);
        for_lanes!(lane in finished & verdicts.dead => self.guesses_since_solution[lane] = 0);
        self.desk.finish_lanes(self.engine.simd, finished, &mut self.outcomes);
        self.busy = self.busy - finished;
        long - finished
    }

    /// Takes a search out of its lane.
    fn withdraw(&mut self, lane: Lane) -> Checkpoint {
        self.busy.remove(lane);
        let branches = self.stacks.drain(lane).chain([self.engine.planes.read(lane)]).collect();
        let guesses_since_solution = take(&mut self.guesses_since_solution[lane]);
        let count = take(&mut self.outcomes[lane].count);
        let outcome =
            if count == 0 { Outcome::NONE } else { Outcome { count, ..self.outcomes[lane] } };
        Checkpoint { branches, guesses_since_solution, outcome }
    }
}

/// Gives some lanes their last branch, and makes the guesses of others. Returns those that have run
/// out of patience. Out of line, its loops have the registers to themselves.
#[inline(never)]
fn move_on<V: Bits>(
    planes: &mut Planes<V>,
    stacks: &mut Stacks,
    guesses_since_solution: &mut [u32; MOST_LANES],
    backtracking: LaneSet,
    guessing: LaneSet,
) -> LaneSet {
    let mut impatient = LaneSet::NONE;
    // A word at a time, so that the guesses find the planes in the cache.
    for (backtracking, guessing) in backtracking.words().zip(guessing.words()) {
        for lane in backtracking {
            planes.write(lane, stacks.pop(lane));
        }
        for lane in guessing {
            planes.branch(lane, stacks.push(lane));
            guesses_since_solution[lane] += 1;
            if guesses_since_solution[lane] == PATIENCE {
                impatient.insert(lane);
            }
        }
    }
    impatient
}
