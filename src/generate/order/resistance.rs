//! How well a puzzle holds out against trial and error: a quick forecast of its rating.
//!
//! A *sweep* assumes each candidate of each open cell in turn and applies the basics. It then
//! removes those that led to a contradiction. Dynamic forcing chains do the same, so the less that
//! assumptions lead to, the higher the rating. Counts of guesses are a far worse guide.
//!
//! The first sweep alone misleads too: a search then breeds puzzles that have many candidates and
//! fall to one subset.

use super::probes::{Ends, LANES, Lanes, Probes};
use crate::logic::Tenths;
use crate::solve::classic::grid::{Cell, Digit, Grid, Marks, OPEN};

/// Sweeps go on while each removes at most one in so many candidates: of the puzzle itself, and
/// under an assumption.
const NARROW: u64 = 8;
const NARROW_WITHIN: u64 = 4;

/// Under an assumption, a sweep that removes nothing counts so many times.
const STUCK_WEIGHT: u64 = 16;

/// The greater resists more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Resistance {
    /// The sweeps get on. This adds up, in millionths, the share of the candidates that an
    /// assumption leaves in each.
    Yields(u64),
    /// They come to one that removes nothing. This adds up the candidates that it leaves, and that
    /// the narrow sweeps under each of its assumptions leave.
    Holds(u64),
}

impl Resistance {
    pub const NONE: Self = Self::Yields(0);

    pub fn holds(self) -> bool {
        matches!(self, Self::Holds(_))
    }

    /// Below this, puzzles so seldom reach a rating that they are not worth rating.
    pub fn needed_for(rating: Tenths) -> Self {
        match u64::from(rating) {
            ..=90 => Self::NONE,
            rating @ 91..=99 => Self::Yields(400_000 * (rating - 90)),
            _ => Self::Holds(0),
        }
    }

    /// That of a proper puzzle, in which the basics leave these candidates.
    pub fn of(mut marks: Marks, probes: &mut Probes) -> Self {
        let mut shares = 0;
        let last = sweep_on(&mut marks, NARROW, probes, |sweep| {
            shares += 1_000_000 * sweep.left / (sweep.tried * sweep.tried);
        });
        let Some(Sweep { removed: 0, mut left, .. }) = last else { return Self::Yields(shares) };
        for candidates in open_candidates(&marks).chunks(LANES) {
            let solved = assume_each(candidates, &marks, probes).solved;
            let stalled = (0..candidates.len()).filter(|&lane| !solved.contains(lane));
            for mut assumed in Vec::from_iter(stalled.map(|lane| probes.marks(lane))) {
                sweep_on(&mut assumed, NARROW_WITHIN, probes, |sweep| {
                    if sweep.is_narrow(NARROW_WITHIN) {
                        left += sweep.left * if sweep.removed == 0 { STUCK_WEIGHT } else { 1 };
                    }
                });
            }
        }
        Self::Holds(left)
    }
}

/// The candidates that the basics leave in each of some proper puzzles, unless they solve it.
pub fn stalls(puzzles: &[Grid], probes: &mut Probes) -> Vec<Option<Marks>> {
    let mut stalls = Vec::with_capacity(puzzles.len());
    for puzzles in puzzles.chunks(LANES) {
        probes.reset(&OPEN);
        for (lane, puzzle) in puzzles.iter().enumerate() {
            probes.give(&Lanes::between(lane, lane + 1), puzzle);
        }
        let solved = probes.settle(puzzles.len()).solved;
        stalls
            .extend((0..puzzles.len()).map(|at| (!solved.contains(at)).then(|| probes.marks(at))));
    }
    stalls
}

/// Counts of candidates.
#[derive(Clone, Copy)]
struct Sweep {
    tried: u64,
    removed: u64,
    /// In open cells, over all the assumptions that led to no contradiction.
    left: u64,
}

impl Sweep {
    fn is_narrow(&self, one_in: u64) -> bool {
        one_in * self.removed <= self.tried
    }
}

/// Sweeps stalled candidates for as long as that removes a few. Returns the sweep that does not,
/// unless the basics come to an end first.
fn sweep_on(
    marks: &mut Marks,
    narrow: u64,
    probes: &mut Probes,
    mut visit: impl FnMut(Sweep),
) -> Option<Sweep> {
    loop {
        let sweep = sweep(marks, probes);
        visit(sweep);
        if sweep.removed == 0 || !sweep.is_narrow(narrow) {
            return Some(sweep);
        }
        probes.reset(marks);
        if probes.settle(1).candidates == 0 {
            return None;
        }
        *marks = probes.marks(0);
    }
}

fn sweep(marks: &mut Marks, probes: &mut Probes) -> Sweep {
    let (before, candidates) = (*marks, open_candidates(marks));
    let mut sweep = Sweep { tried: candidates.len() as u64, removed: 0, left: 0 };
    for candidates in candidates.chunks(LANES) {
        let ends = assume_each(candidates, &before, probes);
        sweep.left += ends.candidates;
        for (lane, &(cell, digit)) in candidates.iter().enumerate() {
            if ends.dead.contains(lane) {
                marks[cell].remove(digit);
                sweep.removed += 1;
            }
        }
    }
    sweep
}

/// Assumes a candidate in each lane, and applies the basics.
fn assume_each(candidates: &[(Cell, Digit)], marks: &Marks, probes: &mut Probes) -> Ends {
    probes.reset(marks);
    for (lane, &(cell, digit)) in candidates.iter().enumerate() {
        probes.assume(lane, cell, digit);
    }
    probes.settle(candidates.len())
}

fn open_candidates(marks: &Marks) -> Vec<(Cell, Digit)> {
    let mut candidates = Vec::with_capacity(LANES);
    for (cell, digits) in marks.iter().enumerate().filter(|(_, digits)| digits.len() > 1) {
        candidates.extend(digits.iter().map(|digit| (cell, digit)));
    }
    candidates
}
