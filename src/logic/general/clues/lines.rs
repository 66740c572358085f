//! The cases that are natural to lines, and to the clues outside the grid. Digits are ranks.

use super::reading::{Form, MOST_CASES, Reading};
use super::sets::{arrange, for_each_set, union};
use crate::rules::geometry::{Digit, Mask, bits_of, digits_of, mask_of};

/// The digits that are at least `step` above the lowest of a mask.
fn above(mask: Mask, step: u32) -> Mask {
    Mask::MAX.checked_shl(mask.trailing_zeros() + step).unwrap_or(0)
}

/// The digits that are at least `step` below the highest of a mask.
fn below(mask: Mask, step: u32) -> Mask {
    Mask::MAX.checked_shr(mask.leading_zeros() + step).unwrap_or(0)
}

/// A thermometer: each cell is at least `step` above the one before.
pub fn rising(reading: &mut Reading, step: u32) {
    reading.start(Form::Bounds);
    reading.add(|masks| {
        (1..masks.len()).for_each(|at| masks[at] &= above(masks[at - 1], step));
        (1..masks.len()).rev().for_each(|at| masks[at - 1] &= below(masks[at], step));
        Some(0)
    });
}

/// A between line: either end may be the low one.
pub fn between(reading: &mut Reading) {
    reading.start(Form::Ways);
    let last = reading.options.len() - 1;
    for (low, high) in [(0, last), (last, 0)] {
        reading.add(|masks| {
            let inside = above(masks[low], 1) & below(masks[high], 1);
            for at in 1..last {
                masks[at] &= inside;
                masks[low] &= below(masks[at], 1);
                masks[high] &= above(masks[at], 1);
            }
            Some(0)
        });
    }
}

/// A lockout line: either end may be the low one. The others lose what all pairs of ends span.
pub fn lockout(reading: &mut Reading, gap: u32) {
    reading.start(Form::Ways);
    let last = reading.options.len() - 1;
    for (low, high) in [(0, last), (last, 0)] {
        reading.add(|masks| {
            let (mut lows, mut highs, mut barred) = (0, 0, Mask::MAX);
            for start in digits_of(masks[low]).map(mask_of) {
                for end in digits_of(masks[high] & above(start, gap)).map(mask_of) {
                    let range = 2 * end - start;
                    if masks[1..last].iter().all(|mask| mask & !range != 0) {
                        (lows, highs, barred) = (lows | start, highs | end, barred & range);
                    }
                }
            }
            masks.iter_mut().for_each(|mask| *mask &= !barred);
            (masks[low], masks[high]) = (lows, highs);
            Some(0)
        });
    }
}

/// A line that repeats three classes of digits in some order.
pub fn classes(reading: &mut Reading, classes: &[Mask; 3]) {
    reading.start(Form::Ways);
    for (first, step) in (0..3).flat_map(|first| [(first, 1), (first, 2)]) {
        reading.add(|masks| {
            masks
                .iter_mut()
                .enumerate()
                .for_each(|(at, mask)| *mask &= classes[(first + step * at) % 3]);
            Some(0)
        });
    }
}

/// A line that sees so many skyscrapers has room for them only above each of its first cells.
pub fn skyscraper(reading: &mut Reading, seen: usize) {
    reading.start(Form::Bounds);
    reading.add(|masks| {
        let size = masks.len();
        let highest = |at: usize| (size + at + 1).saturating_sub(seen).min(size);
        masks.iter_mut().enumerate().for_each(|(at, mask)| *mask &= (1 << highest(at)) - 1);
        masks[0] &= if seen == 1 { 1 << (size - 1) } else { Mask::MAX };
        Some(0)
    });
}

/// Cells that hold some digits. If they have just enough room, they hold no others.
pub fn holds(reading: &mut Reading, digits: &[Digit]) {
    reading.start(Form::Ways);
    reading.add(|masks| {
        let mut wanted = digits.to_vec();
        for decided in masks.iter() {
            wanted.iter().position(|&digit| mask_of(digit) == *decided).map(|at| wanted.remove(at));
        }
        let set = wanted.iter().fold(0, |set, &digit| set | mask_of(digit));
        let is_home = |mask: &Mask| !mask.is_power_of_two() && mask & set != 0;
        let room = masks.iter().filter(|mask| is_home(mask)).count();
        let offered = masks.iter().filter(|mask| is_home(mask)).fold(0, |all, mask| all | mask);
        (room >= wanted.len() && set & !offered == 0).then_some(())?;
        masks
            .iter_mut()
            .filter(|mask| room == wanted.len() && is_home(mask))
            .for_each(|mask| *mask &= set);
        Some(set)
    });
}

/// Gives `visit` each set that the `inner` cells of a house can hold to make `sum`, where the
/// `outer` ones hold the rest of `pool`. It gets the masks as that set leaves them.
pub fn for_each_filling(
    masks: &[Mask],
    [inner, outer]: [u32; 2],
    (pool, sum): (Mask, i64),
    patience: &mut usize,
    mut visit: impl FnMut(Mask, &[Mask]),
) -> bool {
    let (mut narrowed, needed) = ([0; 32], pool & !union(masks, outer));
    let narrowed = &mut narrowed[..masks.len()];
    for_each_set(pool & union(masks, inner), inner.count_ones(), sum, &mut |set| {
        narrowed.copy_from_slice(masks);
        if needed & !set == 0
            && arrange(narrowed, inner, set)
                .and_then(|()| arrange(narrowed, outer, pool & !set))
                .is_some()
        {
            visit(set, narrowed);
        }
        *patience = patience.saturating_sub(1);
        *patience > 0
    })
}

/// The cells within a sandwich that has its ends at these indices, those outside it, and their digits.
pub fn sandwich_parts(size: usize, first: usize, last: usize) -> ([u32; 2], Mask) {
    let (all, whole) = ((1 << size) - 1, (2 << last) - (1 << first));
    ([whole ^ 1 << first ^ 1 << last, all ^ whole], all >> 1 & !1)
}

/// The cells that an X-sum adds to its first digit, those beyond, and their digits.
pub fn x_sum_parts(size: usize, first: Digit) -> ([u32; 2], Mask) {
    let (all, whole) = ((1 << size) - 1, (1 << first) - 1);
    ([whole ^ 1, all ^ whole], all ^ mask_of(first))
}

/// Narrows the masks to what all the sets of the inner cells leave of them.
fn fill(
    masks: &mut [Mask],
    (parts, pool): ([u32; 2], Mask),
    sum: i64,
    patience: &mut usize,
) -> Option<Mask> {
    let mut possible = [0; 32];
    for_each_filling(masks, parts, (pool, sum), patience, |_, narrowed| {
        possible.iter_mut().zip(narrowed).for_each(|(all, mask)| *all |= mask);
    });
    masks.copy_from_slice(&possible[..masks.len()]);
    Some(0)
}

/// A sandwich: a case for each two places of its ends. Returns whether the sets were few enough.
pub fn sandwich(reading: &mut Reading, sum: i64) -> bool {
    reading.start(Form::Ways);
    let (size, mut patience) = (reading.options.len(), 8 * MOST_CASES);
    let ends: Mask = 1 | 1 << (size - 1);
    let places = (0..size)
        .filter(|&at| reading.options[at] & ends != 0)
        .fold(0, |places, at| places | 1 << at);
    for (first, last) in bits_of(places)
        .flat_map(|first| bits_of(places & !1 << first).map(move |last| (first, last)))
    {
        reading.add(|masks| {
            arrange(masks, 1 << first | 1 << last, ends)?;
            fill(masks, sandwich_parts(size, first, last), sum, &mut patience)
        });
    }
    patience > 0
}

/// An X-sum: a case for each first digit. Returns whether the sets were few enough.
pub fn x_sum(reading: &mut Reading, sum: i64) -> bool {
    reading.start(Form::Ways);
    let (size, mut patience) = (reading.options.len(), 8 * MOST_CASES);
    for first in digits_of(reading.options[0]) {
        reading.add(|masks| {
            masks[0] = mask_of(first);
            fill(masks, x_sum_parts(size, first), sum - i64::from(first), &mut patience)
        });
    }
    patience > 0
}
