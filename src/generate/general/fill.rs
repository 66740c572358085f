//! A random full grid under any rules. How it is drawn is a stored format: see
//! `docs/internals/seeds.md`.
//!
//! The solver is only ever asked whether a solution exists, so its choices cannot show. That is slow,
//! and is kept for the cells and the rules that the [`Guesser`] cannot cope with.

use super::dig::LARGEST_MINIMAL;
use super::guess::{Guesser, has, spans_the_grid, window_strip};
use super::{Attempted, refusal};
use crate::generate::shuffle::{AnySizeTransform, order};
use crate::rules::check::solves;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Cell, Digit};
use crate::rules::{Kind, Rules};
use crate::runtime::random::Stream;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::general::Searcher;

/// How often the guesser starts afresh on a grid, and a weave is drawn.
const TRIES: u32 = 2000;
/// How many random digits may move when a grid is varied.
const LOOSE_DIGITS: usize = 4;

/// Draws full grids under one set of rules.
pub struct Filler<'a> {
    rules: &'a Rules,
    guesser: Guesser,
    /// For each cell, whether a constraint that the guesser lacks depends on it.
    is_bound: Vec<bool>,
}

impl<'a> Filler<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut is_bound = vec![false; rules.cell_count()];
        rules.for_each_clause(|clause| {
            clause.cells.iter().for_each(|&cell| is_bound[cell] |= !spans_the_grid(clause.kind));
        });
        Self { rules, guesser: Guesser::new(rules), is_bound }
    }

    /// Draws a grid, unless the rules allow none.
    pub fn draw(&self, stream: &mut Stream, watch: &dyn Watch) -> Attempted<Vec<Digit>> {
        if let Some(grid) = self.weave(stream, watch)? {
            return Ok(grid);
        }
        let mut grid = vec![0; self.rules.cell_count()];
        if self.is_bound.contains(&true) {
            self.settle(&mut grid, |cell| self.is_bound[cell], stream, watch)?;
        }
        if !self.guesser.complete(&mut grid, (TRIES, self.rules.cell_count()), stream, watch)? {
            if self.rules.digit_count() > LARGEST_MINIMAL {
                return Err(refusal("these rules allow no grid, or none in practical reach"));
            }
            self.settle(&mut grid, |_| true, stream, watch)?;
        }
        if let Some(boxes) = AnySizeTransform::boxes_of(self.rules) {
            // So that the order of guessing leaves no trace in any position.
            AnySizeTransform::draw(boxes, stream).apply(&grid.clone(), &mut grid);
        }
        Ok(grid)
    }

    /// Guesses anew where some `digits` of a full grid go, and a few random others. Unless that
    /// succeeds quickly, the grid stays as it is.
    pub fn vary(
        &self,
        grid: &mut Vec<Digit>,
        digits: &[Digit],
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Result<bool, Stopped> {
        let (size, others) = (self.rules.digit_count(), order(self.rules.digit_count(), stream));
        let others = &others[..LOOSE_DIGITS];
        let is_loose = |digit: Digit| digits.contains(&digit) || others.contains(&(digit - 1));
        let kept = |(&digit, &is_bound)| if is_bound || !is_loose(digit) { digit } else { 0 };
        let mut other = Vec::from_iter(grid.iter().zip(&self.is_bound).map(kept));
        let is_complete = self.guesser.complete(&mut other, (1, size), stream, watch)?;
        if is_complete {
            *grid = other;
        }
        Ok(is_complete)
    }

    /// Gives each wanted blank in turn the first digit of a random order that leaves a solution.
    fn settle(
        &self,
        grid: &mut [Digit],
        is_wanted: impl Fn(Cell) -> bool,
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Attempted<()> {
        let (rules, size) = (self.rules, self.rules.digit_count());
        let mut searcher = Searcher::new(rules);
        let mut is_solvable = |grid: &[Digit], witness: &mut [Digit]| {
            watch.check()?;
            searcher.search(Puzzle::new(rules, grid), 1, watch, witness).map(|count| count > 0)
        };
        // Where labels are all alike, one first row is as good as any, and proves far faster.
        let mut witness = grid.to_vec();
        if rules.shape().is_square()
            && rules
                .constraints()
                .iter()
                .all(|each| spans_the_grid(each.kind) && each.kind.is_distinct())
        {
            witness.iter_mut().zip(1..=size as Digit).for_each(|(cell, digit)| *cell = digit);
        }
        if !is_solvable(&witness.clone(), &mut witness)? {
            return Err(refusal("these rules allow no grid"));
        }
        for cell in rules.shape().cells() {
            if grid[cell] == 0 && is_wanted(cell) {
                for bit in order(size, stream) {
                    grid[cell] = bit + 1;
                    if grid[cell] == witness[cell] || is_solvable(grid, &mut witness)? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// A grid by formula, for large grids with a fourth set of houses, where no search finds one.
    ///
    /// A digit is a pair: a column's place plus its row's band, and a row's place plus its column's
    /// stack or window. In a box or window one of the two strips is fixed, so no pair repeats.
    fn weave(&self, stream: &mut Stream, watch: &dyn Watch) -> Result<Option<Vec<Digit>>, Stopped> {
        let (rules, size) = (self.rules, self.rules.digit_count());
        let is_needed =
            size > LARGEST_MINIMAL && (has(rules, Kind::Disjoint) || has(rules, Kind::Windoku));
        let Some((height, width)) = rules.shape().square_boxes().filter(|_| is_needed) else {
            return Ok(None);
        };
        let stack_of =
            |at| if has(rules, Kind::Windoku) { window_strip(at, size) } else { at / width };
        let blank = vec![0; rules.cell_count()];
        for _ in 0..TRIES {
            watch.check()?;
            let [across, bands, down, stacks, labels] = [width, width, height, height, size]
                .map(|count| order(count, stream).map(usize::from));
            let mut grid = Vec::from_iter((0..rules.cell_count()).map(|cell| {
                let (row, column) = (cell / size, cell % size);
                let low = (across[column % width] + bands[row / height]) % width;
                let high = (down[row % height] + stacks[stack_of(column)]) % height;
                labels[high * width + low] as Digit + 1
            }));
            if solves(&grid, Puzzle::new(rules, &blank)) {
                for _ in 0..size {
                    self.vary(&mut grid, &[], stream, watch)?;
                }
                return Ok(Some(grid));
            }
        }
        Ok(None)
    }
}
