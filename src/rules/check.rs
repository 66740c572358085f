//! Judging grids by their rules alone, with no search.

use crate::rules::chunk::Puzzle;
use crate::rules::constraints::Entry;
use crate::rules::error::{ClauseName, Fault};
use crate::rules::geometry::{Cell, Digit, Mask, digits_of, mask_of};
use crate::rules::{Clause, Rules, Value};

/// Fails unless every value is a digit or a blank, and every hole a blank.
#[inline]
pub fn check_values(Puzzle { rules, givens, .. }: Puzzle) -> Result<(), Fault> {
    let (shape, digits) = (rules.shape(), rules.shape().digits());
    if let Some(hole) = shape.holes().find(|&hole| givens[hole] != 0) {
        return Err(Fault::FilledHole(shape.cell_name(hole)));
    }
    let is_stray = |value: Digit| value > digits.count;
    // Taking the maximum vectorises; searching does not.
    if !is_stray(givens.iter().fold(0, |max, &value| value.max(max))) {
        return Ok(());
    }
    let cell = givens.iter().position(|&value| is_stray(value)).unwrap_or(0);
    Err(Fault::Stray(shape.cell_name(cell), digits.written(givens[cell]).to_string(), digits))
}

/// Fails on a stray value, on the first given in reading order that clashes with an earlier one,
/// or else on the first constraint that the givens break.
pub fn check_givens(puzzle: Puzzle) -> Result<(), Fault> {
    check_values(puzzle)?;
    let Puzzle { rules, givens, .. } = puzzle;
    let houses =
        rules.shape().houses().enumerate().filter(|(_, cells)| repeated(puzzle, cells) != 0);
    let clashes = houses.filter_map(|(house, cells)| {
        (0..cells.len()).filter(|&at| givens[cells[at]] != 0).find_map(|at| {
            let first = cells[..at].iter().find(|&&cell| givens[cell] == givens[cells[at]])?;
            Some((cells[at], house, *first))
        })
    });
    if let Some((second, house, first)) = clashes.min() {
        let cells = [first, second].map(|cell| rules.shape().cell_name(cell));
        let digit = rules.shape().digits().written(givens[second]);
        return Err(Fault::Clash(digit, rules.shape().house_name(house), cells));
    }
    first_broken(puzzle).map_or(Ok(()), |clause| Err(Fault::Broken(clause)))
}

/// The first clause that the givens break.
pub fn first_broken(puzzle: Puzzle) -> Option<ClauseName> {
    let mut first = None;
    for_each_broken(puzzle, |clause| {
        first.get_or_insert_with(|| ClauseName::new(puzzle.rules, clause));
    });
    first
}

/// Fails unless `count`, from a search with a limit of 2 or more, says that the puzzle is proper.
#[inline]
pub fn check_unique(puzzle: Puzzle, count: u64) -> Result<(), Fault> {
    match count {
        0 => check_givens(puzzle).and(Err(Fault::NoSolution)),
        1 => Ok(()),
        _ => Err(Fault::MultipleSolutions),
    }
}

/// Whether `answer` is complete, legal and within what `puzzle` allows, with any hidden cells left
/// blank. Any bytes may be passed.
pub fn solves(answer: &[Digit], puzzle: Puzzle) -> bool {
    let (filled, shape) = (Puzzle::new(puzzle.rules, answer), puzzle.rules.shape());
    answer.len() == puzzle.givens.len()
        && shape.cells().all(|cell| filled.placed(cell) & puzzle.allowed(cell) != 0)
        && shape.holes().all(|hole| answer[hole] == 0 && puzzle.givens[hole] == 0)
        && shape.houses().all(|cells| repeated(filled, cells) == 0)
        && first_broken(filled).is_none()
}

/// Whether a digit for every cell, hidden ones too, keeps all the constraints.
pub fn keeps_constraints(rules: &Rules, filling: &[Digit]) -> bool {
    let entry = |&cell: &Cell| Some(rules.shape().digits_at(cell).written(filling[cell]) as Value);
    let mut is_kept = true;
    rules.for_each_clause(|clause| {
        is_kept &= clause.holds(rules, &Vec::from_iter(clause.cells.iter().map(entry)));
    });
    is_kept
}

/// Flags each cell whose given clashes with another, or helps to break a constraint.
pub fn conflicts(puzzle: Puzzle, flags: &mut [bool]) {
    flags.fill(false);
    for cells in puzzle.rules.shape().houses() {
        let repeated = repeated(puzzle, cells);
        if repeated != 0 {
            cells.iter().for_each(|&cell| flags[cell] |= puzzle.placed(cell) & repeated != 0);
        }
    }
    for_each_broken(puzzle, |Clause { kind, cells, .. }| {
        let cells = Vec::from_iter(cells.iter().copied().filter(|&cell| cell < flags.len()));
        let blamed = match repeated(puzzle, &cells) {
            digits if digits != 0 && kind.is_distinct() => digits,
            _ => Mask::MAX,
        };
        cells.iter().for_each(|&cell| flags[cell] |= puzzle.placed(cell) & blamed != 0);
    });
}

/// For each blank, the digits that the puzzle allows there and that would neither clash with a
/// given nor break a constraint. A filled cell keeps its own digit.
pub fn candidates(puzzle: Puzzle) -> Vec<Mask> {
    let mut masks = Vec::from_iter((0..puzzle.givens.len()).map(|cell| puzzle.allowed(cell)));
    for cells in puzzle.rules.shape().houses() {
        let taken = cells.iter().fold(0, |taken, &cell| taken | puzzle.placed(cell));
        for &cell in cells {
            masks[cell] = masks[cell] & !taken | puzzle.placed(cell);
        }
    }
    let range = puzzle.rules.shape().digits();
    for_each_clause(puzzle, |clause, digits| {
        for (at, &cell) in clause.cells.iter().enumerate() {
            if cell >= masks.len() || digits[at].is_some() || clause.cells[..at].contains(&cell) {
                continue;
            }
            let mut write = |entry: Entry| {
                let places = clause.cells.iter().zip(&mut *digits);
                places.filter(|(at, _)| **at == cell).for_each(|(_, held)| *held = entry);
                entry.is_none() || clause.holds(puzzle.rules, digits)
            };
            let fits = |&digit: &Digit| write(Some(range.written(digit) as Value));
            masks[cell] = digits_of(masks[cell]).filter(fits).map(mask_of).sum();
            write(None);
        }
    });
    masks
}

/// The mask of a cell's given, which a hidden cell never has.
#[inline]
fn given(puzzle: Puzzle, cell: Cell) -> Mask {
    if cell < puzzle.givens.len() { puzzle.placed(cell) } else { 0 }
}

/// Visits each clause with the givens of its cells.
fn for_each_clause(puzzle: Puzzle, mut visit: impl FnMut(Clause, &mut [Entry])) {
    let written = |cell| puzzle.rules.shape().digits().written(puzzle.givens[cell]) as Value;
    let entry = |&cell: &Cell| (given(puzzle, cell) != 0).then(|| written(cell));
    let mut digits = Vec::new();
    puzzle.rules.for_each_clause(|clause| {
        digits.clear();
        digits.extend(clause.cells.iter().map(entry));
        visit(clause, &mut digits);
    });
}

/// Visits the clauses that the givens break. One that has no givens is not their fault.
fn for_each_broken(puzzle: Puzzle, mut visit: impl FnMut(Clause)) {
    for_each_clause(puzzle, |clause, digits| {
        if digits.iter().any(Option::is_some) && !clause.holds(puzzle.rules, digits) {
            visit(clause);
        }
    });
}

/// The digits that are given more than once among some cells.
#[inline]
fn repeated(puzzle: Puzzle, cells: &[Cell]) -> Mask {
    let placed = cells.iter().map(|&cell| puzzle.placed(cell));
    placed.fold((0, 0), |(once, twice), digit| (once | digit, twice | once & digit)).1
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;
    use crate::runtime::random::{Purpose, Stream};
    use crate::solve::classic::grid::{Grid, peers};

    #[test]
    fn conflicts_and_candidates_follow_from_the_peers() {
        for index in 0..50 {
            let mut stream = Stream::new(5, Purpose::Shuffle, index.into(), 0);
            let grid: Grid = array::from_fn(|_| stream.below(10 + 4 * index) as u8);
            let grid = grid.map(|value| if value > 9 { 0 } else { value });
            let puzzle = Puzzle::new(Rules::classic(), &grid);
            let is_seen = |cell, digit| peers(cell).iter().any(|peer| grid[peer] == digit);
            let clashing = array::from_fn(|cell| grid[cell] != 0 && is_seen(cell, grid[cell]));
            let open: [Mask; 81] = array::from_fn(|cell| match grid[cell] {
                0 => (1..=9).filter(|&digit| !is_seen(cell, digit)).map(mask_of).sum(),
                given => mask_of(given),
            });
            let mut flags = [true; 81];
            conflicts(puzzle, &mut flags);
            assert_eq!(flags, clashing);
            assert_eq!(check_givens(puzzle).is_err(), clashing.contains(&true));
            assert_eq!(candidates(puzzle), open);
        }
    }
}
