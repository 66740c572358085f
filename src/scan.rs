//! The fast path for files: runs of plain lines and table rows.
//!
//! The rules for reading live in the Python package. This takes only lines that those rules are
//! sure to read the same way, and stops at the first other one, so it never reports a fault.

use memchr::{memchr, memchr_iter, memchr2};

use crate::classic::grid::{CELLS, EMPTY, Grid};
use crate::text::parse_cell;

/// The rules take a longer word for a damaged puzzle.
const LONGEST_LABEL: usize = 19;
/// The rules limit long stretches without a puzzle.
const MOST_EMPTY_LINES: usize = 8;
const SHORT_RUN: usize = 256;

/// Where in a line its puzzle is.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// What separates fields.
    pub delimiter: u8,
    /// How many fields come before the puzzle.
    pub field: usize,
    /// How many fields a table's rows have; `None` for lines that have no header.
    pub columns: Option<usize>,
    /// The length of the longest line to read.
    pub longest_line: usize,
}

/// What [`scan`] read.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Scanned {
    /// The puzzles.
    pub grids: Vec<Grid>,
    /// The line of each.
    pub lines: Vec<i64>,
    /// How many bytes that took, up to the end of the last puzzle's line.
    pub length: usize,
}

/// Reads plain lines from the start of `text`, which follows line number `line`.
pub fn scan(text: &[u8], mut line: i64, layout: Layout) -> Scanned {
    let mut scanned = Scanned::default();
    let mut rest = text;
    let mut grid = EMPTY;
    let mut empty_lines = 0;
    while !rest.is_empty() && empty_lines <= MOST_EMPTY_LINES {
        let (content, end) = rest.split_at(memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
        rest = end.strip_prefix(b"\r\n").or(end.get(1..)).unwrap_or_default();
        line += 1;
        if content.is_empty() {
            empty_lines += 1;
            continue;
        }
        if layout.read(content, &mut grid).is_none() {
            break;
        }
        if scanned.grids.len() == SHORT_RUN {
            // Growing step by step would copy a long run several times over.
            scanned.grids.reserve(rest.len() / content.len() + 1);
        }
        scanned.grids.push(grid);
        scanned.lines.push(line);
        scanned.length = text.len() - rest.len();
        empty_lines = 0;
    }
    scanned
}

impl Layout {
    fn read(&self, line: &[u8], grid: &mut Grid) -> Option<()> {
        if line.len() > self.longest_line {
            return None;
        }
        let mut rest = line;
        for _ in 0..self.field {
            rest = &rest[memchr(self.delimiter, rest)? + 1..];
        }
        let labels = &line[..line.len() - rest.len()];
        let rest = rest.strip_prefix(b" ").unwrap_or(rest);
        let (word, after) = match rest {
            [b'"', rest @ ..] => {
                let (word, after) = rest.split_first_chunk()?;
                (word, after.strip_prefix(b"\"")?)
            }
            _ => rest.split_first_chunk()?,
        };
        if after.first().is_some_and(|&next| next != self.delimiter) {
            return None;
        }

        parse_word(word, grid, |byte| if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') });
        if largest(grid) > 9 {
            parse_word(word, grid, |byte| parse_cell(byte, 9));
        }
        // An empty grid may be a line of dashes, and a full one the solution out of its place.
        let has_blank = grid.iter().fold(false, |found, &cell| found | (cell == 0));
        let is_sure = (1..=9).contains(&largest(grid)) && self.has_right_fields(line, has_blank);
        (is_sure && self.are_labels(labels) && self.has_plain_quotes(line)).then_some(())
    }

    /// Whether a line is not two run together, nor has lost the field before a solution.
    fn has_right_fields(&self, line: &[u8], has_blank: bool) -> bool {
        let fields = || memchr_iter(self.delimiter, line).count() + 1;
        match self.columns {
            None => has_blank || fields() == 1,
            Some(columns) => match fields().checked_sub(columns) {
                None => has_blank,
                Some(extra) => extra <= usize::from(line.last() == Some(&self.delimiter)),
            },
        }
    }

    /// Whether the text before a puzzle is neither a comment nor, in part, another puzzle.
    fn are_labels(&self, text: &[u8]) -> bool {
        let is_plain = |&byte: &u8| byte.is_ascii_alphanumeric() || b"\"._-".contains(&byte);
        if self.columns.is_some() {
            return text.first().is_none_or(|first| is_plain(first) || *first == b',');
        }
        text.split(|&byte| byte == self.delimiter)
            .all(|label| label.len() <= LONGEST_LABEL && label.iter().all(is_plain))
    }

    /// Whether a row's quotes hide no delimiter or line end. Only tables have quoting.
    fn has_plain_quotes(&self, line: &[u8]) -> bool {
        let is_unquoted = |text| memchr(b'"', text).is_none();
        self.columns.is_none()
            || is_unquoted(line)
            || line
                .split(|&byte| byte == self.delimiter)
                .all(|field| is_unquoted(unquote(field).unwrap_or(field)))
    }
}

/// A loop without an early exit, like [`largest`], becomes a few vector instructions.
fn parse_word(word: &[u8; CELLS], grid: &mut Grid, value_of: impl Fn(u8) -> u8) {
    grid.iter_mut().zip(word).for_each(|(cell, &byte)| *cell = value_of(byte));
}

fn largest(grid: &Grid) -> u8 {
    grid.iter().fold(0, |largest, &cell| cell.max(largest))
}

fn unquote(field: &[u8]) -> Option<&[u8]> {
    field.strip_prefix(b"\"")?.strip_suffix(b"\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str =
        "..68...19......6.5..........65.31....9...8.7..3.9....6...5.91.4..9.8..5..58.1...7";
    const LINES: Layout = Layout { delimiter: b',', field: 0, columns: None, longest_line: 200 };

    #[test]
    fn counts_lines_of_any_ending_and_stops_before_the_first_other_line() {
        let plain = format!("{PUZZLE}\r\n\n{PUZZLE},easy\r{PUZZLE}\n");
        let scanned = scan(format!("{plain}\n{PUZZLE}7\n{PUZZLE}").as_bytes(), 10, LINES);
        assert_eq!(scanned.lines, [11, 13, 14]);
        assert_eq!(scanned.length, plain.len());
        assert_eq!(scanned.grids[2][..4], [0, 0, 6, 8]);
    }

    #[test]
    fn leaves_comments_open_quotes_and_shifted_solutions_to_the_rules() {
        let table = Layout { field: 1, columns: Some(3), ..LINES };
        let full = "123456789".repeat(9);
        let reads = |row: String| !scan(row.as_bytes(), 0, table).grids.is_empty();
        assert!(reads(format!("1,\"{PUZZLE}\",{full}")));
        assert!(reads(format!("1,{full},x")));
        assert!(!reads(format!("# 1,{PUZZLE},{full}")));
        assert!(!reads(format!("1,{PUZZLE},\"a note")));
        assert!(!reads(format!("{PUZZLE},{full}")));
    }
}
