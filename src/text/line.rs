//! One-line text: a character for each cell, row by row.

use crate::rules::chunk::MALFORMED;
use crate::rules::geometry::{Digit, MAX_SIZE, Mask};

/// The characters that mean a blank wherever they stand.
pub const BLANKS: &str = ".0_-*xX";

/// The symbol of each digit, from 1.
pub const SYMBOLS: &str = "123456789ABCDEFGHIJKLMNOP";

/// The symbols that a text uses. Up to 9x9 there are only the standard ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// `1-9A-P`.
    Standard,
    /// `0-9A-O`, so that 0 is no blank: `0-F` at 16x16.
    FromZero,
    /// `A-Y`.
    Letters,
}

impl Alphabet {
    /// The alphabet of one puzzle's characters: the standard one, unless they rule it out.
    pub fn of(text: &[u8], size: usize) -> Self {
        if size <= 9 {
            return Self::Standard;
        }
        let [last, last_letter] = [Self::Standard, Self::Letters].map(|a| a.symbol(size as Digit));
        if count(text, |c| matches!(c, b'1'..=b'9')) == 0
            && count(text, |c| last < c && c <= last_letter && c != b'X') > 0
        {
            Self::Letters
        } else if (1..=size).contains(&count(text, |c| c == b'0'))
            && count(text, |c| c == last) == 0
        {
            // As blanks, so few zeros would leave no room for anything but the missing symbol.
            Self::FromZero
        } else {
            Self::Standard
        }
    }

    /// The value that a character stands for: a digit up to `size`, 0 for a blank, or
    /// [`MALFORMED`]. Case does not count.
    #[inline]
    pub fn parse(self, character: u8, size: usize) -> Digit {
        // No early return and no table, so that a loop over a line vectorises.
        let number = character.wrapping_sub(b'0');
        let letter = character.to_ascii_uppercase().wrapping_sub(b'A');
        let standard = if number <= 9 { number } else { letter.saturating_add(10) };
        let digit = match self {
            Self::Standard => standard,
            Self::FromZero => standard.saturating_add(1),
            Self::Letters => letter.saturating_add(1),
        };
        let blank = BLANKS.bytes().fold(false, |found, blank| found | (character == blank));
        let other = if blank { 0 } else { MALFORMED };
        if usize::from(digit) <= size { digit } else { other }
    }

    /// The upper-case symbol of a digit, or `.` for a blank.
    #[inline(always)]
    pub fn symbol(self, digit: Digit) -> u8 {
        let digit = digit.min(MAX_SIZE as u8 + 1);
        let standard = |value: u8| value + if value <= 9 { b'0' } else { b'A' - 10 };
        match self {
            _ if digit == 0 => b'.',
            Self::Standard => standard(digit),
            Self::FromZero => standard(digit - 1),
            Self::Letters => b'A' - 1 + digit,
        }
    }
}

/// How many characters pass a test, in upper case.
#[inline]
fn count(text: &[u8], test: impl Fn(u8) -> bool) -> usize {
    text.iter().filter(|character| test(character.to_ascii_uppercase())).count()
}

/// [`Alphabet::parse`] for the standard alphabet.
#[inline]
pub fn parse_cell(character: u8, size: usize) -> Digit {
    Alphabet::Standard.parse(character, size)
}

/// Reads a line of as many cells as `grid` has, with any white space around them. After `false`,
/// the grid holds nothing of use.
///
/// Spaces are blanks only in a line that has no other kind, or a stray one could pad a short line.
#[inline(always)]
pub fn parse_line(line: &[u8], size: usize, grid: &mut [Digit]) -> bool {
    // Nearly every line has only numerals and dots, which take a few vector instructions.
    let numeral_or_dot = |c: u8| if c == b'.' { 0 } else { c.wrapping_sub(b'0') };
    size <= 9 && parse_packed(line, size, grid, numeral_or_dot) || parse_unusual(line, size, grid)
}

#[inline(always)]
fn parse_packed(line: &[u8], most: usize, grid: &mut [Digit], value_of: impl Fn(u8) -> u8) -> bool {
    if line.len() != grid.len() {
        return false;
    }
    let mut highest = 0;
    for (cell, &character) in grid.iter_mut().zip(line) {
        *cell = value_of(character);
        highest = highest.max(*cell);
    }
    usize::from(highest) <= most
}

fn parse_unusual(line: &[u8], size: usize, grid: &mut [Digit]) -> bool {
    if line.len() < grid.len() || line.trim_ascii().len() > grid.len() {
        return false;
    }
    let alphabet = Alphabet::of(line, size);
    if parse_packed(line.trim_ascii(), size, grid, |character| alphabet.parse(character, size)) {
        return true;
    }
    let Some((line, b"" | b"\n" | b"\r\n")) = line.split_at_checked(grid.len()) else {
        return false;
    };
    parse_packed(line, size, grid, |character| match (character, alphabet.parse(character, size)) {
        (b' ', _) => 0,
        (_, 0) => MALFORMED,
        (_, digit) => digit,
    })
}

/// Reads a line of pencil marks, where each cell has every digit in order, or a blank in its place.
pub fn parse_marks(line: &[u8], size: usize, marks: &mut [Mask]) -> bool {
    let line = line.trim_ascii();
    line.len() == marks.len() * size
        && marks.iter_mut().zip(line.chunks_exact(size)).all(|(mask, cell)| {
            let mut is_sound = true;
            *mask = 0;
            for (bit, (&character, symbol)) in cell.iter().zip(SYMBOLS.bytes()).enumerate() {
                *mask |= Mask::from(character == symbol) << bit;
                is_sound &= (character == symbol) | (character == b'.') | (character == b'0');
            }
            is_sound
        })
}

/// Writes a grid as one line, in the symbols of `model`: its alphabet and case, or its separated
/// numbers.
pub fn format_like(grid: &[Digit], size: usize, model: &[u8]) -> String {
    let longest_number = || model.split(|c| !c.is_ascii_digit()).map(<[u8]>::len).max();
    let letters = count(model, |c| c.is_ascii_alphabetic() && c != b'X');
    if letters == 0 && model.len() >= 2 * grid.len() - 1 && longest_number() == Some(2) {
        let separator = if model.contains(&b',') { "," } else { " " };
        return Vec::from_iter(grid.iter().map(Digit::to_string)).join(separator);
    }
    let alphabet = Alphabet::of(model, size);
    let line = String::from_iter(grid.iter().map(|&digit| char::from(alphabet.symbol(digit))));
    let small = model.iter().filter(|&&c| c.is_ascii_lowercase() && c != b'x').count();
    if 2 * small > letters { line.to_ascii_lowercase() } else { line }
}

/// Writes a grid to the start of `line` in ASCII, with `.` for a blank.
#[inline(always)]
pub fn format_line(grid: &[Digit], line: &mut [u8]) {
    for (character, &value) in line.iter_mut().zip(grid) {
        *character = Alphabet::Standard.symbol(value);
    }
}
