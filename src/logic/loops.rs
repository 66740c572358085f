//! Unique rectangles and loops.
//!
//! A loop is a set of cells that all have the same two candidates, with two cells in every house
//! that it touches. Filled with those digits alone, it could swap them for a second solution. So
//! one of its *guards*, the cells with extra candidates, must take an extra.

use super::position::Position;
use super::slots::{common_peers, house_at, shared_houses, subsets_of};
use super::step::{Escape, Pattern, Step, Subset, Tenths};
use super::technique::{Technique, Techniques};
use crate::classic::grid::{Cell, House};
use crate::classic::sets::{Cells, Digits};

/// The easiest step from any rectangle or loop; among equals, that of the lowest type.
pub fn easiest(search: &super::search::Search) -> Option<Step> {
    let (position, allowed) = (search.position, search.allowed);
    let bivalue = position.bivalue();
    let mut best = None;
    for start in bivalue.iter() {
        let digits = position.marks(start);
        let mut pool = digits.iter().fold(Cells::ALL, |pool, digit| pool & position.places(digit));
        // Loops through an earlier cell with just these digits have been seen.
        pool -= bivalue & Cells::from_bits((1 << start) - 1);
        if House::of(start).iter().any(|house| house.cells() & pool == Cells::only(start)) {
            continue;
        }
        let mut search = Search { position, allowed, digits, pool, best: &mut best };
        search.visit(start, 0, Path::default());
    }
    best.map(|(_, step)| step)
}

/// A loop in the making.
#[derive(Clone, Copy, Default)]
struct Path {
    cells: Cells,
    length: u8,
    guards: Cells,
    guard_count: u8,
    extras: Digits,
    /// The cells alternate between two sides, one for each digit. The houses of each side, as bits.
    houses: [u32; 2],
}

struct Search<'a> {
    position: &'a Position,
    allowed: Techniques,
    digits: Digits,
    pool: Cells,
    best: &'a mut Option<((Tenths, u8), Step)>,
}

impl Search<'_> {
    /// Adds `cell` to one side, and tries each way to match a house that has only one cell yet.
    fn visit(&mut self, cell: Cell, side: usize, mut path: Path) {
        let houses = House::of(cell).iter().fold(0, |bits, house| bits | 1 << house.index());
        if path.houses[side] & houses != 0 {
            return;
        }
        path.houses[side] |= houses;
        path.cells.insert(cell);
        path.length += 1;
        let extras = self.position.marks(cell) - self.digits;
        if !extras.is_empty() {
            path.guards.insert(cell);
            path.guard_count += 1;
            path.extras |= extras;
            if path.guard_count > 2 && path.extras.single().is_none() {
                return;
            }
        }
        // Boxes have the highest bits, and the fewest ways to go on.
        let Some(index) = (path.houses[0] ^ path.houses[1]).checked_ilog2() else {
            return self.judge(&path);
        };
        let side = (path.houses[0] >> index & 1) as usize;
        for next in (house_at(index as usize).cells() & (self.pool - path.cells)).iter() {
            self.visit(next, side, path);
        }
    }

    /// Tries each type of deduction on a closed loop.
    fn judge(&mut self, path: &Path) {
        let &Path { guards, extras, .. } = path;
        if path.guard_count == 1 {
            return self.offer(path, 0, Escape::OneCell, guards, self.digits);
        }
        if let Some(digit) = extras.single() {
            self.offer(path, 0, Escape::OneDigit(digit), common_peers(guards), extras);
        }
        if path.guard_count != 2 {
            return;
        }
        if extras.len() > 1 {
            for size in extras.len()..=4 {
                shared_houses(guards).for_each(|house| self.subsets(path, house, size));
            }
        }
        for digit in self.digits.iter() {
            let is_locked = |house: &House| self.position.places(digit) & house.cells() == guards;
            if let Some(house) = shared_houses(guards).find(is_locked) {
                let other = self.digits - Digits::only(digit);
                self.offer(path, 0, Escape::Locked { house, digit }, guards, other);
            }
        }
    }

    /// Type 3: the two guards act as one cell of a subset.
    fn subsets(&mut self, path: &Path, house: House, size: usize) {
        let (position, pair) = (self.position, self.digits);
        let (missing, others) = (position.missing(house), house.cells() - path.guards);
        let in_both =
            path.guards.iter().fold(path.extras, |both, cell| both & position.marks(cell));
        for digits in subsets_of(missing, size).filter(|_| 2 * size <= missing.len()) {
            let cells = position.confined_to(others, digits);
            if (path.extras - digits).is_empty()
                && cells.len() == size - 1
                && position.marks_of_any(cells) | in_both == digits
            {
                let escape = Escape::Naked(Subset { house, cells, digits });
                self.offer(path, size - 1, escape, others - cells, digits);
            }
        }
        let partners = subsets_of(missing - pair - path.extras, size - 2);
        for digits in partners.filter(|_| 2 * size < missing.len()).map(|more| more | pair) {
            let cells = position.places_of_any(digits) & others;
            if cells.len() == size - 1 {
                let escape = Escape::Hidden(Subset { house, cells, digits });
                self.offer(path, size - 2, escape, cells, Digits::ALL - digits);
            }
        }
    }

    /// Keeps the step that removes `digits` from `cells`, if it is the best so far.
    fn offer(
        &mut self,
        path: &Path,
        surcharge: usize,
        escape: Escape,
        cells: Cells,
        digits: Digits,
    ) {
        let (technique, rating) = match path.length {
            4 => (Technique::UniqueRectangle, 45),
            6 => (Technique::UniqueLoop, 46),
            8 => (Technique::UniqueLoop, 47),
            _ => (Technique::UniqueLoop, 50),
        };
        let rank = (rating + surcharge as Tenths, escape.number());
        let mut victims = self.position.candidates(cells, digits).peekable();
        if victims.peek().is_some()
            && self.allowed.contains(technique)
            && self.best.as_ref().is_none_or(|(best, _)| rank < *best)
        {
            let pattern = Pattern::Loop { cells: path.cells, digits: self.digits, escape };
            *self.best = Step::eliminating(technique, rank.0, victims, pattern).map(|s| (rank, s));
        }
    }
}
