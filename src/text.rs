//! One-line text: a character for each cell, row by row.

use crate::chunk::MALFORMED;
use crate::geometry::{Digit, MAX_SIZE};

/// The characters that mean a blank wherever they stand.
pub const BLANKS: &str = ".0_-*xX";

/// The symbol of each digit, from 1.
pub const SYMBOLS: &str = "123456789ABCDEFGHIJKLMNOP";

/// The value that a character stands for: a digit up to `size`, 0 for a blank, or [`MALFORMED`].
#[inline]
pub fn parse_cell(character: u8, size: usize) -> Digit {
    // No early return and no table, so that a loop over a line vectorises.
    let blank = BLANKS.bytes().fold(false, |found, blank| found | (character == blank));
    let number = character.wrapping_sub(b'0');
    let letter = character.to_ascii_uppercase().wrapping_sub(b'A').saturating_add(10);
    let digit = if number <= 9 { number } else { letter };
    let value = if usize::from(digit) <= size { digit } else { MALFORMED };
    if blank { 0 } else { value }
}

/// Reads a line of as many cells as `grid` has, with any white space around them. After `false`,
/// the grid holds nothing of use.
///
/// Spaces are blanks only in a line that has no other kind, or a stray one could pad a short line.
#[inline]
pub fn parse_line(line: &[u8], size: usize, grid: &mut [Digit]) -> bool {
    // Nearly every line has only numerals and dots, which take a few vector instructions.
    let numeral_or_dot = |c: u8| if c == b'.' { 0 } else { c.wrapping_sub(b'0') };
    parse_packed(line, size.min(9), grid, numeral_or_dot) || parse_unusual(line, size, grid)
}

#[inline]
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
    if parse_packed(line.trim_ascii(), size, grid, |character| parse_cell(character, size)) {
        return true;
    }
    let Some((line, b"" | b"\n" | b"\r\n")) = line.split_at_checked(grid.len()) else {
        return false;
    };
    parse_packed(line, size, grid, |character| match (character, parse_cell(character, size)) {
        (b' ', _) => 0,
        (_, 0) => MALFORMED,
        (_, digit) => digit,
    })
}

/// Writes a grid to the start of `line` in ASCII, with `.` for a blank.
#[inline]
pub fn format_line(grid: &[Digit], line: &mut [u8]) {
    for (character, &value) in line.iter_mut().zip(grid) {
        let first = if value <= 9 { b'0' } else { b'A' - 10 };
        *character = if value == 0 { b'.' } else { first + value.min(MAX_SIZE as u8 + 1) };
    }
}
