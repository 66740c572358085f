//! Which of a text's grids is its answer: the last that neither restates the puzzle nor checks
//! the grid before it.

use std::ops::Range;

use super::has_blank;
use super::thinking::said;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Cell, Digit};
use crate::rules::{Rules, Shape};
use crate::solve::judge::seems_to_solve;
use crate::text::find::grids_of;

/// How many different checks may follow an answer. The limit keeps the search linear.
const MOST_CHECKS: usize = 16;

/// The grid that a text gives as its final answer to a puzzle.
pub fn answer_in(text: &[u8], puzzle: Puzzle) -> Option<Vec<Digit>> {
    if let Some(grid) = bare_digits(text, puzzle.rules.shape()) {
        return Some(grid);
    }
    let (mut answer, mut echo) = (None, None);
    let mut later: Vec<Vec<Digit>> = Vec::new();
    for part in said(text) {
        for (index, found) in grids_of(part.text, puzzle.rules.shape()).enumerate() {
            let grid = found.digits;
            if restates(&grid, puzzle) {
                // It is an answer, if an idle one, only when nothing else is said in its place.
                if echo.is_none()
                    && (part.is_tagged || index == 0 && is_alone(part.text, found.span))
                {
                    echo = Some(grid);
                }
                continue;
            }
            // Columns or boxes can pass for the grid only in a square, and only after another grid.
            if !puzzle.rules.shape().is_square() || text.len() < 2 * grid.len() {
                return Some(grid);
            }
            let is_checked = later.iter().all(|it| *it == grid || checks(it, &grid, puzzle.rules));
            if later.len() == MOST_CHECKS || is_an_attempt(&grid, puzzle) {
                return if is_checked { Some(grid) } else { answer };
            }
            if is_checked {
                answer = Some(grid.clone());
            }
            if !later.contains(&grid) {
                later.push(grid);
            }
        }
    }
    answer.or(echo)
}

/// The commonest answer, a digit for each cell and nothing else, needs no search.
fn bare_digits(text: &[u8], shape: &Shape) -> Option<Vec<Digit>> {
    let size = shape.digit_count();
    let may_be_bare = shape.is_ordinary() && size <= 9 && text.len() == shape.cell_count();
    (may_be_bare && text.iter().all(|&byte| (b'1'..=b'0' + size as u8).contains(&byte)))
        .then(|| text.iter().map(|byte| byte - b'0').collect())
}

fn is_alone(text: &[u8], span: Range<usize>) -> bool {
    !text[span.end..].iter().chain(&text[..span.start]).any(u8::is_ascii_alphanumeric)
}

/// Whether an unfinished grid fills none of the puzzle's blanks.
fn restates(grid: &[Digit], puzzle: Puzzle) -> bool {
    has_blank(grid, puzzle.rules.shape())
        && grid.iter().zip(puzzle.givens).all(|(&it, &given)| it == 0 || given != 0)
}

/// Whether a grid fits the puzzle too well to be a check of another, so that the search can end.
fn is_an_attempt(grid: &[Digit], puzzle: Puzzle) -> bool {
    let Puzzle { rules, givens, .. } = puzzle;
    let changes = |family| {
        let is_changed = |&(&digit, cell): &(_, Cell)| givens[cell] != 0 && givens[cell] != digit;
        grid.iter().zip(cells_by(family, rules)).filter(is_changed).count()
    };
    seems_to_solve(grid, puzzle) || {
        let (count, changed) = (givens.iter().filter(|&&given| given != 0).count(), changes(0));
        2 * count > 3 * rules.digit_count()
            && 4 * changed < count
            && (1..family_count(rules)).all(|family| changes(family) > changed)
    }
}

/// Whether the lines of a later grid list the houses of an answer, bar a few slips.
fn checks(later: &[Digit], answer: &[Digit], rules: &Rules) -> bool {
    let slips = |family| {
        later.iter().zip(cells_by(family, rules)).filter(|&(&it, cell)| it != answer[cell]).count()
    };
    let allowed = slips(0).min(later.len() / 16 + 1);
    (1..family_count(rules)).any(|family| slips(family) < allowed)
        || samples_houses(later, answer, rules)
}

/// Whether each line is some house of the answer, as it is or sorted, and the lines are no rival
/// to it: they leave most of its rows, and would repeat a digit in a column.
fn samples_houses(later: &[Digit], answer: &[Digit], rules: &Rules) -> bool {
    let size = rules.digit_count();
    let lines = || later.chunks_exact(size);
    let is_house = |line: &&[Digit]| {
        let is_sorted = line.is_sorted();
        line.iter().copied().eq(1..=size as Digit)
            || rules.shape().houses().any(|house| {
                let digits = house.iter().map(|&cell| answer[cell]);
                digits.clone().eq(line.iter().copied()) || is_sorted && sorted(digits) == *line
            })
    };
    let kept = lines().zip(answer.chunks_exact(size)).filter(|(line, row)| line == row).count();
    let repeats = |at: usize| later[at + size..].iter().step_by(size).any(|&it| it == later[at]);
    2 * kept <= size
        && (0..later.len() - size).any(repeats)
        && lines().filter(|line| !is_house(line)).nth(size / 6).is_none()
}

fn sorted(digits: impl Iterator<Item = Digit>) -> Vec<Digit> {
    let mut digits = Vec::from_iter(digits);
    digits.sort_unstable();
    digits
}

/// The families of houses are the rows, the columns, and any boxes or regions.
fn family_count(rules: &Rules) -> usize {
    rules.shape().houses().len() / rules.digit_count()
}

/// Every cell, a house of one family at a time.
fn cells_by(family: usize, rules: &Rules) -> impl Iterator<Item = Cell> {
    rules
        .shape()
        .houses()
        .skip(family * rules.digit_count())
        .take(rules.digit_count())
        .flatten()
        .copied()
}
