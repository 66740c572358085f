//! Every width of the kernel, on instructions that any CPU has.
//!
//! Only x86-64 has wide backends, so only there are the wide kernels worth their time to compile.

use fearless_simd::u8x16;

use super::batch::{Assignment, Batch};
use super::bits::Bits;
use super::desk::Tickets;
use super::long::lead;
use super::round::Engine;
use crate::generate::classic::full_grid;
use crate::runtime::random::{Purpose, Stream};
use crate::runtime::simd::{Backend, Instructions, baseline};
use crate::runtime::threads::Unwatched;
use crate::solve::classic::grid::{Grid, Input};
use crate::solve::classic::single::OrderedSearch;
use crate::solve::classic::{Feed, Goal, Outcome};

const PORTABLE: Backend = Backend(Instructions::Portable);

/// Hands out grids, and holds each outcome against the single-grid kernel's.
struct Checked<'a> {
    grids: std::slice::Iter<'a, Grid>,
    limit: u64,
    finished: usize,
}

impl<'a> Feed for Checked<'a> {
    type Ticket = &'a Grid;

    fn next(&mut self) -> Option<(&'a Grid, Input<'_>)> {
        self.grids.next().map(|grid| (grid, Input::Givens(grid)))
    }

    fn finish(&mut self, grid: &Grid, outcome: &Outcome) {
        assert_eq!(*outcome, in_order(grid, self.limit), "{grid:?}");
        self.finished += 1;
    }
}

fn in_order(grid: &Grid, limit: u64) -> Outcome {
    let mut outcome = Outcome::NONE;
    OrderedSearch::new(Input::Givens(grid)).count(&mut outcome, limit, &Unwatched).unwrap();
    outcome
}

/// From 22 to 51 cells of a full grid, now and then with a wrong one.
fn random_grid(index: u64) -> Grid {
    let mut random = Stream::new(1, Purpose::Shuffle, index, 0);
    let mut grid = full_grid(&mut random);
    grid.iter_mut()
        .for_each(|cell| *cell *= u8::from(u64::from(random.below(81)) < 22 + index % 30));
    if index.is_multiple_of(7) {
        grid[random.below(81) as usize] = random.below(10) as u8;
    }
    grid
}

fn agrees_with_the_single_grid_kernel<V: Bits>(simd: V::Simd) {
    let grids: Vec<_> = (0..1200).map(random_grid).collect();
    for limit in [1, 2, 300] {
        let mut feed = Checked { grids: grids.iter(), limit, finished: 0 };
        let goal = Goal { limit, wants_first: true };
        let order = Assignment { backend: PORTABLE, goal, watch: &Unwatched };
        let desk = &mut Tickets::new(&mut feed, Vec::new());
        Batch::run(Engine::<V>::new(PORTABLE, simd), order, desk, &[]).unwrap();
        assert_eq!(feed.finished, grids.len());
    }
    let goal = Goal { limit: 10_000, wants_first: true };
    let long = grids.iter().filter_map(|grid| {
        let brief =
            OrderedSearch::new(Input::Givens(grid)).count_briefly(Outcome::NONE, goal.limit);
        Some((grid, brief.err()?))
    });
    let checked = long.take(20).map(|(grid, start)| {
        let outcome = lead(Engine::<V>::new(PORTABLE, simd), start, goal, &Unwatched);
        assert_eq!(outcome, Ok(in_order(grid, goal.limit)), "{grid:?}");
    });
    assert_eq!(checked.count(), 20);
}

#[test]
fn with_128_lanes() {
    agrees_with_the_single_grid_kernel::<u8x16<_>>(baseline());
}

#[test]
#[cfg(target_arch = "x86_64")]
fn with_256_lanes() {
    agrees_with_the_single_grid_kernel::<fearless_simd::u8x32<_>>(baseline());
}

#[test]
#[cfg(target_arch = "x86_64")]
fn with_512_lanes() {
    agrees_with_the_single_grid_kernel::<fearless_simd::u8x64<_>>(baseline());
}
