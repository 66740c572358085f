//! The grids in free text.
//!
//! Cells with no word between them make a run. A run is a row if it has a row's worth of cells, and
//! rows make a grid if only frames and row labels lie between them. The text is read backwards, so
//! a search for the last grid stops there. It takes one pass, and memory for one grid.

mod overlapping;
mod prose;
mod rows;
mod shaped;
mod tokens;

use std::ops::Range;

use self::overlapping::Overlapping;
use self::prose::skip_prose;
pub use self::rows::Found;
use self::rows::Rows;
use self::tokens::{Token, Tokens};
use crate::rules::Shape;
use crate::rules::geometry::{MAX_SIZE, SIZES};
use crate::text::line::Alphabet;

/// Yields a text's grids of any shape, last first.
pub fn grids_of<'a>(text: &'a [u8], shape: &'a Shape) -> impl Iterator<Item = Found> {
    let size = shape.digit_count();
    let is_usual = shape.is_square() && shape.digits().lowest == 1 && SIZES.contains(&size);
    let mut usual = is_usual.then(|| Grids::new(text, size));
    let mut others = (!is_usual).then(|| Box::new(Overlapping::new(text, shape)));
    std::iter::from_fn(move || match &mut usual {
        Some(grids) => grids.next(),
        None => others.as_mut()?.next(),
    })
}

/// Yields a text's square grids with digits from 1, last first. A symbol that the size lacks becomes `size + 1`.
pub struct Grids<'a> {
    tokens: Tokens<'a>,
    size: usize,
    /// Whether to refuse a run with cells to spare, which in an answer would be punctuation.
    is_strict: bool,
    /// Where the run lies.
    span: Range<usize>,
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
    column_span: Range<usize>,
    found: Option<Found>,
}

/// Characters, last first. Only a grid's worth and one more are kept.
struct Run {
    cells: [u8; Self::ROOM],
    count: usize,
}

impl Run {
    const ROOM: usize = MAX_SIZE * MAX_SIZE + 2;
    const EMPTY: Self = Self { cells: [0; Self::ROOM], count: 0 };

    #[inline(always)]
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

impl<'a> Grids<'a> {
    /// Looks for grids of one size.
    pub fn new(text: &'a [u8], size: usize) -> Self {
        Self {
            tokens: Tokens { text, size, end: text.len() },
            size,
            is_strict: false,
            span: 0..0,
            runs: [Run::EMPTY, Run::EMPTY],
            floats: Run::EMPTY,
            ends_sentence: false,
            line: Line::default(),
            rows: Rows::new(size),
            column_span: 0..0,
            column: Vec::new(),
            found: None,
        }
    }

    /// Every grid of a text that may hold puzzles, in order, and whether it also has remains: cells
    /// that make no grid, as a damaged one would leave, or notes between a grid's rows.
    pub fn all(text: &'a [u8], size: usize) -> (Vec<Found>, bool) {
        let mut finder = Self { is_strict: true, ..Self::new(text, size) };
        finder.rows.doubts_halves = false;
        let mut grids = Vec::from_iter(&mut finder);
        finder.rows.interrupt();
        let count = grids.len();
        grids.retain(|grid| grid.digits.iter().all(|&digit| usize::from(digit) <= size));
        grids.reverse();
        let has_remains = finder.rows.has_remains || grids.len() < count;
        (grids, has_remains)
    }

    #[inline(always)]
    fn add_cells(&mut self, word: &[u8]) {
        let size = self.size;
        self.span.start = self.tokens.text.len();
        if self.runs[1].count == 0 {
            self.span.end = self.tokens.end;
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
        if !self.line.has_row && self.rows.is_empty() && self.column.is_empty() {
            self.rows.interrupt();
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
            exact.or_else(|| Some((sure.trimmed(self.size).filter(|_| !self.is_strict)?, None)))
        });
        if let Some((cells, number)) = rows.flatten() {
            let Line { has_label, has_prose, lone_cell, .. } = std::mem::take(&mut self.line);
            let has_note = has_prose || lone_cell.is_some() && !has_label;
            self.line.has_row = true;
            self.column.clear();
            self.rows.has_notes |= has_note && !self.rows.is_empty();
            self.found = self.rows.add(cells, self.span.clone(), number);
        } else if let ([cell], None) = (sure.kept(), self.line.lone_cell) {
            self.line.lone_cell = Some(*cell);
            if self.column.is_empty() {
                self.column_span.end = self.span.end;
            }
            self.column_span.start = self.span.start;
        } else {
            let has_digit = sure.kept().iter().any(u8::is_ascii_alphanumeric);
            self.line.has_prose |= has_digit;
            self.line.has_dashes |= sure.count == 0;
            self.rows.has_remains |= has_digit && sure.count >= shortest_damaged(self.size);
        }
        (self.runs[0].count, self.runs[1].count, self.floats.count) = (0, 0, 0);
    }

    /// A run's cells if they are whole rows or grids, but for a final full stop or a row's number.
    /// Also returns that number.
    fn rows_in<'r>(&self, run: &'r Run) -> Option<(&'r [u8], Option<usize>)> {
        let (size, area) = (self.size, self.size * self.size);
        if run.count < size || self.is_strict && run.count > area + 1 {
            return None;
        }
        let whole = |skipped: usize| {
            let count = run.count - skipped;
            let is_whole = count.is_multiple_of(if count < area { size } else { area });
            is_whole.then(|| (&run.cells[skipped..][..count.min(area)], None))
        };
        whole(0).or_else(|| {
            let number = match run.kept()[size..] {
                [label] | [b'.', label] => self.rows.number_of(label),
                _ => None,
            };
            let numbered = number.map(|number| (&run.cells[..size], Some(number)));
            // In a puzzle a dot too many is a slip, unless a whole grid ends a sentence.
            let may_stop = !self.is_strict || self.span.start > 0 && run.count > area;
            let stopped = if run.cells[0] == b'.' && may_stop { whole(1) } else { None };
            if self.ends_sentence { stopped.or(numbered) } else { numbered.or(stopped) }
        })
    }

    fn start_line(&mut self) {
        let Line { has_row, has_label, has_prose, has_dashes, lone_cell } =
            std::mem::take(&mut self.line);
        if has_row {
            return;
        }
        if has_prose || has_label {
            self.rows.interrupt();
            self.column.clear();
        } else if let Some(cell) = lone_cell {
            self.column.push(cell);
            if self.column.len() == self.size {
                let found = self.rows.add(&self.column, self.column_span.clone(), None);
                self.found = found.or(self.found.take());
                self.column.clear();
            }
        } else if !(has_dashes && self.rows.lack_only_a_header()) {
            self.rows.add_gap();
        }
    }
}

/// A shorter run is an id or a rating, and not what damage left of a grid.
fn shortest_damaged(size: usize) -> usize {
    (2 * size + 2).max(size * size / 4)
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

impl Iterator for Grids<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        while self.found.is_none() && self.rows.cleared.is_none() {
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
                Some(Token::Word) if self.line.has_row && !self.line.has_label => {
                    self.rows.interrupt()
                }
                Some(Token::Word) => self.add_word(),
                Some(Token::LineStart) => self.start_line(),
                Some(_) => {}
                None => {
                    self.start_line();
                    self.rows.interrupt();
                    break;
                }
            }
        }
        self.rows.cleared.take().or_else(|| self.found.take())
    }
}
