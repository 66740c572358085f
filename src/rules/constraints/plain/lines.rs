//! What the digits of a line come to, in order.

use super::Entry;
use crate::rules::constraints::{BREAK, Machine, Value};

/// The least and the most that something can come to, once the blanks are filled.
pub type Span = (Value, Value);

/// Past so many steps for its blanks, what a machine refuses is no longer plain.
const PLAIN_STEPS: usize = 20_000;

/// The digits read as a number in this base. In base 1 that is their sum.
pub fn weighted_sum(digits: &[Entry], base: Value, blank: Span) -> Span {
    let with =
        |blank| digits.iter().fold(0, |number, digit| number * base + digit.unwrap_or(blank));
    (with(blank.0), with(blank.1))
}

/// Whether some number lies in all the spans.
pub fn can_agree(spans: impl IntoIterator<Item = Span>) -> bool {
    let shared = spans.into_iter().reduce(|a, b| (a.0.max(b.0), a.1.min(b.1)));
    shared.is_none_or(|(least, most)| least <= most)
}

/// Whether the line has room to rise by `step` or more at each cell.
pub fn rises(digits: &[Entry], step: Value, blank: Span) -> bool {
    let after = |least: Value, digit: &Entry| {
        let lowest = digit.unwrap_or(least);
        (least..=blank.1).contains(&lowest).then_some(lowest + step)
    };
    digits.iter().try_fold(blank.0, after).is_some()
}

/// Whether a digit is low (0), middle (1) or high (2). The outer thirds are of one size.
pub fn third(digit: Value, (lowest, highest): Span) -> u32 {
    let outer = (highest - lowest + 2) / 3;
    u32::from(digit >= lowest + outer) + u32::from(digit > highest - outer)
}

/// The cells between the line's lowest and highest digits, once those are known.
pub fn filling(digits: &[Entry], blank: Span) -> Option<&[Entry]> {
    let crusts = match digits.contains(&None) {
        true => [blank.0, blank.1],
        false => [(*digits.iter().min()?)?, (*digits.iter().max()?)?],
    };
    let [a, b] = crusts.map(|crust| digits.iter().position(|&digit| digit == Some(crust)));
    Some(digits.get(a?.min(b?) + 1..a?.max(b?)).unwrap_or_default())
}

/// How many skyscrapers are seen from the start of the line, going by those before a blank.
pub fn visible(digits: &[Entry], (lowest, highest): Span) -> Span {
    let known = || digits.iter().map_while(|&digit| digit);
    let (seen, tallest) = known().fold((0, 0), |(seen, tallest), height| {
        (seen + Value::from(height > tallest), height.max(tallest))
    });
    let is_full = digits.len() as Value > highest - lowest;
    let rest = (digits.len() - known().count()) as Value;
    (seen + Value::from(is_full && tallest < highest), seen + rest.min(highest - tallest))
}

/// How many cells a label fills from a first cell, and on along each arm without a gap.
pub fn reach<'a>(label: Entry, arms: impl Iterator<Item = &'a [Entry]>) -> Span {
    arms.fold((1, 1), |(least, most), arm| {
        let sure = arm.iter().take_while(|&&other| label.is_some() && other == label);
        let possible = arm.iter().take_while(|other| other.zip(label).is_none_or(|(a, b)| a == b));
        (least + sure.count() as Value, most + possible.count() as Value)
    })
}

/// Whether a machine can read the line, with a break before each of some places.
pub fn runs(machine: &Machine, digits: &[Entry], breaks: &[Value]) -> bool {
    if digits.iter().filter(|digit| digit.is_none()).count() * machine.step_count() > PLAIN_STEPS {
        return true;
    }
    let (mut states, mut breaks) = (machine.starts().to_vec(), breaks.iter().peekable());
    for place in 0..=digits.len() {
        while breaks.next_if_eq(&&(place as Value)).is_some() {
            states = machine.after(&states, |read| read == BREAK);
        }
        if let Some(digit) = digits.get(place) {
            states = machine.after(&states, |read| digit.map_or(read != BREAK, |d| d == read));
        }
    }
    states.iter().any(|&state| machine.is_end(state))
}
