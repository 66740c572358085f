//! Thousands of grids that differ from a few *bases* in one group of clues, and which are puzzles.

use std::collections::VecDeque;
use std::ops::Range;

use super::probes::{LANES, Lanes, Probes};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{CELLS, Cell, Digit, EMPTY, Grid, House, Input, OPEN};
use crate::solve::classic::sets::Digits;
use crate::solve::classic::{self, Feed, Outcome};

/// A base with digits in one more group.
#[derive(Clone, Copy)]
struct Variation<'a> {
    base: usize,
    group: &'a [u8],
    digits: [Digit; 4],
}

impl Variation<'_> {
    fn clues(&self) -> impl Iterator<Item = (Cell, Digit)> {
        self.group.iter().map(|&cell| cell.into()).zip(self.digits)
    }
}

pub struct Variations<'a> {
    bases: Vec<Grid>,
    /// In order of base, group and digits.
    list: Vec<Variation<'a>>,
}

impl<'a> Variations<'a> {
    /// The bases as they are.
    pub fn bare(bases: Vec<Grid>) -> Self {
        let list = (0..bases.len()).map(|base| Variation { base, group: &[], digits: [0; 4] });
        Self { list: list.collect(), bases }
    }

    /// Every way to fill a blank group, of at least as many cells as its base is `lacking`, with
    /// digits that clash with no clue of the base.
    pub fn filling(
        bases: Vec<Grid>,
        groups: &'a [Vec<u8>],
        lacking: impl Fn(&Grid) -> usize,
    ) -> Self {
        let mut list = Vec::with_capacity(300 * bases.len());
        for (base, grid) in bases.iter().enumerate() {
            let (mut free, lacking) = ([Digits::ALL; 27], lacking(grid));
            for cell in (0..CELLS).filter(|&cell| grid[cell] != 0) {
                House::of(cell).iter().for_each(|house| free[house.index()].remove(grid[cell]));
            }
            for group in groups {
                if grid[usize::from(group[0])] == 0 && group.len() >= lacking {
                    fill(Variation { base, group, digits: [0; 4] }, 0, &free, &mut list);
                }
            }
        }
        Self { bases, list }
    }

    fn grid(&self, variation: &Variation) -> Grid {
        let mut grid = self.bases[variation.base];
        variation.clues().for_each(|(cell, digit)| grid[cell] = digit);
        grid
    }

    /// Those that the basics solve.
    pub fn solved(&self, probes: &mut Probes, watch: &dyn Watch) -> Result<Vec<Grid>, Stopped> {
        let mut found = Vec::new();
        for variations in self.list.chunks(LANES) {
            watch.check()?;
            probes.reset(&OPEN);
            let mut lane = 0;
            for run in variations.chunk_by(|a, b| a.base == b.base) {
                probes.give(&Lanes::between(lane, lane + run.len()), &self.bases[run[0].base]);
                for variation in run {
                    variation.clues().for_each(|(cell, digit)| probes.assume(lane, cell, digit));
                    lane += 1;
                }
            }
            let solved = probes.settle(lane).solved;
            let lanes = (0..lane).filter(|&lane| solved.contains(lane));
            found.extend(lanes.map(|lane| self.grid(&variations[lane])));
        }
        Ok(found)
    }

    /// Those that have one solution, each with it.
    pub fn proper(&self, watch: &dyn Watch) -> Result<Vec<(Grid, Grid)>, Stopped> {
        let first_of = |base| self.list.partition_point(|variation| variation.base < base);
        let mut inquiry = Inquiry {
            variations: self,
            witnesses: vec![Witnesses { having: [[0; 9]; CELLS], count: 0 }; self.bases.len()],
            waiting: (0..self.bases.len()).map(|at| first_of(at)..first_of(at + 1)).collect(),
            question: EMPTY,
            proper: Vec::new(),
        };
        classic::search_all(&mut inquiry, 2, watch)?;
        inquiry.proper.sort_unstable_by_key(|&(index, _)| index);
        Ok(inquiry
            .proper
            .iter()
            .map(|&(at, solution)| (self.grid(&self.list[at]), solution))
            .collect())
    }
}

/// Lists each way to give the cells of a variation's group, from `at` on, digits that are `free`.
fn fill<'a>(mut it: Variation<'a>, at: usize, free: &[Digits; 27], all: &mut Vec<Variation<'a>>) {
    let [row, column, r#box] = House::of(it.group[at].into()).map(|house| free[house.index()]);
    for digit in (row & column & r#box).iter() {
        it.digits[at] = digit;
        if at + 1 == it.group.len() { all.push(it) } else { fill(it, at + 1, free, all) }
    }
}

/// Some solutions of a base: for each candidate, a bit for each of them that has it.
#[derive(Clone)]
struct Witnesses {
    having: [[u128; 9]; CELLS],
    count: u32,
}

impl Witnesses {
    fn agreeing(&self, clues: impl Iterator<Item = (Cell, Digit)>) -> u128 {
        clues.fold(u128::MAX, |all, (cell, digit)| all & self.having[cell][usize::from(digit - 1)])
    }

    fn add(&mut self, solution: &Grid) {
        if self.count < u128::BITS && self.agreeing(solution.iter().copied().enumerate()) == 0 {
            for (having, digit) in self.having.iter_mut().zip(solution) {
                having[usize::from(digit - 1)] |= 1 << self.count;
            }
            self.count += 1;
        }
    }
}

/// Asks the solver which variations have one solution. Each solution that it finds is one of the
/// base, and so of many other variations: those that have two by then need no search.
struct Inquiry<'a> {
    variations: &'a Variations<'a>,
    witnesses: Vec<Witnesses>,
    /// The variations still to ask about, by base. Bases take turns, so that answers come in time.
    waiting: VecDeque<Range<usize>>,
    question: Grid,
    /// The index and solution of each variation that has only one.
    proper: Vec<(usize, Grid)>,
}

impl Feed for Inquiry<'_> {
    type Ticket = usize;

    fn next(&mut self) -> Option<(usize, Input<'_>)> {
        loop {
            let mut rest = self.waiting.pop_front()?;
            let is_in_doubt = |&index: &usize| {
                let variation = &self.variations.list[index];
                self.witnesses[variation.base].agreeing(variation.clues()).count_ones() < 2
            };
            if let Some(index) = rest.find(is_in_doubt) {
                self.waiting.push_back(rest);
                self.question = self.variations.grid(&self.variations.list[index]);
                return Some((index, Input::Givens(&self.question)));
            }
        }
    }

    fn finish(&mut self, index: usize, outcome: &Outcome) {
        if outcome.count > 0 {
            self.witnesses[self.variations.list[index].base].add(&outcome.solution);
        }
        if outcome.count == 1 {
            self.proper.push((index, outcome.solution));
        }
    }
}
