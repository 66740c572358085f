//! A solution with some cells blank, and the quick proofs that a blank is or is not forced.
//!
//! The proofs settle about 52 of the 81 questions in a dig. A set of houses is a `u32` with one bit
//! for each, in the order of [`House::all`].

use crate::solve::classic::grid::{CELLS, Cell, Digit, Grid, House, Marks, column_of, row_of};
use crate::solve::classic::sets::Digits;

/// What the rules say of one cell, looked up because the divisions would cost more.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The indices of the cell's row, column and box.
    pub houses: [u8; 3],
    /// The same three, as a set.
    house_set: u32,
    /// The cell's bit among the nine of each.
    bits: [u16; 3],
    /// The cells level with it in the other two rows of its band, then columns of its stack.
    trades: [u8; 4],
}

pub(super) static PLACES: [Place; CELLS] = {
    let mut table = [Place { houses: [0; 3], house_set: 0, bits: [0; 3], trades: [0; 4] }; CELLS];
    let mut cell = 0;
    while cell < CELLS {
        let (row, column, [a, b, c]) = (row_of(cell), column_of(cell), House::of(cell));
        table[cell] = Place {
            houses: [a.index() as u8, b.index() as u8, c.index() as u8],
            house_set: 1 << a.index() | 1 << b.index() | 1 << c.index(),
            bits: [1 << column, 1 << row, 1 << (row % 3 * 3 + column % 3)],
            trades: [
                9 * neighbour(row, 1) + column as u8,
                9 * neighbour(row, 2) + column as u8,
                9 * row as u8 + neighbour(column, 1),
                9 * row as u8 + neighbour(column, 2),
            ],
        };
        cell += 1;
    }
    table
};

/// The line that is `steps` further round in the same band or stack.
const fn neighbour(line: usize, steps: usize) -> u8 {
    (line / 3 * 3 + (line + steps) % 3) as u8
}

/// The cells of a solution that are clues.
pub struct Clues {
    /// The puzzle as the solver takes it.
    pub marks: Marks,
    solution: Grid,
    count: usize,
    /// For each digit and house, the cell that holds it in the solution.
    homes: [[u8; 27]; 9],
    /// For each house, the digits among its clues.
    digits_in: [Digits; 27],
    /// For each digit, the houses that have it as a clue.
    houses_with: [u32; 9],
    /// For each house, its blanks as nine bits.
    blanks: [u16; 27],
}

impl Clues {
    /// Every cell of `solution`.
    pub fn all(solution: Grid) -> Self {
        let mut homes = [[0; 27]; 9];
        for (cell, (digit, place)) in (0..).zip(solution.iter().zip(&PLACES)) {
            for house in place.houses {
                homes[usize::from(digit - 1)][usize::from(house)] = cell;
            }
        }
        Self {
            marks: solution.map(Digits::only),
            solution,
            count: CELLS,
            homes,
            digits_in: [Digits::ALL; 27],
            houses_with: [(1 << 27) - 1; 9],
            blanks: [0; 27],
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Blanks a clue.
    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.count -= 1;
        self.marks[cell] = Digits::ALL;
        self.toggle(cell);
    }

    /// Makes a blank a clue again.
    #[inline]
    pub fn restore(&mut self, cell: Cell) {
        self.count += 1;
        self.marks[cell] = Digits::only(self.solution[cell]);
        self.toggle(cell);
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell) {
        let (digit, place) = (self.solution[cell], &PLACES[cell]);
        self.houses_with[usize::from(digit - 1)] ^= place.house_set;
        for (house, bit) in place.houses.map(usize::from).into_iter().zip(place.bits) {
            let digits = self.digits_in[house].bits() ^ Digits::only(digit).bits();
            self.digits_in[house] = Digits::from_bits(digits);
            self.blanks[house] ^= bit;
        }
    }

    /// The digits, other than its own, that no clue bars from a blank.
    #[inline]
    pub fn rivals(&self, cell: Cell) -> Digits {
        let [row, column, r#box] = PLACES[cell].houses.map(|at| self.digits_in[usize::from(at)]);
        Digits::ALL - (row | column | r#box) - Digits::only(self.solution[cell])
    }

    /// Whether the clues leave a blank's digit no other place in one of its houses.
    #[inline]
    pub fn is_hidden_single(&self, cell: Cell) -> bool {
        /// Three bits, each spread over a third of a house.
        const THIRDS: [u32; 8] = [0, 0o7, 0o70, 0o77, 0o700, 0o707, 0o770, 0o777];
        let thirds = |bits: u32| THIRDS[bits as usize & 7];
        let is_only_place = |house: u8, barred: u32| {
            let places = u32::from(self.blanks[usize::from(house)]) & !barred;
            places & places.wrapping_sub(1) == 0
        };
        let [row, column, r#box] = PLACES[cell].houses;
        let (top, stack) = (row / 3 * 3, r#box % 3);
        let taken = self.houses_with[usize::from(self.solution[cell] - 1)];
        let (rows, columns, boxes) = (taken, taken >> 9, taken >> 18);
        is_only_place(row, columns | thirds(boxes >> top))
            | is_only_place(column, rows | ((boxes >> stack & 0o111) * 0o7))
            | is_only_place(r#box, thirds(rows >> top) | ((columns >> (3 * stack) & 0o7) * 0o111))
    }

    /// Whether a blank's row or column can trade digits with a neighbour in its band or stack, in
    /// blanks only, which gives a second solution.
    #[inline]
    pub fn lines_can_swap(&self, cell: Cell, rivals: Digits) -> bool {
        let trades = &PLACES[cell].trades;
        // Most trades fail at once, so sift them with no branch to mispredict.
        let barred = self.houses_with[usize::from(self.solution[cell] - 1)];
        let mut hopeful = (0..4).fold(0u32, |hopeful, which| {
            let partner = usize::from(trades[which]);
            let fits = rivals.contains(self.solution[partner]);
            hopeful | u32::from(fits & (PLACES[partner].house_set & barred == 0)) << which
        });
        while hopeful != 0 {
            let which = hopeful.trailing_zeros() as usize;
            hopeful &= hopeful - 1;
            let line = usize::from(PLACES[cell].houses[which / 2]);
            let mut at = cell;
            // Each digit that comes into the line must leave it somewhere else.
            loop {
                let partner = at + usize::from(trades[which]) - cell;
                if self.marks[at] & self.marks[partner] != Digits::ALL {
                    break;
                }
                at = self.homes[usize::from(self.solution[partner] - 1)][line].into();
                if at == cell {
                    return true;
                }
            }
        }
        false
    }

    /// Whether a blank can take `rival` by swapping the two digits in blanks only, which gives a
    /// second solution. A swap in one house forces a swap in the other houses of both cells.
    #[inline]
    pub fn digits_can_swap(&self, cell: Cell, rival: Digit) -> bool {
        let [own, rival] = [self.solution[cell], rival].map(|digit| usize::from(digit - 1));
        let houses_of =
            |digit: usize, house: usize| PLACES[usize::from(self.homes[digit][house])].house_set;
        let barred = self.houses_with[own] | self.houses_with[rival];
        let start = &PLACES[cell];
        let mut done = start.house_set;
        let mut reached = start.houses.iter().fold(0, |all, &at| all | houses_of(rival, at.into()));
        while reached & barred == 0 {
            if reached == done {
                return true;
            }
            let house = (reached & !done).trailing_zeros() as usize;
            done |= 1 << house;
            reached |= houses_of(own, house) | houses_of(rival, house);
        }
        false
    }
}
