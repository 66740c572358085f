//! The lines of a grid that may become the rows of its form. A set of lines has a bit for each.

use std::array;

use super::{LARGEST, Row, Stacks};
use crate::rules::geometry::Digit;

/// A grid's rows and then, if its boxes are square, the rows of its transpose.
pub struct Lines<const H: usize, const W: usize> {
    pub cells: [Row; 2 * LARGEST],
    /// How many clues each line has in each of its boxes.
    pub clues: [Stacks; 2 * LARGEST],
    /// The lines with no clue.
    empty: u32,
}

impl<const H: usize, const W: usize> Lines<H, W> {
    const SIZE: usize = H * W;
    const COUNT: usize = if H == W { 2 * Self::SIZE } else { Self::SIZE };
    pub const ALL: u32 = (1 << Self::COUNT) - 1;

    pub fn of(grid: &[Digit]) -> Self {
        let (size, grid) = (Self::SIZE, &grid[..Self::SIZE * Self::SIZE]);
        let mut lines = Self { cells: [[0; _]; _], clues: [[0; _]; _], empty: 0 };
        for line in 0..size {
            lines.cells[line][..size].copy_from_slice(&grid[size * line..][..size]);
            if H == W {
                lines.cells[size + line] = array::from_fn(|at| grid[size * (at % size) + line]);
            }
        }
        for line in 0..Self::COUNT {
            let is_clue = lines.cells[line].map(|value| u8::from(value != 0));
            let clues_in = |stack: usize| is_clue[W * stack..][..W].iter().sum();
            lines.clues[line] = array::from_fn(|stack| if stack < H { clues_in(stack) } else { 0 });
            lines.empty |= u32::from(lines.clues[line] == [0; _]) << line;
        }
        lines
    }

    pub fn is_full(&self) -> bool {
        self.clues[..Self::SIZE].iter().all(|clues| clues[..H] == [W as u8; H])
    }

    /// The `choices`, less each empty line that has an interchangeable one before it in its band.
    pub fn distinct(&self, choices: u32) -> u32 {
        let (empty, band) = (choices & self.empty, (1 << H) - 1);
        let firsts = Self::ALL / band;
        let after = |steps: usize| empty << steps & (firsts * (band << steps & band));
        choices & !(empty & (1..H).fold(0, |later, steps| later | after(steps)))
    }

    /// The lines of a line's band.
    pub fn band_of(&self, line: usize) -> u32 {
        ((1 << H) - 1) << (line / H * H)
    }

    /// The lines that run the same way as a line.
    pub fn parallel_to(&self, line: usize) -> u32 {
        ((1 << Self::SIZE) - 1) << (line / Self::SIZE * Self::SIZE)
    }
}

/// The members of a set.
pub fn among(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(member)
    })
}
