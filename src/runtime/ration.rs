//! Work that may go only so far. It is measured in looks at the watch, so no clock or CPU affects it.

use std::cell::Cell;

use super::threads::{Stopped, Watch};

/// The ration of work that may run to its end.
pub const UNRATIONED: u64 = u64::MAX;

/// A watch that stops once it has been checked so often.
struct Ration<'a> {
    watch: &'a dyn Watch,
    /// None once it has stopped for that reason.
    checks_left: Cell<Option<u64>>,
}

impl Watch for Ration<'_> {
    fn check(&self) -> Result<(), Stopped> {
        self.watch.check()?;
        self.checks_left.set(self.checks_left.get().and_then(|left| left.checked_sub(1)));
        self.checks_left.get().map(drop).ok_or(Stopped)
    }
}

/// Runs `work` with a watch that passes so many `checks`. The result is none if it needs more.
pub fn within<T>(
    checks: u64,
    watch: &dyn Watch,
    work: impl FnOnce(&dyn Watch) -> Result<T, Stopped>,
) -> Result<Option<T>, Stopped> {
    let ration = Ration { watch, checks_left: Cell::new(Some(checks)) };
    match work(&ration) {
        Err(Stopped) if ration.checks_left.get().is_none() => Ok(None),
        result => result.map(Some),
    }
}
