//! One Python call's threads, timeout and progress bar, over as many chunks as the call takes.

use std::mem::replace;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::batch::{self, Halt, Options, Stopped, Watch};
use crate::error::{Fault, FirstFailure};

/// How a call may run. As a context manager, it closes its progress bar.
#[pyclass(frozen, module = "bitdoku._native")]
#[derive(Default)]
pub struct Job {
    threads: Option<NonZeroUsize>,
    /// When the call started, and how long it may take.
    timeout: Option<(Instant, Duration)>,
    bar: Option<Py<PyAny>>,
}

#[pymethods]
impl Job {
    #[new]
    #[pyo3(signature = (total=0, threads=None, timeout=None, progress=false))]
    pub fn new(
        py: Python,
        total: usize,
        threads: Option<isize>,
        timeout: Option<f64>,
        #[pyo3(from_py_with = PyAnyMethods::is_truthy)] progress: bool,
    ) -> PyResult<Self> {
        if let Some(threads @ ..=0) = threads {
            return Err(PyValueError::new_err(format!("threads must be 1 or more, not {threads}")));
        }
        if let Some(seconds) = timeout.filter(|seconds| seconds.is_nan() || *seconds < 0.0) {
            return Err(PyValueError::new_err(format!("timeout must be 0 or more, not {seconds}")));
        }
        let bar = progress.then(|| open_bar(py, total)).transpose()?;
        // A timeout too long for a `Duration`, such as infinity, is no timeout.
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Self {
            threads: threads.and_then(|threads| NonZeroUsize::new(threads.unsigned_abs())),
            timeout: timeout.map(|timeout| (Instant::now(), timeout)),
            bar,
        })
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, py: Python, _exception: &Bound<PyTuple>) -> PyResult<()> {
        self.bar.as_ref().map_or(Ok(()), |bar| bar.call_method0(py, "close").map(drop))
    }
}

fn open_bar(py: Python, total: usize) -> PyResult<Py<PyAny>> {
    let options = PyDict::new(py);
    options.set_item("total", total)?;
    options.set_item("unit", " puzzles")?;
    Ok(py.import("tqdm.auto")?.call_method("tqdm", (), Some(&options))?.unbind())
}

/// Why one puzzle of [`Job::map`] has no result. `?` converts both causes.
pub enum Abort {
    Stopped,
    Fault(Fault),
}

impl From<Stopped> for Abort {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Fault> for Abort {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// How many puzzles make a task: enough to hide the cost of taking one, few enough to share out.
pub fn task_size(puzzles: usize) -> usize {
    (puzzles / 128).clamp(1, 256)
}

impl Job {
    /// The most threads that will share the work.
    pub fn threads(&self) -> usize {
        Options { threads: self.threads, timeout: None }.thread_count()
    }

    /// Whether there is a timeout to keep or a bar to update.
    pub fn is_watched(&self) -> bool {
        self.timeout.is_some() || self.bar.is_some()
    }

    /// Runs [`batch::run`] with the GIL released, and answers Ctrl-C and the timeout.
    ///
    /// The progress bar shows what `work` reports through [`Watch::advance`].
    pub fn run<T: Send>(
        &self,
        py: Python,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut dyn Iterator<Item = T>, &dyn Watch) -> Result<(), Stopped> + Sync,
    ) -> PyResult<()> {
        let timeout = self.timeout.map(|(start, timeout)| timeout.saturating_sub(start.elapsed()));
        let mut shown = 0;
        let mut show_progress = |py: Python, done: usize| match &self.bar {
            Some(bar) => {
                bar.call_method1(py, "update", (done - replace(&mut shown, done),)).map(drop)
            }
            None => Ok(()),
        };
        // While the interpreter shuts down, a daemon thread has nobody left to answer to.
        let poll = |done| {
            Python::try_attach(|py| py.check_signals().and_then(|()| show_progress(py, done)))
                .unwrap_or(Ok(()))
        };
        let options = Options { threads: self.threads, timeout };
        match py.detach(|| batch::run(tasks, options, poll, &work)) {
            Ok(done) => show_progress(py, done),
            Err(Halt::Poll(error)) => Err(error),
            Err(Halt::Timeout) => {
                let seconds = self.timeout.map_or(0.0, |(_, timeout)| timeout.as_secs_f64());
                Err(PyTimeoutError::new_err(format!("gave up after {seconds} s")))
            }
        }
    }

    /// Runs one piece of work as [`Job::run`] would, and returns its result.
    pub fn once<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&dyn Watch) -> Result<T, Stopped> + Send,
    ) -> PyResult<T> {
        let mut result = None;
        self.run(py, std::iter::once((work, &mut result)), |task, watch| {
            // Asking for a second task could poll, and a Ctrl-C there would lose the result.
            if let Some((work, result)) = task.next() {
                *result = Some(work(watch)?);
            }
            Ok(())
        })?;
        Ok(result.expect("a batch that was not halted has run its task"))
    }

    /// Sets each of `results` to `work(index, watch)`, or raises for the lowest index that fails.
    pub fn map<T: Send>(
        &self,
        py: Python,
        results: &mut [T],
        work: impl Fn(usize, &dyn Watch) -> Result<T, Abort> + Sync,
    ) -> PyResult<()> {
        let size = task_size(results.len());
        let failure = FirstFailure::default();
        let tasks = (0..).step_by(size).zip(results.chunks_mut(size));
        self.run(py, tasks.take_while(|&(start, _)| !failure.precedes(start)), |tasks, watch| {
            for (start, results) in tasks {
                let count = results.len();
                for (index, result) in (start..).zip(results) {
                    match work(index, watch) {
                        Ok(value) => *result = value,
                        Err(Abort::Stopped) => return Err(Stopped),
                        Err(Abort::Fault(fault)) => {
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
}
