//! One-line text: 81 characters, row by row.

use crate::grid::{CELLS, EMPTY, Grid};

/// Stands in a grid for a value that is neither a digit nor a blank.
pub const MALFORMED: u8 = u8::MAX;

/// The characters that mean a blank wherever they stand.
pub const BLANKS: &[u8; 7] = b".0_-*xX";

/// The value that a character stands for: a digit, 0 for a blank, or [`MALFORMED`].
#[inline]
pub fn parse_cell(character: u8) -> u8 {
    // No early return and no table, so that a loop over a line vectorises.
    let blank = BLANKS.iter().fold(false, |found, &blank| found | (character == blank));
    let digit = character.wrapping_sub(b'0');
    let value = if digit <= 9 { digit } else { MALFORMED };
    if blank { 0 } else { value }
}

/// Reads 81 cells, with any white space around them.
///
/// Spaces are blanks only in a line that has no other kind, or a stray one could pad a short line.
pub fn parse_line(line: &[u8]) -> Option<Grid> {
    let mut grid = EMPTY;
    parse_line_into(line, &mut grid).then_some(grid)
}

/// The same, without moving the grid. After `false`, it holds nothing of use.
#[inline]
pub fn parse_line_into(line: &[u8], grid: &mut Grid) -> bool {
    // Nearly every line has only digits and dots, which take a few vector instructions.
    let digit_or_dot = |c: u8| if c == b'.' { 0 } else { c.wrapping_sub(b'0') };
    parse_packed(line, grid, digit_or_dot) || parse_unusual(line, grid)
}

#[inline]
fn parse_packed(line: &[u8], grid: &mut Grid, value_of: impl Fn(u8) -> u8) -> bool {
    let Ok(line) = <&[u8; CELLS]>::try_from(line) else { return false };
    let mut highest = 0;
    for (cell, &character) in grid.iter_mut().zip(line) {
        *cell = value_of(character);
        highest = highest.max(*cell);
    }
    highest <= 9
}

fn parse_unusual(line: &[u8], grid: &mut Grid) -> bool {
    if parse_packed(line.trim_ascii(), grid, parse_cell) {
        return true;
    }
    let Some((line, b"" | b"\n" | b"\r\n")) = line.split_first_chunk::<CELLS>() else {
        return false;
    };
    *grid = line.map(|character| character.saturating_sub(b'0'));
    line.iter().all(|character| matches!(character, b' ' | b'1'..=b'9'))
}

/// Writes a grid in ASCII, with `.` for a blank. A value over 9 is written as `:`.
#[inline]
pub fn format_line(grid: &Grid) -> [u8; CELLS] {
    let mut line = [0; CELLS];
    for (character, &value) in line.iter_mut().zip(grid) {
        *character = if value == 0 { b'.' } else { b'0' + value.min(10) };
    }
    line
}
