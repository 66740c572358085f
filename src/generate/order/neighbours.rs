//! Proper puzzles near another: it loses one group of clues, and gains one with any digits.
//!
//! While a puzzle has too many clues, only the neighbours that the basics solve are sought. They
//! are most of the sparse ones, and probes find them many times as fast as a search would.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::probes::Probes;
use super::variations::Variations;
use super::{Source, Tried};
use crate::generate::classic::clues::Clues;
use crate::generate::classic::dig::{Dig, dig_all};
use crate::generate::classic::{Recipe, full_grid};
use crate::runtime::random::Stream;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{CELLS, Grid, Input};
use crate::solve::classic::search;

/// How many puzzles a fresh start digs.
const DIGS: usize = 16;

/// With a free choice, a search keeps so many clues. Puzzles with fewer have so few neighbours that
/// it is soon stuck.
const ROOMY_COUNT: usize = 26;

pub struct Neighbours {
    groups: Vec<Vec<u8>>,
    /// The clue counts that will do. Puzzles are dug as far as the lowest.
    counts: RangeInclusive<usize>,
    /// Whether a result is then to lose every group that it can.
    is_minimal: bool,
}

impl Neighbours {
    /// The source for one result. Without a difficulty, it draws the one count to aim for.
    pub fn new(recipe: &Recipe, stream: &mut Stream) -> Self {
        let counts = match &recipe.clue_counts[..] {
            [] => ROOMY_COUNT..=CELLS,
            counts if recipe.difficulty.is_some() => {
                let most = counts[counts.len() - 1];
                ROOMY_COUNT.clamp(counts[0], most)..=most
            }
            counts => {
                let count = counts[stream.below(counts.len() as u32) as usize];
                count..=count
            }
        };
        Self { groups: recipe.symmetry.groups(), counts, is_minimal: recipe.clue_counts.is_empty() }
    }

    fn tried(&self, grid: Grid) -> Tried {
        Tried { grid, slack: clue_count(&grid).saturating_sub(*self.counts.end()) }
    }

    /// The grid without each of its groups in turn.
    fn bases(&self, grid: &Grid) -> impl Iterator<Item = Grid> {
        self.groups.iter().filter(|group| grid[usize::from(group[0])] != 0).map(|group| {
            let mut base = *grid;
            group.iter().for_each(|&cell| base[usize::from(cell)] = 0);
            base
        })
    }

    fn variations(&self, near: &Grid) -> Variations<'_> {
        let fewest = if self.is_minimal { 0 } else { *self.counts.start() };
        let lacking = |base: &Grid| fewest.saturating_sub(clue_count(base));
        Variations::filling(self.bases(near).collect(), &self.groups, lacking)
    }

    /// The neighbours that the basics solve, and then all that they solve with fewer groups.
    fn basic(&self, near: &Grid, watch: &dyn Watch) -> Result<Vec<Tried>, Stopped> {
        let mut probes = Probes::new();
        let mut found = self.variations(near).solved(&mut probes, watch)?;
        found.retain(|grid| grid != near);
        let (mut seen, mut thinned) = (HashSet::new(), 0);
        while thinned < found.len() {
            let fewer = found[thinned..].iter().flat_map(|grid| self.bases(grid));
            let fewer = fewer.filter(|grid| clue_count(grid) >= *self.counts.start()).collect();
            thinned = found.len();
            let fewer = Variations::bare(fewer).solved(&mut probes, watch)?;
            found.extend(fewer.into_iter().filter(|&grid| seen.insert(grid)));
        }
        Ok(found.into_iter().map(|grid| self.tried(grid)).collect())
    }

    /// A dig of a puzzle, in a drawn order of its groups.
    fn dig(&self, puzzle: &Grid, solution: Grid, floor: usize, stream: &mut Stream) -> Dig {
        let mut clues = Clues::all(solution);
        (0..CELLS).filter(|&cell| puzzle[cell] == 0).for_each(|cell| clues.remove(cell));
        let groups = self.groups.iter().map(Vec::as_slice);
        let mut given = Vec::from_iter(groups.filter(|group| puzzle[usize::from(group[0])] != 0));
        stream.shuffle(&mut given);
        Dig::new(clues, given.into_iter(), floor)
    }

    fn finish(&self, mut digs: Vec<Dig>, watch: &dyn Watch) -> Result<Vec<Tried>, Stopped> {
        dig_all(&mut digs, watch)?;
        Ok(digs.iter().map(|dig| self.tried(dig.puzzle())).collect())
    }
}

impl Source for Neighbours {
    /// The last clue to go takes a long walk among puzzles that have it.
    fn rounds_per_start(&self) -> usize {
        2_000
    }

    fn draw(&self, stream: &mut Stream, watch: &dyn Watch) -> Result<Vec<Tried>, Stopped> {
        let digs = (0..DIGS).map(|_| {
            let solution = full_grid(stream);
            self.dig(&solution, solution, *self.counts.start(), stream)
        });
        self.finish(digs.collect(), watch)
    }

    fn vary(
        &self,
        near: &Grid,
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Result<Vec<Tried>, Stopped> {
        let mut tried = if clue_count(near) > *self.counts.end() {
            self.basic(near, watch)?
        } else {
            let proper = self.variations(near).proper(watch)?;
            let others = proper.iter().filter(|(puzzle, _)| puzzle != near);
            let floor = *self.counts.start();
            let digs = others.map(|(puzzle, solution)| self.dig(puzzle, *solution, floor, stream));
            self.finish(digs.collect(), watch)?
        };
        stream.shuffle(&mut tried);
        Ok(tried)
    }

    fn complete(
        &self,
        puzzle: &Grid,
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Result<Grid, Stopped> {
        if !self.is_minimal {
            return Ok(*puzzle);
        }
        let solution = search(Input::Givens(puzzle), 1, watch)?.solution;
        Ok(self.finish(vec![self.dig(puzzle, solution, 0, stream)], watch)?[0].grid)
    }
}

fn clue_count(grid: &Grid) -> usize {
    grid.iter().map(|&digit| u8::from(digit != 0)).sum::<u8>().into()
}
