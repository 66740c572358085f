//! Judging grids by the rules alone, with no search.

use std::array;

use crate::grid::{CELLS, Grid, House, Marks, Puzzle};
use crate::sets::Digits;

/// Whether `answer` is complete and legal. Any bytes may be passed.
#[inline]
pub fn is_solved(answer: &Grid) -> bool {
    // Digits 1 to 8 become one bit each, and 9 all eight. Nine such bytes XOR to zero only if each
    // digit occurs an odd number of times, which is once, or each an even number, which is not 9.
    let mut codes = [0; CELLS];
    let mut highest = 0;
    for (code, value) in codes.iter_mut().zip(answer) {
        let shift = value.wrapping_sub(1);
        highest = highest.max(shift);
        // Spelt out because vector units have no variable shift for bytes.
        let bit: u8 = 1 + (shift & 1);
        let bit = if shift & 2 == 0 { bit } else { bit << 2 };
        let bit = if shift & 4 == 0 { bit } else { bit << 4 };
        *code = if shift == 8 { u8::MAX } else { bit };
    }

    // A word holds the first eight cells of a row. Since XOR is linear, nine rows, eight columns
    // and four boxes imply the other houses.
    let mut faults = 0;
    let mut bands = [0; 3];
    for (index, &[ref cells @ .., last]) in codes.as_chunks::<9>().0.iter().enumerate() {
        let word = u64::from_le_bytes(*cells);
        bands[index / 3] ^= word;
        faults |= [32, 16, 8].iter().fold(word, |word, by| word ^ word >> by) as u8 ^ last;
    }
    let boxes = |band: u64| (band ^ band >> 8 ^ band >> 16) & 0xFF00_00FF;
    let columns = bands[0] ^ bands[1] ^ bands[2];
    (highest < 9) & (faults == 0) & (columns | boxes(bands[0]) | boxes(bands[1]) == 0)
}

/// Whether `answer` is complete, legal and within what `puzzle` allows.
#[inline]
pub fn solves(answer: &Grid, puzzle: Puzzle) -> bool {
    is_solved(answer)
        && match puzzle {
            Puzzle::Givens(givens) => {
                // Zero where the cell is blank or kept. With no early exit, the loop vectorises.
                let changes = givens.iter().zip(answer).map(|(&given, &a)| given.min(given ^ a));
                changes.fold(0, |all, change| all | change) == 0
            }
            Puzzle::Marks(marks) => marks.iter().zip(answer).all(|(cell, &a)| cell.contains(a)),
        }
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
