//! The grids in free text, for rectangles, overlapping grids and digits that do not start at 1.
//!
//! A run of cells is a row if it has that row's width, with blanks in the holes, or just its cells.
//! A run may also be the whole grid, in either form, or one grid after another. Digits are as they are written.

use std::ops::Range;

use super::Found;
use super::overlapping::{join, listed_cells};
use super::tokens::{Token, Tokens};
use crate::rules::Shape;
use crate::rules::geometry::{Cell, Digit};

/// A cell as it is written: a number, or a blank.
type Written = Option<u8>;

/// Yields a text's grids, last first. A number that is no digit becomes the rank past the last.
pub struct ShapedGrids<'a> {
    tokens: Tokens<'a>,
    shape: &'a Shape,
    /// How many cells each row has.
    lengths: Vec<usize>,
    /// The words of the run so far, last first, and where it lies.
    run: Vec<&'a [u8]>,
    span: Range<usize>,
    /// The grid under way, how many of its first rows are still to come, and where it ends.
    grid: Vec<Digit>,
    missing: usize,
    end: usize,
}

impl<'a> ShapedGrids<'a> {
    pub fn new(text: &'a [u8], shape: &'a Shape) -> Self {
        let mut lengths = vec![0; shape.height()];
        shape.cells().for_each(|cell| lengths[cell / shape.width()] += 1);
        // Symbols stop at P, and up to 9 only a row's label depends on the size.
        let size = (shape.digits().highest() as usize).clamp(9, 25);
        Self {
            tokens: Tokens { text, size, end: text.len() },
            shape,
            lengths,
            run: Vec::new(),
            span: 0..0,
            grid: vec![0; shape.cell_count()],
            missing: shape.height(),
            end: 0,
        }
    }

    /// Takes the run as the row that is due, a last row or a whole grid, and tells whether it is.
    fn take_run(&mut self) -> bool {
        let (mut words, height) = (std::mem::take(&mut self.run), self.shape.height());
        words.reverse();
        let is_frame = |word: &&[u8]| word.len() > 1 && word.iter().all(|&c| c == b'-');
        let characters: usize = words.iter().map(|word| word.len()).sum();
        if characters < self.shape.grid_size().1 || words.iter().all(is_frame) {
            return false;
        }
        let has_tens = self.shape.digits().highest() > 9;
        // A row of nothing but holes may be left out.
        let due = self.missing;
        let filled = self.lengths[..due].iter().rposition(|&length| length > 0).unwrap_or(0);
        for rows in [due - 1..due, filled..due, height - 1..height, 0..height] {
            let label = (rows.start + 1).to_string();
            let is_label = words[0].strip_suffix(b".").unwrap_or(words[0]) == label.as_bytes();
            let forms = [Some(&words[..]), is_label.then_some(&words[1..])];
            let mut readings =
                forms.into_iter().flatten().flat_map(|words| readings(words, has_tens));
            if readings.any(|cells| self.put(&cells, rows.clone())) {
                if rows.end == height {
                    self.end = self.span.end;
                }
                self.missing = rows.start;
                return true;
            }
        }
        false
    }

    /// Writes some rows, if there are as many `cells` as they need.
    fn put(&mut self, cells: &[Written], rows: Range<usize>) -> bool {
        let (shape, digits) = (self.shape, self.shape.digits());
        let places = rows.start * shape.width()..rows.end * shape.width();
        let has_holes = cells.len() == places.len();
        let rank = |cell: Written| match cell {
            Some(0) if digits.lowest > 0 => 0,
            Some(number) => digits.rank(number.into()).unwrap_or(digits.count + 1),
            None => 0,
        };
        if !has_holes && cells.len() != self.lengths[rows].iter().sum::<usize>() {
            let is_listed = places.len() == self.grid.len() && cells.len() == listed_cells(shape);
            let ranks = is_listed.then(|| Vec::from_iter(cells.iter().copied().map(rank)));
            return ranks.and_then(|it| join(shape, &it)).map(|grid| self.grid = grid).is_some();
        }
        self.grid[places.clone()].fill(0);
        let places = places.filter(|&place: &Cell| has_holes || shape.is_cell(place));
        for (place, &cell) in places.zip(cells) {
            self.grid[place] =
                if cell == Some(0) && !shape.is_cell(place) { 0 } else { rank(cell) };
        }
        true
    }
}

/// What some words may mean: a cell in each word, or in each character. Dashes, stars and an `x`
/// may be blanks or decoration, and a last dot a full stop.
fn readings(words: &[&[u8]], has_tens: bool) -> impl Iterator<Item = Vec<Written>> {
    let is_doubtful = |character: &u8| matches!(character, b'-' | b'*' | b'x' | b'X');
    let characters = || words.iter().copied().flatten();
    let cell = |&character: &u8| char::from(character).to_digit(26).map(|number| number as u8);
    let number = |word: &&[u8]| {
        let bare = str::from_utf8(word).ok()?.trim_matches('*');
        let whole = bare.strip_suffix(".0").or(bare.strip_suffix('.')).unwrap_or(bare);
        match word {
            [character] => Some(cell(character)),
            _ => whole.parse().ok().filter(|_| has_tens || whole.len() == 1).map(Some),
        }
    };
    let numbers = words.iter().map(number).collect::<Option<Vec<_>>>();
    let sure = Vec::from_iter(characters().filter(|it| !is_doubtful(it)).map(cell));
    let stopped = (characters().last() == Some(&b'.')).then(|| sure[..sure.len() - 1].to_vec());
    [numbers, Some(sure), Some(characters().map(cell).collect()), stopped].into_iter().flatten()
}

impl Iterator for ShapedGrids<'_> {
    type Item = Found;

    fn next(&mut self) -> Option<Found> {
        let height = self.shape.height();
        let (mut has_row, mut has_label, mut has_other) = (false, false, false);
        loop {
            let token = self.tokens.next();
            if let Some(Token::Cells(word)) = token {
                if self.run.is_empty() {
                    self.span.end = self.tokens.end;
                }
                self.span.start = self.tokens.text.len();
                // A run that is longer than any grid only has to stay too long.
                if self.run.len() <= 2 * self.grid.len().max(listed_cells(self.shape)) {
                    self.run.push(word);
                }
                continue;
            }
            let has_digit = self.run.iter().copied().flatten().any(u8::is_ascii_alphanumeric);
            if self.take_run() {
                has_row = true;
                if self.missing == 0 {
                    self.missing = height;
                    return Some(Found {
                        digits: self.grid.clone(),
                        span: self.span.start..self.end,
                    });
                }
            } else {
                has_other |= has_digit;
            }
            match token? {
                Token::Label => has_label = true,
                // Only a grid's first row can follow prose.
                Token::Word if has_row && !has_label => self.missing = height,
                Token::Word => has_other = true,
                Token::LineStart => {
                    if (has_other || has_label) && !has_row {
                        self.missing = height;
                    }
                    (has_row, has_label, has_other) = (false, false, false);
                }
                Token::Stop | Token::Cells(_) => {}
            }
        }
    }
}
