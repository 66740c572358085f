//! Counting a rota's solutions on every thread that joins in.
//!
//! Threads run turns side by side, but a turn is booked only after all that come before it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use super::Progress;
use super::rota::Rota;
use super::strand::{Ground, Side, Strand};
use crate::rules::geometry::Mask;
use crate::runtime::threads::{Joinable, Stopped, Watch, lock};

/// How long a thread may wait for a turn before it looks at its watch.
const LONGEST_WAIT: Duration = Duration::from_millis(2);

/// Counts on from the `count` solutions that the rota's first strand has found, up to `limit`.
/// Also returns the first solution that it comes to.
pub fn count(
    rota: Rota,
    count: u64,
    limit: u64,
    watch: &dyn Watch,
) -> Result<(u64, Option<Vec<Mask>>), Stopped> {
    let ground = Arc::clone(&rota.ground);
    let ledger =
        Ledger { rota, turns: VecDeque::new(), booked: 0, counts: [count, 0], first: None };
    let (ledger, changed, is_over) = (Mutex::new(ledger), Condvar::new(), false.into());
    let team = Arc::new(Team { ground, limit, ledger, changed, is_over });
    let mut call = Some(Arc::<Team>::downgrade(&team));
    let worked = team.work(watch, &mut || call.take().map_or((), |it| watch.call_for_help(it)));
    team.is_over.store(true, Relaxed);
    worked?;
    let mut ledger = lock(&team.ledger);
    Ok((ledger.count().min(limit), ledger.first.take()))
}

struct Team {
    ground: Arc<Ground>,
    limit: u64,
    ledger: Mutex<Ledger>,
    changed: Condvar,
    is_over: AtomicBool,
}

struct Ledger {
    rota: Rota,
    /// The turns that have begun and are not booked, each filled in when it ends.
    turns: VecDeque<Option<Turn>>,
    booked: usize,
    /// By side.
    counts: [u64; 2],
    first: Option<Vec<Mask>>,
}

/// What came of a turn.
struct Turn {
    strand: Strand,
    progress: Progress,
    count: u64,
    first: Option<Vec<Mask>>,
}

impl Joinable for Team {
    fn join(&self, watch: &dyn Watch) -> Result<(), Stopped> {
        self.work(watch, &mut || {})
    }
}

impl Team {
    /// Runs turns until the search is over. It calls `on_spare` whenever it leaves one waiting.
    fn work(&self, watch: &dyn Watch, on_spare: &mut dyn FnMut()) -> Result<(), Stopped> {
        loop {
            watch.check()?;
            let mut ledger = lock(&self.ledger);
            if self.is_over.load(Relaxed) {
                return Ok(());
            }
            let Some(strand) = ledger.rota.take() else {
                drop(self.changed.wait_timeout(ledger, LONGEST_WAIT));
                continue;
            };
            let number = ledger.booked + ledger.turns.len();
            let wanted = self.limit - ledger.counts[strand.side as usize];
            ledger.turns.push_back(None);
            let has_spare = ledger.rota.has_waiting();
            drop(ledger);
            if has_spare {
                on_spare();
            }
            match self.run(strand, wanted, watch) {
                Ok(turn) => self.hand_in(number, turn),
                Err(Stopped) if self.is_over.load(Relaxed) => return Ok(()),
                Err(Stopped) => return Err(Stopped),
            }
        }
    }

    /// Runs a turn, but only as far as the solutions that are still `wanted`.
    fn run(&self, mut strand: Strand, wanted: u64, watch: &dyn Watch) -> Result<Turn, Stopped> {
        let check = || if self.is_over.load(Relaxed) { Err(Stopped) } else { watch.check() };
        let (mut progress, mut count, mut first) = (Progress::Solved, 0, None);
        while progress == Progress::Solved && count < wanted {
            progress = strand.advance(&self.ground, &check)?;
            if progress == Progress::Solved {
                count += 1;
                first.get_or_insert_with(|| strand.engine.solution());
            }
        }
        Ok(Turn { strand, progress, count, first })
    }

    fn hand_in(&self, number: usize, turn: Turn) {
        let mut ledger = lock(&self.ledger);
        let at = number - ledger.booked;
        ledger.turns[at] = Some(turn);
        while !self.is_over.load(Relaxed)
            && let Some(turn) = ledger.turns.front_mut().and_then(Option::take)
        {
            ledger.book(turn, self.limit);
            self.is_over
                .fetch_or(ledger.count() >= self.limit || ledger.rota.is_exhausted(), Relaxed);
        }
        self.changed.notify_all();
    }
}

impl Ledger {
    /// Enters the earliest turn.
    fn book(&mut self, Turn { strand, progress, count, first }: Turn, limit: u64) {
        self.turns.pop_front();
        self.booked += 1;
        if self.rota.has_lost(strand.side) {
            return;
        }
        self.first = self.first.take().or(first);
        let total = &mut self.counts[strand.side as usize];
        *total += count;
        if *total > 1 {
            self.rota.keep_only(strand.side);
        }
        if *total < limit {
            self.rota.end_turn(strand, progress);
        }
    }

    /// How many solutions there are at least. A side that has lost has found no more than the other will.
    fn count(&self) -> u64 {
        self.counts[Side::Main as usize].max(self.counts[Side::Scout as usize])
    }
}
