//! The rater's ceiling and its watch, which Python does not expose.

use std::cell::Cell;

use bitdoku::logic::Tenths;
use bitdoku::logic::classic::rate;
use bitdoku::runtime::threads::{Stopped, Unwatched, Watch};
use bitdoku::solve::classic::grid::{Grid, Input};

/// The puzzles of `corpus/rated.txt`, easiest first.
fn rated() -> impl DoubleEndedIterator<Item = (Grid, Tenths)> {
    include_str!("../data/corpus/rated.txt").lines().map(|line| {
        let (puzzle, rating) = line.split_once(' ').unwrap();
        (crate::common::grid(puzzle), rating.replace('.', "").parse().unwrap())
    })
}

#[test]
fn a_ceiling_cuts_off_exactly_the_ratings_above_it() {
    for (grid, rating) in rated() {
        let under = |ceiling| rate(Input::Givens(&grid), ceiling, &Unwatched).unwrap();
        assert_eq!([under(0), under(rating - 1), under(rating)], [None, None, Some(rating)]);
    }
}

/// Allows so many checks.
struct Countdown(Cell<u32>);

impl Watch for Countdown {
    fn check(&self) -> Result<(), Stopped> {
        self.0.get().checked_sub(1).map(|left| self.0.set(left)).ok_or(Stopped)
    }
}

#[test]
fn a_stop_is_never_a_rating() {
    let (hardest, _) = rated().next_back().unwrap();
    for checks in [0, 1, 20] {
        let watch = Countdown(Cell::new(checks));
        assert_eq!(rate(Input::Givens(&hardest), Tenths::MAX, &watch), Err(Stopped));
    }
}
