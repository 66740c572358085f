//! A random full grid. How it is drawn is a stored format: see `docs/seeds.md`.
//!
//! This search is separate from the solvers so that tuning them cannot change what a seed means.

use crate::grid::{CELLS, Digit, EMPTY, Grid, House};
use crate::random::Stream;
use crate::sets::Digits;
use crate::transform::Transform;

/// Fills the cells in reading order with random digits, backing up at each dead end, and then
/// shuffles the result so that the order of filling leaves no trace in any position.
pub fn full_grid(stream: &mut Stream) -> Grid {
    let mut grid = EMPTY;
    let mut free = [Digits::ALL; 27];
    let mut untried = [Digits::ALL; CELLS];
    let mut cell = 0;
    loop {
        while untried[cell].is_empty() {
            cell -= 1;
            for house in HOUSES[cell] {
                free[house.index()].insert(grid[cell]);
            }
        }
        let digit = pick(untried[cell], stream);
        grid[cell] = digit;
        untried[cell].remove(digit);
        for house in HOUSES[cell] {
            free[house.index()].remove(digit);
        }
        cell += 1;
        let Some(houses) = HOUSES.get(cell) else { break };
        let [row, column, r#box] = houses.map(|house| free[house.index()]);
        untried[cell] = row & column & r#box;
    }
    let mut shuffled = EMPTY;
    Transform::draw(stream).apply(&grid, &mut shuffled);
    shuffled
}

/// A random one of `digits`, which must not be empty. A lone digit uses no random number.
fn pick(digits: Digits, stream: &mut Stream) -> Digit {
    digits.single().unwrap_or_else(|| {
        let rank = stream.below(digits.len() as u32);
        digits.iter().nth(rank as usize).expect("the rank is below the count")
    })
}

/// [`House::of`] for every cell.
pub(super) static HOUSES: [[House; 3]; CELLS] = {
    let mut table = [House::of(0); CELLS];
    let mut cell = 0;
    while cell < CELLS {
        table[cell] = House::of(cell);
        cell += 1;
    }
    table
};
