//! The plain test of each rule, on digits. The solver does not use it, so it can check the solver.

use super::{Clause, Kind};
use crate::rules::Rules;

/// The least and the most that something can come to, once the blanks are filled.
type Span = (u32, u32);

impl Clause<'_> {
    /// Whether `digits`, one for each cell and 0 for a blank, keep the rule.
    ///
    /// This is exact when there is no blank. Otherwise it fails only on digits that are plainly
    /// past mending, such as a sum that is already too large.
    pub fn holds(&self, rules: &Rules, digits: &[u32]) -> bool {
        use Kind::*;
        let (size, values, last) = (rules.digit_count() as u32, self.values, digits.len() - 1);
        let value = values.first().copied().unwrap_or(0);
        let filled = || digits.iter().copied().filter(|&digit| digit != 0);
        let sum = |digits: &[u32]| weighted_sum(digits, 1, size);
        let sums_to_value = |digits: &[u32]| can_agree([sum(digits), (value, value)]);
        let pairs_within = |reach, test: &dyn Fn(u32, u32) -> bool| all_pairs(digits, reach, test);
        let pairs = |test: &dyn Fn(u32, u32) -> bool| pairs_within(last, test);
        let has_ratio = |a: u32, b: u32| values.iter().any(|ratio| a.max(b) == a.min(b) * ratio);
        let (ends, inner) = ([digits[0], digits[last]], digits.get(1..last).unwrap_or_default());
        let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));

        match self.kind {
            Antiknight | Antiking | Disjoint | Windoku | Diagonal | ExtraRegion => {
                pairs(&|a, b| a != b)
            }
            Cage => pairs(&|a, b| a != b) && (values.is_empty() || fits_cage(digits, value, size)),
            Nonconsecutive => pairs(&|a, b| a.abs_diff(b) != 1),
            NegativeRatio => pairs(&|a, b| !has_ratio(a, b)),
            NegativeXv => pairs(&|a, b| !values.contains(&(a + b))),
            Difference => pairs(&|a, b| a.abs_diff(b) == value),
            Ratio => pairs(&has_ratio),
            Whispers => pairs(&|a, b| a.abs_diff(b) >= value),
            Nabner => pairs(&|a, b| a.abs_diff(b) >= 2),
            Renban => pairs(&|a, b| (1..=last as u32).contains(&a.abs_diff(b))),
            Palindrome | Clone => pairs(&|a, b| a == b),
            Minimum => pairs(&|marked, other| marked < other),
            Maximum => pairs(&|marked, other| marked > other),
            RowIndexer | ColumnIndexer | BoxIndexer => {
                pairs(&|marked, other| marked != values[0] || other == values[1])
            }
            Entropic => pairs_within(2, &|a, b| third(a, size) != third(b, size)),
            Modular => pairs_within(2, &|a, b| a % 3 != b % 3),
            Odd => filled().all(|digit| digit % 2 == 1),
            Even => filled().all(|digit| digit % 2 == 0),
            Thermo => rises(digits, 1, size),
            SlowThermo => rises(digits, 0, size),
            Between if low == 0 => inner.iter().all(|&digit| digit == 0 || digit != high),
            Between => inner.iter().all(|&digit| match digit {
                0 => high - low > 1,
                _ => low < digit && digit < high,
            }),
            Lockout if low == 0 => inner.iter().all(|&digit| digit == 0 || digit != high),
            Lockout => high - low >= value && inner.iter().all(|d| !(low..=high).contains(d)),
            Xv | LittleKiller => sums_to_value(digits),
            Arrow => {
                let (bulb, shaft) = digits.split_at(value as usize);
                can_agree([weighted_sum(bulb, 10, size), sum(shaft)])
            }
            DoubleArrow => can_agree([sum(&ends), sum(inner)]),
            Zipper => can_agree((0..=last / 2).map(|at| match last - at {
                mirror if mirror == at => sum(&[digits[at]]),
                mirror => sum(&[digits[at], digits[mirror]]),
            })),
            RegionSum => {
                let mut rest = digits;
                can_agree(
                    rules
                        .shape()
                        .runs(self.cells)
                        .flat_map(|run| rest.split_off(..run.len()))
                        .map(sum),
                )
            }
            Sandwich => match [1, size].map(|crust| digits.iter().position(|&d| d == crust)) {
                [Some(a), Some(b)] => sums_to_value(&digits[a.min(b) + 1..a.max(b)]),
                _ => true,
            },
            XSum => digits[0] == 0 || sums_to_value(&digits[..digits[0] as usize]),
            Skyscraper => can_agree([visible(digits, size), (value, value)]),
            Quadruple => {
                let count = |all: &[u32], digit| all.iter().filter(|&&d| d == digit).count();
                let missing = |digit| count(values, digit).saturating_sub(count(digits, digit));
                (1..=size).map(missing).sum::<usize>() <= count(digits, 0)
            }
            Custom => values.chunks_exact(digits.len()).any(|filling| {
                digits.iter().zip(filling).all(|(&digit, &listed)| digit == 0 || digit == listed)
            }),
        }
    }
}

/// Whether every two filled cells at most `reach` apart pass the test, the earlier one first.
fn all_pairs(digits: &[u32], reach: usize, test: &dyn Fn(u32, u32) -> bool) -> bool {
    digits.iter().enumerate().all(|(at, &a)| {
        a == 0 || digits[at + 1..].iter().take(reach).all(|&b| b == 0 || test(a, b))
    })
}

/// The digits read as a number in this base. In base 1 that is their sum.
fn weighted_sum(digits: &[u32], base: u32, size: u32) -> Span {
    let with = |blank| digits.iter().fold(0, |n, &d| n * base + if d == 0 { blank } else { d });
    (with(1), with(size))
}

/// Whether some number lies in all the spans.
fn can_agree(spans: impl IntoIterator<Item = Span>) -> bool {
    let shared = spans.into_iter().reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)));
    shared.is_none_or(|(least, most)| least <= most)
}

/// Whether the sum is within reach of the digits not yet used.
fn fits_cage(digits: &[u32], sum: u32, size: u32) -> bool {
    let blanks = digits.iter().filter(|&&digit| digit == 0).count();
    let unused = || (1..=size).filter(|digit| !digits.contains(digit));
    let (least, most): Span = (unused().take(blanks).sum(), unused().rev().take(blanks).sum());
    sum.checked_sub(digits.iter().sum()).is_some_and(|rest| (least..=most).contains(&rest))
}

/// Whether the line has room to rise by `step` or more at each cell.
fn rises(digits: &[u32], step: u32, size: u32) -> bool {
    let after = |least: u32, &digit: &u32| {
        let lowest = if digit == 0 { least } else { digit };
        (least..=size).contains(&lowest).then_some(lowest + step)
    };
    digits.iter().try_fold(1, after).is_some()
}

/// Whether a digit is low (0), middle (1) or high (2). The outer thirds are of one size.
fn third(digit: u32, size: u32) -> u32 {
    let outer = (size + 1) / 3;
    u32::from(digit > outer) + u32::from(digit > size - outer)
}

/// How many skyscrapers are seen from the start of the line, going by those before a blank.
fn visible(digits: &[u32], size: u32) -> Span {
    let known = digits.iter().take_while(|&&digit| digit != 0);
    let (seen, tallest) = known.fold((0, 0), |(seen, tallest), &height| {
        (seen + u32::from(height > tallest), height.max(tallest))
    });
    (seen + u32::from(tallest < size), seen + size - tallest)
}
