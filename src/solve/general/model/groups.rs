//! Rules on which digits some cells hold, in any order.

use crate::rules::geometry::{Mask, bits_of};
use crate::solve::general::domains::Contradiction;

/// The digits of the cells that are down to one.
#[inline(always)]
pub fn placed(masks: &[Mask]) -> Mask {
    masks.iter().fold(0, |all, &mask| all | lone(mask))
}

/// The cells differ.
#[inline(always)]
pub fn distinct(masks: &mut [Mask]) -> Result<(), Contradiction> {
    let (once, twice) = tally(masks.iter().copied());
    let (placed, repeated) = tally(masks.iter().map(|&mask| lone(mask)));
    let spare = (once.count_ones() as usize).checked_sub(masks.len()).ok_or(Contradiction)?;
    let hidden = if spare == 0 { once & !twice } else { 0 };
    for mask in masks {
        let open = *mask & !placed | lone(*mask) & !repeated;
        *mask = if *mask & hidden == 0 { open } else { lone(*mask & hidden) };
    }
    Ok(())
}

/// The two halves hold the same digits.
#[inline(always)]
pub fn same_digits(masks: &mut [Mask]) {
    let (first, second) = masks.split_at_mut(masks.len() / 2);
    let (in_first, in_second) = (tally(first.iter().copied()), tally(second.iter().copied()));
    let (shared, needed) = (in_first.0 & in_second.0, placed(first) | placed(second));
    for (half, (_, twice)) in [(first, in_first), (second, in_second)] {
        for mask in half {
            let hidden = *mask & needed & !twice;
            *mask = shared & if hidden == 0 { *mask } else { lone(hidden) };
        }
    }
}

/// The cells hold each digit at least as often as it is listed. Returns those digits.
#[inline(always)]
pub fn contains(masks: &mut [Mask], digits: &[u32]) -> Result<Mask, Contradiction> {
    let listed = digits.iter().fold(0, |all, digit| all | 1 << (digit - 1));
    let (mut lacking, mut forced, mut shortfall) = (0, 0, 0);
    for bit in bits_of(listed) {
        let (digit, times) = (1 << bit, digits.iter().filter(|&&d| d as usize == bit + 1).count());
        let places = masks.iter().filter(|&&mask| mask & digit != 0).count();
        let short = times.saturating_sub(masks.iter().filter(|&&mask| mask == digit).count());
        forced |= if places.checked_sub(times).ok_or(Contradiction)? == 0 { digit } else { 0 };
        lacking |= if short > 0 { digit } else { 0 };
        shortfall += short;
    }
    let can_help = |mask: Mask| lone(mask) == 0 && mask & lacking != 0;
    let helpers = masks.iter().filter(|&&mask| can_help(mask)).count();
    let allowed =
        if helpers.checked_sub(shortfall).ok_or(Contradiction)? == 0 { lacking } else { !0 };
    for mask in masks.iter_mut().filter(|mask| can_help(**mask)) {
        *mask = if *mask & forced == 0 { *mask & allowed } else { lone(*mask & forced) };
    }
    Ok(listed)
}

/// The digits that some masks hold at least once, and at least twice.
#[inline(always)]
fn tally(masks: impl Iterator<Item = Mask>) -> (Mask, Mask) {
    masks.fold((0, 0), |(once, twice), mask| (once | mask, twice | once & mask))
}

/// The mask if it has one digit, and else nothing.
#[inline(always)]
fn lone(mask: Mask) -> Mask {
    if mask & mask.wrapping_sub(1) == 0 { mask } else { 0 }
}
