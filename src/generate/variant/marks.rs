//! Dots, XV marks and sandwich sums. They go wherever they are true, so nothing is drawn.
//!
//! No negative rule is added, so the puzzles hold whether or not a solver assumes one.

use super::{Variant, Variants, neighbours, written};
use crate::rules::geometry::{Cell, Digit, Digits};
use crate::rules::{Constraint, HouseKind, Kind, Rules, Value};

/// Adds the marks of `variants` to `constraints`, which start with those of `rules`.
pub fn add(variants: Variants, rules: &Rules, grid: &[Digit], constraints: &mut Vec<Constraint>) {
    let is_taken = |kinds: &[Kind], cells: &[Cell]| {
        let is_there = |old: &&Constraint| cells.iter().all(|cell| old.cells.contains(cell));
        rules.stated().filter(is_there).any(|old| kinds.contains(&old.kind))
    };
    let digit = |cell| written(rules, grid, cell);
    for first in rules.shape().cells() {
        for pair in neighbours(rules, first).filter(|&next| next > first).map(|next| [first, next])
        {
            if let Some((kind, value)) = mark_between(variants, pair.map(digit))
                && !is_taken(&[Kind::Difference, Kind::Ratio, Kind::Xv], &pair)
            {
                constraints.push(Constraint::new(kind, pair, [value]));
            }
        }
    }
    if variants.contains(Variant::Sandwich) {
        let kinds = [HouseKind::Row, HouseKind::Column].into_iter();
        let lines = kinds.flat_map(|kind| rules.shape().houses_of_kind(kind));
        for line in lines.filter(|line| line.len() > 2 && !is_taken(&[Kind::Sandwich], line)) {
            let digits = line.iter().map(|&cell| digit(cell));
            let crusts = [digits.clone().min(), digits.clone().max()];
            let is_filling = |&digit: &Value| !crusts.contains(&Some(digit));
            let sum = digits.skip_while(is_filling).skip(1).take_while(is_filling).sum();
            constraints.push(Constraint::new(Kind::Sandwich, line, [sum]));
        }
    }
}

/// Whether a variant has a mark for some two of these digits.
pub fn can_join(variant: Variant, digits: Digits) -> bool {
    let (alone, lowest) = (Variants::from_iter([variant]), Value::from(digits.lowest));
    (lowest..=digits.highest() as Value)
        .any(|high| (lowest..high).any(|low| mark_between(alone, [low, high]).is_some()))
}

/// The first mark that is true of two neighbours: an edge has room for only one.
fn mark_between(variants: Variants, [a, b]: [Value; 2]) -> Option<(Kind, Value)> {
    let (has_dots, has_xv) = (variants.contains(Variant::Kropki), variants.contains(Variant::Xv));
    match (a.min(b), a.max(b)) {
        _ if has_xv && matches!(a + b, 5 | 10) => Some((Kind::Xv, a + b)),
        (low, high) if has_dots && high == low + 1 => Some((Kind::Difference, 1)),
        (low, high) if has_dots && low > 0 && high == 2 * low => Some((Kind::Ratio, 2)),
        _ => None,
    }
}
