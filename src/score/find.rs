//! The grids in free text.
//!
//! Cells with no word between them make a run. A run is a row if it has a row's worth of cells, and
//! rows make a grid if only frames and row labels lie between them. The text is read backwards, so
//! a search for the last grid stops there. It takes one pass, and memory for one grid.

use super::prose::skip_prose;
use super::tokens::{Token, Tokens};
use crate::geometry::{Digit, MAX_SIZE};
use crate::text::Alphabet;

/// Yields a text's grids, last first. A symbol that the size lacks becomes `size + 1`.
pub struct Grids<'a> {
    tokens: Tokens<'a>,
    size: usize,
    /// The run so far, without and with the characters that could be either blanks or decoration.
    runs: [Run; 2],
    /// The run as numbers, for as long as each of its words is a float such as `5.` or `5.0`.
    floats: Run,
    /// Whether the run ends in a dot that touches a digit, as a sentence's does.
    ends_sentence: bool,
    line: Line,
    rows: Rows,
    /// Cells that had a line each, as in indented JSON.
    column: Vec<u8>,
    found: Option<Vec<Digit>>,
}

/// Characters, last first. Only a grid's worth and one more are kept.
struct Run {
    cells: [u8; Self::ROOM],
    count: usize,
}

impl Run {
    const ROOM: usize = MAX_SIZE * MAX_SIZE + 2;
    const EMPTY: Self = Self { cells: [0; Self::ROOM], count: 0 };

    #[inline]
    fn push(&mut self, character: u8, counts: bool) {
        self.cells[self.count.min(Self::ROOM - 1)] = character;
        self.count += usize::from(counts);
    }

    fn kept(&self) -> &[u8] {
        &self.cells[..self.count.min(Self::ROOM)]
    }

    /// The cells of exactly one row or grid, between dots or underscores that are punctuation.
    fn trimmed(&self, size: usize) -> Option<&[u8]> {
        let cells = self.cells.get(..self.count)?;
        let is_cell = |cell: &u8| !matches!(cell, b'.' | b'_');
        let cells = &cells[cells.iter().position(is_cell)?..=cells.iter().rposition(is_cell)?];
        (cells.len() == size || cells.len() == size * size).then_some(cells)
    }
}

/// What the current line has shown so far.
#[derive(Default)]
struct Line {
    has_row: bool,
    has_label: bool,
    has_prose: bool,
    has_dashes: bool,
    lone_cell: Option<u8>,
}

/// The last rows of a grid, last first.
#[derive(Default)]
struct Rows {
    cells: Vec<u8>,
    /// How many cells lie before the latest gap, which is an empty line or a frame.
    before_gap: usize,
    /// How many cells lie between two gaps, or 0. A grid's gaps are evenly spaced.
    band: usize,
}

impl<'a> Grids<'a> {
    /// Looks for grids of one size.
    pub fn new(text: &'a [u8], size: usize) -> Self {
        Self {
            tokens: Tokens { text, size },
            size,
            runs: [Run::EMPTY, Run::EMPTY],
            floats: Run::EMPTY,
            ends_sentence: false,
            line: Line::default(),
            rows: Rows { cells: Vec::with_capacity(size * size), ..Rows::default() },
            column: Vec::new(),
            found: None,
        }
    }

    #[inline]
    fn add_cells(&mut self, word: &[u8]) {
        let size = self.size;
        if self.runs[1].count == 0 {
            self.ends_sentence = matches!(word, [.., before, b'.'] if *before != b'.');
        }
        if self.runs[1].count == 0 || self.floats.count > 0 {
            match float_symbol(word, size) {
                Some(symbol) => self.floats.push(symbol, true),
                None => self.floats.count = 0,
            }
        }
        let mut push = |character: u8| {
            let is_doubtful = matches!(character, b'-' | b'*')
                || character.eq_ignore_ascii_case(&b'X') && size < 24;
            let cell = if is_doubtful || character == b'?' { b'.' } else { character };
            self.runs[0].push(cell, !is_doubtful);
            self.runs[1].push(cell, true);
        };
        let bare = word.strip_suffix(b".").unwrap_or(word);
        match bare {
            [tens @ b'0'..=b'9', units @ b'0'..=b'9']
            | [b'*', b'*', tens @ b'0'..=b'9', units @ b'0'..=b'9', b'*', b'*']
                if size > 9 =>
            {
                word[bare.len()..].iter().copied().for_each(&mut push);
                push(symbol_of(*tens, *units));
            }
            _ => word.iter().rev().copied().for_each(push),
        }
    }

    #[inline]
    fn add_word(&mut self) {
        self.line.has_prose = true;
        // With no grid under way, nothing matters until the next row or column of cells.
        if !self.line.has_row && self.rows.cells.is_empty() && self.column.is_empty() {
            self.tokens.text = skip_prose(self.tokens.text, self.size);
        }
    }

    /// Takes the run's rows, if it has any.
    #[inline]
    fn end_run(&mut self) {
        let ([sure, all], floats) = (&self.runs, &self.floats);
        if all.count == 0 {
            return;
        }
        let is_long = sure.count > 0 && all.count >= self.size;
        let rows = is_long.then(|| {
            let exact = [floats, sure, all].into_iter().find_map(|run| self.rows_in(run));
            exact.or_else(|| sure.trimmed(self.size))
        });
        if let Some(cells) = rows.flatten() {
            self.line = Line { has_row: true, ..Line::default() };
            self.column.clear();
            self.found = self.rows.add(cells, self.size);
        } else if let ([cell], None) = (sure.kept(), self.line.lone_cell) {
            self.line.lone_cell = Some(*cell);
        } else {
            self.line.has_prose |= sure.kept().iter().any(u8::is_ascii_alphanumeric);
            self.line.has_dashes |= sure.count == 0;
        }
        (self.runs[0].count, self.runs[1].count, self.floats.count) = (0, 0, 0);
    }

    /// A run's cells if they are whole rows or grids, but for a row's number or a final full stop.
    fn rows_in<'r>(&self, run: &'r Run) -> Option<&'r [u8]> {
        let (size, area) = (self.size, self.size * self.size);
        if run.count < size {
            return None;
        }
        let whole = |skipped: usize| {
            let count = run.count - skipped;
            let is_whole = count.is_multiple_of(if count < area { size } else { area });
            is_whole.then(|| &run.cells[skipped..][..count.min(area)])
        };
        let number = (size - self.rows.cells.len() / size) as Digit;
        let is_numbered = matches!(run.kept()[size..], [label] | [b'.', label]
            if label == Alphabet::Standard.symbol(number) || label == Alphabet::FromZero.symbol(number));
        let numbered = is_numbered.then(|| &run.cells[..size]);
        let stopped = if run.cells[0] == b'.' { whole(1) } else { None };
        whole(0).or(if self.ends_sentence { stopped.or(numbered) } else { numbered.or(stopped) })
    }

    fn start_line(&mut self) {
        let Line { has_row, has_label, has_prose, has_dashes, lone_cell } =
            std::mem::take(&mut self.line);
        if has_row {
            return;
        }
        if has_prose || has_label {
            self.rows.clear();
            self.column.clear();
        } else if let Some(cell) = lone_cell {
            self.column.push(cell);
            if self.column.len() == self.size {
                self.found = self.rows.add(&self.column, self.size).or(self.found.take());
                self.column.clear();
            }
        } else if !(has_dashes && self.rows.lack_only_a_header(self.size)) {
            self.rows.add_gap(self.size * self.size);
        }
    }
}

/// The symbol of a whole number that is written as a float.
#[inline]
fn float_symbol(word: &[u8], size: usize) -> Option<u8> {
    match *word.strip_suffix(b".").or_else(|| word.strip_suffix(b".0"))? {
        [units @ b'0'..=b'9'] => Some(units),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] if size > 9 => Some(symbol_of(tens, units)),
        _ => None,
    }
}

fn symbol_of(tens: u8, units: u8) -> u8 {
    Alphabet::Standard.symbol(10 * (tens - b'0') + (units - b'0'))
}

impl Rows {
    /// Takes earlier rows, and returns the grid that they complete.
    fn add(&mut self, cells: &[u8], size: usize) -> Option<Vec<Digit>> {
        if self.cells.len() + cells.len() > size * size {
            self.clear();
        }
        self.cells.extend(cells);
        if self.cells.len() - self.before_gap > self.band {
            self.forget_earlier_bands();
        }
        (self.cells.len() == size * size).then(|| {
            let alphabet = Alphabet::of(&self.cells, size);
            let digits = self.cells.iter().rev().map(|&cell| alphabet.parse(cell, size));
            let grid = digits.map(|digit| digit.min(size as Digit + 1)).collect();
            self.clear();
            grid
        })
    }

    fn clear(&mut self) {
        self.cells.clear();
        (self.before_gap, self.band) = (0, 0);
    }

    fn forget_earlier_bands(&mut self) {
        self.cells.drain(..self.before_gap);
        (self.before_gap, self.band) = (0, 0);
    }

    /// Whether one row is to come, and no gap is due: Markdown puts a rule under the first row.
    fn lack_only_a_header(&self, size: usize) -> bool {
        self.cells.len() + size == size * size && self.cells.len() - self.before_gap != self.band
    }

    fn add_gap(&mut self, area: usize) {
        let band = self.cells.len() - self.before_gap;
        if band == 0 {
            return;
        }
        if band != self.band {
            self.forget_earlier_bands();
        }
        (self.before_gap, self.band) = (self.cells.len(), band);
        if !area.is_multiple_of(band) {
            self.clear();
        }
    }
}

impl Iterator for Grids<'_> {
    type Item = Vec<Digit>;

    fn next(&mut self) -> Option<Vec<Digit>> {
        while self.found.is_none() {
            let token = self.tokens.next();
            if let Some(Token::Cells(word)) = token {
                // A whole grid in one word owes nothing to the numbers beside it.
                let stands_alone = word.len() >= self.size * self.size;
                if stands_alone {
                    self.end_run();
                }
                self.add_cells(word);
                if stands_alone && self.found.is_none() {
                    self.end_run();
                }
                continue;
            }
            self.end_run();
            match token {
                Some(Token::Label) => self.line.has_label = true,
                // Only a grid's first row can follow prose, so "Column 1: 1 2 3 4" leads nowhere.
                Some(Token::Word) if self.line.has_row && !self.line.has_label => self.rows.clear(),
                Some(Token::Word) => self.add_word(),
                Some(Token::LineStart) => self.start_line(),
                Some(_) => {}
                None => {
                    self.start_line();
                    break;
                }
            }
        }
        self.found.take()
    }
}
