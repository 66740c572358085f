//! Judging a filled 9x9 grid in a few vector instructions.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::runtime::simd::{Backend, with_simd};
use crate::solve::classic::grid::{EMPTY, Grid, Input};

/// Where the six 16-byte vectors that cover a grid start. The last two overlap.
pub(crate) const VECTOR_OFFSETS: [usize; 6] = [0, 16, 32, 48, 64, 65];

/// Whether `answer` is complete, legal and within what `puzzle` allows. Any bytes may be passed.
#[inline]
pub fn solves(answer: &Grid, puzzle: Input) -> bool {
    match puzzle {
        Input::Givens(givens) => {
            with_simd!(Backend::current(), |simd| completes(simd, answer, givens))
        }
        Input::Marks(marks) => {
            is_solved(answer) && marks.iter().zip(answer).all(|(cell, &a)| cell.contains(a))
        }
    }
}

/// Whether `answer` is complete and legal. Any bytes may be passed.
#[inline]
pub fn is_solved(answer: &Grid) -> bool {
    solves(answer, Input::Givens(&EMPTY))
}

#[inline(always)]
fn completes<S: Simd>(simd: S, answer: &Grid, givens: &Grid) -> bool {
    // Digits 1 to 8 become one bit each, and 9 all eight. Nine such bytes XOR to zero only if each
    // digit occurs an odd number of times, which is once, or each an even number, which is not 9.
    const CODES: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 255, 0, 0, 0, 0, 0, 0];
    let load = |bytes: &[u8], offset: usize| u8x16::from_slice(simd, &bytes[offset..][..16]);

    let mut faults = u8x16::splat(simd, 0);
    for offset in VECTOR_OFFSETS {
        let (cells, givens) = (load(answer, offset), load(givens, offset));
        // Both terms are zero for a digit in a cell that is blank or gives that digit.
        faults |= (cells - 1).saturating_sub(8) | givens.min(givens ^ cells);
    }

    // Lane `i` of a row's vector is its column `i`, so lanes 9 and up mean nothing. Since XOR is
    // linear, nine columns, eight rows and four boxes imply the other houses.
    let mut bands = [u8x16::splat(simd, 0); 3];
    let mut row_faults = bands[0];
    for row in 0..8 {
        let codes = load(&CODES, 0).swizzle_dyn(load(answer, 9 * row));
        bands[row / 3] ^= codes;
        row_faults |= xor_of_three::<_, 3, 6>(xor_of_three::<_, 1, 2>(codes));
    }
    let last_row = load(answer, 65).shift_elements_left::<7>(0);
    let columns = bands[0] ^ bands[1] ^ bands[2] ^ load(&CODES, 0).swizzle_dyn(last_row);
    let boxes = xor_of_three::<_, 1, 2>(bands[0]) | xor_of_three::<_, 1, 2>(bands[1]);

    let lanes = |bytes: u128| load(&bytes.to_le_bytes(), 0);
    faults |=
        row_faults & lanes(0xFF) | boxes & lanes(0xFF00_00FF) | columns & lanes((1 << 72) - 1);
    faults.simd_eq(0).all_true()
}

/// Each lane XOR the lanes `A` and `B` places further on.
#[inline(always)]
fn xor_of_three<S: Simd, const A: usize, const B: usize>(lanes: u8x16<S>) -> u8x16<S> {
    lanes ^ lanes.slide::<A>(lanes) ^ lanes.slide::<B>(lanes)
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;
    use crate::generate::classic::full_grid;
    use crate::runtime::random::{Purpose, Stream};
    use crate::solve::classic::grid::{CELLS, House, column_of, row_of};

    fn plainly_solved(grid: &Grid) -> bool {
        let holds = |house: House, digit| house.cells().iter().any(|cell| grid[cell] == digit);
        House::all().all(|house| (1..=9).all(|digit| holds(house, digit)))
    }

    fn streams() -> impl Iterator<Item = Stream> {
        (0..50).map(|index| Stream::new(5, Purpose::Shuffle, index, 0))
    }

    #[test]
    fn any_other_byte_in_any_cell_spoils_a_solution() {
        let grid = full_grid(&mut streams().next().unwrap());
        for (cell, value) in (0..CELLS).flat_map(|cell| (0..=255).map(move |value| (cell, value))) {
            let mut changed = grid;
            changed[cell] = value;
            assert_eq!(is_solved(&changed), changed == grid);
            assert_eq!(solves(&grid, Input::Givens(&changed)), changed == grid || value == 0);
        }
    }

    #[test]
    fn swaps_that_keep_some_houses_legal_are_judged_by_the_others() {
        for grid in streams().map(|mut stream| full_grid(&mut stream)) {
            for (a, b) in (0..CELLS).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let mut cells_swapped = grid;
                cells_swapped.swap(a, b);
                assert_eq!(is_solved(&cells_swapped), grid[a] == grid[b]);
            }
            for (a, b) in (0..9).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let other = |line| if line == a || line == b { a + b - line } else { line };
                let rows = array::from_fn(|at| grid[9 * other(row_of(at)) + column_of(at)]);
                let columns = array::from_fn(|at| grid[9 * row_of(at) + other(column_of(at))]);
                assert_eq!(is_solved(&rows), plainly_solved(&rows));
                assert_eq!(is_solved(&columns), plainly_solved(&columns));
            }
        }
        assert!((0..=255).all(|value| !is_solved(&[value; CELLS])));
    }
}
