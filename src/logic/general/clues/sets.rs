//! Cells that differ, read by the sets of digits that they may hold.

use super::reading::{Form, MOST_CASES, Reading};
use crate::rules::geometry::{Mask, bits_of};

/// The sum of some digits, as ranks.
pub fn sum_of(digits: Mask) -> i64 {
    bits_of(digits).map(|bit| bit as i64 + 1).sum()
}

/// Gives `visit` each set of `count` of the digits in `pool` whose ranks make `sum`, lowest first,
/// for as long as it returns `true`. Returns whether it always did.
pub fn for_each_set(
    pool: Mask,
    count: u32,
    sum: i64,
    visit: &mut impl FnMut(Mask) -> bool,
) -> bool {
    fn extend(
        mut pool: Mask,
        set: Mask,
        count: u32,
        sum: i64,
        visit: &mut impl FnMut(Mask) -> bool,
    ) -> bool {
        match (count, sum) {
            (0, 0) => return visit(set),
            (1, 1..=32) if pool >> (sum - 1) & 1 != 0 => return visit(set | 1 << (sum - 1)),
            (0 | 1, _) => return true,
            _ => {}
        }
        let (others, highest) = (i64::from(count - 1), i64::from(32 - pool.leading_zeros()));
        let ramp = others * (others + 1) / 2;
        while pool.count_ones() >= count {
            let (bit, digit) = (pool & pool.wrapping_neg(), i64::from(pool.trailing_zeros() + 1));
            pool ^= bit;
            if digit * (others + 1) + ramp > sum {
                break;
            }
            let can_reach = digit + (highest + 1) * others - ramp >= sum;
            if can_reach && !extend(pool, set | bit, count - 1, sum - digit, visit) {
                return false;
            }
        }
        true
    }
    extend(pool, 0, count, sum, visit)
}

/// Has the cells at the bits of `cells` hold exactly the digits of `set`, one each: narrows their
/// masks to the digits that they take in some such arrangement, if there is one.
pub fn arrange(masks: &mut [Mask], cells: u32, set: Mask) -> Option<()> {
    /// Finds a digit for a cell, by moving other cells on.
    fn seat(
        masks: &[Mask],
        at: usize,
        owners: &mut [u8; 32],
        (taken, tried): (&mut Mask, &mut Mask),
    ) -> bool {
        let free = masks[at] & !*taken;
        let digit = bits_of(free).next().or_else(|| {
            let fresh = masks[at] & !*tried;
            *tried |= fresh;
            bits_of(fresh).find(|&digit| seat(masks, owners[digit].into(), owners, (taken, tried)))
        });
        digit.inspect(|&digit| (owners[digit], *taken) = (at as u8, *taken | 1 << digit)).is_some()
    }
    let (mut owners, mut taken) = ([0; 32], 0);
    bits_of(cells).for_each(|at| masks[at] &= set);
    bits_of(cells).all(|at| seat(masks, at, &mut owners, (&mut taken, &mut 0))).then_some(())?;
    (taken == set).then_some(())?;
    // A cell may change to another digit if a cycle of such changes leads back to its own.
    let mut reach = [0; 32];
    bits_of(set).for_each(|digit| reach[digit] = masks[usize::from(owners[digit])]);
    for via in bits_of(set) {
        let onward = reach[via];
        bits_of(set).for_each(|digit| reach[digit] |= onward * (reach[digit] >> via & 1));
    }
    for digit in bits_of(set) {
        let mask = &mut masks[usize::from(owners[digit])];
        *mask = bits_of(*mask).fold(0, |kept, other| kept | (reach[other] >> digit & 1) << other);
    }
    Some(())
}

/// The digits of the masks at the bits of `cells`.
pub fn union(masks: &[Mask], cells: u32) -> Mask {
    bits_of(cells).fold(0, |digits, at| digits | masks[at])
}

/// The undecided cells among up to 32, as bits, and the digits of the others.
fn split(reading: &Reading) -> (u32, Mask) {
    let decided = reading.options.iter().filter(|options| options.is_power_of_two());
    (
        reading.undecided().fold(0, |cells, at| cells | 1 << at),
        decided.fold(0, |all, digit| all | digit),
    )
}

/// The sets with which the undecided cells make a sum of ranks. Returns whether they are few enough.
pub fn sums(reading: &mut Reading, sum: i64) -> bool {
    reading.start(Form::Sets);
    let (cells, mut tried) = (split(reading).0, 0);
    for_each_set(union(&reading.options, cells), cells.count_ones(), sum, &mut |set| {
        reading.add(|masks| arrange(masks, cells, set).map(|()| set));
        tried += 1;
        tried <= MOST_CASES
    })
}

/// The runs of consecutive digits.
pub fn runs(reading: &mut Reading) {
    reading.start(Form::Sets);
    let ((cells, decided), length) = (split(reading), reading.options.len());
    let pool = union(&reading.options, cells) | decided;
    let runs = (0..32 - length).map(|lowest| ((1 << length) - 1) << lowest);
    for set in runs.filter(|run| run & !pool == 0 && decided & !run == 0).map(|run| run & !decided)
    {
        reading.add(|masks| arrange(masks, cells, set).map(|()| set));
    }
}

/// The sets with no two consecutive digits. Returns whether they are few enough.
pub fn spaced(reading: &mut Reading) -> bool {
    fn extend(
        reading: &mut Reading,
        cells: u32,
        pool: Mask,
        set: Mask,
        patience: &mut usize,
    ) -> Option<()> {
        *patience = patience.checked_sub(1)?;
        if set.count_ones() == cells.count_ones() {
            reading.add(|masks| arrange(masks, cells, set).map(|()| set));
            return Some(());
        }
        bits_of(pool)
            .try_for_each(|bit| extend(reading, cells, pool & !3 << bit, set | 1 << bit, patience))
    }
    reading.start(Form::Sets);
    let (cells, decided) = split(reading);
    let pool = union(&reading.options, cells) & !(decided << 1 | decided >> 1);
    decided & decided << 1 != 0 || extend(reading, cells, pool, 0, &mut { MOST_CASES }).is_some()
}
