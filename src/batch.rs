//! The one driver behind every long call: threads, progress, timeout and cancellation.
//!
//! Threads live for one call, so a forked child inherits no pool that could hang it. The calling
//! thread works too, and is the only one that polls, since Python delivers signals nowhere else.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// Starting a thread takes tens of microseconds, so a call works alone for this long first.
const SOLO_TIME: Duration = Duration::from_micros(250);
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// Whether the address space has room for one more thread, and for what threads allocate.
pub fn has_room() -> bool {
    const ROOM: usize = 16 << 20;
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(ROOM).is_ok()
}

/// How a batch may run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The most threads to use; by default, every core this process may use.
    pub threads: Option<NonZeroUsize>,
    /// How long the batch may take.
    pub timeout: Option<Duration>,
}

impl Options {
    /// How many threads will share the work. Counting the cores takes tens of microseconds.
    pub fn thread_count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        match self.threads.map(NonZeroUsize::get) {
            None => cores(),
            Some(1) => 1,
            // Thousands of threads would only delay the answer to Ctrl-C.
            Some(threads) => threads.min(4 * cores()),
        }
    }
}

/// Why a batch ended early.
#[derive(Debug, PartialEq, Eq)]
pub enum Halt<E> {
    /// The timeout passed.
    Timeout,
    /// The caller's poll returned this error.
    Poll(E),
}

/// Tells a worker to give up. It is never a verdict on a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// A worker's link to whoever may stop it.
pub trait Watch {
    /// Fails once the work should stop. It may read the clock: call it every 10 µs to 10 ms.
    fn check(&self) -> Result<(), Stopped>;

    /// Reports that `count` more puzzles are done.
    fn advance(&self, _count: usize) {}
}

/// The watch for work that always runs to its end.
#[derive(Clone, Copy, Debug)]
pub struct Unwatched;

impl Watch for Unwatched {
    fn check(&self) -> Result<(), Stopped> {
        Ok(())
    }
}

/// Runs `work` on each thread, with an iterator that shares out `tasks`. Returns the number of
/// puzzles done.
///
/// `poll` is called on this thread every 25 ms with the number of puzzles done. The iterator checks
/// the watch itself and ends early on a stop, so only tasks that can run long need to check it.
pub fn run<T: Send, E>(
    tasks: impl Iterator<Item = T> + Send,
    options: Options,
    poll: impl FnMut(usize) -> Result<(), E>,
    work: impl Fn(&mut dyn Iterator<Item = T>, &dyn Watch) -> Result<(), Stopped> + Sync,
) -> Result<usize, Halt<E>> {
    let shared = Shared::default();
    let tasks = Mutex::new(tasks.fuse());
    let lock_tasks = || tasks.lock().unwrap_or_else(PoisonError::into_inner);
    let work_through = |watch: &dyn Watch| {
        let mut share =
            std::iter::from_fn(|| watch.check().ok().and_then(|()| lock_tasks().next()));
        // The supervisor holds the reason for a stop.
        let _ = work(&mut share, watch);
    };

    thread::scope(|scope| {
        // Nothing is ever sent: the channel closes when the last helper ends.
        let mut helpers_alive = None;
        let mut supervisor = Supervisor::new(&shared, options.timeout, poll);
        let mut start_helpers = Some(|| {
            let tasks_left = lock_tasks().size_hint().1.unwrap_or(usize::MAX);
            if tasks_left == 0 {
                return;
            }
            let (alive, receiver) = mpsc::channel::<()>();
            for _ in (0..(options.thread_count() - 1).min(tasks_left)).take_while(|_| has_room()) {
                let (alive, shared, work_through) = (alive.clone(), &shared, &work_through);
                // If the system refuses a thread, the others take its share.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    work_through(shared);
                    drop(alive);
                });
            }
            helpers_alive = Some(receiver);
        });

        work_through(&Caller {
            shared: &shared,
            tick: RefCell::new(|| {
                let elapsed = supervisor.tick();
                if let Some(mut start) = start_helpers.take_if(|_| elapsed > SOLO_TIME) {
                    start();
                }
            }),
        });
        if let Some(alive) = helpers_alive {
            while alive.recv_timeout(POLL_INTERVAL / 4) == Err(mpsc::RecvTimeoutError::Timeout) {
                supervisor.tick();
            }
        }
        supervisor.halt.map_or(Ok(shared.done.load(Relaxed)), Err)
    })
}

/// What all threads of a batch see. It is also a helper thread's watch.
#[derive(Default)]
struct Shared {
    stop: AtomicBool,
    done: AtomicUsize,
}

impl Watch for Shared {
    fn check(&self) -> Result<(), Stopped> {
        if self.stop.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    fn advance(&self, count: usize) {
        self.done.fetch_add(count, Relaxed);
    }
}

/// The calling thread's watch, which supervises the batch at every check.
struct Caller<'a, F> {
    shared: &'a Shared,
    tick: RefCell<F>,
}

impl<F: FnMut()> Watch for Caller<'_, F> {
    fn check(&self) -> Result<(), Stopped> {
        self.tick.borrow_mut()();
        self.shared.check()
    }

    fn advance(&self, count: usize) {
        self.shared.advance(count);
    }
}

/// Keeps the time, polls the caller, and stops the batch.
struct Supervisor<'a, P, E> {
    shared: &'a Shared,
    started: Instant,
    timeout: Duration,
    next_poll: Duration,
    poll: P,
    halt: Option<Halt<E>>,
}

impl<'a, P: FnMut(usize) -> Result<(), E>, E> Supervisor<'a, P, E> {
    fn new(shared: &'a Shared, timeout: Option<Duration>, poll: P) -> Self {
        let timeout = timeout.unwrap_or(Duration::MAX);
        Self {
            shared,
            started: Instant::now(),
            timeout,
            next_poll: POLL_INTERVAL,
            poll,
            halt: None,
        }
    }

    /// Does whatever is due, and returns the time since the start.
    fn tick(&mut self) -> Duration {
        let elapsed = self.started.elapsed();
        if self.halt.is_none() {
            if elapsed > self.timeout {
                self.halt = Some(Halt::Timeout);
            } else if elapsed > self.next_poll {
                self.halt = (self.poll)(self.shared.done.load(Relaxed)).err().map(Halt::Poll);
                self.next_poll = self.started.elapsed() + POLL_INTERVAL;
            }
            if self.halt.is_some() {
                self.shared.stop.store(true, Relaxed);
            }
        }
        elapsed
    }
}
