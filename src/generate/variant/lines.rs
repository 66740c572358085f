//! Thermometers, arrows, renban lines and whispers that never cross, nor turn back sharply.

use std::ops::RangeInclusive;

use super::{SIDES, Variant, Variants, written};
use crate::rules::geometry::{Cell, Digit, Offset};
use crate::rules::{Constraint, Kind, Rules, Value};
use crate::runtime::random::Stream;

const CORNERS: [Offset; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];

/// The percentage of cells that get a line. At 50, arrows take five times as long to prove.
const COVERAGE: usize = 40;

/// Each variant's kind of line, and the numbers of cells that it may have.
const STYLES: [(Variant, Kind, RangeInclusive<usize>); 4] = [
    (Variant::Thermo, Kind::Thermo, 3..=6),
    (Variant::Arrow, Kind::Arrow, 3..=5),
    (Variant::Renban, Kind::Renban, 3..=5),
    (Variant::Whispers, Kind::Whispers, 3..=7),
];

/// The kinds take turns to add a line, until enough cells have one or none fits. Fails unless
/// each kind has some.
pub fn draw(
    variants: Variants,
    rules: &Rules,
    grid: &[Digit],
    stream: &mut Stream,
) -> Option<Vec<Constraint>> {
    let mut styles = Vec::from_iter(STYLES.iter().filter(|style| variants.contains(style.0)));
    let (mut canvas, mut lines, wanted) = (Canvas::new(rules, grid), Vec::new(), styles.len());
    let (mut covered, cells) = (0, rules.shape().cells().count());
    while !styles.is_empty() && 100 * covered < COVERAGE * cells {
        styles.retain(|(_, kind, lengths)| {
            // On a small grid, short lines leave room for every kind.
            let (shortest, longest) = (*lengths.start(), *lengths.end());
            let longest = (rules.digit_count() - 1).clamp(shortest, longest);
            let length = shortest + stream.below((longest + 1 - shortest) as u32) as usize;
            let line = canvas.add(*kind, shortest..=length, stream);
            covered += line.as_ref().map_or(0, |line| line.cells.len());
            line.map(|line| lines.push(line)).is_some()
        });
        if lines.len() < wanted {
            return None;
        }
    }
    Some(lines)
}

/// A full grid, and where lines run on it.
struct Canvas<'a> {
    rules: &'a Rules,
    grid: &'a [Digit],
    is_taken: Vec<bool>,
    /// Whether a line runs through the bottom right corner of each cell.
    is_crossed: Vec<bool>,
}

impl<'a> Canvas<'a> {
    /// The canvas with the lines that the rules already have.
    fn new(rules: &'a Rules, grid: &'a [Digit]) -> Self {
        let free = vec![false; grid.len()];
        let mut canvas = Self { rules, grid, is_taken: free.clone(), is_crossed: free };
        for Constraint { kind, cells, .. } in rules.stated() {
            if kind.is_line() {
                (1..=cells.len()).for_each(|end| canvas.mark_end(&cells[..end], true));
            }
        }
        canvas
    }

    /// Adds the longest line that fits, from the first cell of a random order that has one.
    fn add(
        &mut self,
        kind: Kind,
        lengths: RangeInclusive<usize>,
        stream: &mut Stream,
    ) -> Option<Constraint> {
        let mut starts =
            Vec::from_iter(self.rules.shape().cells().filter(|&cell| !self.is_taken[cell]));
        // One order of steps for the whole line keeps it fairly straight.
        let mut steps = [SIDES, CORNERS];
        stream.shuffle(&mut starts);
        steps.iter_mut().for_each(|steps| stream.shuffle(steps));

        let mut line = Vec::new();
        lengths.rev().find(|&length| {
            let wish = Wish { kind, length, steps: steps.as_flattened() };
            starts.iter().any(|&start| self.extend(&mut line, start, (0, 0), &wish))
        })?;
        let values = match kind {
            Kind::Arrow => vec![1],
            Kind::Whispers => vec![self.whisper_gap()],
            _ => vec![],
        };
        Some(Constraint::new(kind, line, values))
    }

    /// Takes `line` to `cell` by `step`, and on to its end. If it cannot, all stays as it was.
    fn extend(&mut self, line: &mut Vec<Cell>, cell: Cell, step: Offset, wish: &Wish) -> bool {
        line.push(cell);
        let crosses = self.last_corner(line).is_some_and(|corner| self.is_crossed[corner]);
        if !self.is_taken[cell] && !crosses && self.suits(line, wish) {
            self.mark_end(line, true);
            let mut onward =
                wish.steps.iter().filter(|next| next.0 * step.0 + next.1 * step.1 >= 0);
            if line.len() == wish.length
                || onward.any(|&step| {
                    self.rules
                        .shape()
                        .step(cell, step)
                        .is_some_and(|next| self.extend(line, next, step, wish))
                })
            {
                return true;
            }
            self.mark_end(line, false);
        }
        line.pop();
        false
    }

    /// Whether the last digit of a line suits those before it, and the length that it is to have.
    fn suits(&self, line: &[Cell], &Wish { kind, length, .. }: &Wish) -> bool {
        let mut digits =
            line.iter().rev().map(|&cell| written(self.rules, self.grid, cell) as usize);
        let (Some(last), Some(before)) = (digits.next(), digits.clone().next()) else {
            return true;
        };
        match kind {
            Kind::Thermo => last > before,
            Kind::Renban => digits.all(|digit| (1..length).contains(&digit.abs_diff(last))),
            Kind::Whispers => last.abs_diff(before) >= self.whisper_gap() as usize,
            _ => {
                let (bulb, shaft) = (digits.next_back().unwrap_or(0), last + digits.sum::<usize>());
                if line.len() == length { shaft == bulb } else { shaft < bulb }
            }
        }
    }

    fn whisper_gap(&self) -> Value {
        self.rules.digit_count().div_ceil(2) as Value
    }

    /// Takes or frees the last cell of a line, and the corner that leads there.
    fn mark_end(&mut self, line: &[Cell], is_used: bool) {
        self.is_taken[line[line.len() - 1]] = is_used;
        if let Some(corner) = self.last_corner(line) {
            self.is_crossed[corner] = is_used;
        }
    }

    /// If the last step of a line is diagonal, the cell whose bottom right corner it runs through.
    fn last_corner(&self, line: &[Cell]) -> Option<Cell> {
        let shape = self.rules.shape();
        let [(row, column), (next_row, next_column)] =
            line.last_chunk()?.map(|at| shape.position(at));
        (row != next_row && column != next_column)
            .then(|| row.min(next_row) * shape.width() + column.min(next_column))
    }
}

/// The line that is being looked for, and the order in which to try steps.
struct Wish<'a> {
    kind: Kind,
    length: usize,
    steps: &'a [Offset],
}
