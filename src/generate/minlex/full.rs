//! The start of a full grid's form.
//!
//! All of its first rows tie, 23,328 at 9x9, so the columns are ordered for the second row instead.
//! There, each cell reads as the place of the column that has its digit in the first row. If that
//! column has no place yet, it takes the earliest that is left to it.

use super::lines::{Lines, among};
use super::{Branch, LARGEST, Row};

/// Lists the branches of one row that lead to the least second row.
pub fn start<const H: usize, const W: usize>(lines: &Lines<H, W>, winners: &mut Vec<Branch>) {
    let mut pair = RowPair { lines, first: 0, above: [0; _], least: u64::MAX, winners };
    for first in among(Lines::<H, W>::ALL) {
        let mut column_of = [0; LARGEST + 1];
        for (column, &digit) in (0..).zip(&lines.cells[first][..H * W]) {
            column_of[usize::from(digit)] = column;
        }
        for second in among(lines.band_of(first) & !(1 << first)) {
            (pair.first, pair.above) = (first, lines.cells[second].map(|d| column_of[d as usize]));
            pair.choose(&Placing::NONE, 0, 0);
        }
    }
}

/// A small number, or none, for each of up to 16 things. It stays in a register, where an array
/// would be written a byte at a time and then copied whole, which stalls.
#[derive(Clone, Copy)]
struct Nibbles(u64);

impl Nibbles {
    const UNDECIDED: usize = 15;
    const NONE: Self = Self(u64::MAX);

    fn get(self, at: usize) -> usize {
        (self.0 >> (4 * at) & 15) as usize
    }

    fn set(&mut self, at: usize, value: usize) {
        self.0 = self.0 & !(15 << (4 * at)) | (value as u64) << (4 * at);
    }
}

/// The columns that have a place so far. Stacks fill from the left, and so does each stack.
#[derive(Clone, Copy)]
struct Placing {
    /// By place, its column.
    columns: Nibbles,
    /// By stack, the place of its next column.
    next: Nibbles,
    /// By column, its place.
    places: Nibbles,
    /// The first place that belongs to no stack.
    end: usize,
}

impl Placing {
    const NONE: Self =
        Self { columns: Nibbles::NONE, next: Nibbles::NONE, places: Nibbles::NONE, end: 0 };

    /// The place of a column, which is the earliest left to it if it had none.
    #[inline(always)]
    fn place<const W: usize>(&mut self, column: usize) -> usize {
        let mut place = self.places.get(column);
        if place == Nibbles::UNDECIDED {
            place = self.next.get(column / W);
            if place == Nibbles::UNDECIDED {
                (place, self.end) = (self.end, self.end + W);
            }
            self.next.set(column / W, place + 1);
            self.places.set(column, place);
            self.columns.set(place, column);
        }
        place
    }
}

/// Two lines as the first two rows.
struct RowPair<'a, const H: usize, const W: usize> {
    lines: &'a Lines<H, W>,
    first: usize,
    /// By column, the one in which the first row has the second's digit.
    above: Row,
    /// The least second row of any pair so far, four bits to a cell.
    least: u64,
    winners: &'a mut Vec<Branch>,
}

impl<const H: usize, const W: usize> RowPair<'_, H, W> {
    /// Tries each column that may take an undecided place, where the cells before it read as `key`.
    fn choose(&mut self, placing: &Placing, at: usize, key: u64) {
        let next = if at.is_multiple_of(W) { Nibbles::UNDECIDED } else { at };
        for stack in (0..H).filter(|&stack| placing.next.get(stack) == next) {
            for column in W * stack..W * stack + W {
                if placing.places.get(column) == Nibbles::UNDECIDED {
                    let mut placing = *placing;
                    placing.place::<W>(column);
                    self.read_on(placing, at, key);
                }
            }
        }
    }

    /// Reads the second row from a place on, for as long as it may be the least.
    #[inline(always)]
    fn read_on(&mut self, mut placing: Placing, from: usize, mut key: u64) {
        for at in from..H * W {
            let column = placing.columns.get(at);
            if column == Nibbles::UNDECIDED {
                return self.choose(&placing, at, key);
            }
            key = key << 4 | placing.place::<W>(self.above[column].into()) as u64;
            if key > self.least >> (4 * (H * W - 1 - at)) {
                return;
            }
        }
        if key < self.least {
            self.least = key;
            self.winners.clear();
        }
        let columns = std::array::from_fn(|at| placing.columns.get(at) as u8);
        self.winners.push(Branch::start(self.lines, self.first, columns));
    }
}
