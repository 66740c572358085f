//! Unique rectangles of types 1 to 6 and hidden rectangles, even where a corner lacks a digit.
//!
//! The swap that gives a second solution may then need a candidate that is gone. That is no
//! obstacle if the filled cells alone have one solution, since the swap leaves them as they are.
//! Otherwise the candidate's absence may be the very clue that makes the puzzle unique, as in a
//! pencil-mark puzzle, and only rectangles with all eight candidates count.

use std::cell::LazyCell;

use super::ring::{Deduction, Ring};
use crate::logic::classic::position::Position;
use crate::logic::classic::step::{Escape, Step};
use crate::logic::classic::survey::Survey;
use crate::runtime::threads::Unwatched;
use crate::solve::classic;
use crate::solve::classic::grid::{Cell, Digit, House, Input, column_of, row_of};
use crate::solve::classic::sets::{Cells, Digits};

type Visit<'a> = &'a mut dyn FnMut(Deduction) -> Option<Step>;

/// A step of type 1 to 6.
pub fn unique(survey: &Survey) -> Option<Step> {
    find(survey, |ring, _, mut visit| {
        ring.deduce(survey, &mut visit).or_else(|| crossed(survey.position, ring, visit))
    })
}

/// One corner has only the two digits, and both lines of the opposite corner confine one of them
/// to the rectangle. The other digit leaves that opposite corner.
pub fn hidden(survey: &Survey) -> Option<Step> {
    find(survey, |ring, corner, visit| {
        let [row, column, _] = House::of(corner);
        ring.pair.iter().find_map(|digit| {
            confines(survey.position, ring, digit, [row, column]).then_some(())?;
            let escape = Escape::Corner { digit, lines: [row, column] };
            let digits = ring.pair - Digits::only(digit);
            visit(Deduction { escape, cells: Cells::only(corner), digits })
        })
    })
}

/// Type 6: the guards are opposite, and two parallel lines confine a digit to the rectangle.
fn crossed(position: &Position, ring: Ring, visit: Visit) -> Option<Step> {
    let [first, second] = Vec::from_iter(ring.guards.iter().map(House::of)).try_into().ok()?;
    (first[0] != second[0] && first[1] != second[1]).then_some(())?;
    ring.pair.iter().find_map(|digit| {
        let mut parallels = (0..2).map(|kind| [first[kind], second[kind]]);
        let lines = parallels.find(|&lines| confines(position, ring, digit, lines))?;
        let escape = Escape::Crossed { digit, lines };
        visit(Deduction { escape, cells: ring.guards, digits: Digits::only(digit) })
    })
}

/// Whether both lines need the digit, and can have it only in the ring.
fn confines(position: &Position, ring: Ring, digit: Digit, lines: [House; 2]) -> bool {
    lines.iter().all(|&line| {
        position.missing(line).contains(digit)
            && ((position.places(digit) & line.cells()) - ring.cells).is_empty()
    })
}

/// Has `deduce` look at each rectangle with a bivalue corner, given the corner opposite that one.
fn find(survey: &Survey, deduce: impl Fn(Ring, Cell, Visit) -> Option<Step>) -> Option<Step> {
    let position = survey.position;
    let digits_suffice = LazyCell::new(|| {
        classic::search(Input::Givens(position.grid()), 2, &Unwatched).is_ok_and(|o| o.count == 1)
    });
    position.bivalue().iter().find_map(|start| {
        let [x, y] = position.pair(start)?.map(|digit| position.places(digit));
        let [row, column, r#box] = House::of(start).map(House::cells);
        let pool = (x | y) - Cells::only(start);
        (pool & row).iter().find_map(|beside| {
            // Two boxes, so exactly one of the neighbours shares the first.
            let belows = if r#box.contains(beside) { column - r#box } else { column & r#box };
            (pool & belows).iter().find_map(|below| {
                let corner = 9 * row_of(below) + column_of(beside);
                let [one, other] = [[start, corner], [beside, below]].map(Cells::from_iter);
                let can_fill = |x, y| ((one - x) | (other - y)).is_empty();
                (can_fill(x, y) || can_fill(y, x)).then_some(())?;
                let (cells, pair) = (one | other, position.marks(start));
                let guards = cells.iter().filter(|&c| !(position.marks(c) - pair).is_empty());
                let extras = position.marks_of_any(cells) - pair;
                let ring = Ring { cells, pair, guards: guards.collect(), extras };
                let is_whole = can_fill(x, y) && can_fill(y, x);
                deduce(ring, corner, &mut |deduction| {
                    (deduction.removes_any(position) && (is_whole || *digits_suffice))
                        .then(|| ring.report(survey, deduction))?
                })
            })
        })
    })
}
