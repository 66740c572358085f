//! Completing a grid by random guesses. Every step is a stored format: see
//! `docs/internals/seeds.md`.
//!
//! This search is separate from the solvers so that tuning them cannot change what a seed means.
//! It knows the houses and the constraints that [span the grid](spans_the_grid), and no others.

use std::borrow::Cow;

use crate::rules::geometry::{Cell, Digit, MAX_SIZE, Mask, digits_of, mask_of};
use crate::rules::{Clause, Kind, Rules, Value};
use crate::runtime::random::Stream;
use crate::runtime::threads::{Stopped, Watch};

/// For each digit, by its bit, what it bars from a linked cell.
type Bans = [Mask; MAX_SIZE];

/// Whether constraints of this kind are left to the [`Guesser`].
pub fn spans_the_grid(kind: Kind) -> bool {
    kind.is_global() && kind != Kind::UntiedRanks
        || matches!(kind, Kind::Diagonal | Kind::ExtraRegion)
}

/// Whether the rules have a constraint of this kind.
pub fn has(rules: &Rules, kind: Kind) -> bool {
    rules.constraints().iter().any(|constraint| constraint.kind == kind)
}

/// What the search knows of some rules.
pub struct Guesser {
    size: usize,
    holes: Vec<Cell>,
    /// The cells of each group that holds every digit, one group after another.
    houses: Vec<Cell>,
    /// For each cell in turn, the cells that it bars digits from, each with an index into `bans`.
    links: Vec<(u16, u8)>,
    /// Where each cell's links start, and where the last end.
    starts: Vec<usize>,
    /// By the kind of constraint. The first, which has none, is for cells that must differ.
    bans: Vec<(Option<Kind>, Bans)>,
}

impl Guesser {
    pub fn new(rules: &Rules) -> Self {
        let size = rules.digit_count();
        let mut guesser = Self {
            size,
            holes: rules.shape().holes().collect(),
            houses: Vec::new(),
            links: Vec::new(),
            starts: vec![0; rules.cell_count() + 1],
            bans: vec![(None, std::array::from_fn(|bit| 1 << bit))],
        };
        let mut groups = Vec::from_iter(rules.shape().houses().map(|house| (house.into(), 0)));
        rules.for_each_clause(|clause| {
            if spans_the_grid(clause.kind) {
                let bans =
                    if clause.kind.is_distinct() { 0 } else { guesser.bans_of(rules, clause) };
                groups.push((clause.cells.to_vec().into(), bans));
            }
        });
        if has(rules, Kind::Windoku) && rules.shape().is_square() {
            groups.extend(implied_windows(size).map(|window| (window.into(), 0)));
        }
        guesser.link(&groups);
        guesser
    }

    /// Links the cells of each group by its bans.
    fn link(&mut self, groups: &[(Cow<[Cell]>, usize)]) {
        let starts = &mut self.starts[..];
        for (cells, _) in groups {
            cells.iter().for_each(|&cell| starts[cell] += cells.len() - 1);
        }
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        // Filling each cell's links from their end leaves their start behind.
        self.links = vec![(0, 0); starts[starts.len() - 1]];
        for (cells, bans) in groups {
            for (at, &cell) in cells.iter().enumerate() {
                starts[cell] -= cells.len() - 1;
                let links = &mut self.links[starts[cell]..][..cells.len() - 1];
                for (place, link) in links.iter_mut().enumerate() {
                    *link = (cells[place + usize::from(place >= at)] as u16, *bans as u8);
                }
            }
            if cells.len() == self.size && *bans == 0 {
                self.houses.extend_from_slice(cells);
            }
        }
    }

    /// The index of the bans of a pair, which are the same both ways and for all of its kind.
    fn bans_of(&mut self, rules: &Rules, pair: Clause) -> usize {
        self.bans.iter().position(|&(kind, _)| kind == Some(pair.kind)).unwrap_or_else(|| {
            let bans = std::array::from_fn(|bit| {
                let entry = |rank| Some(rules.shape().digits().written(rank) as Value);
                let is_barred =
                    |&other: &Digit| !pair.holds(rules, &[bit as u8 + 1, other].map(entry));
                digits_of(rules.all_digits()).filter(is_barred).map(mask_of).sum()
            });
            self.bans.push((Some(pair.kind), bans));
            self.bans.len() - 1
        })
    }

    /// Fills the blanks of `grid` in so many tries of so many dead ends, or leaves it as it is.
    pub fn complete(
        &self,
        grid: &mut [Digit],
        (tries, patience): (u32, usize),
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Result<bool, Stopped> {
        let all = (1 << self.size) - 1;
        let mut start =
            Vec::from_iter(grid.iter().map(|&at| if at == 0 { all } else { mask_of(at) }));
        self.holes.iter().for_each(|&hole| start[hole] = 1);
        let mut placed = Vec::from_iter((0..grid.len()).filter(|&at| start[at].is_power_of_two()));
        if !self.propagate(&mut start, &mut placed) {
            return Ok(false);
        }
        for attempt in 0..tries {
            if attempt > 0 {
                watch.check()?;
            }
            if let Some(masks) = self.try_once(start.clone(), patience, stream) {
                for (cell, mask) in grid.iter_mut().zip(masks) {
                    *cell = mask.trailing_zeros() as Digit + 1;
                }
                self.holes.iter().for_each(|&hole| grid[hole] = 0);
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Searches depth first, until there have been `patience` dead ends.
    fn try_once(
        &self,
        mut masks: Vec<Mask>,
        patience: usize,
        stream: &mut Stream,
    ) -> Option<Vec<Mask>> {
        let cells = masks.len();
        let (mut placed, mut dead_ends) = (Vec::with_capacity(cells), 0);
        // For each guess, its cell and the candidates that remain if it is wrong.
        let (mut guessed, mut remainders) =
            (Vec::with_capacity(cells), Vec::with_capacity(cells * self.size));
        while let Some(cell) = fewest_candidates(&masks) {
            let rank = stream.below(masks[cell].count_ones());
            let digit = mask_of(digits_of(masks[cell]).nth(rank as usize)?);
            masks[cell] ^= digit;
            remainders.extend_from_slice(&masks);
            guessed.push(cell);
            masks[cell] = digit;
            placed.push(cell);
            while !self.propagate(&mut masks, &mut placed) {
                dead_ends += 1;
                let cell = guessed.pop().filter(|_| dead_ends < patience)?;
                masks.copy_from_slice(&remainders[guessed.len() * cells..]);
                remainders.truncate(guessed.len() * cells);
                placed.clear();
                placed.extend(masks[cell].is_power_of_two().then_some(cell));
            }
        }
        Some(masks)
    }

    /// Follows up the `placed` cells with every naked and hidden single. False is a dead end.
    fn propagate(&self, masks: &mut [Mask], placed: &mut Vec<Cell>) -> bool {
        loop {
            while let Some(cell) = placed.pop() {
                let bit = masks[cell].trailing_zeros() as usize;
                for &(other, bans) in &self.links[self.starts[cell]..self.starts[cell + 1]] {
                    let before = masks[usize::from(other)];
                    let after = before & !self.bans[usize::from(bans)].1[bit];
                    masks[usize::from(other)] = after;
                    if (after != before) & (after & after.wrapping_sub(1) == 0) {
                        if after == 0 {
                            return false;
                        }
                        placed.push(other.into());
                    }
                }
            }
            for house in self.houses.chunks_exact(self.size) {
                let (mut once, mut twice, mut open) = (0, 0, 0);
                for mask in house.iter().map(|&cell| masks[cell]) {
                    twice |= once & mask;
                    once |= mask;
                    open |= if mask & (mask - 1) == 0 { 0 } else { mask };
                }
                if once != (1 << self.size) - 1 {
                    return false;
                }
                let hidden = open & !twice;
                for &cell in house.iter().filter(|_| hidden != 0) {
                    if masks[cell] & hidden != 0 {
                        masks[cell] &= hidden;
                        if !masks[cell].is_power_of_two() {
                            return false;
                        }
                        placed.push(cell);
                    }
                }
            }
            if placed.is_empty() {
                return true;
            }
        }
    }
}

/// The first of the open cells that have the fewest candidates.
fn fewest_candidates(masks: &[Mask]) -> Option<Cell> {
    // A lone candidate wraps round to the end of the line.
    let rank = |(mask, cell): (&Mask, u32)| mask.count_ones().wrapping_sub(2) << 16 | cell;
    let best = masks.iter().zip(0..).map(rank).min()?;
    ((best >> 16) < MAX_SIZE as u32).then_some(best as Cell & 0xffff)
}

/// The strip of windows that a line crosses, counted from 1, or 0 if it lies beside them all.
pub fn window_strip(line: usize, size: usize) -> usize {
    let period = size.isqrt() + 1;
    if line.is_multiple_of(period) { 0 } else { 1 + line / period }
}

/// The houses that windoku implies, where strip 0 crosses a strip.
fn implied_windows(size: usize) -> impl Iterator<Item = Vec<Cell>> {
    let strips = move |cell: Cell| [cell / size, cell % size].map(|line| window_strip(line, size));
    let crossings = (1..size.isqrt()).flat_map(|strip| [[strip, 0], [0, strip]]).chain([[0, 0]]);
    crossings
        .map(move |crossing| (0..size * size).filter(|&cell| strips(cell) == crossing).collect())
}
