//! Judging grids by the rules alone, with no search.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use crate::grid::{CELLS, EMPTY, Grid, House, Marks, Puzzle};
use crate::sets::Digits;
use crate::solve::backend::{Backend, with_simd};

/// Where the six 16-byte vectors that cover a grid start. The last two overlap.
pub(crate) const VECTOR_OFFSETS: [usize; 6] = [0, 16, 32, 48, 64, 65];

/// Whether `answer` is complete, legal and within what `puzzle` allows. Any bytes may be passed.
#[inline]
pub fn solves(answer: &Grid, puzzle: Puzzle) -> bool {
    match puzzle {
        Puzzle::Givens(givens) => {
            with_simd!(Backend::current(), |simd| completes(simd, answer, givens))
        }
        Puzzle::Marks(marks) => {
            is_solved(answer) && marks.iter().zip(answer).all(|(cell, &a)| cell.contains(a))
        }
    }
}

/// Whether `answer` is complete and legal. Any bytes may be passed.
#[inline]
pub fn is_solved(answer: &Grid) -> bool {
    solves(answer, Puzzle::Givens(&EMPTY))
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

/// Whether any digit appears twice in a house.
pub fn has_conflict(grid: &Grid) -> bool {
    Tally::of(&placed(Puzzle::Givens(grid))).twice != [Digits::NONE; 27]
}

/// For each cell, whether its digit appears again in its row, column or box.
pub fn conflicts(puzzle: Puzzle) -> [bool; CELLS] {
    let placed = placed(puzzle);
    let repeated = around(&Tally::of(&placed).twice);
    array::from_fn(|cell| !(placed[cell] & repeated[cell]).is_empty())
}

/// For each cell, the digits that the puzzle allows there and that no other cell of its row, column
/// or box holds. A filled cell keeps its own digit.
pub fn candidates(puzzle: Puzzle) -> Marks {
    let (allowed, placed) = (puzzle.marks(), placed(puzzle));
    let seen = around(&Tally::of(&placed).once);
    array::from_fn(|cell| (allowed[cell] - seen[cell]) | placed[cell])
}

/// Each cell's digit, or none. Among pencil marks, a lone candidate counts as placed.
fn placed(puzzle: Puzzle) -> Marks {
    puzzle.marks().map(|marks| if marks.bits().is_power_of_two() { marks } else { Digits::NONE })
}

/// The digits that each house holds at least once, and at least twice.
struct Tally {
    once: [Digits; 27],
    twice: [Digits; 27],
}

impl Tally {
    fn of(placed: &Marks) -> Self {
        let (mut once, mut twice) = ([Digits::NONE; 27], [Digits::NONE; 27]);
        for (row, cells) in placed.as_chunks::<9>().0.iter().enumerate() {
            for (column, &digit) in cells.iter().enumerate() {
                for house in houses(row, column) {
                    twice[house] |= once[house] & digit;
                    once[house] |= digit;
                }
            }
        }
        Self { once, twice }
    }
}

/// For each cell, the union of its three houses' sets.
fn around(sets: &[Digits; 27]) -> Marks {
    let mut unions = [Digits::NONE; CELLS];
    for (row, cells) in unions.as_chunks_mut::<9>().0.iter_mut().enumerate() {
        for (column, union) in cells.iter_mut().enumerate() {
            let [a, b, c] = houses(row, column);
            *union = sets[a] | sets[b] | sets[c];
        }
    }
    unions
}

/// [`House::of`] without its divisions by nine, so that loops over a row unroll.
#[inline]
fn houses(row: usize, column: usize) -> [usize; 3] {
    [House::row(row), House::column(column), House::r#box(row / 3 * 3 + column / 3)]
        .map(House::index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::full_grid;
    use crate::grid::{column_of, peers, row_of};
    use crate::random::{Purpose, Stream};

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
            assert_eq!(solves(&grid, Puzzle::Givens(&changed)), changed == grid || value == 0);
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

    #[test]
    fn conflicts_and_candidates_follow_from_the_peers() {
        for (sparseness, mut stream) in (10..).step_by(4).zip(streams()) {
            let grid: Grid = array::from_fn(|_| stream.below(sparseness) as u8);
            let grid = grid.map(|value| if value > 9 { 0 } else { value });
            let puzzle = Puzzle::Givens(&grid);
            let is_seen = |cell, digit| peers(cell).iter().any(|peer| grid[peer] == digit);
            let clashing = array::from_fn(|cell| grid[cell] != 0 && is_seen(cell, grid[cell]));
            let open = array::from_fn(|cell| match grid[cell] {
                0 => (1..=9).filter(|&digit| !is_seen(cell, digit)).collect(),
                given => Digits::only(given),
            });
            assert_eq!(conflicts(puzzle), clashing);
            assert_eq!(has_conflict(&grid), clashing.contains(&true));
            assert_eq!(candidates(puzzle), open);
        }
    }
}
