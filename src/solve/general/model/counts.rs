//! Rules in which a digit counts something.

use super::filter::Scratch;
use super::groups::{lone, placed, tally};
use crate::rules::constraints::{groups, window};
use crate::rules::geometry::{Cell, Digits, MAX_SIZE, Mask, bits_of};
use crate::rules::{HouseKind, Shape, Value};
use crate::solve::general::domains::Contradiction;

/// Circles in which each digit that is there at all is there as often as it says. They are counted
/// by the houses of one kind, since each holds a digit once at most.
#[derive(Clone, Debug)]
pub struct Circles {
    digits: Digits,
    /// How many circles there are.
    count: usize,
    /// For each house in turn, how many masks are of its circles, and how many of its other cells.
    /// Only a full house has those. A circle in no house is one of its own.
    houses: Vec<(usize, usize)>,
}

impl Circles {
    /// One for each kind of house, with its cells.
    pub fn by_houses(shape: &Shape, circles: &[Cell]) -> Vec<(Self, Vec<Cell>)> {
        let (digits, count) = (window(shape, circles), circles.len());
        let by = |kind| {
            let (mut loose, mut cells, mut houses) = (circles.to_vec(), Vec::new(), Vec::new());
            for house in shape.houses_of_kind(kind) {
                let mut take =
                    |cell| Some(loose.swap_remove(loose.iter().position(|&it| it == cell)?));
                let (inside, mut rest): (Vec<Cell>, Vec<Cell>) =
                    house.iter().partition(|&&cell| take(cell).is_some());
                rest.retain(|_| shape.is_full(house) && digits == shape.digits());
                if !inside.is_empty() {
                    houses.push((inside.len(), rest.len()));
                    cells.extend(inside.into_iter().chain(rest));
                }
            }
            houses.extend(loose.iter().map(|_| (1, 0)));
            cells.extend(loose);
            (Self { digits, count, houses }, cells)
        };
        let mut all = Vec::from([HouseKind::Row, HouseKind::Column, HouseKind::Region].map(by));
        all.dedup_by(|a, b| a.1 == b.1);
        all
    }

    #[inline(always)]
    pub fn narrow(&self, masks: &mut [Mask]) -> Result<(), Contradiction> {
        let times = |bit: usize| usize::from(self.digits.lowest) + bit;
        // The digits that a house's circles must hold.
        let sure = |inside: &[Mask], rest: &[Mask]| {
            let locked = rest.iter().fold(self.digits.all(), |locked, mask| locked & !mask);
            placed(inside) | if rest.is_empty() { 0 } else { locked }
        };
        let (mut room, mut held, mut needed, mut start) = ([0; 32], [0; 32], 0, 0);
        for &(circles, others) in &self.houses {
            let (inside, rest) = masks[start..][..circles + others].split_at(circles);
            let (possible, sure) = (tally(inside.iter().copied()).0, sure(inside, rest));
            for (bit, (room, held)) in room.iter_mut().zip(&mut held).enumerate() {
                (*room, *held) = (*room + (possible >> bit & 1), *held + (sure >> bit & 1));
            }
            (needed, start) = (needed | sure, start + circles + others);
        }
        let fits = |&bit: &usize| (held[bit].max(1)..=room[bit]).contains(&(times(bit) as u32));
        let usable = bits_of(self.digits.all()).filter(fits).fold(0, |all, bit| all | 1 << bit);
        let (usable, needed) = match self.count {
            _ if needed & !usable != 0 => return Err(Contradiction),
            ..128 => with_sum(usable, needed, times, self.count)?,
            _ => (usable, needed),
        };
        let those = |counts: [u32; 32]| {
            let is_met = |bit: usize| counts[bit] as usize == times(bit);
            bits_of(needed).fold(0, |all, bit| all | Mask::from(is_met(bit)) << bit)
        };
        let (complete, in_each, mut start) = (those(held), those(room), 0);
        for &(circles, others) in &self.houses {
            let (inside, rest) = masks[start..][..circles + others].split_at_mut(circles);
            let (once, twice) = tally(inside.iter().copied());
            let (allowed, hidden) = (usable & (!complete | sure(inside, rest)), in_each & !twice);
            for mask in inside {
                *mask = allowed & if *mask & hidden == 0 { *mask } else { lone(*mask & hidden) };
            }
            rest.iter_mut().for_each(|mask| *mask &= !(in_each & once));
            start += circles + others;
        }
        Ok(())
    }
}

/// The digits that are in some, and in every, set that has those `needed` and has this sum.
#[inline(always)]
fn with_sum(
    usable: Mask,
    needed: Mask,
    value: impl Fn(usize) -> usize,
    sum: usize,
) -> Result<(Mask, Mask), Contradiction> {
    let (mut before, mut sums) = ([0; MAX_SIZE], 1u128);
    for bit in bits_of(usable) {
        before[bit] = sums;
        sums = sums << value(bit) | if needed >> bit & 1 == 0 { sums } else { 0 };
    }
    let (mut wanted, mut some, mut every) = (sums & 1 << sum, 0, 0);
    for bit in (0..MAX_SIZE).rev().filter(|bit| usable >> bit & 1 != 0) {
        let with = wanted >> value(bit) & before[bit];
        let without = if needed >> bit & 1 == 0 { wanted & before[bit] } else { 0 };
        some |= Mask::from(with != 0) << bit;
        every |= Mask::from(without == 0) << bit;
        wanted = with | without;
    }
    if wanted == 0 { Err(Contradiction) } else { Ok((some, every)) }
}

/// The first cell counts the different digits of the others. Its bit 0 stands for `least`.
#[inline(always)]
pub fn distinct(masks: &mut [Mask], least: usize) {
    let [count, cells @ ..] = masks else { return };
    let (held, (all, twice)) = (placed(cells), tally(cells.iter().copied()));
    // Cells that need a new digit, and have none in common, each add one.
    let (mut apart, mut taken, mut shared, mut able) = (0, held, Mask::MAX, 0);
    for &mask in &*cells {
        able += usize::from(mask & !held != 0);
        shared &= if mask & held == 0 { mask } else { Mask::MAX };
        apart += usize::from(mask & taken == 0);
        taken |= if mask & taken == 0 { mask } else { 0 };
    }
    let (sure, possible) = (held.count_ones() as usize, all.count_ones() as usize);
    let Some((digits, low, high)) = told(*count, least, sure + apart, possible.min(sure + able))
    else {
        return *count = 0;
    };
    *count = digits;
    let allowed = match high - sure {
        0 => held,
        1 => held | shared,
        _ => Mask::MAX,
    };
    let hidden = if low == possible { all & !twice } else { 0 };
    for mask in cells {
        let open = if low == sure + able && *mask & !held != 0 { *mask & !held } else { *mask };
        *mask = allowed & if *mask & hidden == 0 { open } else { lone(*mask & hidden) };
    }
}

/// The first cell counts those of the others that equal the second, which counts too.
#[inline(always)]
pub fn alike(masks: &mut [Mask], least: usize) {
    let [count, first, others @ ..] = masks else { return };
    // The labels with which some, all or none of the open cells that could follow suit must do so.
    let (mut counts, mut free, mut all, mut none) = (0, 0, 0, 0);
    for label in bits_of(*first).map(|bit| 1 << bit) {
        let (mut sure, mut possible) = (1, 1);
        for &mask in &*others {
            sure += usize::from(mask == label);
            possible += usize::from(mask & label != 0);
        }
        if let Some((digits, low, high)) = told(*count, least, sure, possible) {
            counts |= digits;
            match () {
                () if low == possible => all |= label,
                () if high == sure => none |= label,
                () => free |= label,
            }
        }
    }
    (*count, *first) = (counts, free | all | none);
    for mask in others.iter_mut().filter(|mask| free == 0 && all & !**mask == 0) {
        let refused = if lone(*mask) == 0 { lone(none) } else { 0 };
        *mask &= all | if none == 0 { 0 } else { !refused };
    }
}

/// The first cell counts the second, and those along each arm for as long as they equal it.
#[inline(always)]
pub fn runs(masks: &mut [Mask], least: usize, arms: &[Value]) {
    let [count, first, others @ ..] = masks else { return };
    let (mut of_arms, mut of_cells) = (Scratch::<(u64, u64), 4>::new(), Scratch::<Mask, 16>::new());
    // The lengths that each arm can have, and the counts that those before it can come to.
    let (sets, kept) = (of_arms.take(arms.len()), of_cells.take(others.len()));
    let (mut counts, mut labels) = (0, 0);
    for label in bits_of(*first).map(|bit| 1 << bit) {
        let mut totals = 2;
        for (arm, sets) in groups(others, arms).zip(&mut *sets) {
            let longest = arm.iter().take_while(|&mask| mask & label != 0).count();
            let before = std::mem::take(&mut totals);
            *sets = (0, before);
            for length in (0..=longest).filter(|&length| arm.get(length) != Some(&label)) {
                sets.0 |= 1 << length;
                totals |= before << length;
            }
        }
        let mut wanted = totals & u64::from(*count).unbounded_shl(least as u32);
        if wanted == 0 {
            continue;
        }
        (counts, labels) = (counts | (wanted >> least) as Mask, labels | label);
        let mut rest = &mut *kept;
        for (&length, &(mut lengths, before)) in arms.iter().zip(&*sets).rev() {
            let (mut usable, after) = (0u64, std::mem::take(&mut wanted));
            while lengths != 0 {
                let length = lengths.trailing_zeros();
                lengths &= lengths - 1;
                usable |= u64::from(after >> length & before != 0) << length;
                wanted |= after >> length & before;
            }
            let shortest = usable.trailing_zeros() as usize;
            let end = if usable.is_power_of_two() { !label } else { Mask::MAX };
            let arm = rest.split_off_mut(rest.len() - length as usize..).unwrap_or_default();
            for (at, kept) in arm.iter_mut().enumerate() {
                *kept |= [label, end, Mask::MAX][(at.cmp(&shortest) as isize + 1) as usize];
            }
        }
    }
    (*count, *first) = (counts, labels);
    others.iter_mut().zip(kept).for_each(|(mask, kept)| *mask &= *kept);
}

/// The digits of a mask that tell a count from `low` to `high`, and the least and most that they
/// tell. Bit 0 tells `least`.
#[inline(always)]
fn told(mask: Mask, least: usize, low: usize, high: usize) -> Option<(Mask, usize, usize)> {
    let from = |count: usize| Mask::MAX.unbounded_shl(count.saturating_sub(least) as u32);
    let digits = mask & from(low) & !from(high + 1);
    let highest = digits.checked_ilog2()? as usize;
    Some((digits, least + digits.trailing_zeros() as usize, least + highest))
}
