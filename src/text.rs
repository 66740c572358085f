//! One-line text: 81 characters, row by row.

use crate::error::check_values;
use crate::grid::{CELLS, Grid, Puzzle};

/// Stands in a grid for a value that is neither a digit nor a blank.
pub const MALFORMED: u8 = u8::MAX;

/// The characters that mean a blank wherever they stand.
pub const BLANKS: &[u8; 7] = b".0_-*xX";

/// The value that a character stands for: a digit, 0 for a blank, or [`MALFORMED`].
#[inline]
pub fn parse_cell(character: u8) -> u8 {
    // No early return and no table, so that a whole line converts in a few vector instructions.
    let blank = BLANKS.iter().fold(false, |found, &blank| found | (character == blank));
    let digit = character.wrapping_sub(b'0');
    let value = if digit <= 9 { digit } else { MALFORMED };
    if blank { 0 } else { value }
}

/// Reads 81 cells, with any white space around them.
///
/// Spaces are blanks only in a line that has no other kind, or a stray one could pad a short line.
#[inline]
pub fn parse_line(line: &[u8]) -> Option<Grid> {
    parse_packed(line.trim_ascii()).or_else(|| parse_with_spaces(line))
}

#[inline]
fn parse_packed(line: &[u8]) -> Option<Grid> {
    let mut grid: Grid = line.try_into().ok()?;
    grid.iter_mut().for_each(|cell| *cell = parse_cell(*cell));
    check_values(Puzzle::Givens(&grid)).is_ok().then_some(grid)
}

#[cold]
fn parse_with_spaces(line: &[u8]) -> Option<Grid> {
    let (line, end) = line.split_first_chunk::<CELLS>()?;
    let fits = matches!(end, b"" | b"\n" | b"\r\n")
        && line.iter().all(|character| matches!(character, b' ' | b'1'..=b'9'));
    fits.then(|| line.map(|character| character.saturating_sub(b'0')))
}

/// Writes a grid in ASCII, with `.` for a blank. A value over 9 is written as `:`.
#[inline]
pub fn format_line(grid: &Grid) -> [u8; CELLS] {
    let mut line = *grid;
    line.iter_mut().for_each(|cell| *cell = if *cell == 0 { b'.' } else { b'0' + (*cell).min(10) });
    line
}
