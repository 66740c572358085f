//! Every naked and hidden subset of a house at once, by Régin's matching algorithm.

use super::deduce::Contradiction;

/// A bit for each digit, counted from 0.
pub type DigitBits = u16;

/// Narrows each cell to the digits that it holds in some way of filling the house.
///
/// The cells are the house's unsolved ones, and have as many digits among them as there are cells.
#[inline(always)]
pub fn narrow(cells: &mut [DigitBits]) -> Result<(), Contradiction> {
    let mut holders = [None; 9];
    for cell in 0..cells.len() {
        if !give_digit(cell, cells, &mut holders, &mut 0) {
            return Err(Contradiction);
        }
    }
    // One digit leads to another if its holder could take that one instead.
    let mut leads_to = holders.map(|holder| holder.map_or(0, |cell: u8| cells[usize::from(cell)]));
    for via in 0..9 {
        let onward = leads_to[via];
        for digits in &mut leads_to {
            *digits |= onward * (*digits >> via & 1);
        }
    }
    // A cell can take another digit if the exchanges lead back to the one it gives up, and then
    // both digits lead to the same ones.
    for (holder, own) in holders.into_iter().zip(leads_to) {
        if let Some(cell) = holder {
            let cycle = (0..9).map(|digit| DigitBits::from(leads_to[digit] == own) << digit);
            cells[usize::from(cell)] &= cycle.sum::<DigitBits>();
        }
    }
    Ok(())
}

/// Finds a digit for a cell, moving other cells to new digits as needed.
fn give_digit(
    cell: usize,
    cells: &[DigitBits],
    holders: &mut [Option<u8>; 9],
    tried: &mut DigitBits,
) -> bool {
    // Any digit would do, but a vacant one ends the search at once.
    let vacant =
        (0..9).map(|digit| DigitBits::from(holders[digit].is_none()) << digit).sum::<DigitBits>();
    while cells[cell] & !*tried != 0 {
        let untried = cells[cell] & !*tried;
        let digit = if untried & vacant != 0 { untried & vacant } else { untried }.ilog2() as usize;
        *tried |= 1 << digit;
        if holders[digit].is_none_or(|other| give_digit(other.into(), cells, holders, tried)) {
            holders[digit] = Some(cell as u8);
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::random::{Purpose, Stream};

    /// Marks in `used` the digits of every way to fill `cells`, and tells whether there is one.
    fn fill(cells: &[DigitBits], taken: DigitBits, used: &mut [DigitBits]) -> bool {
        let Some((&first, rest)) = cells.split_first() else { return true };
        let mut filled = false;
        for digit in (0..9).map(|digit| 1 << digit).filter(|digit| first & !taken & digit != 0) {
            if fill(rest, taken | digit, &mut used[1..]) {
                used[0] |= digit;
                filled = true;
            }
        }
        filled
    }

    #[test]
    fn narrowing_equals_trying_every_way() {
        let mut random = Stream::new(1, Purpose::Shuffle, 0, 0);
        let (mut narrowed, mut refuted) = (0, 0);
        for _ in 0..5000 {
            let size = 4 + random.below(6);
            let mut options = || (random.below(1 << size) & random.below(1 << size)) as DigitBits;
            let mut cells: Vec<_> = (0..size).map(|_| options() | options() & options()).collect();
            let mut expected = vec![0; cells.len()];
            let possible = fill(&cells, 0, &mut expected);
            narrowed += usize::from(possible && cells != expected);
            refuted += usize::from(!possible);
            assert_eq!(narrow(&mut cells).is_ok(), possible);
            assert!(!possible || cells == expected);
        }
        assert!(narrowed > 100 && refuted > 100, "{narrowed} {refuted}");
    }
}
