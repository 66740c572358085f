//! The fast path for files: runs of plain lines and table rows.
//!
//! The rules for reading live in the Python package. This takes only lines that those rules are
//! sure to read the same way, and stops at the first other one, so it never reports a fault.

use memchr::{memchr, memchr2};

use crate::rules::geometry::Digit;
use crate::text::labels::Labels;
use crate::text::line::parse_line;

/// The rules limit long stretches without a puzzle.
const MOST_EMPTY_LINES: i64 = 8;
const SHORT_RUN: usize = 256;

/// Where in a line its puzzle is.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The side of the grid.
    pub size: usize,
    /// What separates fields.
    pub delimiter: u8,
    /// How many fields come before the puzzle.
    pub field: usize,
    /// How many fields a table's rows have; `None` for lines that have no header.
    pub columns: Option<usize>,
    /// The length of the longest line to read.
    pub longest_line: usize,
    /// The rules take a word this long for a puzzle, damaged or not.
    pub shortest_puzzle: usize,
    /// Whether to stop at a line with a second unfinished grid, so that the rules can refuse it.
    pub is_wary: bool,
}

/// What was read from the start of a text.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Scanned {
    /// The puzzles, one after another.
    pub cells: Vec<Digit>,
    /// The line of each, from 1.
    pub lines: Vec<i64>,
    /// How many bytes that took, up to the end of the last puzzle's line.
    pub length: usize,
    /// And how many lines.
    pub height: i64,
    /// The words beside the puzzles, if the scan is wary, for the rules to check.
    pub words: Vec<u8>,
}

impl Scanned {
    /// Adds a puzzle that starts so many lines `below` those read, unless there is no memory for it.
    #[inline(always)]
    pub fn push(&mut self, grid: &[Digit], below: i64, bytes_left: usize) -> bool {
        // Growing step by step would copy a long run several times over.
        let room = 1 + if self.lines.len() == SHORT_RUN { bytes_left / grid.len() } else { 0 };
        if self.cells.try_reserve(room * grid.len()).is_err()
            || self.lines.try_reserve(room).is_err()
        {
            return false;
        }
        self.cells.extend_from_slice(grid);
        self.lines.push(self.height + below);
        true
    }
}

/// Reads plain lines from the start of `text`.
pub fn scan(text: &[u8], layout: Layout) -> Scanned {
    // With a constant size, the loops over a grid unroll.
    match layout.size {
        9 => scan_into(text, Layout { size: 9, ..layout }, &mut [0; 81]),
        size => scan_into(text, layout, &mut vec![0; size * size]),
    }
}

#[inline(always)]
fn scan_into(text: &[u8], layout: Layout, grid: &mut [Digit]) -> Scanned {
    let (mut scanned, mut labels) = (Scanned::default(), Labels::NONE);
    let mut rest = text;
    let mut empty_lines = 0;
    while !rest.is_empty() && empty_lines <= MOST_EMPTY_LINES {
        let (content, end) = rest.split_at(memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
        rest = end.strip_prefix(b"\r\n").or(end.get(1..)).unwrap_or_default();
        if content.is_empty() {
            empty_lines += 1;
            continue;
        }
        let Some((before, after)) = layout.read(content, grid) else { break };
        let is_noted = !layout.is_wary || labels.add(before) && labels.add(after);
        if !is_noted || !scanned.push(grid, empty_lines + 1, rest.len()) {
            break;
        }
        scanned.length = text.len() - rest.len();
        scanned.height += empty_lines + 1;
        empty_lines = 0;
    }
    Scanned { words: labels.words, ..scanned }
}

impl Layout {
    /// Reads a line's puzzle, and returns what stands before it and after any solution.
    #[inline(always)]
    fn read<'a>(&self, line: &'a [u8], grid: &mut [Digit]) -> Option<(&'a [u8], &'a [u8])> {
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
                let (word, after) = rest.split_at_checked(grid.len())?;
                (word, after.strip_prefix(b"\"")?)
            }
            _ => rest.split_at_checked(grid.len())?,
        };
        let is_whole_field = after.first().is_none_or(|&next| next == self.delimiter);
        if !is_whole_field || has_any(word, |byte| byte == b' ') {
            return None;
        }
        let tail = self.past_solution(after);
        let grids = 1 + usize::from(tail.len() < after.len());
        let fields = self.field + grids + tail.iter().filter(|&&it| it == self.delimiter).count();
        // An empty grid may be a line of dashes, and a full one the solution out of its place.
        let is_sure = parse_line(word, self.size, grid)
            && has_any(grid, |cell| cell != 0)
            && self.has_right_fields(line, fields, has_any(grid, |cell| cell == 0))
            && self.are_labels(labels)
            && (!labels.iter().chain(tail).any(|&it| it == b'"') || self.has_plain_quotes(line))
            && !may_be_map(grid, self.size)
            && !self.may_hold_grid(labels)
            && !self.may_hold_grid(tail);
        is_sure.then_some((labels, tail))
    }

    /// Skips a delimiter and a solution, which is what most often follows a puzzle.
    #[inline(always)]
    fn past_solution<'a>(&self, after: &'a [u8]) -> &'a [u8] {
        let Some((field, rest)) = after.split_at_checked(1 + self.size * self.size) else {
            return after;
        };
        let word = &field[1..];
        // Unlike a map of regions, it has no two alike one above the other.
        if !repeats_at(word, self.size) && is_filled(word) { rest } else { after }
    }

    /// Whether some field opens with a map of regions or, if wary, with another puzzle: a grid's
    /// worth of characters, among them a blank but no space.
    #[inline(always)]
    fn may_hold_grid(&self, mut fields: &[u8]) -> bool {
        let cells = self.size * self.size;
        while fields.len() >= cells {
            let start = fields.iter().take_while(|byte| b" \t,;:|\"".contains(byte)).count();
            let Some(word) = fields.get(start..start + cells) else { break };
            if may_be_map(word, self.size) {
                return true;
            }
            if is_filled(word) {
                fields = &fields[start + cells..];
                continue;
            }
            let is_blank = |byte| matches!(byte, b'*' | b'-' | b'.' | b'0' | b'_' | b'x' | b'X');
            let is_gap = |byte| byte == b' ' || byte == self.delimiter;
            if self.is_wary && has_any(word, is_blank) && !has_any(word, is_gap) {
                return true;
            }
            let rest = &fields[start..];
            fields = &rest[memchr2(self.delimiter, b' ', rest).unwrap_or(rest.len()).max(1)..];
        }
        false
    }

    /// Whether a line is not two run together, nor has lost the field before a solution.
    fn has_right_fields(&self, line: &[u8], fields: usize, has_blank: bool) -> bool {
        match self.columns {
            None => has_blank || fields == 1,
            Some(columns) => match fields.checked_sub(columns) {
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
            .all(|label| label.len() < self.shortest_puzzle && label.iter().all(is_plain))
    }

    /// Whether a row's quotes hide no delimiter or line end. Only tables have quoting.
    fn has_plain_quotes(&self, line: &[u8]) -> bool {
        let is_unquoted = |text| memchr(b'"', text).is_none();
        self.columns.is_none()
            || line
                .split(|&byte| byte == self.delimiter)
                .all(|field| is_unquoted(unquote(field).unwrap_or(field)))
    }
}

/// Whether a grid may be a jigsaw's regions: `size` of each label, with some alike side by side.
#[inline(always)]
fn may_be_map(labels: &[u8], size: usize) -> bool {
    // Counting in bytes vectorises best. A count that wraps can only send a line to the rules.
    let fills_a_house = |&label: &u8| {
        let count = labels.iter().fold(0_u8, |n, &other| n.wrapping_add(u8::from(other == label)));
        usize::from(count) == size
    };
    // Nearly every puzzle fails the first test, and every solution the second.
    fills_a_house(&labels[0])
        && repeats_at(labels, size)
        && repeats_at(labels, 1)
        && labels.iter().all(fills_a_house)
}

/// Whether a word has nothing but the digits 1 to 9.
#[inline(always)]
fn is_filled(word: &[u8]) -> bool {
    !has_any(word, |byte| !matches!(byte, b'1'..=b'9'))
}

/// Whether some byte equals the one that is `step` further on.
#[inline(always)]
fn repeats_at(bytes: &[u8], step: usize) -> bool {
    bytes.iter().zip(&bytes[step..]).fold(false, |any, (a, b)| any | (a == b))
}

/// Without an early exit, the loop becomes a few vector instructions.
#[inline(always)]
fn has_any(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    bytes.iter().fold(false, |found, &byte| found | test(byte))
}

fn unquote(field: &[u8]) -> Option<&[u8]> {
    field.strip_prefix(b"\"")?.strip_suffix(b"\"")
}

/// How deep the brackets of JSON go, outside its strings. `text` starts outside one.
pub fn nesting(text: &[u8]) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    let mut bytes = text.iter();
    while let Some(byte) = bytes.next() {
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' => loop {
                let rest = bytes.as_slice();
                let Some(at) = memchr2(b'"', b'\\', rest) else { return deepest };
                let is_escape = rest[at] == b'\\';
                bytes = rest.get(at + 1 + usize::from(is_escape)..).unwrap_or_default().iter();
                if !is_escape {
                    break;
                }
            },
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

#[cfg(test)]
mod tests {
    use super::*;

    const PUZZLE: &str =
        "..68...19......6.5..........65.31....9...8.7..3.9....6...5.91.4..9.8..5..58.1...7";
    const LINES: Layout = Layout {
        size: 9,
        delimiter: b',',
        field: 0,
        columns: None,
        longest_line: 200,
        shortest_puzzle: 20,
        is_wary: true,
    };

    #[test]
    fn counts_lines_of_any_ending_and_stops_before_the_first_other_line() {
        let plain = format!("{PUZZLE}\r\n\n{PUZZLE},easy\r{PUZZLE}\n");
        let scanned = scan(format!("{plain}\n{PUZZLE}7\n{PUZZLE}").as_bytes(), LINES);
        assert_eq!(scanned.lines, [1, 3, 4]);
        assert_eq!(scanned.length, plain.len());
        assert_eq!(scanned.cells[162..166], [0, 0, 6, 8]);
    }

    #[test]
    fn leaves_comments_open_quotes_and_shifted_solutions_to_the_rules() {
        let table = Layout { field: 1, columns: Some(3), ..LINES };
        let full = "123456789".repeat(9);
        let reads = |row: String| !scan(row.as_bytes(), table).cells.is_empty();
        assert!(reads(format!("1,\"{PUZZLE}\",{full}")));
        assert!(reads(format!("1,{full},x")));
        assert!(!reads(format!("# 1,{PUZZLE},{full}")));
        assert!(!reads(format!("1,{PUZZLE},\"a note")));
        assert!(!reads(format!("{PUZZLE},{full}")));
        assert!(!reads(format!("1,{PUZZLE},{PUZZLE}")));
    }

    #[test]
    fn stops_at_a_map_of_regions_wherever_it_stands() {
        for labels in [b"123456789", b"012345678", b"ABCDEFGHI"] {
            let map = String::from_iter((0..81).map(|at| labels[at / 27 * 3 + at % 9 / 3] as char));
            for is_wary in [true, false] {
                let text = format!("{PUZZLE}\n{PUZZLE},{map}\n");
                assert_eq!(scan(text.as_bytes(), Layout { is_wary, ..LINES }).lines, [1]);
            }
            assert!(scan(map.as_bytes(), LINES).lines.is_empty());
        }
    }

    #[test]
    fn nesting_leaves_out_strings() {
        assert_eq!(nesting(br#"[{"a\"]]": [[]], "[[[[\\": []}]"#), 4);
    }
}
