//! Rules on which digits some cells hold, in any order.

use crate::rules::geometry::{MAX_SIZE, Mask, bits_of};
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

/// The groups of this length hold each digit equally often.
#[inline(always)]
pub fn same_digits(masks: &mut [Mask], length: usize) -> Result<(), Contradiction> {
    let (mut shared, mut needed, mut repeated) = (Mask::MAX, 0, 0);
    for group in masks.chunks_exact(length) {
        let (once, twice) = tally(group.iter().map(|&mask| lone(mask)));
        shared &= tally(group.iter().copied()).0;
        (needed, repeated) = (needed | once, repeated | twice);
    }
    if repeated != 0 {
        same_counts(masks, length, needed, repeated)?;
    }
    for group in masks.chunks_exact_mut(length) {
        let twice = tally(group.iter().copied()).1;
        for mask in group {
            let hidden = *mask & needed & !twice;
            *mask = shared & if hidden == 0 { *mask } else { lone(hidden) };
        }
    }
    Ok(())
}

/// Each group holds each `needed` digit as often as any other does already, which is once unless
/// it is `repeated`.
fn same_counts(
    masks: &mut [Mask],
    length: usize,
    needed: Mask,
    repeated: Mask,
) -> Result<(), Contradiction> {
    let (mut counts, mut repeats) = ([(0, 0); MAX_SIZE], 0);
    for digit in bits_of(repeated).map(|bit| 1 << bit) {
        let held = |group: &[Mask]| group.iter().filter(|&&mask| mask == digit).count();
        counts[repeats] = (digit, masks.chunks_exact(length).map(held).max().unwrap_or(0));
        repeats += 1;
    }
    for group in masks.chunks_exact_mut(length) {
        let mut end = repeats;
        for bit in bits_of(needed & !repeated & !placed(group)) {
            counts[end] = (1 << bit, 1);
            end += 1;
        }
        contains(group, &counts[..end], false)?;
    }
    Ok(())
}

/// The cells hold each of some digits at least, or just, so many times. Returns those digits.
#[inline(always)]
pub fn contains(
    masks: &mut [Mask],
    counts: &[(Mask, usize)],
    is_exact: bool,
) -> Result<Mask, Contradiction> {
    let (mut listed, mut lacking, mut forced, mut shortfall) = (0, 0, 0, 0);
    for &(digit, times) in counts {
        let places = masks.iter().filter(|&&mask| mask & digit != 0).count();
        let held = masks.iter().filter(|&&mask| mask == digit).count();
        if places < times || is_exact && held > times {
            return Err(Contradiction);
        }
        listed |= digit;
        forced |= if places == times { digit } else { 0 };
        lacking |= if held < times { digit } else { 0 };
        shortfall += times.saturating_sub(held);
    }
    let can_help = |mask: Mask| lone(mask) == 0 && mask & lacking != 0;
    let helpers = masks.iter().filter(|&&mask| can_help(mask)).count();
    let allowed =
        if helpers.checked_sub(shortfall).ok_or(Contradiction)? == 0 { lacking } else { !0 };
    let refused = if is_exact { listed & !lacking } else { 0 };
    for mask in masks.iter_mut().filter(|mask| lone(**mask) == 0) {
        let open = if can_help(*mask) { *mask & allowed } else { *mask };
        *mask = !refused & if *mask & forced == 0 { open } else { lone(*mask & forced) };
    }
    Ok(listed)
}

/// The digits that some masks hold at least once, and at least twice.
#[inline(always)]
pub fn tally(masks: impl Iterator<Item = Mask>) -> (Mask, Mask) {
    masks.fold((0, 0), |(once, twice), mask| (once | mask, twice | once & mask))
}

/// The mask if it has one digit, and else nothing.
#[inline(always)]
pub fn lone(mask: Mask) -> Mask {
    if mask & mask.wrapping_sub(1) == 0 { mask } else { 0 }
}
