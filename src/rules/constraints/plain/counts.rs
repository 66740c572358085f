//! Which digits some cells hold, and how often.

use super::Entry;
use super::lines::Span;
use crate::rules::constraints::Value;

/// How many of the cells hold a digit.
pub fn count(digits: &[Entry], digit: Value) -> usize {
    digits.iter().filter(|&&held| held == Some(digit)).count()
}

fn blanks(digits: &[Entry]) -> usize {
    digits.iter().filter(|digit| digit.is_none()).count()
}

/// Whether the sum is within reach of the digits not yet used.
pub fn fits_cage(digits: &[Entry], sum: Value, (lowest, highest): Span) -> bool {
    let unused = || (lowest..=highest).filter(|&digit| !digits.contains(&Some(digit)));
    let open = blanks(digits);
    let (least, most): Span = (unused().take(open).sum(), unused().rev().take(open).sum());
    (least..=most).contains(&(sum - digits.iter().flatten().sum::<Value>()))
}

/// Whether there are blanks enough for the listed digits that are missing.
pub fn contains(digits: &[Entry], listed: &[Value]) -> bool {
    let times = |digit| listed.iter().filter(|&&other| other == digit).count();
    let missing = |digit| times(digit).saturating_sub(count(digits, digit));
    let highest = listed.iter().copied().max().unwrap_or(0);
    (0..=highest).map(missing).sum::<usize>() <= blanks(digits)
}

/// Whether one group has room for each digit as often as any group holds it.
pub fn are_alike<'a>(groups: impl Iterator<Item = &'a [Entry]> + Clone, blank: Span) -> bool {
    let most = |digit| groups.clone().map(|group| count(group, digit)).max().unwrap_or(0);
    let needed: usize = (blank.0..=blank.1).map(most).sum();
    groups.clone().all(|group| needed <= group.len())
}

/// Whether each digit that is there can be there as often as it says.
pub fn count_themselves(digits: &[Entry], (lowest, highest): Span) -> bool {
    let mut present = (lowest..=highest).filter(|&digit| count(digits, digit) > 0);
    present.clone().sum::<Value>() as usize <= digits.len()
        && present.all(|digit| count(digits, digit) <= digit as usize)
}

/// How many different digits there are.
pub fn distinct(digits: &[Entry]) -> Span {
    let seen = digits.iter().flatten().fold(0u128, |seen, digit| seen | 1 << digit).count_ones();
    (seen.max(1) as Value, seen as Value + blanks(digits) as Value)
}

/// How many cells equal the first, which counts too.
pub fn like_the_first(digits: &[Entry]) -> Span {
    let Some(first) = digits[0] else { return (1, digits.len() as Value) };
    (count(digits, first) as Value, (count(digits, first) + blanks(digits)) as Value)
}
