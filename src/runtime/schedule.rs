//! One call's threads, deadline and progress, over as many batches as the call takes.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::time::Instant;

use crate::rules::error::{Failure, Fault, FirstFailure};
use crate::runtime::threads::{self, Options, Stopped, Watch};

/// Why some work has no result. `?` converts each cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Abort<Cause = Failure> {
    /// The deadline passed, or the poll said to stop.
    Stopped,
    /// A puzzle is at fault.
    Failed(Cause),
}

impl<Cause> From<Stopped> for Abort<Cause> {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Fault> for Abort<Fault> {
    fn from(fault: Fault) -> Self {
        Self::Failed(fault)
    }
}

impl From<Failure> for Abort {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// How many puzzles make a task: enough to hide the cost of taking one, few enough to share out.
pub fn task_size(puzzles: usize) -> usize {
    (puzzles / 128).clamp(1, 256)
}

/// How a call may run. It stays on the calling thread.
pub struct Schedule<'a> {
    threads: Option<NonZeroUsize>,
    deadline: Option<Instant>,
    poll: &'a dyn Fn(usize) -> Result<(), Stopped>,
    done: Cell<usize>,
}

impl Default for Schedule<'_> {
    /// Every core, and no way to stop.
    fn default() -> Self {
        Self::new(None, None, &|_| Ok(()))
    }
}

impl<'a> Schedule<'a> {
    /// `poll` is called now and then with the number of puzzles done, and may stop the work.
    pub fn new(
        threads: Option<NonZeroUsize>,
        deadline: Option<Instant>,
        poll: &'a dyn Fn(usize) -> Result<(), Stopped>,
    ) -> Self {
        Self { threads, deadline, poll, done: Cell::new(0) }
    }

    /// The most threads that will share the work.
    pub fn threads(&self) -> usize {
        Options { threads: self.threads, timeout: None }.thread_count()
    }

    /// How many puzzles the finished batches have reported through [`Watch::advance`].
    pub fn done(&self) -> usize {
        self.done.get()
    }

    /// Runs one batch, as [`threads::run`] describes.
    pub fn run<T: Send>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut dyn Iterator<Item = T>, &dyn Watch) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let timeout = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        let options = Options { threads: self.threads, timeout };
        let poll = |done| (self.poll)(self.done() + done);
        let done = threads::run(tasks, options, &poll, work)?;
        self.done.set(self.done() + done);
        Ok(())
    }

    /// Runs one piece of work on this thread, and returns its result.
    pub fn once<T: Send>(
        &self,
        work: impl FnOnce(&dyn Watch) -> Result<T, Stopped> + Send,
    ) -> Result<T, Stopped> {
        let mut result = None;
        self.run(std::iter::once((work, &mut result)), |task, watch| {
            // Asking for a second task could poll, and a stop there would lose the result.
            if let Some((work, result)) = task.next() {
                *result = Some(work(watch)?);
            }
            Ok(())
        })?;
        result.ok_or(Stopped)
    }

    /// Has `work(index, row, watch)` fill each `width` values of `results`, or fails for the lowest
    /// index that fails.
    pub fn fill<T: Send>(
        &self,
        results: &mut [T],
        width: usize,
        work: impl Fn(usize, &mut [T], &dyn Watch) -> Result<(), Abort<Fault>> + Sync,
    ) -> Result<(), Abort> {
        let size = task_size(results.len() / width);
        let failure = FirstFailure::default();
        let tasks = (0..).step_by(size).zip(results.chunks_mut(size * width));
        self.run(tasks.take_while(|&(start, _)| !failure.precedes(start)), |tasks, watch| {
            for (start, results) in tasks {
                let count = results.len() / width;
                for (index, row) in (start..).zip(results.chunks_exact_mut(width)) {
                    match work(index, row, watch) {
                        Ok(()) => {}
                        Err(Abort::Stopped) => return Err(Stopped),
                        Err(Abort::Failed(fault)) => {
                            failure.record(index, fault);
                            return Ok(());
                        }
                    }
                }
                watch.advance(count);
            }
            Ok(())
        })?;
        Ok(failure.result()?)
    }

    /// Sets each of `results` to `work(index, watch)`, or fails for the lowest index that fails.
    pub fn map<T: Send>(
        &self,
        results: &mut [T],
        work: impl Fn(usize, &dyn Watch) -> Result<T, Abort<Fault>> + Sync,
    ) -> Result<(), Abort> {
        self.fill(results, 1, |index, row, watch| work(index, watch).map(|value| row[0] = value))
    }
}
