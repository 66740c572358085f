//! One long search over every lane, and every thread that joins it.
//!
//! The lanes take its branches in any order, which settles the count, and the solution if there is
//! only one. Which of several is first, only the single-grid kernel can say. That kernel also gets a
//! turn whenever the lanes find nothing, since it soon escapes a trap that they would not.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use fearless_simd::Simd;

use super::bits::Bits;
use super::pool::Pool;
use super::round::Engine;
use super::set::{LaneSet, for_lanes};
use crate::runtime::simd::Backend;
use crate::runtime::threads::{Joinable, Stopped, Watch, lock};
use crate::solve::classic::packed::Packed;
use crate::solve::classic::single::{Checkpoint, OrderedSearch};
use crate::solve::classic::{Goal, Outcome};

/// The single-grid kernel makes a guess in each of so many barren rounds, and then in one of 16.
const EARLY_ROUNDS: u64 = 1024;
/// A search is worth more threads once so many branches wait for each lane, which means half a
/// millisecond of work or more, or else after so many rounds.
const BRANCHES_FOR_HELP: usize = 3;
const ROUNDS_FOR_HELP: u64 = 256;
/// Fewer waiting branches are not worth handing to another thread.
const FEWEST_TO_SHARE: usize = 64;
/// Branches usually come within a round or two, sooner than a sleeping core wakes.
const SLEEPLESS_WAIT: Duration = Duration::from_micros(300);
/// How long a thread may wait for branches before it looks at its watch.
const LONGEST_WAIT: Duration = Duration::from_millis(2);

/// Searches from a checkpoint to the end, with the outcome that the single-grid kernel would give.
pub fn search_long(
    backend: Backend,
    start: Checkpoint,
    goal: Goal,
    watch: &dyn Watch,
) -> Result<Outcome, Stopped> {
    with_engine!(backend, |engine| lead(engine, start, goal, watch))
}

pub fn lead<V: Bits>(
    engine: Engine<V>,
    start: Checkpoint,
    goal: Goal,
    watch: &dyn Watch,
) -> Result<Outcome, Stopped> {
    let Checkpoint { branches, guesses_since_solution, mut outcome } = start;
    let owes_first = goal.owes_first(&outcome);
    let mut in_order = OrderedSearch::resume(engine.backend, &branches, guesses_since_solution);
    // Only a second solution shows that the one in hand may not be the first.
    let limit = if owes_first { goal.limit.max(2) } else { goal.limit };
    let search = Arc::new(LongSearch::new(engine.backend, outcome, limit));

    let (mut rounds, mut barren_rounds, mut has_called, mut is_settled) = (0, 0, false, false);
    let worked = search.work(engine, branches, watch, &mut |is_barren, waiting| {
        rounds += 1;
        if !has_called && (waiting >= BRANCHES_FOR_HELP * V::LANES || rounds >= ROUNDS_FOR_HELP) {
            watch.call_for_help(Arc::<LongSearch>::downgrade(&search));
            has_called = true;
        }
        if is_barren {
            barren_rounds += 1;
            let has_turn = barren_rounds < EARLY_ROUNDS || barren_rounds % 16 == 0;
            is_settled = has_turn && in_order.count_within(&mut outcome, goal.limit, 1);
        }
        is_settled
    });
    let found = search.end(lock(&search.shared));
    worked?;
    if is_settled {
        return Ok(outcome);
    }
    let count = found.count.min(goal.limit);
    if owes_first && found.count > 1 {
        in_order.count(&mut outcome, 1, watch)?;
        return Ok(Outcome { count, ..outcome });
    }
    Ok(Outcome { count, ..found })
}

/// What the threads of one search have in common.
struct LongSearch {
    backend: Backend,
    limit: u64,
    shared: Mutex<Exchange>,
    changed: Condvar,
    /// Some thread wants branches, or the search is over. This spares the lock.
    needs_attention: AtomicBool,
}

struct Exchange {
    /// The count so far, with any of the solutions.
    found: Outcome,
    /// Branches for a thread that has none.
    spare: Vec<Packed>,
    /// How many threads have branches.
    working: usize,
    is_over: bool,
}

impl Joinable for LongSearch {
    fn join(&self, watch: &dyn Watch) -> Result<(), Stopped> {
        with_engine!(self.backend, |engine| match self.wait_for_branches(watch)? {
            Some(branches) => self.work(engine, branches, watch, &mut |_, _| false),
            None => Ok(()),
        })
    }
}

impl LongSearch {
    fn new(backend: Backend, found: Outcome, limit: u64) -> Self {
        let shared = Mutex::new(Exchange { found, spare: Vec::new(), working: 1, is_over: false });
        Self { backend, limit, shared, changed: Condvar::new(), needs_attention: false.into() }
    }

    /// Runs rounds until the search is over, or `after_round` says so. That is told whether the
    /// round was barren of solutions, and how many branches wait.
    #[inline(never)]
    fn work<V: Bits>(
        &self,
        mut engine: Engine<V>,
        branches: Vec<Packed>,
        watch: &dyn Watch,
        after_round: &mut dyn FnMut(bool, usize) -> bool,
    ) -> Result<(), Stopped> {
        let mut pool = Pool { waiting: branches, ..Pool::EMPTY };
        let mut unreported = Outcome::NONE;
        loop {
            let before = unreported.count;
            engine.simd.vectorize(
                #[inline(always)]
                || advance(&mut engine, &mut pool, &mut unreported),
            );
            if after_round(unreported.count == before, pool.waiting.len()) {
                return Ok(());
            }
            // Reporting each solution would make the threads of a large count queue for the lock.
            let is_due = unreported.count > self.limit.min(1 << 24) >> 10;
            if (is_due || pool.waiting.is_empty() || self.needs_attention.load(Relaxed))
                && !self.report(&mut unreported, &mut pool)
            {
                return Ok(());
            }
            if pool.is_empty() {
                let Some(branches) = self.wait_for_branches(watch)? else { return Ok(()) };
                pool.waiting = branches;
            }
            watch.check()?;
        }
    }

    /// Hands in solutions, takes or spares branches, and tells whether the search goes on.
    fn report(&self, found: &mut Outcome, pool: &mut Pool) -> bool {
        let mut shared = lock(&self.shared);
        if shared.found.count == 0 {
            shared.found.solution = found.solution;
        }
        shared.found.count += std::mem::replace(found, Outcome::NONE).count;
        if pool.waiting.is_empty() {
            pool.waiting = std::mem::take(&mut shared.spare);
            // Asking before the lanes are all idle saves running them down and up again.
            self.needs_attention.fetch_or(pool.waiting.is_empty() && shared.working > 1, Relaxed);
        }
        shared.working -= usize::from(pool.is_empty());
        let is_exhausted = shared.working == 0 && shared.spare.is_empty();
        if shared.is_over || is_exhausted || shared.found.count >= self.limit {
            self.end(shared);
            return false;
        }
        if pool.waiting.len() >= FEWEST_TO_SHARE && self.needs_attention.swap(false, Relaxed) {
            // Every other branch makes two shares of about the same size.
            let mut gives = false;
            shared.spare.extend(pool.waiting.extract_if(.., |_| {
                gives = !gives;
                gives
            }));
            self.changed.notify_all();
        }
        true
    }

    /// Waits until another thread spares some branches, or the search is over.
    fn wait_for_branches(&self, watch: &dyn Watch) -> Result<Option<Vec<Packed>>, Stopped> {
        let since = Instant::now();
        loop {
            let mut shared = lock(&self.shared);
            if shared.is_over {
                return Ok(None);
            }
            if !shared.spare.is_empty() {
                shared.working += 1;
                return Ok(Some(std::mem::take(&mut shared.spare)));
            }
            self.needs_attention.store(true, Relaxed);
            if since.elapsed() < SLEEPLESS_WAIT {
                drop(shared);
                thread::yield_now();
            } else {
                drop(self.changed.wait_timeout(shared, LONGEST_WAIT));
            }
            watch.check()?;
        }
    }

    /// Sends every thread away, and returns what they have found.
    fn end(&self, mut shared: MutexGuard<Exchange>) -> Outcome {
        shared.is_over = true;
        self.needs_attention.store(true, Relaxed);
        self.changed.notify_all();
        shared.found
    }
}

/// Fills the lanes from the pool, runs a round and serves them.
#[inline(always)]
fn advance<V: Bits>(engine: &mut Engine<V>, pool: &mut Pool, found: &mut Outcome) {
    pool.fill(&mut engine.planes, LaneSet::all::<V>() - pool.lanes);
    let verdicts = engine.round(pool.lanes);
    if found.count == 0
        && let Some(lane) = verdicts.solved.iter().next()
    {
        engine.planes.read(lane).write_solution(engine.simd, &mut found.solution);
    }
    found.count += verdicts.solved.len() as u64;
    for_lanes!(lane in verdicts.stalled => {
        pool.branch(&mut engine.planes, lane);
    });
    pool.lanes = pool.lanes - verdicts.dead - verdicts.solved;
}
