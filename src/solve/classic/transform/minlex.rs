//! The minlex form: the least of all equivalent grids, read row by row with blanks lowest.
//!
//! The form is built a row at a time. A [`Branch`] is a way to write the least rows so far; every
//! branch tries every row that may come next, and only those that give the least row live on.
//!
//! Digits are labelled in order of first appearance, so labels need no search. Nor do columns that
//! have been blank so far: they come first in their stack, and their order stays open until a row
//! tells them apart. A branch splits only where new digits fall in several such columns at once.

use std::array;

use super::ORDERS;
use crate::solve::classic::grid::{EMPTY, Grid};

/// The label of a digit not yet seen. It will be higher than any so far, so it sorts last.
const NEW: u8 = 15;

type Row = [u8; 9];

/// Finds minlex forms. It keeps its buffers from one grid to the next.
#[derive(Debug, Default)]
pub struct Minlexer {
    branches: Vec<Branch>,
    /// The branches, each with one more row, that tie for the least next row.
    winners: Vec<Branch>,
}

impl Minlexer {
    /// The minlex form of a grid whose values are at most 9 and whose givens do not clash.
    pub fn minlex(&mut self, grid: &Grid) -> Grid {
        let lines = Lines::of(grid);
        let mut form = LeastSoFar { grid: EMPTY, open: [3; 3], labels_used: 0 };
        self.winners.clear();
        if grid.contains(&0) {
            self.start_with_sparsest_rows(&lines);
        } else {
            form.open = [0; 3];
            self.start_with_row_pairs(&lines);
        }
        for depth in 0..9 {
            if depth > 0 {
                self.choose_rows(&lines, depth, form.open);
            }
            self.write_row(&lines, depth, &mut form);
        }
        form.grid
    }

    /// All digits of the first row are new, so only its numbers of clues per stack matter.
    fn start_with_sparsest_rows(&mut self, lines: &Lines) {
        let sorted = lines.clues.map(|[a, b, c]| {
            let (least, most) = (a.min(b).min(c), a.max(b).max(c));
            u32::from_be_bytes([0, least, a + b + c - least - most, most])
        });
        let [_, least @ ..] = sorted.into_iter().fold(u32::MAX, u32::min).to_be_bytes();
        for line in Lines::among(lines.distinct(ALL_LINES)) {
            if sorted[line].to_be_bytes()[1..] != least {
                continue;
            }
            for stacks in ORDERS {
                if stacks.map(|stack| lines.clues[line][usize::from(stack)]) == least {
                    let columns = array::from_fn(|at| 3 * stacks[at / 3] + at as u8 % 3);
                    self.winners.push(Branch::start(line, columns));
                }
            }
        }
    }

    /// In a full grid all 23,328 first rows tie. But some two digits of a box in the second row lie
    /// in one box of the first, so the second row can begin 456 or 457: start only where it does.
    fn start_with_row_pairs(&mut self, lines: &Lines) {
        for first in 0..18 {
            let mut column_of = [0; 10];
            for (column, &digit) in (0..).zip(&lines.cells[first]) {
                column_of[usize::from(digit)] = column;
            }
            for second in Lines::among(band_of(first) & !(1 << first)) {
                let above = lines.cells[second].map(|digit| column_of[usize::from(digit)]);
                for left in (0..3).flat_map(stack_orders) {
                    let [four, five, next] = left.map(|column| above[usize::from(column)]);
                    let middle = four / 3;
                    if five / 3 != middle {
                        continue;
                    }
                    let six = 9 * middle + 3 - four - five;
                    for right in stack_orders(3 - left[0] / 3 - middle) {
                        if next == six || next == right[0] {
                            let columns = [left, [four, five, six], right];
                            let columns = array::from_fn(|at| columns[at / 3][at % 3]);
                            self.winners.push(Branch::start(first, columns));
                        }
                    }
                }
            }
        }
    }

    /// Finds the winners among every branch's possible next rows.
    fn choose_rows(&mut self, lines: &Lines, depth: usize, open: [usize; 3]) {
        let mut least = u64::MAX;
        for branch in &self.branches {
            let allowed = if depth.is_multiple_of(3) { ALL_LINES } else { band_of(branch.line) };
            for line in Lines::among(lines.distinct(allowed & branch.unused)) {
                let key = branch.key(&lines.cells[line], open);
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
    fn write_row(&mut self, lines: &Lines, depth: usize, form: &mut LeastSoFar) {
        std::mem::swap(&mut self.branches, &mut self.winners);
        for stack in 0..3 {
            let open = 3 * stack..3 * stack + form.open[stack];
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
            form.open[stack] = count(0);
            self.split(open.end - count(NEW), open.end);
        }

        let labels_before = form.labels_used;
        for branch in &mut self.branches {
            form.labels_used = labels_before;
            for (cell, column) in form.grid[9 * depth..][..9].iter_mut().zip(branch.columns) {
                let digit = lines.cells[branch.line][usize::from(column)];
                let label = &mut branch.labels[usize::from(digit & 15)];
                form.labels_used += u8::from(*label == NEW);
                *label = (*label).min(form.labels_used);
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
struct LeastSoFar {
    /// The rows so far.
    grid: Grid,
    /// How many columns of each stack have been blank so far.
    open: [usize; 3],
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
    fn start(line: usize, columns: Row) -> Self {
        let same_direction = 0x1FF << (line / 9 * 9);
        let labels = array::from_fn(|value| if value == 0 { 0 } else { NEW });
        Self { line, unused: same_direction & !(1 << line), columns, labels }
    }

    /// The least that `row` can read as the next row, four bits to a cell.
    #[inline]
    fn key(&self, row: &Row, open: [usize; 3]) -> u64 {
        let mut key = 0;
        for (columns, open) in self.columns.as_chunks::<3>().0.iter().zip(open) {
            let [mut a, mut b, mut c] = columns.map(|at| u64::from(label(&self.labels, row, at)));
            if open == 3 {
                (b, c) = (b.min(c), b.max(c));
                (a, c) = (a.min(c), a.max(c));
            }
            if open >= 2 {
                (a, b) = (a.min(b), a.max(b));
            }
            key = key << 12 | a << 8 | b << 4 | c;
        }
        key
    }
}

#[inline]
fn label(labels: &[u8; 16], row: &Row, column: u8) -> u8 {
    labels[usize::from(row[usize::from(column)] & 15)]
}

const ALL_LINES: u32 = (1 << 18) - 1;

/// A grid's nine rows, then its nine columns: the rows of its transpose.
struct Lines {
    cells: [Row; 18],
    /// How many clues each line has in each of its three boxes.
    clues: [[u8; 3]; 18],
    /// The lines with no clue, as bits.
    empty: u32,
}

impl Lines {
    fn of(grid: &Grid) -> Self {
        let mut lines = Self { cells: [[0; 9]; 18], clues: [[0; 3]; 18], empty: 0 };
        for line in 0..9 {
            lines.cells[line] = array::from_fn(|at| grid[9 * line + at]);
            lines.cells[9 + line] = array::from_fn(|at| grid[9 * at + line]);
        }
        for line in 0..18 {
            let is_clue = lines.cells[line].map(|value| u8::from(value != 0));
            lines.clues[line] = array::from_fn(|third| is_clue[3 * third..][..3].iter().sum());
            lines.empty |= u32::from(lines.clues[line] == [0; 3]) << line;
        }
        lines
    }

    /// The `choices`, less each empty line that has an interchangeable one before it in its band.
    fn distinct(&self, choices: u32) -> u32 {
        let empty = choices & self.empty;
        choices & !(empty & (empty << 1 & 0o666_666 | empty << 2 & 0o444_444))
    }

    fn among(mut bits: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let line = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(line)
        })
    }
}

/// The three lines of a line's band, as bits.
fn band_of(line: usize) -> u32 {
    0b111 << (line / 3 * 3)
}

/// The six orders of a stack's columns.
fn stack_orders(stack: u8) -> [[u8; 3]; 6] {
    ORDERS.map(|order| order.map(|column| 3 * stack + column))
}
