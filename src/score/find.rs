//! The grids in free text.
//!
//! Cells with no word between them make a run. A run is a row if it has a row's worth of cells, and
//! rows make a grid if only frames and row labels lie between them. The text is read backwards, so
//! a search for the last grid stops there. It takes one pass, and memory for one grid.

use super::tokens::{Token, Tokens};
use crate::geometry::Digit;
use crate::text::Alphabet;

/// Yields a text's grids, last first. A symbol that the size lacks becomes `size + 1`.
pub struct Grids<'a> {
    tokens: Tokens<'a>,
    size: usize,
    /// The run so far, without and with the characters that could be either blanks or decoration.
    runs: [Run; 2],
    /// Whether the run ends in a dot that touches a digit, as a sentence's does.
    ends_sentence: bool,
    line: Line,
    rows: Rows,
    /// Cells that had a line each, as in indented JSON.
    column: Vec<u8>,
    found: Option<Vec<Digit>>,
}

/// Characters, last first. Only a grid's worth are kept.
#[derive(Default)]
struct Run {
    cells: Vec<u8>,
    count: usize,
}

/// What the current line has shown so far.
#[derive(Default)]
struct Line {
    has_row: bool,
    has_label: bool,
    has_prose: bool,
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
            runs: Default::default(),
            ends_sentence: false,
            line: Line::default(),
            rows: Rows::default(),
            column: Vec::new(),
            found: None,
        }
    }

    fn add_cells(&mut self, word: &[u8]) {
        let size = self.size;
        if self.runs[1].count == 0 {
            self.ends_sentence = matches!(word, [.., before, b'.'] if *before != b'.');
        }
        let mut push = |character: u8| {
            let is_doubtful = matches!(character, b'-' | b'*')
                || character.eq_ignore_ascii_case(&b'X') && size < 24;
            for run in &mut self.runs[usize::from(is_doubtful)..] {
                run.count += 1;
                if run.cells.len() <= size * size {
                    run.cells.push(if is_doubtful || character == b'?' { b'.' } else { character });
                }
            }
        };
        let bare = word.strip_suffix(b".").unwrap_or(word);
        match bare {
            [tens @ b'0'..=b'9', units @ b'0'..=b'9']
            | [b'*', b'*', tens @ b'0'..=b'9', units @ b'0'..=b'9', b'*', b'*']
                if size > 9 =>
            {
                word[bare.len()..].iter().copied().for_each(&mut push);
                push(Alphabet::Standard.symbol(10 * (tens - b'0') + (units - b'0')));
            }
            _ => word.iter().rev().copied().for_each(push),
        }
    }

    /// Takes the run's rows, if it has any.
    #[inline]
    fn end_run(&mut self) {
        let [sure, all] = &self.runs;
        if all.count == 0 {
            return;
        }
        let rows = if sure.count == 0 { None } else { self.rows_in(sure).or(self.rows_in(all)) };
        if let Some(cells) = rows.map(<[u8]>::to_vec) {
            self.line = Line { has_row: true, ..Line::default() };
            self.column.clear();
            self.add_rows(&cells);
        } else if let ([cell], None) = (&sure.cells[..], self.line.lone_cell) {
            self.line.lone_cell = Some(*cell);
        } else {
            self.line.has_prose |= sure.cells.iter().any(u8::is_ascii_alphanumeric);
        }
        for run in &mut self.runs {
            run.cells.clear();
            run.count = 0;
        }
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
        let is_numbered = matches!(run.cells[size..], [label] | [b'.', label]
            if label == Alphabet::Standard.symbol(number) || label == Alphabet::FromZero.symbol(number));
        let numbered = is_numbered.then(|| &run.cells[..size]);
        let stopped = if run.cells[0] == b'.' { whole(1) } else { None };
        whole(0).or(if self.ends_sentence { stopped.or(numbered) } else { numbered.or(stopped) })
    }

    fn add_rows(&mut self, cells: &[u8]) {
        let (size, area, rows) = (self.size, self.size * self.size, &mut self.rows);
        if rows.cells.len() + cells.len() > area {
            rows.clear();
        }
        rows.cells.extend(cells);
        if rows.cells.len() - rows.before_gap > rows.band {
            rows.forget_earlier_bands();
        }
        if rows.cells.len() == area {
            let alphabet = Alphabet::of(&rows.cells, size);
            let digits = rows.cells.iter().rev().map(|&cell| alphabet.parse(cell, size));
            self.found = Some(digits.map(|digit| digit.min(size as Digit + 1)).collect());
            rows.clear();
        }
    }

    fn start_line(&mut self) {
        let Line { has_row, has_label, has_prose, lone_cell } = std::mem::take(&mut self.line);
        if has_row {
            return;
        }
        if has_prose || has_label {
            self.rows.clear();
            self.column.clear();
        } else if let Some(cell) = lone_cell {
            self.column.push(cell);
            if self.column.len() == self.size {
                let row = std::mem::take(&mut self.column);
                self.add_rows(&row);
            }
        } else {
            self.rows.add_gap(self.size * self.size);
        }
    }
}

impl Rows {
    fn clear(&mut self) {
        self.cells.clear();
        (self.before_gap, self.band) = (0, 0);
    }

    fn forget_earlier_bands(&mut self) {
        self.cells.drain(..self.before_gap);
        (self.before_gap, self.band) = (0, 0);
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
                Some(Token::Word) => self.line.has_prose = true,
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
