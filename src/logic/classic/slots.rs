//! Houses as rows of nine slots, and the search that subsets and fish share.

use std::array;
use std::sync::LazyLock;

use crate::solve::classic::grid::{CELLS, Cell, House, column_of, peers, row_of};
use crate::solve::classic::sets::{Cells, Digits};

/// A set of numbers from 0 to 8: cells of a house, lines of the grid, or digits less one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slots(u16);

/// Baseline x86-64 has no instruction that counts bits.
static BIT_COUNT: [u8; 512] = {
    let mut table = [0; 512];
    let mut bits = 0;
    while bits < 512 {
        table[bits] = bits.count_ones() as u8;
        bits += 1;
    }
    table
};

/// By set of slots: bit 0 if they are two or three of one row of a box, and bit 1 for a column.
static ALIGNMENT: [u8; 512] = {
    let mut table = [0; 512];
    let mut bits = 0;
    while bits < 512 {
        if BIT_COUNT[bits] > 1 {
            let first = bits.trailing_zeros();
            let [row, column] = [0o7 << (first / 3 * 3), 0o111 << (first % 3)];
            table[bits] = (bits & !row == 0) as u8 | ((bits & !column == 0) as u8) << 1;
        }
        bits += 1;
    }
    table
};

/// A house, and one of its slots.
type HouseSlot = (House, Slots);

/// By house and slot: the cell. By cell: its three houses, and its slot in each.
static SEATS: ([[u8; 9]; 27], [[HouseSlot; 3]; CELLS]) = {
    let (mut cells, mut seats) = ([[0; 9]; 27], [[(House::row(0), Slots::NONE); 3]; CELLS]);
    let mut index = 0;
    while index < 3 * CELLS {
        let (cell, kind) = (index / 3, index % 3);
        let (row, column) = (row_of(cell), column_of(cell));
        let (house, slot) = (House::of(cell)[kind], [column, row, row % 3 * 3 + column % 3][kind]);
        cells[house.index()][slot] = cell as u8;
        seats[cell][kind] = (house, Slots::only(slot));
        index += 1;
    }
    (cells, seats)
};

impl Slots {
    pub const NONE: Self = Self(0);

    /// The lines of each band or stack.
    pub const THIRDS: [Self; 3] = [Self(0o7), Self(0o70), Self(0o700)];

    pub const fn only(slot: usize) -> Self {
        Self(1 << slot)
    }

    pub fn of_digits(digits: Digits) -> Self {
        Self(digits.bits())
    }

    pub fn len(self) -> usize {
        usize::from(BIT_COUNT[usize::from(self.0) % 512])
    }

    /// Whether they are two or three in one row of a box, or in one box of a line.
    pub fn are_in_a_row(self) -> bool {
        ALIGNMENT[usize::from(self.0) % 512] & 1 != 0
    }

    /// Whether they are two or three in one column of a box.
    pub fn are_in_a_column(self) -> bool {
        ALIGNMENT[usize::from(self.0) % 512] & 2 != 0
    }

    pub fn toggled(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        self.digits().iter().map(|digit| usize::from(digit - 1))
    }

    pub fn digits(self) -> Digits {
        Digits::from_bits(self.0)
    }

    pub fn cells(self, house: House) -> Cells {
        self.iter().map(|slot| cell_at(house, slot)).collect()
    }
}

impl FromIterator<usize> for Slots {
    fn from_iter<I: IntoIterator<Item = usize>>(slots: I) -> Self {
        slots.into_iter().map(Self::only).fold(Self::NONE, Self::with)
    }
}

/// How many digits there are, faster than [`Digits::len`].
pub fn count(digits: Digits) -> usize {
    Slots::of_digits(digits).len()
}

/// The cell in a slot of a house.
pub fn cell_at(house: House, slot: usize) -> Cell {
    SEATS.0[house.index()][slot].into()
}

/// A cell's row, column and box, with its slot in each.
pub fn seats(cell: Cell) -> [HouseSlot; 3] {
    SEATS.1[cell]
}

/// The house with this [index](House::index).
pub const fn house_at(index: usize) -> House {
    match index {
        0..9 => House::row(index),
        9..18 => House::column(index - 9),
        _ => House::r#box(index - 18),
    }
}

/// Which way a line runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Across,
    Down,
}

/// A box has none.
pub fn direction(house: House) -> Option<Direction> {
    [Direction::Across, Direction::Down].get(house.index() / 9).copied()
}

/// The boxes of a line, or the rows and columns of a box.
pub fn crossing(house: House) -> &'static [House] {
    static TABLE: LazyLock<[Vec<House>; 27]> = LazyLock::new(|| {
        array::from_fn(|index| {
            let cells = house_at(index).cells();
            House::all().filter(|other| (other.cells() & cells).len() == 3).collect()
        })
    });
    &TABLE[house.index()]
}

/// The houses in the order in which they are searched: boxes, columns, rows.
pub fn houses() -> impl Iterator<Item = House> {
    static ORDER: [House; 27] = {
        let (mut order, mut index) = ([House::row(0); 27], 0);
        while index < 27 {
            order[index] = house_at(18 - index / 9 * 9 + index % 9);
            index += 1;
        }
        order
    };
    ORDER.iter().copied()
}

/// A cell's houses in the order in which they are followed: box, row, column.
pub fn houses_of(cell: Cell) -> [House; 3] {
    let [(row, _), (column, _), (r#box, _)] = seats(cell);
    [r#box, row, column]
}

/// The houses that hold all of `cells`.
pub fn shared_houses(cells: Cells) -> impl Iterator<Item = House> {
    let of_first = cells.first().into_iter().flat_map(houses_of);
    of_first.filter(move |house| (cells - house.cells()).is_empty())
}

/// The cells that see all of `cells`.
pub fn common_peers(cells: Cells) -> Cells {
    cells.iter().fold(Cells::ALL, |common, cell| common & peers(cell))
}

/// The cells that see any of `cells`.
pub fn seeing_any(cells: Cells) -> Cells {
    cells.iter().fold(Cells::NONE, |seeing, cell| seeing | peers(cell))
}

/// Those of `cells` that `cell` sees: in its box, and otherwise in its row and in its column.
pub fn peers_among(cell: Cell, cells: Cells) -> [Cells; 3] {
    let [r#box, row, column] = houses_of(cell).map(|house| house.cells() & cells);
    [r#box - Cells::only(cell), row - r#box, column - r#box]
}

/// Offers `visit` each choice of `size` sets, none with under two members, whose union has `size`
/// members, as (the choice, the union), until it accepts one.
pub fn find_locked_set<T>(
    sets: &[Slots; 9],
    size: usize,
    mut visit: impl FnMut(Slots, Slots) -> Option<T>,
) -> Option<T> {
    let fits: [bool; 9] = array::from_fn(|index| (2..=size).contains(&sets[index].len()));
    let pool = Slots(fits.iter().rev().fold(0, |bits, &fits| bits << 1 | u16::from(fits)));
    if pool.len() < size {
        return None;
    }
    extend(sets, size, pool, Slots::NONE, Slots::NONE, &mut visit)
}

fn extend<T>(
    sets: &[Slots; 9],
    size: usize,
    mut pool: Slots,
    chosen: Slots,
    union: Slots,
    visit: &mut impl FnMut(Slots, Slots) -> Option<T>,
) -> Option<T> {
    let wanted = size - chosen.len();
    while pool.len() >= wanted {
        let index = pool.0.trailing_zeros() as usize;
        pool.0 &= pool.0 - 1;
        let (chosen, union) = (Slots(chosen.0 | 1 << index), Slots(union.0 | sets[index].0));
        let found = match wanted {
            1 if union.len() == size => visit(chosen, union),
            2.. if union.len() <= size => extend(sets, size, pool, chosen, union, visit),
            _ => None,
        };
        if found.is_some() {
            return found;
        }
    }
    None
}

/// The subsets of `digits` with `size` members.
pub fn subsets_of(digits: Digits, size: usize) -> impl Iterator<Item = Digits> {
    let all = digits.bits();
    let next = move |&bits: &u16| (bits != all).then(|| bits.wrapping_sub(all) & all);
    let subsets = std::iter::successors(Some(0), next).map(Digits::from_bits);
    subsets.filter(move |&subset| count(subset) == size)
}
