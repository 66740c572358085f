//! The lane kernel: one puzzle in each bit of a vector.
//!
//! Rounds of vector work alternate with serving each lane from its own stack. `docs/solver.md`
//! explains the design.

/// An array of an expression for indices 0, 1 and 2. Unlike `array::from_fn` it is sure to be
/// unrolled and inlined, so that vectors stay in registers.
macro_rules! three {
    (|$index:ident| $item:expr) => {
        unrolled!($index in [0, 1, 2], $item)
    };
}

macro_rules! eight {
    (|$index:ident| $item:expr) => {
        unrolled!($index in [0, 1, 2, 3, 4, 5, 6, 7], $item)
    };
}

macro_rules! unrolled {
    ($index:ident in [$($value:literal),*], $item:expr) => {
        [$({ let $index: usize = $value; $item }),*]
    };
}

mod choose;
mod logic;
mod planes;
mod propagate;
mod round;
mod search;
mod set;
mod stacks;
mod transpose;
mod vector;

use self::search::Lanes;
use super::packed::Packed;
use super::single::Solutions;
use super::{Feed, Outcome};
use crate::batch::{Stopped, Watch};
use crate::simd::Backend;

/// Does [`search_all`](super::search_all) on a particular backend.
pub fn search_all_on(
    backend: Backend,
    feed: &mut impl Feed,
    limit: u64,
    watch: &dyn Watch,
) -> Result<(), Stopped> {
    // A feed that never has enough puzzles at once is spared setting up the lanes.
    let mut waiting = Vec::new();
    loop {
        while let Some((ticket, puzzle)) = feed.next() {
            waiting.push((ticket, Packed::on(backend, puzzle)));
            if waiting.len() == fewest_worth_a_round(backend) {
                return Lanes::new(backend, feed, limit, waiting).run(watch);
            }
        }
        if waiting.is_empty() {
            return Ok(());
        }
        for (ticket, puzzle) in waiting.drain(..) {
            let mut outcome = Outcome::NONE;
            Solutions::resume(backend, [puzzle], 0).count(&mut outcome, limit, watch)?;
            feed.finish(ticket, &outcome);
        }
        watch.check()?;
    }
}

/// A round costs the same however many lanes are busy. Below this number, the single-grid kernel
/// is faster. The AVX2 figure is measured, and the others are estimates.
fn fewest_worth_a_round(backend: Backend) -> usize {
    match backend.name() {
        "avx512" | "neon" => 56,
        "avx2" => 88,
        _ => 120,
    }
}
