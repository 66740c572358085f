//! A random full grid. How it is drawn is a stored format: see `docs/internals/seeds.md`.
//!
//! This search is separate from the solvers so that tuning them cannot change what a seed means.

use super::clues::PLACES;
use crate::runtime::random::Stream;
use crate::solve::classic::grid::{CELLS, Digit, EMPTY, Grid};
use crate::solve::classic::sets::Digits;
use crate::solve::classic::transform::Transform;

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
            for house in PLACES[cell].houses {
                free[usize::from(house)].insert(grid[cell]);
            }
        }
        let digit = pick(untried[cell], stream);
        grid[cell] = digit;
        untried[cell].remove(digit);
        for house in PLACES[cell].houses {
            free[usize::from(house)].remove(digit);
        }
        cell += 1;
        let Some(place) = PLACES.get(cell) else { break };
        let [row, column, r#box] = place.houses.map(|house| free[usize::from(house)]);
        untried[cell] = row & column & r#box;
    }
    let mut shuffled = EMPTY;
    Transform::draw(stream).apply(&grid, &mut shuffled);
    shuffled
}

/// A random one of `digits`, which must not be empty. A lone digit uses no random number.
#[inline]
fn pick(digits: Digits, stream: &mut Stream) -> Digit {
    let (count, members) = &MEMBERS[usize::from(digits.bits())];
    members[if *count > 1 { stream.below((*count).into()) as usize } else { 0 }]
}

/// For every set of digits, by its bitmask, the number of members and their list.
static MEMBERS: [(u8, [Digit; 9]); 512] = {
    let mut table = [(0, [0; 9]); 512];
    let mut at = 0;
    while at < 512 * 9 {
        let (bits, digit) = (at / 9, (at % 9) as Digit + 1);
        if Digits::from_bits(bits as u16).contains(digit) {
            let (count, members) = &mut table[bits];
            members[*count as usize] = digit;
            *count += 1;
        }
        at += 1;
    }
    table
};
