//! The fast path for laid-out grids, rows of cells and lists: records that repeat a known frame.
//!
//! A frame is the text around the cells of a record that the Python package has read. This takes
//! only records that differ from it in nothing that the rules for reading could care about, and
//! stops at the first other one, so it never reports a fault.

use std::ops::RangeInclusive;

use crate::rules::chunk::MALFORMED;
use crate::rules::geometry::{Digit, MAX_SIZE};
use crate::text::scan::Scanned;

/// A place where records differ.
#[derive(Debug)]
pub enum Slot {
    /// The next cell of the puzzle.
    Cell,
    /// The next cell of the solution beside it.
    SolutionCell,
    /// A word of a title, an id or the like.
    Label(Label),
}

/// What may stand in a [`Slot::Label`].
#[derive(Debug)]
pub struct Label {
    /// Each of these, longest first.
    pub words: Vec<Vec<u8>>,
    /// And a number with so many digits.
    pub lengths: RangeInclusive<usize>,
    /// The base of that number: 10, or 16 for a hash.
    pub radix: u32,
    /// Whether it may have leading zeros.
    pub is_padded: bool,
}

impl Label {
    /// The text after the label.
    fn skip<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let is_digit = |byte: &&u8| char::from(**byte).is_digit(self.radix);
        let length = text.iter().take_while(is_digit).count();
        if self.lengths.contains(&length) && (self.is_padded || length < 2 || text[0] != b'0') {
            return Some(&text[length..]);
        }
        self.words.iter().find_map(|word| strip(text, word))
    }
}

/// How cells are written.
#[derive(Debug)]
pub struct Spelling {
    /// The value of each byte that is a whole cell and starts no other, or [`MALFORMED`].
    bytes: [Digit; 256],
    /// The other words with their values, longest first. A blank may be the empty word.
    words: Vec<(Vec<u8>, Digit)>,
    has_blank: bool,
}

impl Spelling {
    /// From each word with its value.
    pub fn new(mut words: Vec<(Vec<u8>, Digit)>) -> Self {
        words.sort_by_key(|(word, _)| std::cmp::Reverse(word.len()));
        let mut spelling = Self { bytes: [MALFORMED; 256], words: Vec::new(), has_blank: false };
        for (word, value) in words {
            spelling.has_blank |= value == 0;
            match word[..] {
                [byte] if spelling.words.iter().all(|(longer, _)| longer[0] != byte) => {
                    spelling.bytes[usize::from(byte)] = value;
                }
                _ => spelling.words.push((word, value)),
            }
        }
        spelling
    }

    /// A cell's value, and the text after it.
    #[inline]
    fn read<'a>(&self, text: &'a [u8]) -> Option<(Digit, &'a [u8])> {
        let (&first, rest) = text.split_first()?;
        match self.bytes[usize::from(first)] {
            MALFORMED => {
                self.words.iter().find_map(|(word, value)| Some((*value, strip(text, word)?)))
            }
            value => Some((value, rest)),
        }
    }
}

/// One way in which a file writes its records.
#[derive(Debug)]
pub struct Frame {
    /// The text before the first slot.
    pub opening: Vec<u8>,
    /// Each slot, with the text after it.
    pub slots: Vec<(Slot, Vec<u8>)>,
    /// Without a blank, the grids are full. With one, they are not.
    pub spelling: Spelling,
    /// A bit for each row that may lack givens. Such a row could also be a margin or a border.
    pub empty_rows: u32,
    /// How many lines a record has.
    pub height: i64,
    /// On which of them its puzzle starts, from 1.
    pub first_line: i64,
}

impl Frame {
    /// Reads one record into `grid`, and gives the text after it.
    fn read<'a>(&self, text: &'a [u8], size: usize, grid: &mut [Digit]) -> Option<&'a [u8]> {
        let mut rest = strip(text, &self.opening)?;
        let mut cells = grid.iter_mut();
        let (mut previous, mut repeats) = (0, 0);
        for (slot, after) in &self.slots {
            match slot {
                Slot::Cell => (*cells.next()?, rest) = self.spelling.read(rest)?,
                Slot::SolutionCell => {
                    let value;
                    (value, rest) = self.spelling.read(rest).filter(|&(value, _)| value != 0)?;
                    repeats += usize::from(value == previous);
                    previous = value;
                }
                Slot::Label(label) => rest = label.skip(rest)?,
            }
            rest = strip(rest, after)?;
        }
        let splits_line_end =
            text[..text.len() - rest.len()].ends_with(b"\r") && rest.starts_with(b"\n");
        // A grid whose neighbours repeat so often may be a map of regions.
        (repeats < size && !splits_line_end && self.is_ordinary(grid, size)).then_some(rest)
    }

    /// Whether a grid's values leave no doubt that it is a puzzle, and in this spelling.
    fn is_ordinary(&self, grid: &[Digit], size: usize) -> bool {
        let mut counts = [0; MAX_SIZE + 1];
        for &value in grid {
            counts[usize::from(value).min(MAX_SIZE)] += 1;
        }
        let repeats = || grid.windows(2).filter(|pair| pair[0] == pair[1]).count();
        let is_row = |(row, cells): (usize, &[Digit])| {
            self.empty_rows >> row & 1 == 1 || cells.iter().any(|&value| value != 0)
        };
        counts[0] < grid.len()
            && (counts[0] > 0) == self.spelling.has_blank
            && counts[1..].iter().all(|&count| count <= size)
            && (counts[0] > size || repeats() < size)
            // Above 9, the lowest and the highest digit tell the alphabet.
            && (size <= 9 || counts[1] > 0 && counts[size] > 0)
            && grid.chunks_exact(size).enumerate().all(is_row)
    }
}

/// Reads records from the start of `text`, for as long as each has one of the frames.
pub fn scan_frames(text: &[u8], size: usize, frames: &[&Frame]) -> Scanned {
    let (mut scanned, mut grid) = (Scanned::default(), vec![0; size * size]);
    loop {
        let record = &text[scanned.length..];
        let found = frames.iter().find_map(|it| Some((it, it.read(record, size, &mut grid)?)));
        let Some((frame, rest)) = found else { return scanned };
        if rest.len() == record.len() || !scanned.push(&grid, frame.first_line, record.len()) {
            return scanned;
        }
        scanned.length = text.len() - rest.len();
        scanned.height += frame.height;
    }
}

/// Most prefixes have a byte or two, for which a call to `memcmp` would cost more than it saves.
#[inline]
fn strip<'a>(text: &'a [u8], prefix: &[u8]) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.iter().zip(prefix).all(|(one, other)| one == other).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `#12`, then a 4x4 grid as one row of fields.
    fn frame() -> Frame {
        let label = Label { words: Vec::new(), lengths: 1..=2, radix: 10, is_padded: false };
        let cells = (1..=16).map(|at| (Slot::Cell, vec![if at < 16 { b',' } else { b'\n' }]));
        let digits = (1..=4).map(|digit| (vec![b'0' + digit], digit));
        Frame {
            opening: b"#".to_vec(),
            slots: [(Slot::Label(label), b"\n".to_vec())].into_iter().chain(cells).collect(),
            spelling: Spelling::new(digits.chain([(Vec::new(), 0)]).collect()),
            empty_rows: 0b0001,
            height: 2,
            first_line: 2,
        }
    }

    #[test]
    fn stops_before_the_first_record_that_differs_in_more_than_its_slots() {
        let sound = "#9\n1,,,,,,2,,,3,,,,,,4\n#10\n,,,,,,2,,,3,,,,,,4\n";
        for other in [
            "#100\n1,,,,,,2,,,3,,,,,,4\n",
            "#11\n1,,,,,,2,,,3,,,,,,5\n",
            "#11\n1,,,,,,2,,,3,,,,,,4,\n",
            "#11\n1,,,,,,,,,3,,,,,,4\n",
            "#11\n1,1,2,2,1,1,2,2,3,3,,,3,3,,\n",
        ] {
            let scanned = scan_frames(format!("{sound}{other}{sound}").as_bytes(), 4, &[&frame()]);
            assert_eq!((scanned.length, scanned.height), (sound.len(), 4), "{other}");
            assert_eq!(scanned.lines, [2, 4]);
            assert_eq!(scanned.cells[..8], [1, 0, 0, 0, 0, 0, 2, 0]);
        }
    }
}
