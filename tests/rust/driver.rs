//! The batch driver: sharing out, stopping and polling.

use std::cell::RefCell;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use bitdoku::rules::error::{Failure, Fault, FirstFailure};
use bitdoku::runtime::threads::{Joinable, Options, Stopped, Watch, run};

fn with_threads(threads: usize) -> Options {
    Options { threads: NonZeroUsize::new(threads), timeout: None }
}

fn never_halt(_: usize) -> Result<(), Stopped> {
    Ok(())
}

/// Work that ends only when it is told to stop.
fn endless(tasks: &mut dyn Iterator<Item = u32>, watch: &dyn Watch) -> Result<(), Stopped> {
    let _task = tasks.next();
    loop {
        watch.advance(1);
        watch.check()?;
        thread::sleep(Duration::from_micros(100));
    }
}

#[test]
fn every_task_runs_once_on_no_more_threads_than_allowed() {
    for threads in [1, 2, 3] {
        let mut runs = [0; 200];
        let workers = Mutex::new(HashSet::new());
        let ended = run(runs.iter_mut(), with_threads(threads), &never_halt, |tasks, watch| {
            workers.lock().unwrap().insert(thread::current().id());
            for task in tasks {
                *task += 1;
                watch.advance(1);
                thread::sleep(Duration::from_micros(50));
            }
            Ok(())
        });
        assert_eq!((ended, runs), (Ok(200), [1; 200]));
        assert!((threads.min(2)..=threads).contains(&workers.into_inner().unwrap().len()));
    }
}

#[test]
fn a_timeout_stops_every_thread() {
    let options = Options { timeout: Some(Duration::from_millis(20)), ..with_threads(3) };
    assert_eq!(run(0..9, options, &never_halt, endless), Err(Stopped));
}

#[test]
fn polls_come_on_the_calling_thread_and_may_stop_the_work() {
    let caller = thread::current().id();
    let seen = RefCell::new(Vec::new());
    let poll = |done| {
        assert_eq!(thread::current().id(), caller);
        seen.borrow_mut().push(done);
        if seen.borrow().len() == 3 { Err(Stopped) } else { Ok(()) }
    };
    assert_eq!(run(0..9, with_threads(3), &poll, endless), Err(Stopped));
    let seen = seen.into_inner();
    assert!(seen.len() == 3 && seen.is_sorted() && seen[2] > 0, "{seen:?}");
}

#[test]
fn the_caller_keeps_polling_when_only_a_helper_has_work() {
    let caller = thread::current().id();
    let ended = run(
        0..9,
        with_threads(2),
        &|done| if done > 0 { Err(Stopped) } else { Ok(()) },
        |tasks, watch| {
            if thread::current().id() != caller {
                return endless(tasks, watch);
            }
            thread::sleep(Duration::from_millis(2));
            watch.check()
        },
    );
    assert_eq!(ended, Err(Stopped));
}

#[test]
fn threads_without_a_task_join_the_work_that_calls_for_help() {
    struct Joined(AtomicUsize);
    impl Joinable for Joined {
        fn join(&self, watch: &dyn Watch) -> Result<(), Stopped> {
            self.0.fetch_add(1, Relaxed);
            while self.0.load(Relaxed) < 3 {
                watch.check()?;
                thread::yield_now();
            }
            Ok(())
        }
    }

    let joined = Arc::new(Joined(0.into()));
    let options = Options { timeout: Some(Duration::from_secs(60)), ..with_threads(3) };
    let ended = run(0..1, options, &never_halt, |tasks, watch| {
        if tasks.next().is_some() {
            watch.call_for_help(Arc::<Joined>::downgrade(&joined));
            joined.join(watch)?;
        }
        Ok(())
    });
    assert_eq!((ended, joined.0.load(Relaxed)), (Ok(0), 3));
}

#[test]
fn the_lowest_failure_wins_in_any_order() {
    let first = FirstFailure::default();
    assert_eq!(first.result(), Ok(()));
    first.record(7, Fault::NoSolution);
    first.record(3, Fault::MultipleSolutions);
    first.record(5, Fault::NoSolution);
    assert_eq!(first.result(), Err(Failure { index: 3, fault: Fault::MultipleSolutions }));
    assert!(first.precedes(4) && !first.precedes(3));
}
