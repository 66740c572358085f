//! The one driver behind every long call: threads, progress, timeout and cancellation.
//!
//! Threads live for one call, so a forked child inherits no pool that could hang it. The calling
//! thread works too, and is the only one that polls, since Python delivers signals nowhere else.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// A call works alone for this long, to learn its pace.
const SOLO_TIME: Duration = Duration::from_micros(100);
/// Starting a thread and warming its cache can take 500 µs, which less work would not repay.
const WORTH_THREADS: Duration = Duration::from_millis(2);
const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// A thread needs a stack, and glibc reserves a heap of up to 128 MB for it.
const ROOM_FOR_A_THREAD: usize = 256 << 20;

/// Whether so many bytes could be allocated. Where an allocation fails, Rust aborts.
pub fn has_room(bytes: usize) -> bool {
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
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

/// Tells a worker to give up. It is never a verdict on a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// A worker's link to whoever may stop it.
pub trait Watch {
    /// Fails once the work should stop. It may read the clock: call it every 10 µs to 10 ms.
    fn check(&self) -> Result<(), Stopped>;

    /// Reports that `count` more puzzles are done.
    fn advance(&self, _count: usize) {}

    /// Has the threads that run out of tasks join in some long work, for as long as that lives.
    fn call_for_help(&self, _work: Weak<dyn Joinable>) {}
}

/// Work that more threads can join while it is under way.
pub trait Joinable: Send + Sync {
    /// Helps until there is no more to do.
    fn join(&self, watch: &dyn Watch) -> Result<(), Stopped>;
}

/// Locks a mutex. A panic that poisoned it is on its way to the caller, and needs no second one.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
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
/// puzzles done, unless the timeout passes or `poll` fails.
///
/// `poll` is called on this thread every 25 ms with the number of puzzles done. The iterator checks
/// the watch itself and ends early on a stop, so only tasks that can run long need to check it.
pub fn run<T: Send>(
    tasks: impl Iterator<Item = T> + Send,
    options: Options,
    poll: &dyn Fn(usize) -> Result<(), Stopped>,
    work: impl Fn(&mut dyn Iterator<Item = T>, &dyn Watch) -> Result<(), Stopped> + Sync,
) -> Result<usize, Stopped> {
    let tasks = Mutex::new(tasks.fuse());
    let tasks_left = || lock(&tasks).size_hint().1.unwrap_or(usize::MAX);
    run_on_threads(&tasks_left, options, poll, &|watch| {
        let next = || watch.check().ok().and_then(|()| lock(&tasks).next());
        work(&mut std::iter::from_fn(next), watch)
    })
}

/// The part of [`run`] that is the same for all tasks, so that it is compiled once.
fn run_on_threads(
    tasks_left: &dyn Fn() -> usize,
    options: Options,
    poll: &dyn Fn(usize) -> Result<(), Stopped>,
    work: &(dyn Fn(&dyn Watch) -> Result<(), Stopped> + Sync),
) -> Result<usize, Stopped> {
    let shared = Shared::default();
    let work_through = |at_work: AtWork, watch: &dyn Watch| {
        let worked = work(watch);
        drop(at_work);
        // A stop is on record in `shared`.
        let _ = worked.and_then(|()| shared.stand_by(watch));
    };

    thread::scope(|scope| {
        let mut supervisor = Supervisor {
            shared: &shared,
            started: Instant::now(),
            timeout: options.timeout.unwrap_or(Duration::MAX),
            next_poll: POLL_INTERVAL,
            poll,
        };
        let (all_tasks, mut helpers, mut most_helpers) = (tasks_left(), 0, None);
        let (shared, work_through) = (&shared, &work_through);
        let mut staff = |elapsed: Duration| {
            if most_helpers == Some(helpers) {
                return;
            }
            let wanted = if shared.wants_help.load(Relaxed) {
                usize::MAX
            } else if elapsed > SOLO_TIME && is_worth_threads(elapsed, tasks_left(), all_tasks) {
                tasks_left()
            } else {
                0
            };
            while helpers < wanted
                && helpers < *most_helpers.get_or_insert_with(|| options.thread_count() - 1)
            {
                helpers += 1;
                // If the system refuses a thread, the others take its share.
                if has_room(ROOM_FOR_A_THREAD) {
                    let at_work = AtWork::new(shared);
                    let help = move || work_through(at_work, shared);
                    let _ = thread::Builder::new().spawn_scoped(scope, help);
                }
            }
        };
        let tick = RefCell::new(|| staff(supervisor.tick()));
        work_through(AtWork::new(shared), &Caller { shared, tick });
    });
    shared.check().map(|()| shared.done.load(Relaxed))
}

/// Whether the tasks that are left will take long at the pace so far, or the call has run long
/// enough for a thread's cost not to show.
fn is_worth_threads(elapsed: Duration, tasks_left: usize, all_tasks: usize) -> bool {
    let taken = all_tasks.saturating_sub(tasks_left).max(1);
    let expected = elapsed.as_secs_f64() * tasks_left as f64 / taken as f64;
    expected > WORTH_THREADS.as_secs_f64() || elapsed > 3 * WORTH_THREADS
}

/// What all threads of a batch see. It is also a helper thread's watch.
#[derive(Default)]
struct Shared {
    stop: AtomicBool,
    done: AtomicUsize,
    wants_help: AtomicBool,
    crew: Mutex<Crew>,
    crew_changed: Condvar,
}

#[derive(Default)]
struct Crew {
    /// How many threads still have tasks.
    at_work: usize,
    /// Some thread has waited. Waking costs a system call even if none has.
    has_waited: bool,
    joinable: Vec<Weak<dyn Joinable>>,
}

impl Shared {
    /// Joins whatever work calls for help, until no thread has tasks.
    fn stand_by(&self, watch: &dyn Watch) -> Result<(), Stopped> {
        loop {
            let mut crew = lock(&self.crew);
            if crew.at_work == 0 {
                return Ok(());
            }
            if let Some(work) = crew.joinable.iter().find_map(Weak::upgrade) {
                drop(crew);
                work.join(watch)?;
                crew = lock(&self.crew);
                crew.joinable.retain(|other| !other.ptr_eq(&Arc::downgrade(&work)));
            } else {
                crew.has_waited = true;
                drop(self.crew_changed.wait_timeout(crew, POLL_INTERVAL / 4));
                watch.check()?;
            }
        }
    }
}

impl Watch for Shared {
    fn check(&self) -> Result<(), Stopped> {
        if self.stop.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    fn advance(&self, count: usize) {
        self.done.fetch_add(count, Relaxed);
    }

    fn call_for_help(&self, work: Weak<dyn Joinable>) {
        let mut crew = lock(&self.crew);
        crew.joinable.retain(|work| work.strong_count() > 0);
        crew.joinable.push(work);
        self.wants_help.store(true, Relaxed);
        self.crew_changed.notify_all();
    }
}

/// Counts a thread as having tasks, until it has none or panics.
struct AtWork<'a>(&'a Shared);

impl<'a> AtWork<'a> {
    fn new(shared: &'a Shared) -> Self {
        lock(&shared.crew).at_work += 1;
        Self(shared)
    }
}

impl Drop for AtWork<'_> {
    fn drop(&mut self) {
        let mut crew = lock(&self.0.crew);
        crew.at_work -= 1;
        if crew.at_work == 0 && crew.has_waited {
            self.0.crew_changed.notify_all();
        }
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

    fn call_for_help(&self, work: Weak<dyn Joinable>) {
        self.shared.call_for_help(work);
    }
}

/// Keeps the time, polls the caller, and stops the batch.
struct Supervisor<'a> {
    shared: &'a Shared,
    started: Instant,
    timeout: Duration,
    next_poll: Duration,
    poll: &'a dyn Fn(usize) -> Result<(), Stopped>,
}

impl Supervisor<'_> {
    /// Does whatever is due, and returns the time since the start.
    fn tick(&mut self) -> Duration {
        let elapsed = self.started.elapsed();
        if elapsed > self.timeout {
            self.shared.stop.store(true, Relaxed);
        } else if elapsed > self.next_poll && self.shared.check().is_ok() {
            let polled = (self.poll)(self.shared.done.load(Relaxed));
            self.shared.stop.store(polled.is_err(), Relaxed);
            self.next_poll = self.started.elapsed() + POLL_INTERVAL;
        }
        elapsed
    }
}
