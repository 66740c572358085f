//! Rows, met last first, as they gather into grids.

use std::ops::Range;

use crate::rules::geometry::Digit;
use crate::text::line::Alphabet;

/// Fewer rows than this are only being talked about.
const FEWEST_REMAINS: usize = 3;

/// A grid in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// Its cells. A symbol that the size lacks is `size + 1`.
    pub digits: Vec<Digit>,
    /// The bytes from its first cell, or its first row's number, to its last cell.
    pub span: Range<usize>,
}

/// The last rows of a grid, last first.
#[derive(Default)]
pub struct Rows {
    size: usize,
    cells: Vec<u8>,
    /// How many cells lie before the latest gap, which is an empty line or a frame.
    before_gap: usize,
    /// How many cells lie between two gaps, or 0. A grid's gaps are evenly spaced.
    band: usize,
    /// Where the rows end in the text, and where those since the latest gap do.
    end: usize,
    band_end: usize,
    /// Whether each row starts with its number. All do or none, or a digit too many would pass.
    are_numbered: bool,
    /// How many cells have come since the latest prose, and how many of them made grids.
    met: usize,
    used: usize,
    /// Whether a grid of two bands waits, in case its first is the end of a grid with no gap, and
    /// its second a check of that.
    pub doubts_halves: bool,
    doubted: Option<Found>,
    /// Such a grid, once the doubt is over.
    pub cleared: Option<Found>,
    /// Whether words or numbers follow one of the rows that is not the last.
    pub has_notes: bool,
    /// Whether the text has had cells that made no grid, or a grid with notes.
    pub has_remains: bool,
}

impl Rows {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            cells: Vec::with_capacity(size * size),
            doubts_halves: true,
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// The number that a symbol before a row stands for, if that row is due or could be a last one.
    pub fn number_of(&self, label: u8) -> Option<usize> {
        let due = self.size - if self.are_numbered { self.cells.len() / self.size } else { 0 };
        let alphabets = [Alphabet::Standard, Alphabet::FromZero];
        [due, self.size]
            .into_iter()
            .find(|&number| alphabets.iter().any(|it| it.symbol(number as Digit) == label))
    }

    /// Takes earlier rows, and returns the grid that they complete.
    pub fn add(
        &mut self,
        cells: &[u8],
        span: Range<usize>,
        number: Option<usize>,
    ) -> Option<Found> {
        let (size, area) = (self.size, self.size * self.size);
        let is_last = number == Some(size) || number.is_some() != self.are_numbered;
        if is_last || self.cells.len() + cells.len() > area {
            self.clear();
        }
        if self.cells.is_empty() {
            self.end = span.end;
        }
        if self.cells.len() == self.before_gap {
            self.band_end = span.end;
        }
        self.cells.extend(cells);
        self.met += cells.len();
        self.are_numbered = number.is_some();
        if self.cells.len() - self.before_gap > self.band {
            self.forget_earlier_bands();
        }
        if self.cells.len() < area {
            return None;
        }
        let alphabet = Alphabet::of(&self.cells, size);
        let digits = self.cells.iter().rev().map(|&cell| alphabet.parse(cell, size));
        let digits = digits.map(|digit| digit.min(size as Digit + 1)).collect();
        let found = Found { digits, span: span.start..self.end };
        if self.doubts_halves && 2 * self.before_gap == area {
            self.doubted = Some(found);
            self.forget_earlier_bands();
            return None;
        }
        self.doubted = None;
        self.used += area;
        self.has_remains |= self.has_notes;
        self.clear();
        Some(found)
    }

    /// Gives up the rows so far, since prose has come before them.
    pub fn interrupt(&mut self) {
        self.has_remains |= self.met > self.used && self.met >= FEWEST_REMAINS * self.size;
        (self.met, self.used) = (0, 0);
        self.clear();
    }

    fn clear(&mut self) {
        self.cells.clear();
        if self.doubted.is_some() {
            self.cleared = self.doubted.take();
        }
        (self.before_gap, self.band, self.has_notes) = (0, 0, false);
    }

    fn forget_earlier_bands(&mut self) {
        self.cells.drain(..self.before_gap);
        (self.before_gap, self.band, self.end) = (0, 0, self.band_end);
    }

    /// Whether one row is to come, and no gap is due: Markdown puts a rule under the first row.
    pub fn lack_only_a_header(&self) -> bool {
        let count = self.cells.len();
        count + self.size == self.size * self.size && count - self.before_gap != self.band
    }

    pub fn add_gap(&mut self) {
        if self.doubted.is_some() {
            self.clear();
        }
        let band = self.cells.len() - self.before_gap;
        if band == 0 {
            return;
        }
        if band != self.band {
            self.forget_earlier_bands();
        }
        (self.before_gap, self.band) = (self.cells.len(), band);
        if !(self.size * self.size).is_multiple_of(band) {
            self.clear();
        }
    }
}
