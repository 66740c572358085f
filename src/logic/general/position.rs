//! A puzzle part-way through its solution.

use std::ops::Deref;

use super::atlas::{Atlas, HouseId};
use crate::logic::Candidate;
use crate::rules::geometry::{Cell, Digit, Mask, bits_of, digits_of, mask_of};

/// The count of changes at some moment. What has not changed since a search failed is not searched
/// again. A position starts at 1.
pub type Stamp = u32;

/// What a player has on paper. Hidden cells follow those of the grid.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Each cell's digit, or 0.
    pub grid: Vec<Digit>,
    /// Each cell's candidates: none if it is filled.
    pub marks: Vec<Mask>,
}

impl Sheet {
    /// A cell's digit, or else its candidates.
    #[inline]
    pub(in crate::logic) fn options(&self, cell: Cell) -> Mask {
        self.marks[cell] | 1 << self.grid[cell] >> 1
    }

    #[inline]
    pub(in crate::logic) fn has(&self, cell: Cell, digit: Digit) -> bool {
        self.marks[cell] & mask_of(digit) != 0
    }

    /// The digits that any of `cells` has as a candidate.
    pub(in crate::logic) fn marks_of_any(&self, cells: &[Cell]) -> Mask {
        cells.iter().fold(0, |digits, &cell| digits | self.marks[cell])
    }

    /// Those of `cells` that may take a digit.
    pub(in crate::logic) fn having(&self, cells: &[Cell], digit: Digit) -> Vec<Cell> {
        cells.iter().copied().filter(|&cell| self.has(cell, digit)).collect()
    }

    /// Those of `digits` that are candidates in `cells`.
    pub(in crate::logic) fn candidates(
        &self,
        cells: impl IntoIterator<Item = Cell>,
        digits: Mask,
    ) -> impl Iterator<Item = Candidate> {
        cells.into_iter().flat_map(move |cell| {
            digits_of(self.marks[cell] & digits).map(move |digit| Candidate { cell, digit })
        })
    }

    /// The cells with so many candidates.
    pub(super) fn cells_with(&self, count: u32) -> impl Iterator<Item = Cell> + Clone {
        (0..self.marks.len()).filter(move |&cell| self.marks[cell].count_ones() == count)
    }

    /// The cells that have candidates.
    pub(super) fn open(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.marks.len()).filter(|&cell| self.marks[cell] != 0)
    }
}

/// What a position knows of one house.
#[derive(Clone, Copy, Debug)]
struct Tally {
    /// The digits that it must still get. A house that is not full needs none.
    missing: Mask,
    /// The digits with exactly one place.
    lone: Mask,
    changed: Stamp,
}

/// A sheet, indexed by house and stamped with its changes.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub(in crate::logic) atlas: &'a Atlas,
    sheet: Sheet,
    /// By house and digit: the places, as a bit for each cell of the house.
    slots: Vec<u32>,
    tallies: Vec<Tally>,
    /// By cell.
    changed: Vec<Stamp>,
    /// By digit.
    digit_changed: [Stamp; 32],
    now: Stamp,
    /// How many cells of the grid are empty.
    blanks: usize,
    /// How many digits have been placed, hidden ones too.
    pub(super) placements: usize,
    /// Whether a missing mark may be a clue. It is none if the givens alone have one solution.
    pub marks_are_clues: bool,
    /// The candidates that have gone since this was last cleared, bar those that were placed.
    pub(super) losses: Vec<(Cell, Mask)>,
}

impl Deref for Position<'_> {
    type Target = Sheet;

    fn deref(&self) -> &Sheet {
        &self.sheet
    }
}

impl<'a> Position<'a> {
    /// The position with these digits, whose blanks keep those of `marks` that no peer holds. Both
    /// may leave out the hidden cells.
    pub fn new(atlas: &'a Atlas, givens: &[Digit], marks: Option<&[Mask]>) -> Self {
        let shape = atlas.shape();
        let mut grid = givens.to_vec();
        grid.resize(shape.total_cell_count(), 0);
        let mut allowed = Vec::from_iter((0..grid.len()).map(|cell| shape.all_digits_at(cell)));
        allowed.iter_mut().zip(marks.unwrap_or_default()).for_each(|(all, own)| *all &= own);
        let tally = |house| Tally { missing: atlas.house(house).needs, lone: 0, changed: 1 };
        let mut tallies = Vec::from_iter(atlas.houses().map(tally));
        for (cell, &digit) in grid.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            allowed[cell] = 0;
            atlas.peers(cell).iter().for_each(|&peer| allowed[peer] &= !mask_of(digit));
            atlas.houses_of(cell).for_each(|house| tallies[house].missing &= !mask_of(digit));
        }
        let mut position = Self {
            atlas,
            slots: vec![0; tallies.len() * atlas.stride],
            tallies,
            changed: vec![1; grid.len()],
            digit_changed: [1; 32],
            now: 1,
            placements: 0,
            blanks: shape.cells().filter(|&cell| grid[cell] == 0).count(),
            sheet: Sheet { marks: vec![0; grid.len()], grid },
            marks_are_clues: marks.is_some(),
            losses: Vec::new(),
        };
        allowed.into_iter().enumerate().for_each(|(cell, digits)| position.toggle(cell, digits));
        position
    }

    /// Whether every cell of the grid is filled, whatever the hidden ones are.
    pub fn is_full(&self) -> bool {
        self.blanks == 0
    }

    /// How many cells of the grid are empty.
    pub fn blanks(&self) -> usize {
        self.blanks
    }

    /// Where a digit may go in a house, as a bit for each of its cells.
    #[inline]
    pub(super) fn slots(&self, house: HouseId, digit: Digit) -> u32 {
        self.slots[house * self.atlas.stride + usize::from(digit - 1)]
    }

    /// The same as cells.
    #[inline]
    pub(super) fn places(
        &self,
        house: HouseId,
        digit: Digit,
    ) -> impl Iterator<Item = Cell> + Clone {
        let cells = &self.atlas.house(house).cells;
        bits_of(self.slots(house, digit)).map(|slot| cells[slot])
    }

    /// The digits that a house must still get.
    #[inline]
    pub(super) fn missing(&self, house: HouseId) -> Mask {
        self.tallies[house].missing
    }

    /// Those of them with exactly one place.
    #[inline]
    pub(super) fn lone(&self, house: HouseId) -> Mask {
        self.tallies[house].lone & self.tallies[house].missing
    }

    /// The cells that may take a digit, and see all of `cells`.
    pub(super) fn seeing_all(
        &self,
        mut cells: impl Iterator<Item = Cell> + Clone,
        digit: Digit,
    ) -> impl Iterator<Item = Candidate> {
        let near = cells.next().map_or(&[][..], |first| self.atlas.peers(first));
        let sees_all = move |&peer: &Cell| cells.clone().all(|cell| self.atlas.sees(cell, peer));
        let near = near.iter().copied().filter(move |&peer| self.has(peer, digit));
        near.filter(sees_all).map(move |cell| Candidate { cell, digit })
    }

    pub(super) fn now(&self) -> Stamp {
        self.now
    }

    /// When any of these cells last changed.
    #[inline]
    pub(super) fn changed(&self, cells: &[Cell]) -> Stamp {
        cells.iter().fold(1, |last, &cell| last.max(self.changed[cell]))
    }

    #[inline]
    pub(super) fn house_changed(&self, house: HouseId) -> Stamp {
        self.tallies[house].changed
    }

    /// The digits that have changed since some moment.
    pub(super) fn digits_changed(&self, since: Stamp) -> Mask {
        let stamps = self.digit_changed[..self.atlas.stride].iter().rev();
        stamps.fold(0, |digits, &stamp| digits << 1 | Mask::from(stamp > since))
    }

    /// Removes those of `digits` that a cell has.
    #[inline]
    pub(super) fn remove(&mut self, cell: Cell, digits: Mask) {
        let lost = self.marks[cell] & digits;
        if lost != 0 {
            self.now += 1;
            self.toggle(cell, lost);
            self.losses.push((cell, lost));
        }
    }

    /// Fills a cell with one of its candidates, and removes the digit from its peers.
    pub(super) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        let (atlas, bit) = (self.atlas, mask_of(digit));
        self.remove(cell, !bit);
        self.now += 1;
        self.toggle(cell, self.marks[cell]);
        self.sheet.grid[cell] = digit;
        self.placements += 1;
        self.blanks -= usize::from(cell < atlas.shape().cell_count());
        atlas.houses_of(cell).for_each(|house| self.tallies[house].missing &= !bit);
        atlas.peers(cell).iter().for_each(|&peer| self.remove(peer, bit));
    }

    /// Becomes a copy of another position of the same puzzle, with no allocation.
    pub(super) fn restore(&mut self, other: &Self) {
        self.sheet.grid.copy_from_slice(&other.grid);
        self.sheet.marks.copy_from_slice(&other.marks);
        self.slots.copy_from_slice(&other.slots);
        self.tallies.copy_from_slice(&other.tallies);
        (self.now, self.blanks) = (other.now, other.blanks);
        self.losses.clear();
    }

    /// Adds absent candidates to every index, or removes present ones.
    #[inline]
    fn toggle(&mut self, cell: Cell, digits: Mask) {
        self.sheet.marks[cell] ^= digits;
        self.changed[cell] = self.now;
        for index in bits_of(digits) {
            self.digit_changed[index] = self.now;
            for seat in self.atlas.seats(cell) {
                let slots = &mut self.slots[seat.house * self.atlas.stride + index];
                *slots ^= seat.bit;
                let is_lone = *slots != 0 && *slots & slots.wrapping_sub(1) == 0;
                let tally = &mut self.tallies[seat.house];
                tally.lone = tally.lone & !(1 << index) | Mask::from(is_lone) << index;
                tally.changed = self.now;
            }
        }
    }
}
