//! One Python call's threads, timeout and progress bar, over as many chunks as the call takes.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::calls::call;
use super::package::package;
use crate::runtime::schedule::{Abort, Schedule};
use crate::runtime::threads::{Stopped, has_room};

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
        let bar = progress.then(|| call(package(py)?.open_bar.bind(py), (total,))).transpose()?;
        // A timeout too long for a `Duration`, such as infinity, is no timeout.
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Self {
            threads: threads.and_then(|threads| NonZeroUsize::new(threads.unsigned_abs())),
            timeout: timeout.map(|timeout| (Instant::now(), timeout)),
            bar: bar.map(Bound::unbind),
        })
    }

    fn __enter__(this: Py<Self>) -> Py<Self> {
        this
    }

    #[pyo3(signature = (*_exception))]
    fn __exit__(&self, py: Python, _exception: &Bound<PyTuple>) -> PyResult<()> {
        self.advance_bar(py, None)
    }

    /// Raises once the time is up, for work that is done in Python.
    fn check(&self) -> PyResult<()> {
        let is_late = self.timeout.is_some_and(|(start, timeout)| start.elapsed() > timeout);
        if is_late { Err(self.timeout_error()) } else { Ok(()) }
    }
}

/// Raises `MemoryError` unless there is room for the buffers of native work.
/// Whatever grows with the input must be a NumPy array.
pub fn require_room() -> PyResult<()> {
    const HEAP: usize = 16 << 20;
    // The allocator may hold that much already, while a growing stack needs new address space. So
    // large a block is mapped afresh, but that takes microseconds, which a hot loop is spared.
    const FRESH: usize = 64 << 20;
    const INTERVAL: Duration = Duration::from_millis(2);
    thread_local!(static LAST_FRESH: Cell<Option<Instant>> = const { Cell::new(None) });

    let now = Instant::now();
    let is_due = LAST_FRESH.get().is_none_or(|last| now - last > INTERVAL);
    if !has_room(if is_due { FRESH } else { HEAP }) {
        return Err(PyMemoryError::new_err("there is no room to work in"));
    }
    if is_due {
        LAST_FRESH.set(Some(now));
    }
    Ok(())
}

impl Job {
    /// Whether there is a timeout to keep or a bar to update.
    pub fn is_watched(&self) -> bool {
        self.timeout.is_some() || self.bar.is_some()
    }

    /// Runs `work` with the GIL released, on a schedule that answers Ctrl-C and the timeout and
    /// moves the progress bar.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Schedule) -> Result<T, Abort> + Send,
    ) -> PyResult<T> {
        let (mut work, mut result) = (Some(work), None);
        self.run_detached(py, &mut |schedule| {
            result = work.take().map(|work| work(schedule)).transpose()?;
            Ok(())
        })?;
        Ok(result.expect("the work ran once and succeeded"))
    }

    /// The part of [`Job::run`] that is the same for all work, so that it is compiled once.
    fn run_detached(
        &self,
        py: Python,
        work: &mut (dyn FnMut(&Schedule) -> Result<(), Abort> + Send),
    ) -> PyResult<()> {
        require_room()?;
        let shown = AtomicUsize::new(0);
        let show_progress =
            |py: Python, done| self.advance_bar(py, Some(done - shown.swap(done, Relaxed)));
        let deadline = self.timeout.and_then(|(start, timeout)| start.checked_add(timeout));
        let (result, done, interruption) = py.detach(|| {
            let interruption = Cell::new(None);
            // While the interpreter shuts down, a daemon thread has nobody left to answer to.
            let poll = |done| {
                Python::try_attach(|py| py.check_signals().and_then(|()| show_progress(py, done)))
                    .unwrap_or(Ok(()))
                    .map_err(|error| {
                        interruption.set(Some(error));
                        Stopped
                    })
            };
            let schedule = Schedule::new(self.threads, deadline, &poll);
            (work(&schedule), schedule.done(), interruption.take())
        });
        match result {
            Ok(()) => show_progress(py, done),
            Err(Abort::Failed(failure)) => Err(failure.into()),
            Err(Abort::Stopped) => Err(interruption.unwrap_or_else(|| self.timeout_error())),
        }
    }

    /// Reports that some more puzzles are done, or with `None` that the job is.
    fn advance_bar(&self, py: Python, count: Option<usize>) -> PyResult<()> {
        self.bar.as_ref().map_or(Ok(()), |bar| call(bar.bind(py), (count,)).map(drop))
    }

    fn timeout_error(&self) -> PyErr {
        let seconds = self.timeout.map_or(0.0, |(_, timeout)| timeout.as_secs_f64());
        PyTimeoutError::new_err(format!("gave up after {seconds} s"))
    }
}
