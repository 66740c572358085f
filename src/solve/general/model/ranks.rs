//! The order of a square grid's *readings*: its rows and columns as numbers, from each side.
//!
//! Each digit starts one reading from each side. So a rank tells a reading's first digit, and how
//! many of its three rivals are lower.

use super::sums::{from_lowest, to_highest};
use crate::rules::geometry::{Cell, Mask, bits_of};
use crate::rules::{Constraint, Kind, Rules, Value};
use crate::solve::general::domains::Contradiction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Reading {
    first: Cell,
    step: isize,
}

impl Reading {
    /// The one that comes from the left, right, top or bottom of a row or column.
    fn new(size: usize, side: usize, line: usize) -> Self {
        let (last, down) = (size - 1, size as isize);
        let ways =
            [(line * size, 1), (line * size + last, -1), (line, down), (last * size + line, -down)];
        Self { first: ways[side].0, step: ways[side].1 }
    }

    fn along(cells: &[Cell]) -> Self {
        Self { first: cells[0], step: cells[1] as isize - cells[0] as isize }
    }

    fn cell(self, at: usize) -> Cell {
        self.first.wrapping_add_signed(self.step * at as isize)
    }

    /// The cells at each place but the first, where the two readings have different ones.
    fn against(self, other: Self, size: usize) -> impl Iterator<Item = (Cell, Cell)> {
        (1..size).map(move |at| (self.cell(at), other.cell(at))).filter(|(a, b)| a != b)
    }

    /// Whether it can be the lower of two that start with this digit.
    fn can_be_below(
        self,
        other: Self,
        size: usize,
        masks: &[Mask],
        first: Mask,
        may_tie: bool,
    ) -> bool {
        let mut used = first;
        for (own, other) in self.against(other, size).map(|(a, b)| (masks[a], masks[b])) {
            if own & !used & to_highest(other & !used) >> 1 != 0 {
                return true;
            } else if own & other & !used == 0 {
                return false;
            }
            // The two agree so far, on the one digit that they share.
            used |= own & other;
        }
        may_tie
    }

    /// Keeps it from being higher than another, if both start with this digit.
    fn keep_below(self, other: Self, size: usize, masks: &mut [Mask], first: Mask) {
        let mut used = first;
        for (own, other) in self.against(other, size) {
            masks[own] &= !used & to_highest(masks[other] & !used);
            masks[other] &= !used & from_lowest(masks[own]);
            if masks[own] & to_highest(masks[other]) >> 1 != 0 {
                return;
            }
            used |= masks[own];
        }
    }
}

/// One clue. The masks are those of the whole grid.
#[derive(Clone, Debug)]
pub struct Rank {
    size: usize,
    reading: Reading,
    digit: Mask,
    lower_rivals: usize,
    may_tie: bool,
    /// The readings that have a clue for certain, and whether that is lower.
    clued: Vec<(Reading, bool)>,
}

impl Rank {
    pub fn new(rules: &Rules, Constraint { cells, values, .. }: &Constraint) -> Self {
        let (rank, below): (Value, _) = (values[0], values[0] as usize - 1);
        let others = rules.stated().filter(|other| other.kind == Kind::FullRank);
        let rivals = others.filter(|other| (other.values[0] - 1) / 4 == (rank - 1) / 4);
        Self {
            size: cells.len(),
            reading: Reading::along(cells),
            digit: 1 << (below / 4),
            lower_rivals: below % 4,
            may_tie: values[1] == 1,
            clued: rivals.map(|it| (Reading::along(&it.cells), it.values[0] < rank)).collect(),
        }
    }

    pub fn narrow(&self, masks: &mut [Mask]) -> Result<(), Contradiction> {
        let Self { size, reading: own, digit, .. } = *self;
        masks[own.first] &= digit;
        let others = (0..4).filter(|&side| Reading::new(size, side, 0).step != own.step);
        let mut sides = [(0, 0, 0); 3];
        sides.iter_mut().zip(others).for_each(|(slot, side)| *slot = self.rivals(side, masks));
        let least = sides.iter().filter(|&&(_, _, higher)| higher == 0).count();
        let most = sides.iter().filter(|&&(_, lower, _)| lower != 0).count();
        if !(least..=most).contains(&self.lower_rivals) {
            return Err(Contradiction);
        }
        for (side, lower, higher) in sides {
            let (lower, higher) = match (lower, higher) {
                (1.., 1..) if self.lower_rivals == least => (0, higher),
                (1.., 1..) if self.lower_rivals == most => (lower, 0),
                (0, 0) => return Err(Contradiction),
                either => either,
            };
            for line in bits_of(!(lower | higher)).take_while(|&line| line < size) {
                masks[Reading::new(size, side, line).first] &= !digit;
            }
            let rival = Reading::new(size, side, (lower | higher).trailing_zeros() as usize);
            match (lower.count_ones(), higher.count_ones()) {
                (1, 0) => rival.keep_below(own, size, masks, digit),
                (0, 1) => own.keep_below(rival, size, masks, digit),
                _ => {}
            }
        }
        Ok(())
    }

    /// A side, with a bit for each line that could be its rival and lower, and then not lower.
    fn rivals(&self, side: usize, masks: &[Mask]) -> (usize, u32, u32) {
        let (own, mut lower, mut higher) = (self.reading, 0, 0);
        for line in 0..self.size {
            let rival = Reading::new(self.size, side, line);
            if masks[rival.first] & self.digit != 0 {
                let is_lower = !self.clued.contains(&(rival, false))
                    && rival.can_be_below(own, self.size, masks, self.digit, false);
                let is_higher = !self.clued.contains(&(rival, true))
                    && own.can_be_below(rival, self.size, masks, self.digit, self.may_tie);
                lower |= u32::from(is_lower) << line;
                higher |= u32::from(is_higher) << line;
            }
        }
        (side, lower, higher)
    }
}

/// No two readings that are complete are alike.
pub fn no_ties(masks: &[Mask]) -> Result<(), Contradiction> {
    let size = masks.len().isqrt();
    let number = |index| {
        let digits = (0..size).map(|at| masks[Reading::new(size, index % 4, index / 4).cell(at)]);
        let mut digits = digits.map(|mask| mask.is_power_of_two().then(|| mask.trailing_zeros()));
        digits.try_fold(0, |number: u128, digit| Some(number << 5 | u128::from(digit?)))
    };
    let mut numbers = Vec::from_iter((0..4 * size).filter_map(number));
    numbers.sort_unstable();
    if numbers.windows(2).any(|pair| pair[0] == pair[1]) { Err(Contradiction) } else { Ok(()) }
}
