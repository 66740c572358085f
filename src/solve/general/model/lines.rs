//! The rules on lines that neither sums nor pairs express.

use super::sums::{cage, from_lowest, to_highest};
use crate::rules::geometry::{MAX_SIZE, Mask, bits_of};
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

/// The digits of a row between its lowest and its highest have this sum. It tries every two places
/// for those crusts.
pub fn sandwich(backend: Backend, masks: &mut [Mask], sum: u32) {
    let size = masks.len();
    let (lowest, highest) = (1, 1 << (size - 1));
    let mut allowed = [0; MAX_SIZE];
    for right in 1..size {
        for left in 0..right {
            let mut crusts = (0, 0);
            for (first, second) in [(lowest, highest), (highest, lowest)] {
                if masks[left] & first != 0 && masks[right] & second != 0 {
                    crusts = (crusts.0 | first, crusts.1 | second);
                }
            }
            if crusts.0 == 0 {
                continue;
            }
            // Turned round, the row is the filling, a crust, the outside and the other crust.
            let turned = || (left + 1..size).chain(0..=left).zip(0..);
            let mut case = [0; MAX_SIZE];
            turned().for_each(|(at, to)| case[to] = masks[at] & !(lowest | highest));
            let (filling, [right_crust, outside @ .., left_crust]) =
                case[..size].split_at_mut(right - left - 1)
            else {
                continue;
            };
            (*left_crust, *right_crust) = crusts;
            if cage(backend, size, filling, sum).is_ok()
                && cage(backend, size, outside, total(size - 1) - 1 - sum).is_ok()
            {
                turned().for_each(|(at, from)| allowed[at] |= case[from]);
            }
        }
    }
    masks.copy_from_slice(&allowed[..size]);
}

/// A row starts with X, and its first X digits have this sum. It tries every X.
pub fn x_sum(backend: Backend, masks: &mut [Mask], sum: u32) {
    let size = masks.len();
    let mut allowed = [0; MAX_SIZE];
    for bit in bits_of(masks[0]) {
        let mut case = [1 << bit; MAX_SIZE];
        (1..size).for_each(|at| case[at] = masks[at] & !(1 << bit));
        let (counted, rest) = case[..size].split_at_mut(bit + 1);
        if cage(backend, size, counted, sum).is_ok()
            && cage(backend, size, rest, total(size) - sum).is_ok()
        {
            (0..size).for_each(|at| allowed[at] |= case[at]);
        }
    }
    masks.copy_from_slice(&allowed[..size]);
}

/// So many digits of a row exceed all before them.
pub fn skyscraper(masks: &mut [Mask], seen: usize) {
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

/// The sum of the digits up to `top`.
pub fn total(top: usize) -> u32 {
    (top * (top + 1) / 2) as u32
}
