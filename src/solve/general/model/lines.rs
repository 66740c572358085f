//! The rules on lines that neither sums nor pairs express.

use super::sums::{cage, from_lowest, to_highest};
use crate::rules::Value;
use crate::rules::geometry::{Digits, MAX_SIZE, Mask, bits_of};
use crate::runtime::simd::Backend;

/// Every three cells in a row are of the three classes, so cells three apart are of the same.
#[inline(always)]
pub fn classes(masks: &mut [Mask], classes: [Mask; 3]) {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let mut possible = [[true; 3]; 3];
    for (at, mask) in masks.iter().enumerate() {
        (0..3).for_each(|class| possible[at % 3][class] &= mask & classes[class] != 0);
    }
    let mut allowed = [0; 3];
    for order in ORDERS {
        let fits = (0..3).fold(true, |fits, at| fits & possible[at][order[at]]);
        (0..3).for_each(|at| allowed[at] |= if fits { classes[order[at]] } else { 0 });
    }
    masks.iter_mut().enumerate().for_each(|(at, mask)| *mask &= allowed[at % 3]);
}

/// The inner cells, of which there must be one, lie strictly between the ends.
#[inline(always)]
pub fn between(masks: &mut [Mask]) {
    by_ends(masks, 2, |low, high| high - 2 * low);
}

/// The ends are at least `gap` apart, and the inner cells lie outside their range.
#[inline(always)]
pub fn lockout(masks: &mut [Mask], gap: u32) {
    by_ends(masks, gap, |low, high| !(2 * high - low));
}

/// Tries every two ends at least `gap` apart. `inside` says what they leave for the inner cells.
#[inline(always)]
fn by_ends(masks: &mut [Mask], gap: u32, inside: impl Fn(Mask, Mask) -> Mask) {
    let [first, inner @ .., last] = masks else { return };
    let (mut ends, mut allowed) = ([0; 2], 0);
    for (lower, lows, highs) in [(0, *first, *last), (1, *last, *first)] {
        for low in bits_of(lows).map(|bit| 1 << bit) {
            for high in bits_of(highs & from_lowest(low) << gap).map(|bit| 1 << bit) {
                let digits = inside(low, high);
                if inner.iter().all(|mask| mask & digits != 0) {
                    ends[lower] |= low;
                    ends[1 - lower] |= high;
                    allowed |= digits;
                }
            }
        }
    }
    [*first, *last] = ends;
    inner.iter_mut().for_each(|mask| *mask &= allowed);
}

/// The digits between the lowest and the highest of a line, whose cells differ, have this sum.
pub fn sandwich(backend: Backend, masks: &mut [Mask], sum: Value, digits: Digits) {
    let (length, mut allowed) = (masks.len(), [0; MAX_SIZE]);
    if length == 1 {
        return masks[0] *= Mask::from(sum == 0);
    }
    let present = masks.iter().fold(0, |all, mask| all | mask);
    for low in bits_of(present).map(|bit| 1 << bit) {
        for high in bits_of(present & from_lowest(low).unbounded_shl(length as u32 - 1)) {
            let crusts = (low, 1 << high);
            if masks.iter().all(|mask| mask & (2 * crusts.1 - low) != 0) {
                place_crusts(backend, masks, (sum, digits), crusts, &mut allowed);
            }
        }
    }
    masks.copy_from_slice(&allowed[..length]);
}

/// Adds to `allowed` what every two places for these crusts leave of a sandwich.
fn place_crusts(
    backend: Backend,
    masks: &[Mask],
    (sum, digits): (Value, Digits),
    (lowest, highest): (Mask, Mask),
    allowed: &mut [Mask; MAX_SIZE],
) {
    let (length, size, inner) = (masks.len(), digits.count.into(), highest - 2 * lowest);
    let (low, high) = (lowest.ilog2() as Value + 1, highest.ilog2() as Value + 1);
    for count in 0..length - 1 {
        let (cells, ranks) = (count as Value, in_ranks(sum, count, digits));
        let rise = cells * (cells + 1) / 2;
        if !(cells * low + rise..=cells * high - rise).contains(&ranks) {
            continue;
        }
        // The outside has a known sum only if the line has every digit between the crusts.
        let rest =
            (high - low + 1 == length as Value).then(|| (low + 1..high).sum::<Value>() - ranks);
        for (left, right) in (0..).zip(count + 1..length) {
            let mut crusts = (0, 0);
            for (first, second) in [(lowest, highest), (highest, lowest)] {
                if masks[left] & first != 0 && masks[right] & second != 0 {
                    crusts = (crusts.0 | first, crusts.1 | second);
                }
            }
            if crusts.0 == 0 {
                continue;
            }
            // Turned round, the line is the filling, a crust, the outside and the other crust.
            let turned = || (left + 1..length).chain(0..=left).zip(0..);
            let mut case = [0; MAX_SIZE];
            turned().for_each(|(at, to)| case[to] = masks[at] & inner);
            let (filling, [right_crust, outside @ .., left_crust]) =
                case[..length].split_at_mut(count)
            else {
                continue;
            };
            (*left_crust, *right_crust) = crusts;
            if !outside.contains(&0)
                && cage(backend, size, filling, ranks).is_ok()
                && rest.is_none_or(|rest| cage(backend, size, outside, rest).is_ok())
            {
                turned().for_each(|(at, from)| allowed[at] |= case[from]);
            }
        }
    }
}

/// A row starts with X, and its first X digits have this sum. It tries every X.
pub fn x_sum(backend: Backend, masks: &mut [Mask], sum: Value, digits: Digits) {
    let (length, size, mut allowed) = (masks.len(), digits.count.into(), [0; MAX_SIZE]);
    for bit in bits_of(masks[0]) {
        let (count, mut case) = (bit + usize::from(digits.lowest), [1 << bit; MAX_SIZE]);
        (1..length).for_each(|at| case[at] = masks[at] & !(1 << bit));
        let ranks = in_ranks(sum, count, digits);
        if let Some((counted, rest)) = case[..length].split_at_mut_checked(count)
            && cage(backend, size, counted, ranks).is_ok()
            && (length < size || cage(backend, size, rest, total(size) - ranks).is_ok())
        {
            (0..length).for_each(|at| allowed[at] |= case[at]);
        }
    }
    masks.copy_from_slice(&allowed[..length]);
}

/// So many digits of a row exceed 0 and all before them.
pub fn skyscraper(masks: &mut [Mask], seen: usize, has_zero: bool) {
    if !has_zero || masks[0] & 1 == 0 {
        return records(masks, seen);
    }
    // Only at the start would a 0 exceed all before it.
    let mut copy = [0; MAX_SIZE];
    let from_zero = &mut copy[..masks.len()];
    if seen < masks.len() {
        from_zero.copy_from_slice(masks);
        from_zero[0] = 1;
        records(from_zero, seen + 1);
    }
    masks[0] &= !1;
    records(masks, seen);
    masks.iter_mut().zip(from_zero).for_each(|(mask, other)| *mask |= *other);
}

/// So many digits of a row exceed all before them.
fn records(masks: &mut [Mask], seen: usize) {
    let size = masks.len();
    // For each cell, and each count of those seen after the first, what the tallest so far can be.
    let mut tallest = [[0; MAX_SIZE]; MAX_SIZE];
    tallest[0][0] = masks[0];
    for at in 1..size {
        for count in 0..seen {
            let hidden = tallest[at - 1][count] & from_lowest(masks[at]) << 1;
            let fewer = count.checked_sub(1).map_or(0, |fewer| tallest[at - 1][fewer]);
            tallest[at][count] = (hidden | masks[at] & from_lowest(fewer) << 1) & Mask::MAX << at;
        }
    }
    // Going back, only those that lead to the clue are live.
    let mut live = [0; MAX_SIZE + 1];
    live[seen - 1] = tallest[size - 1][seen - 1];
    for at in (1..size).rev() {
        let mut allowed = 0;
        for count in 0..seen {
            let before = tallest[at - 1][count];
            let hiding = before & live[count] & from_lowest(masks[at]) << 1;
            let rising = masks[at] & live[count + 1] & from_lowest(before) << 1;
            allowed |= to_highest(hiding) >> 1 | rising;
            live[count] = hiding | before & to_highest(rising) >> 1;
        }
        masks[at] &= allowed;
    }
    masks[0] = live[0];
}

/// What the ranks of so many digits come to, if the digits have this sum.
fn in_ranks(sum: Value, count: usize, digits: Digits) -> Value {
    sum - count as Value * (Value::from(digits.lowest) - 1)
}

/// The sum of the ranks up to `top`.
pub fn total(top: usize) -> Value {
    (top * (top + 1) / 2) as Value
}
