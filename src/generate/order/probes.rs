//! The *basics* (singles, pointing and claiming) on 256 grids at once, one in each bit of a vector.
//!
//! The grids differ from each other in a clue or two, so they are written straight into the bits,
//! and nothing is guessed or transposed. Where the basics end does not depend on their order. This
//! kernel is separate from the solver's, so that tuning that cannot change what a seed means.

use fearless_simd::{prelude::*, u64x4};

use crate::runtime::simd::{Backend, with_simd};
use crate::solve::classic::grid::{CELLS, Cell, Digit, Grid, Marks};
use crate::solve::classic::sets::Digits;

/// How many grids are probed at once.
pub const LANES: usize = 256;

/// A set of lanes.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub struct Lanes([u64; 4]);

impl Lanes {
    const NONE: Self = Self([0; 4]);
    const ALL: Self = Self([u64::MAX; 4]);

    pub fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    /// The lanes from `start` up to `end`.
    pub fn between(start: usize, end: usize) -> Self {
        let below =
            |end: usize, word| !u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32);
        Self(std::array::from_fn(|word| below(end, word) & !below(start, word)))
    }

    fn remove_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word &= !other);
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x4<S> {
        u64x4::load_array(simd, self.0)
    }
}

/// Where the basics leave the lanes. Those in neither set are stalled.
pub struct Ends {
    /// They met a contradiction.
    pub dead: Lanes,
    pub solved: Lanes,
    /// How many candidates the open cells of all the stalled lanes have.
    pub candidates: u64,
}

/// A value for each cell, as `[box][row in box][column in box]`.
type Boxes<T> = [[[T; 3]; 3]; 9];

/// The candidates of every lane.
pub struct Probes {
    /// By digit and cell, the lanes that have the candidate.
    planes: Box<[Boxes<Lanes>; 9]>,
}

impl Probes {
    pub fn new() -> Self {
        Self { planes: Box::new([[[[Lanes::NONE; 3]; 3]; 9]; 9]) }
    }

    /// The lanes of each digit of a cell.
    #[inline]
    fn cell(&mut self, cell: Cell) -> impl Iterator<Item = (Digit, &mut Lanes)> {
        let (row, column) = (cell / 9, cell % 9);
        let planes = self.planes.iter_mut();
        (1..)
            .zip(planes.map(move |plane| &mut plane[row / 3 * 3 + column / 3][row % 3][column % 3]))
    }

    /// Gives every lane these candidates.
    pub fn reset(&mut self, marks: &Marks) {
        for (cell, digits) in marks.iter().enumerate() {
            for (digit, lanes) in self.cell(cell) {
                *lanes = Lanes([u64::from(digits.contains(digit)).wrapping_neg(); 4]);
            }
        }
    }

    /// Gives some lanes the clues of a grid.
    pub fn give(&mut self, lanes: &Lanes, grid: &Grid) {
        for cell in (0..CELLS).filter(|&cell| grid[cell] != 0) {
            let others = self.cell(cell).filter(|&(digit, _)| digit != grid[cell]);
            others.for_each(|(_, other)| other.remove_all(lanes));
        }
    }

    /// Gives one lane a clue.
    #[inline]
    pub fn assume(&mut self, lane: usize, cell: Cell, clue: Digit) {
        for (digit, lanes) in self.cell(cell) {
            lanes.0[lane / 64] &= !(u64::from(digit != clue) << (lane % 64));
        }
    }

    /// The candidates of one lane.
    pub fn marks(&mut self, lane: usize) -> Marks {
        std::array::from_fn(|cell| {
            let bits =
                self.cell(cell).map(|(digit, it)| u16::from(it.contains(lane)) << (digit - 1));
            Digits::from_bits(bits.sum())
        })
    }

    /// Applies the basics to the first `count` lanes until nothing changes.
    pub fn settle(&mut self, count: usize) -> Ends {
        with_simd!(Backend::current(), |simd| settle(simd, &mut self.planes, count))
    }
}

/// What a pass knows besides the candidates. It may lag behind them, but is never untrue.
struct Notes<V> {
    /// The cell may have several candidates.
    open: Boxes<V>,
    /// The cell is some digit's only place in its box.
    owned: Boxes<V>,
    /// By digit and box: it may have several places.
    crowded: [[V; 9]; 9],
    dead: V,
    changed: V,
}

#[inline(always)]
fn settle<S: Simd>(simd: S, planes: &mut [Boxes<Lanes>; 9], count: usize) -> Ends {
    let (none, all) = (Lanes::NONE.load(simd), Lanes::ALL.load(simd));
    let mut notes = Notes {
        open: [[[all; 3]; 3]; 9],
        owned: [[[none; 3]; 3]; 9],
        crowded: [[all; 9]; 9],
        dead: Lanes::between(count, LANES).load(simd),
        changed: all,
    };
    let mut any_open = none;
    while (notes.changed & !notes.dead).to_array() != [0; 4] {
        (any_open, notes.changed) = (none, none);
        for (at, open) in notes.open.as_flattened_mut().as_flattened_mut().iter_mut().enumerate() {
            let (mut once, mut twice) = (none, none);
            for plane in planes.iter() {
                let place = cells(plane)[at].load(simd);
                (once, twice) = (once | place, twice | once & place);
            }
            (*open, any_open) = (twice, any_open | twice);
            notes.dead |= !once;
        }
        for (digit, plane) in planes.iter_mut().enumerate() {
            narrow(simd, plane, digit, &mut notes);
        }
    }
    // A cell that is owned and still open has two owners.
    for (&open, &owned) in cells(&notes.open).iter().zip(cells(&notes.owned)) {
        notes.dead |= open & owned;
    }
    let alive = !notes.dead;
    let mut candidates = 0;
    for plane in planes.iter() {
        for (place, &open) in cells(plane).iter().zip(cells(&notes.open)) {
            for word in (place.load(simd) & open & alive).to_array() {
                candidates += u64::from(word.count_ones());
            }
        }
    }
    let (dead, solved) = (Lanes((!alive).to_array()), Lanes((alive & !any_open).to_array()));
    Ends { dead, solved, candidates }
}

#[inline(always)]
fn cells<T>(boxes: &Boxes<T>) -> &[T] {
    boxes.as_flattened().as_flattened()
}

/// Applies the basics once to the places of a digit.
#[inline(always)]
fn narrow<S: Simd>(simd: S, plane: &mut Boxes<Lanes>, digit: usize, notes: &mut Notes<u64x4<S>>) {
    let none = Lanes::NONE.load(simd);
    let (mut rows, mut columns) = ([[none; 3]; 9], [[none; 3]; 9]);
    let (mut dead, mut changed) = (notes.dead, notes.changed);
    // A naked single takes its digit from the box, and a hidden single takes its cell.
    for at in 0..9 {
        let (open, owned, crowded) = (&notes.open[at], &notes.owned[at], notes.crowded[digit][at]);
        let (mut naked, mut twice) = (none, none);
        for cell in 0..9 {
            let single = plane[at][cell / 3][cell % 3].load(simd) & !open[cell / 3][cell % 3];
            (naked, twice) = (naked | single, twice | naked & single);
        }
        dead |= twice;
        for cell in 0..9 {
            let (r, c) = (cell / 3, cell % 3);
            let place = plane[at][r][c].load(simd);
            let lost = place & (open[r][c] & naked | owned[r][c] & crowded);
            plane[at][r][c] = Lanes((place ^ lost).to_array());
            changed |= lost;
            rows[at][r] |= place ^ lost;
            columns[at][c] |= place ^ lost;
        }
    }
    // The digit keeps a line of a box only if the two boxes in line can take the other two.
    for at in 0..9 {
        let (band, stack) = (at / 3 * 3, at % 3);
        let in_rows = leave(rows[band + (stack + 1) % 3], rows[band + (stack + 2) % 3]);
        let in_columns = leave(columns[(at + 3) % 9], columns[(at + 6) % 9]);
        let (mut down, mut across) = ([none; 3], [none; 3]);
        for cell in 0..9 {
            let (r, c) = (cell / 3, cell % 3);
            let place = plane[at][r][c].load(simd) & in_rows[r] & in_columns[c];
            plane[at][r][c] = Lanes(place.to_array());
            down[r] |= place;
            across[c] |= place;
        }
        let crowded = several(down) | several(across);
        for line in 0..3 {
            changed |= rows[at][line] & !in_rows[line] | columns[at][line] & !in_columns[line];
        }
        changed |= notes.crowded[digit][at] & !crowded;
        dead |= !(down[0] | down[1] | down[2]);
        (rows[at], columns[at], notes.crowded[digit][at]) = (down, across, crowded);
        for cell in 0..9 {
            notes.owned[at][cell / 3][cell % 3] |= down[cell / 3] & !crowded & across[cell % 3];
        }
    }
    (notes.dead, notes.changed) = (dead, changed);
}

/// The lines that two boxes, with places in these lines, can leave to the third.
#[inline(always)]
fn leave<S: Simd>(a: [u64x4<S>; 3], b: [u64x4<S>; 3]) -> [u64x4<S>; 3] {
    [a[1] & b[2] | a[2] & b[1], a[0] & b[2] | a[2] & b[0], a[0] & b[1] | a[1] & b[0]]
}

#[inline(always)]
fn several<S: Simd>([a, b, c]: [u64x4<S>; 3]) -> u64x4<S> {
    a & b | (a | b) & c
}
