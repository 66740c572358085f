//! A puzzle part-way through its solution, indexed in every way that a technique looks at it.

use super::slots::{Slots, seats};
pub use crate::logic::step::Candidate;
use crate::solve::classic::grid::{CELLS, Cell, Digit, Grid, House, Input, Marks, peers};
use crate::solve::classic::sets::{Cells, Digits};

/// The cells and digits that have lost candidates since a search last found nothing. Where none
/// of them matters, it would find nothing again.
#[derive(Clone, Copy, Debug)]
pub struct Changes {
    pub cells: Cells,
    pub digits: Digits,
}

impl Changes {
    pub const NONE: Self = Self { cells: Cells::NONE, digits: Digits::NONE };
    pub const ALL: Self = Self { cells: Cells::ALL, digits: Digits::ALL };

    pub fn add(&mut self, other: Self) {
        self.cells |= other.cells;
        self.digits |= other.digits;
    }
}

/// The digits placed so far, and the candidates of the open cells.
#[derive(Clone, Debug)]
pub struct Position {
    grid: Grid,
    open: Cells,
    /// By cell. A filled cell has none.
    marks: Marks,
    /// By digit: the cells that may take it.
    places: [Cells; 9],
    /// By house and digit: the same, as slots of the house.
    slots: [[Slots; 9]; 27],
    /// By house: the digits not yet placed.
    missing: [Digits; 27],
    /// By house: the digits with exactly one place.
    lone: [Digits; 27],
    changes: Changes,
}

impl Position {
    /// The position with the digits of `grid`, whose blanks keep those of `marks` that no peer holds.
    pub fn new(grid: &Grid, marks: &Marks) -> Self {
        let mut position = Self {
            grid: *grid,
            open: (0..CELLS).filter(|&cell| grid[cell] == 0).collect(),
            marks: [Digits::NONE; CELLS],
            places: [Cells::NONE; 9],
            slots: [[Slots::NONE; 9]; 27],
            missing: [Digits::ALL; 27],
            lone: [Digits::NONE; 27],
            changes: Changes::NONE,
        };
        for cell in (0..CELLS).filter(|&cell| (1..=9).contains(&grid[cell])) {
            for house in House::of(cell) {
                position.missing[house.index()].remove(grid[cell]);
            }
        }
        for cell in position.open.iter() {
            let [row, column, r#box] = House::of(cell).map(|house| position.missing(house));
            for digit in (marks[cell] & row & column & r#box).iter() {
                position.toggle(Candidate { cell, digit });
            }
        }
        position
    }

    /// Each cell's digit, or 0.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells without a digit.
    pub fn open(&self) -> Cells {
        self.open
    }

    /// A cell's candidates: none if it is filled.
    pub fn marks(&self, cell: Cell) -> Digits {
        self.marks[cell]
    }

    /// The cells that may take a digit.
    pub fn places(&self, digit: Digit) -> Cells {
        self.places[usize::from(digit - 1)]
    }

    /// Where each digit may go in a house.
    pub(in crate::logic) fn slots(&self, house: House) -> &[Slots; 9] {
        &self.slots[house.index()]
    }

    /// How many places a digit has in a house.
    pub(in crate::logic) fn count(&self, house: House, digit: Digit) -> usize {
        self.slots(house)[usize::from(digit - 1)].len()
    }

    /// A cell's first two candidates.
    pub(in crate::logic) fn pair(&self, cell: Cell) -> Option<[Digit; 2]> {
        let mut digits = self.marks[cell].iter();
        Some([digits.next()?, digits.next()?])
    }

    /// The digits that a house still lacks.
    pub(in crate::logic) fn missing(&self, house: House) -> Digits {
        self.missing[house.index()]
    }

    /// How many rows still lack a digit.
    pub(in crate::logic) fn lacking(&self, digit: Digit) -> usize {
        self.missing[..9].iter().filter(|missing| missing.contains(digit)).count()
    }

    /// The digits with exactly one place in a house.
    pub(in crate::logic) fn lone(&self, house: House) -> Digits {
        self.lone[house.index()]
    }

    /// The cells that are one short of `N` candidates.
    fn cells_short_of<const N: usize>(&self) -> Cells {
        let mut more_than = [Cells::NONE; N];
        for places in self.places {
            for count in (1..N).rev() {
                more_than[count] |= more_than[count - 1] & places;
            }
            more_than[0] |= places;
        }
        more_than[N - 2] - more_than[N - 1]
    }

    /// The cells with one candidate.
    pub(in crate::logic) fn univalue(&self) -> Cells {
        self.cells_short_of::<2>()
    }

    /// The cells with two candidates.
    pub(in crate::logic) fn bivalue(&self) -> Cells {
        self.cells_short_of::<3>()
    }

    /// The cells with three candidates.
    pub(in crate::logic) fn trivalue(&self) -> Cells {
        self.cells_short_of::<4>()
    }

    /// The cells that have any of `digits` as a candidate.
    pub(in crate::logic) fn places_of_any(&self, digits: Digits) -> Cells {
        digits.iter().fold(Cells::NONE, |cells, digit| cells | self.places(digit))
    }

    /// The digits that any of `cells` has as a candidate.
    pub(in crate::logic) fn marks_of_any(&self, cells: Cells) -> Digits {
        cells.iter().fold(Digits::NONE, |digits, cell| digits | self.marks[cell])
    }

    /// The open cells among `cells` that have no candidate outside `digits`.
    pub(in crate::logic) fn confined_to(&self, cells: Cells, digits: Digits) -> Cells {
        (cells & self.open) - self.places_of_any(Digits::ALL - digits)
    }

    /// Those of `digits` that are candidates in `cells`, in reading order.
    pub fn candidates(&self, cells: Cells, digits: Digits) -> impl Iterator<Item = Candidate> {
        (cells & self.places_of_any(digits)).iter().flat_map(move |cell| {
            (self.marks[cell] & digits).iter().map(move |digit| Candidate { cell, digit })
        })
    }

    /// Gives `visit` each subset of `pool`, with its size and digits. `visit` returns whether the
    /// subset is worth extending.
    pub(in crate::logic) fn visit_subsets(
        &self,
        pool: Cells,
        visit: &mut impl FnMut(Cells, usize, Digits) -> bool,
    ) {
        self.extend_subset(pool, (Cells::NONE, 0, Digits::NONE), visit);
    }

    fn extend_subset(
        &self,
        mut pool: Cells,
        (cells, size, digits): (Cells, usize, Digits),
        visit: &mut impl FnMut(Cells, usize, Digits) -> bool,
    ) {
        for cell in pool.iter() {
            pool.remove(cell);
            let (cells, digits) = (cells | Cells::only(cell), digits | self.marks[cell]);
            if visit(cells, size + 1, digits) && !pool.is_empty() {
                self.extend_subset(pool, (cells, size + 1, digits), visit);
            }
        }
    }

    /// Removes a candidate, if it is there.
    pub(in crate::logic) fn eliminate(&mut self, candidate: Candidate) {
        if self.marks[candidate.cell].contains(candidate.digit) {
            self.toggle(candidate);
        }
    }

    /// Fills a cell, and removes the digit from its peers.
    pub(in crate::logic) fn place(&mut self, Candidate { cell, digit }: Candidate) {
        for digit in self.marks[cell].iter() {
            self.toggle(Candidate { cell, digit });
        }
        for cell in (self.places(digit) & peers(cell)).iter() {
            self.toggle(Candidate { cell, digit });
        }
        for house in House::of(cell) {
            self.missing[house.index()].remove(digit);
        }
        self.grid[cell] = digit;
        self.open.remove(cell);
    }

    /// What has changed since this was last asked.
    pub(in crate::logic) fn take_changes(&mut self) -> Changes {
        std::mem::replace(&mut self.changes, Changes::NONE)
    }

    /// Adds an absent candidate to every index, or removes a present one.
    #[inline]
    fn toggle(&mut self, Candidate { cell, digit }: Candidate) {
        let (bit, index) = (Digits::only(digit), usize::from(digit - 1));
        self.marks[cell] = Digits::from_bits(self.marks[cell].bits() ^ bit.bits());
        self.places[index] = Cells::from_bits(self.places[index].bits() ^ 1 << cell);
        self.changes.add(Changes { cells: Cells::only(cell), digits: bit });
        for (house, slot) in seats(cell) {
            let slots = &mut self.slots[house.index()][index];
            *slots = slots.toggled(slot);
            let lone = &mut self.lone[house.index()];
            *lone = (*lone - bit) | Digits::from_bits(u16::from(slots.len() == 1) << index);
        }
    }
}

impl From<Input<'_>> for Position {
    /// In pencil marks, a cell's only candidate counts as given.
    fn from(puzzle: Input) -> Self {
        match puzzle {
            Input::Givens(grid) => Self::new(grid, &[Digits::ALL; CELLS]),
            Input::Marks(marks) => Self::new(&marks.map(|left| left.single().unwrap_or(0)), marks),
        }
    }
}
