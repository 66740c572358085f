//! The minlex form: the least of all equivalent grids, read row by row with blanks lowest.
//!
//! The form is built a row at a time. A [`Branch`] is a way to write the least rows so far; every
//! branch tries every row that may come next, and only those that give the least row live on.
//!
//! Digits are labelled in order of first appearance, so labels need no search. Nor do columns that
//! have been blank so far: they come first in their stack, and their order stays open until a row
//! tells them apart. A branch splits only where new digits fall in several such columns at once.
//!
//! Boxes have `H` rows and `W` columns. So a band has `H` rows, and there are `H` stacks.

mod full;
mod lines;
#[cfg(test)]
mod tests;

use std::array;

use lines::{Lines, among};

use crate::rules::geometry::Digit;

/// The largest size that has forms.
const LARGEST: usize = 9;

/// The label of a digit not yet seen. It will be higher than any so far, so it sorts last.
const NEW: u8 = 15;

/// A value for each column. A smaller grid takes the start.
type Row = [u8; LARGEST];

/// A value for each stack.
type Stacks = [u8; 4];

/// Finds minlex forms. It keeps its buffers from one grid to the next.
#[derive(Debug, Default)]
pub struct Minlexer {
    branches: Vec<Branch>,
    /// The branches, each with one more row, that tie for the least next row.
    winners: Vec<Branch>,
}

impl Minlexer {
    /// Whether grids with boxes of so many rows and columns have forms.
    pub fn takes((rows, columns): (usize, usize)) -> bool {
        rows > 1 && columns > 1 && rows * columns <= LARGEST
    }

    /// Writes the minlex form of a grid with boxes that it [takes](Self::takes). The values must be
    /// at most the size, and must not clash.
    pub fn minlex(&mut self, boxes: (usize, usize), grid: &[Digit], form: &mut [Digit]) {
        match boxes {
            (2, 2) => self.find(&Lines::<2, 2>::of(grid), form),
            (2, 3) => self.find(&Lines::<2, 3>::of(grid), form),
            (3, 2) => self.find(&Lines::<3, 2>::of(grid), form),
            (2, 4) => self.find(&Lines::<2, 4>::of(grid), form),
            (4, 2) => self.find(&Lines::<4, 2>::of(grid), form),
            _ => self.find(&Lines::<3, 3>::of(grid), form),
        }
    }

    fn find<const H: usize, const W: usize>(&mut self, lines: &Lines<H, W>, form: &mut [Digit]) {
        let mut so_far = LeastSoFar { open: [W; H], labels_used: 0 };
        self.winners.clear();
        if lines.is_full() {
            so_far.open = [0; H];
            full::start(lines, &mut self.winners);
        } else {
            self.start_with_sparsest_rows(lines);
        }
        for (depth, row) in form.chunks_exact_mut(H * W).take(H * W).enumerate() {
            if depth > 0 {
                self.choose_rows(lines, depth, so_far.open);
            }
            self.write_row(lines, &mut so_far, row);
        }
    }

    /// All digits of the first row are new, so only its numbers of clues per stack matter.
    fn start_with_sparsest_rows<const H: usize, const W: usize>(&mut self, lines: &Lines<H, W>) {
        let sorted = lines.clues.map(|mut clues| {
            sort_first(&mut clues[..H], H);
            u32::from_be_bytes(clues)
        });
        let choices = lines.distinct(Lines::<H, W>::ALL);
        let least = among(choices).map(|line| sorted[line]).fold(u32::MAX, u32::min);
        for line in among(choices).filter(|&line| sorted[line] == least) {
            for stacks in &STACK_ORDERS[..(1..=H).product()] {
                if stacks.map(|at| lines.clues[line][usize::from(at)]) == least.to_be_bytes() {
                    let columns =
                        array::from_fn(|at| W as u8 * stacks[at / W % H] + (at % W) as u8);
                    self.winners.push(Branch::start(lines, line, columns));
                }
            }
        }
    }

    /// Finds the winners among every branch's possible next rows.
    fn choose_rows<const H: usize, const W: usize>(
        &mut self,
        lines: &Lines<H, W>,
        depth: usize,
        open: [usize; H],
    ) {
        let mut least = u64::MAX;
        for branch in &self.branches {
            let allowed =
                if depth.is_multiple_of(H) { u32::MAX } else { lines.band_of(branch.line) };
            for line in among(lines.distinct(allowed & branch.unused)) {
                let key = branch.key::<H, W>(&lines.cells[line], open);
                if key < least {
                    least = key;
                    self.winners.clear();
                }
                if key == least {
                    let unused = branch.unused & !(1 << line);
                    self.winners.push(Branch { line, unused, ..*branch });
                }
            }
        }
    }

    /// Writes the winning row, and makes the winners into branches that agree with it.
    fn write_row<const H: usize, const W: usize>(
        &mut self,
        lines: &Lines<H, W>,
        so_far: &mut LeastSoFar<H>,
        out: &mut [Digit],
    ) {
        std::mem::swap(&mut self.branches, &mut self.winners);
        for stack in 0..H {
            let open = W * stack..W * stack + so_far.open[stack];
            if open.is_empty() {
                continue;
            }
            for branch in &mut self.branches {
                let (row, labels) = (&lines.cells[branch.line], branch.labels);
                branch.columns[open.clone()].sort_unstable_by_key(|&at| label(&labels, row, at));
            }
            // The branches all read alike, so any of them tells where blanks and new digits are.
            let Branch { line, columns, labels, .. } = self.branches[0];
            let count = |wanted| {
                let is_wanted = |&&at: &&u8| label(&labels, &lines.cells[line], at) == wanted;
                columns[open.clone()].iter().filter(is_wanted).count()
            };
            so_far.open[stack] = count(0);
            self.split(open.end - count(NEW), open.end);
        }

        let labels_before = so_far.labels_used;
        for branch in &mut self.branches {
            so_far.labels_used = labels_before;
            for (cell, column) in out[..H * W].iter_mut().zip(branch.columns) {
                let digit = lines.cells[branch.line][usize::from(column)];
                let label = &mut branch.labels[usize::from(digit & 15)];
                so_far.labels_used += u8::from(*label == NEW);
                *label = (*label).min(so_far.labels_used);
                *cell = *label;
            }
        }
    }

    /// Gives every branch a copy for each other order of the columns in places `start..end`.
    fn split(&mut self, start: usize, end: usize) {
        for last in start + 1..end {
            let count = self.branches.len();
            for other in start..last {
                let first_copy = self.branches.len();
                self.branches.extend_from_within(..count);
                for copy in &mut self.branches[first_copy..] {
                    copy.columns.swap(other, last);
                }
            }
        }
    }
}

/// What all branches have in common.
struct LeastSoFar<const H: usize> {
    /// How many columns of each stack have been blank so far.
    open: [usize; H],
    labels_used: u8,
}

/// One way to write the least rows so far.
#[derive(Clone, Copy, Debug)]
struct Branch {
    /// The line that makes the latest row.
    line: usize,
    /// The lines still to be placed, as bits.
    unused: u32,
    /// Which of a line's cells goes to each column.
    columns: Row,
    /// Each digit's label, or [`NEW`]. It has 16 entries so that masking replaces a bounds check.
    labels: [u8; 16],
}

impl Branch {
    fn start<const H: usize, const W: usize>(
        lines: &Lines<H, W>,
        line: usize,
        columns: Row,
    ) -> Self {
        let labels = array::from_fn(|value| if value == 0 { 0 } else { NEW });
        Self { line, unused: lines.parallel_to(line) & !(1 << line), columns, labels }
    }

    /// The least that `row` can read as the next row, four bits to a cell.
    #[inline]
    fn key<const H: usize, const W: usize>(&self, row: &Row, open: [usize; H]) -> u64 {
        let mut key = 0;
        for (columns, open) in self.columns.as_chunks::<W>().0.iter().zip(open) {
            let mut labels = columns.map(|at| u64::from(label(&self.labels, row, at)));
            sort_first(&mut labels, open);
            key = labels.into_iter().fold(key, |key, label| key << 4 | label);
        }
        key
    }
}

#[inline]
fn label(labels: &[u8; 16], row: &Row, column: u8) -> u8 {
    labels[usize::from(row[usize::from(column)] & 15)]
}

/// Sorts the first `count` of a few items, with no branch that depends on them.
#[inline(always)]
fn sort_first<T: Ord + Copy>(items: &mut [T], count: usize) {
    for last in (1..items.len()).rev().filter(|&last| last < count) {
        for at in 0..last {
            (items[at], items[last]) = (items[at].min(items[last]), items[at].max(items[last]));
        }
    }
}

/// The orders of four stacks. The first two are those of two stacks, and the first six of three.
static STACK_ORDERS: [Stacks; 24] = {
    let (mut orders, mut code) = ([[0, 1, 2, 3]; 24], 0);
    while code < 24 {
        orders[code].swap(1, 1 - code % 2);
        orders[code].swap(2, 2 - code / 2 % 3);
        orders[code].swap(3, 3 - code / 6);
        code += 1;
    }
    orders
};
