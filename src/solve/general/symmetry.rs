//! Changes that turn every solution of a puzzle into another: swapping digits that the rules treat
//! alike, reversing the order of the digits, and turning or mirroring the grid.

use std::collections::BTreeSet;

use crate::rules::geometry::{Cell, Mask};
use crate::rules::{Constraint, Kind, Rules};

/// Which changes to the digits a rule allows, from the fewest to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Freedom {
    None,
    Reversal,
    AnySwap,
}

impl Freedom {
    /// Each kind that has any must also mean the same when its cells are listed backwards.
    fn of(constraint: &Constraint) -> Self {
        use Kind::*;
        match (constraint.kind, &constraint.values[..]) {
            (Antiknight | Antiking | Disjoint | Windoku | Diagonal | ExtraRegion, _)
            | (Palindrome | Clone, _)
            // The masks say all that these do.
            | (Given | Odd | Even, _)
            | (Cage, []) => Self::AnySwap,
            (Nonconsecutive | Whispers | Difference | Renban | Nabner, _)
            | (Between | Lockout | Entropic | Modular, _)
            | (Sandwich, [0]) => Self::Reversal,
            _ => Self::None,
        }
    }
}

/// A turn or a mirroring of the grid, or neither, perhaps with the digits reversed.
#[derive(Clone, Debug)]
struct Motion {
    /// Where each cell goes.
    cells: Vec<Cell>,
    /// The number of digits, if they are reversed.
    reversal: Option<u32>,
}

impl Motion {
    fn digits(&self, mask: Mask) -> Mask {
        self.reversal.map_or(mask, |size| mask.reverse_bits() >> (Mask::BITS - size))
    }

    fn keeps(&self, masks: &[impl Copy + Into<Mask>]) -> bool {
        let mut moves = masks.iter().zip(&self.cells);
        moves.all(|(&mask, &to)| masks[to].into() == self.digits(mask.into()))
    }
}

/// The symmetries of one puzzle.
#[derive(Clone, Debug)]
pub struct Symmetry {
    /// The sets of *twins*: two or more digits that can be swapped at will.
    twins: Vec<Mask>,
    motions: Vec<Motion>,
}

impl Symmetry {
    /// Those that keep both the rules and each cell's candidates, if there are any.
    pub fn of(rules: &Rules, masks: &[Mask]) -> Option<Self> {
        let (shape, size) = (rules.shape(), rules.digit_count());
        let freedom = rules.stated().map(Freedom::of).min().unwrap_or(Freedom::AnySwap);
        if freedom == Freedom::None || !shape.hidden().is_empty() {
            return None;
        }
        let mut twins = Vec::new();
        if freedom == Freedom::AnySwap {
            twins.extend((0..size).map(|bit| alike(masks, 1 << bit) & shape.all_digits()));
            twins.sort_unstable();
            twins.dedup();
            twins.retain(|digits| digits.count_ones() > 1);
        }
        let (side, mut motions) = (shape.width(), Vec::new());
        // Reversing twins is only a way to swap them.
        let reversals = [None, Some(size as u32)];
        let reversals = &reversals[..if freedom == Freedom::Reversal { 2 } else { 1 }];
        for turn in 0..if shape.is_square() { 8 } else { 1 } {
            let cells = Vec::from_iter((0..masks.len()).map(|cell| turned(cell, side, turn)));
            let found = reversals.iter().map(|&reversal| Motion { cells: cells.clone(), reversal });
            let mut found = found.skip((turn == 0).into()).filter(|it| it.keeps(masks)).peekable();
            if found.peek().is_some()
                && (turn == 0 || outline(rules, |cell| cells[cell]) == outline(rules, |cell| cell))
            {
                motions.extend(found);
            }
        }
        (!twins.is_empty() || !motions.is_empty()).then_some(Self { twins, motions })
    }

    /// The candidates, as cells with digits, that have just the same future as a candidate of a
    /// search that has come to `masks`.
    pub fn images(&self, masks: &[u16], cell: Cell, digit: Mask) -> Vec<(Cell, Mask)> {
        let twins = self.twins.iter().filter(|&twins| twins & digit != 0);
        let swapped = twins.map(|twins| (cell, twins & alike(masks, digit) & !digit));
        let motions = self.motions.iter().filter(|motion| motion.keeps(masks));
        let moved = motions.map(|motion| (motion.cells[cell], motion.digits(digit)));
        swapped.chain(moved).filter(|&(_, digits)| digits != 0).collect()
    }

    /// Adds to some candidates all their images.
    pub fn complete(&self, masks: &mut [Mask]) {
        for motion in &self.motions {
            for (cell, &to) in motion.cells.iter().enumerate() {
                masks[to] |= motion.digits(masks[cell]);
            }
        }
        for &twins in &self.twins {
            masks.iter_mut().filter(|mask| **mask & twins != 0).for_each(|mask| *mask |= twins);
        }
    }

    /// How many solutions there are at least, if this is one.
    pub fn least_count(&self, solution: &[Mask]) -> u64 {
        let used = solution.iter().fold(0, |all, mask| all | mask);
        let choices = self.twins.iter().flat_map(|twins| {
            (0..(twins & used).count_ones()).map(move |taken| twins.count_ones() - taken)
        });
        let is_moved = self.motions.iter().any(|motion| !motion.keeps(solution));
        choices.map(u64::from).fold(1, u64::saturating_mul).max(1 + u64::from(is_moved))
    }
}

/// The digits that are candidates of just the same cells as this one.
fn alike(masks: &[impl Copy + Into<Mask>], digit: Mask) -> Mask {
    let masks = masks.iter().map(|&mask| mask.into());
    masks.fold(Mask::MAX, |all, mask| all & if mask & digit != 0 { mask } else { !mask })
}

/// Where a cell goes in one of the eight ways to lay a square down. The first leaves any shape as it is.
fn turned(cell: Cell, side: usize, turn: u32) -> Cell {
    let flipped = |at: usize, bit: u32| if turn & bit == 0 { at } else { side - 1 - at };
    let (row, column) = (flipped(cell / side, 1), flipped(cell % side, 2));
    if turn & 4 == 0 { row * side + column } else { column * side + row }
}

/// Every house and clause with its cells moved, in a form that is the same however they are listed.
fn outline(rules: &Rules, moved: impl Fn(Cell) -> Cell) -> BTreeSet<(&str, Vec<Cell>, Vec<i32>)> {
    let listed = |cells: &[Cell], is_set: bool| {
        let mut cells = Vec::from_iter(cells.iter().map(|&cell| moved(cell)));
        if is_set {
            cells.sort_unstable();
        } else if cells.iter().rev().lt(&cells) {
            cells.reverse();
        }
        cells
    };
    let houses = rules.shape().houses().map(|house| ("", listed(house, true), Vec::new()));
    let mut outline = BTreeSet::from_iter(houses);
    rules.for_each_clause(|clause| {
        let cells = listed(clause.cells, clause.kind.is_distinct());
        outline.insert((clause.kind.name(), cells, clause.values.to_vec()));
    });
    outline
}
