//! The plain test of each rule, on digits. The solver does not use it, so it can check the solver.

mod areas;
mod counts;
mod lines;

use self::counts::count;
use self::lines::{Span, can_agree, weighted_sum};
use super::{Clause, Kind, Value, groups, window};
use crate::rules::Rules;
use crate::rules::geometry::Cell;

/// A cell's digit as it is written, unless the cell is blank.
pub type Entry = Option<Value>;

impl Clause<'_> {
    /// Whether `digits`, one for each cell, keep the rule.
    ///
    /// This is exact when there is no blank. Otherwise it fails only on digits that are plainly
    /// past mending, such as a sum that is already too large.
    pub fn holds(&self, rules: &Rules, digits: &[Entry]) -> bool {
        use Kind::*;
        let (shape, values, last) = (rules.shape(), self.values, digits.len() - 1);
        let range = window(shape, self.cells);
        let blank: Span = (range.lowest.into(), range.highest() as Value);
        let value = values.first().copied().unwrap_or(0);
        let filled = || digits.iter().flatten().copied();
        let sum = |digits: &[Entry]| weighted_sum(digits, 1, blank);
        let sums_to_value = |digits: &[Entry]| can_agree([sum(digits), (value, value)]);
        let pairs_within = |reach, test: &dyn Fn(Value, Value) -> bool| {
            digits.iter().enumerate().all(|(at, a)| {
                let mut others = digits[at + 1..].iter().take(reach).flatten();
                a.is_none_or(|a| others.all(|&b| test(a, b)))
            })
        };
        let pairs = |test: &dyn Fn(Value, Value) -> bool| pairs_within(last, test);
        let differ = || pairs(&|a, b| a != b);
        let has_ratio = |a: Value, b| values.iter().any(|ratio| a.max(b) == a.min(b) * ratio);
        let (ends, inner) = ([digits[0], digits[last]], digits.get(1..last).unwrap_or_default());
        let both_ends = ends[0].zip(ends[1]).map(|(a, b)| (a.min(b), a.max(b)));
        let avoids_ends = || inner.iter().all(|digit| digit.is_none() || !ends.contains(digit));

        match self.kind {
            Antiknight | Antiking | Disjoint | Windoku | Diagonal | ExtraRegion => differ(),
            Cage => differ() && (values.is_empty() || counts::fits_cage(digits, value, blank)),
            Nonconsecutive => pairs(&|a, b| a.abs_diff(b) != 1),
            NegativeRatio => pairs(&|a, b| !has_ratio(a, b)),
            NegativeXv => pairs(&|a, b| !values.contains(&(a + b))),
            Difference => pairs(&|a, b| (a - b).abs() == value),
            Ratio => pairs(&has_ratio),
            Whispers => pairs(&|a, b| (a - b).abs() >= value),
            Nabner => pairs(&|a, b| a.abs_diff(b) >= 2),
            Renban => pairs(&|a, b| (1..=last as u32).contains(&a.abs_diff(b))),
            Palindrome | Clone => pairs(&|a, b| a == b),
            Minimum => pairs(&|marked, other| marked < other),
            Maximum => pairs(&|marked, other| marked > other),
            RowIndexer | ColumnIndexer | BoxIndexer => match *values {
                [place, own] => pairs(&|marked, other| marked != place || other == own),
                _ => filled().all(|place| (1..=value).contains(&place)),
            },
            Entropic => pairs_within(2, &|a, b| lines::third(a, blank) != lines::third(b, blank)),
            Modular => pairs_within(2, &|a, b| a % 3 != b % 3),
            Odd => filled().all(|digit| digit % 2 == 1),
            Even => filled().all(|digit| digit % 2 == 0),
            Given => filled().all(|digit| values.contains(&digit)),
            Thermo => lines::rises(digits, 1, blank),
            SlowThermo => lines::rises(digits, 0, blank),
            Between => both_ends.map_or_else(avoids_ends, |(low, high)| {
                inner.iter().all(|digit| digit.map_or(high - low > 1, |d| low < d && d < high))
            }),
            Lockout => both_ends.map_or_else(avoids_ends, |(low, high)| {
                high - low >= value && inner.iter().flatten().all(|d| !(low..=high).contains(d))
            }),

            Xv | LittleKiller => sums_to_value(digits),
            Sum => {
                let weights = values[1..].iter().chain(std::iter::repeat(&1));
                let terms = digits.iter().zip(weights).map(|(&digit, weight)| {
                    let (low, high) = sum(&[digit]);
                    ((low * weight).min(high * weight), (low * weight).max(high * weight))
                });
                can_agree([terms.fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1)), (value, value)])
            }
            EqualSums => can_agree(groups(digits, values).map(sum)),
            Arrow => {
                let (bulb, shaft) = digits.split_at(value as usize);
                can_agree([weighted_sum(bulb, 10, blank), sum(shaft)])
            }
            DoubleArrow => can_agree([sum(&ends), sum(inner)]),
            Zipper => can_agree((0..=last / 2).map(|at| match last - at {
                mirror if mirror == at => sum(&[digits[at]]),
                mirror => sum(&[digits[at], digits[mirror]]),
            })),
            RegionSum => {
                let mut rest = digits;
                let runs = shape.runs(self.cells).flat_map(|run| rest.split_off(..run.len()));
                can_agree(runs.map(sum))
            }
            Sandwich => lines::filling(digits, blank).is_none_or(sums_to_value),
            Lunchbox => differ() && lines::filling(digits, blank).is_none_or(sums_to_value),
            XSum => digits[0].is_none_or(|x| digits.get(..x as usize).is_some_and(sums_to_value)),
            Skyscraper => can_agree([lines::visible(digits, blank), (value, value)]),

            Quadruple => counts::contains(digits, values),
            Contains => {
                let listed = &values[1..];
                let times = |digit| listed.iter().filter(|&&other| other == digit).count();
                let is_spare = |digit| times(digit) > 0 && count(digits, digit) > times(digit);
                counts::contains(digits, listed)
                    && !(value == 1 && (blank.0..=blank.1).any(is_spare))
            }
            SameDigits => counts::are_alike(groups(digits, values), blank),
            CountingCircles => counts::count_themselves(digits, blank),
            CountDistinct => tells(digits[0], 0, counts::distinct(&digits[1..])),
            ChaosCount => tells(digits[0], value, counts::like_the_first(&digits[1..])),
            ChaosArrow => {
                let arms = groups(&digits[2..], &values[1..]);
                tells(digits[0], value, lines::reach(digits[1], arms))
            }

            Custom => values.chunks_exact(digits.len()).any(|filling| {
                digits.iter().zip(filling).all(|(digit, &d)| digit.is_none_or(|digit| digit == d))
            }),
            Automaton | Regex => {
                self.constraint.machine.as_ref().is_some_and(|it| lines::runs(it, digits, values))
            }
            AnyOf | AllOf => self.children_hold(rules, digits),

            Connected => areas::is_connected(shape, self.cells, digits, &values[1..], value),
            Chaos => areas::is_divided(shape, digits, value),
            FullRank => areas::has_rank(shape, digits, value, values[1] == 1),
            UntiedRanks => areas::has_no_ties(shape, digits),
        }
    }

    fn children_hold(&self, rules: &Rules, digits: &[Entry]) -> bool {
        let digit_at = |cell: &Cell| self.cells.binary_search(cell).ok().and_then(|at| digits[at]);
        let mut verdicts = self.constraint.children.iter().map(|child| {
            let mut holds = true;
            rules.for_each_clause_of(child, self.source, &mut |clause| {
                holds = holds
                    && clause.holds(rules, &Vec::from_iter(clause.cells.iter().map(digit_at)));
            });
            holds
        });
        if self.kind == Kind::AnyOf { verdicts.any(|holds| holds) } else { verdicts.all(|it| it) }
    }
}

/// Whether a digit can be a count, less an offset.
fn tells(digit: Entry, offset: Value, (least, most): Span) -> bool {
    digit.is_none_or(|digit| (least..=most).contains(&(digit + offset)))
}
