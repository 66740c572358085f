//! All that the techniques need to know of some rules, set up once.

use std::sync::{Arc, LazyLock, OnceLock};

use super::clues::areas::{Area, TIERS};
use super::clues::pairs::Pairs;
use super::clues::{self, Clue, Part};
use super::houses::families::{Grid, grids};
use super::houses::leftovers::Leftovers;
use super::step::sorted;
use crate::rules::geometry::{Cell, Digit, Mask, digits_of};
use crate::rules::{Clause, HouseKind, Rules, Shape};

/// A house's number. Those of the shape keep theirs.
pub type HouseId = usize;

/// Cells that differ: a house of the shape, or a diagonal, a cage or the like that lies in none.
#[derive(Debug)]
pub struct House {
    /// In reading order.
    pub cells: Vec<Cell>,
    /// Every digit if it is full, and otherwise none.
    pub needs: Mask,
    /// Its kind, if it belongs to the shape.
    pub kind: Option<HouseKind>,
    /// Otherwise, the clause that it comes from.
    pub part: Option<Part>,
}

/// A cell's house, and the bit of its slot there.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    pub house: HouseId,
    pub bit: u32,
}

/// Another house that shares two or more cells with one, and their slots in each.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub house: HouseId,
    pub here: u32,
    pub there: u32,
}

/// The houses, peers and clues of some rules. It serves any number of puzzles and threads.
#[derive(Debug)]
pub struct Atlas {
    rules: Rules,
    /// The most digits that any cell has.
    pub(in crate::logic) stride: usize,
    /// Whether cells see each other only through the rows, columns and boxes of one square grid.
    pub(in crate::logic) is_plain: bool,
    houses: Vec<House>,
    /// The houses in the order in which they are searched: regions, columns, rows, the others.
    pub(in crate::logic) search_order: Vec<HouseId>,
    crossings: Vec<Vec<Crossing>>,
    pub(in crate::logic) grids: Vec<Grid>,
    /// By cell: regions first.
    seats: Vec<Vec<Seat>>,
    /// By cell: those that it sees, as a list and as a row of bits.
    peers: Vec<Vec<Cell>>,
    sight: Vec<u64>,
    words_in_a_row: usize,
    /// By cell: what to add to a rank for the digit as it is written.
    offsets: Vec<i32>,
    /// By cell: whether houses are all that concern it.
    pub(in crate::logic) is_free: Vec<bool>,
    pub(in crate::logic) pairs: Pairs,
    pub(in crate::logic) clues: Vec<Arc<Clue>>,
    clues_by_cell: Vec<Vec<usize>>,
    leftovers: OnceLock<Vec<Leftovers>>,
    areas: [OnceLock<Vec<Arc<Area>>>; TIERS],
}

impl Atlas {
    /// Sets up for some rules. What only the harder techniques need is left until they ask.
    pub fn new(rules: &Rules) -> Self {
        let (shape, count) = (rules.shape(), rules.shape().total_cell_count());
        let mut atlas = Self {
            rules: rules.clone(),
            stride: shape.most_digits(),
            is_plain: shape.square_boxes().is_some(),
            houses: Vec::new(),
            search_order: Vec::new(),
            crossings: Vec::new(),
            grids: grids(shape),
            seats: vec![Vec::new(); count],
            peers: Vec::new(),
            sight: vec![0; count * count.div_ceil(64)],
            words_in_a_row: count.div_ceil(64),
            offsets: (0..count).map(|cell| i32::from(shape.digits_at(cell).lowest) - 1).collect(),
            is_free: vec![true; count],
            pairs: Pairs::new(count),
            clues: Vec::new(),
            clues_by_cell: vec![Vec::new(); count],
            leftovers: OnceLock::new(),
            areas: Default::default(),
        };
        for (house, cells) in shape.houses().enumerate() {
            atlas.add_house(cells.to_vec(), Some(shape.house_kind(house)), None);
        }
        rules.for_each_clause(|clause| atlas.add_distinct(clause));
        atlas.index_houses();
        clues::add_all(&mut atlas, rules);
        for (index, clue) in atlas.clues.iter().enumerate() {
            clue.cells.iter().for_each(|&cell| atlas.clues_by_cell[cell].push(index));
        }
        atlas
    }

    fn add_house(&mut self, cells: Vec<Cell>, kind: Option<HouseKind>, part: Option<Part>) {
        let (house, digits) = (self.houses.len(), self.shape().all_digits_at(cells[0]));
        for (slot, &cell) in cells.iter().enumerate() {
            let seats = &mut self.seats[cell];
            seats.insert(
                if kind == Some(HouseKind::Region) { 0 } else { seats.len() },
                Seat { house, bit: 1 << slot },
            );
        }
        self.link(&cells);
        let needs = if cells.len() == digits.count_ones() as usize { digits } else { 0 };
        self.houses.push(House { cells, needs, kind, part });
    }

    fn add_distinct(&mut self, clause: Clause) {
        let cells = clause.cells;
        let is_new = || self.shared_houses(cells).next().is_none();
        if clause.kind.is_distinct()
            && (2..=self.stride).contains(&cells.len())
            && self.is_uniform(cells)
            && is_new()
        {
            self.is_plain = false;
            if cells.len() == 2 {
                self.link(cells);
                cells.iter().for_each(|&cell| self.is_free[cell] = false);
            } else {
                let part = Part::new(&self.rules, clause);
                self.add_house(sorted(cells.iter().copied()), None, Some(part));
            }
        }
    }

    fn link(&mut self, cells: &[Cell]) {
        for &cell in cells {
            let row = &mut self.sight[cell * self.words_in_a_row..][..self.words_in_a_row];
            cells
                .iter()
                .for_each(|&other| row[other / 64] |= u64::from(other != cell) << (other % 64));
        }
    }

    fn index_houses(&mut self) {
        let peers_in = |row: &[u64]| {
            let mut peers =
                Vec::with_capacity(row.iter().map(|word| word.count_ones() as usize).sum());
            for (index, mut word) in row.iter().copied().enumerate() {
                while word != 0 {
                    peers.push(64 * index + word.trailing_zeros() as usize);
                    word &= word - 1;
                }
            }
            peers
        };
        self.peers = self.sight.chunks(self.words_in_a_row).map(peers_in).collect();
        let mut order = Vec::from_iter(self.houses());
        order.sort_by_key(|&house| self.houses[house].kind.map_or(3, |kind| 2 - kind as u8));
        self.search_order = order;
        let mut all =
            Vec::from_iter(self.houses().map(|house| Crossing { house, here: 0, there: 0 }));
        let crossings_of = |house: HouseId| {
            let seats =
                || {
                    self.houses[house].cells.iter().enumerate().flat_map(|(slot, &cell)| {
                        self.seats[cell].iter().map(move |seat| (slot, seat))
                    })
                };
            for (slot, seat) in seats() {
                all[seat.house].here |= 1 << slot;
                all[seat.house].there |= seat.bit;
            }
            let taken = seats().map(|(_, seat)| {
                std::mem::replace(
                    &mut all[seat.house],
                    Crossing { house: seat.house, here: 0, there: 0 },
                )
            });
            taken
                .filter(|crossing| crossing.house != house && crossing.here.count_ones() > 1)
                .collect()
        };
        self.crossings = self.houses().map(crossings_of).collect();
    }

    /// That of ordinary 9x9 Sudoku, in which the lessons of the classic engine are written.
    pub fn classic() -> &'static Self {
        static CLASSIC: LazyLock<Atlas> = LazyLock::new(|| Atlas::new(Rules::classic()));
        &CLASSIC
    }

    /// The rules that it was set up for.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Their shape.
    #[inline]
    pub fn shape(&self) -> &Shape {
        self.rules.shape()
    }

    /// A house in data: its kind, and its index among those of the shape or else of its constraint.
    pub fn label(&self, house: HouseId) -> (&'static str, usize) {
        let of_shape =
            || (self.shape().house_name(house).kind, self.shape().house_name(house).index.into());
        self.houses[house]
            .part
            .as_ref()
            .map_or_else(of_shape, |part| (part.kind.name(), part.source))
    }

    /// The cells of a house, in reading order.
    pub fn cells_of(&self, house: HouseId) -> &[Cell] {
        &self.houses[house].cells
    }

    #[inline]
    pub(in crate::logic) fn houses(&self) -> std::ops::Range<HouseId> {
        0..self.houses.len()
    }

    #[inline]
    pub(in crate::logic) fn house(&self, house: HouseId) -> &House {
        &self.houses[house]
    }

    #[inline]
    pub(in crate::logic) fn is_region(&self, house: HouseId) -> bool {
        self.houses[house].kind == Some(HouseKind::Region)
    }

    /// The sum of the digits of a full house.
    pub(in crate::logic) fn house_total(&self, house: HouseId) -> i64 {
        let House { cells, needs, .. } = &self.houses[house];
        digits_of(*needs).map(|digit| i64::from(self.written(cells[0], digit))).sum()
    }

    #[inline]
    pub(in crate::logic) fn crossings(&self, house: HouseId) -> &[Crossing] {
        &self.crossings[house]
    }

    #[inline]
    pub(in crate::logic) fn seats(&self, cell: Cell) -> &[Seat] {
        &self.seats[cell]
    }

    #[inline]
    pub(in crate::logic) fn houses_of(&self, cell: Cell) -> impl Iterator<Item = HouseId> + Clone {
        self.seats[cell].iter().map(|seat| seat.house)
    }

    /// The houses that hold all of `cells`.
    pub(in crate::logic) fn shared_houses(&self, cells: &[Cell]) -> impl Iterator<Item = HouseId> {
        let of_first = cells.first().into_iter().flat_map(|&cell| self.houses_of(cell));
        of_first.filter(|&house| {
            cells[1..].iter().all(|&cell| self.houses_of(cell).any(|own| own == house))
        })
    }

    /// The slots that any of `cells` have in a house.
    pub(in crate::logic) fn slots_of(&self, house: HouseId, cells: &[Cell]) -> u32 {
        let seats = cells.iter().flat_map(|&cell| &self.seats[cell]);
        seats.filter(|seat| seat.house == house).fold(0, |slots, seat| slots | seat.bit)
    }

    /// The cells that must differ from one.
    #[inline]
    pub(in crate::logic) fn peers(&self, cell: Cell) -> &[Cell] {
        &self.peers[cell]
    }

    /// Whether two cells must differ. They then have the same range of digits.
    #[inline]
    pub(in crate::logic) fn sees(&self, cell: Cell, other: Cell) -> bool {
        self.sight[cell * self.words_in_a_row + other / 64] >> (other % 64) & 1 != 0
    }

    /// Whether some cells have the same range of digits.
    pub(in crate::logic) fn is_uniform(&self, cells: &[Cell]) -> bool {
        let range = |cell: Cell| (self.offsets[cell], self.shape().all_digits_at(cell));
        cells.iter().all(|&cell| range(cell) == range(cells[0]))
    }

    /// A cell's digit as it is written.
    #[inline]
    pub fn written(&self, cell: Cell, digit: Digit) -> i32 {
        self.offsets[cell] + i32::from(digit)
    }

    /// The stated clues that a cell is in.
    #[inline]
    pub(in crate::logic) fn clues_of(&self, cell: Cell) -> &[usize] {
        &self.clues_by_cell[cell]
    }

    pub(in crate::logic) fn leftovers(&self) -> &[Leftovers] {
        self.leftovers.get_or_init(|| Leftovers::all(self))
    }

    pub(in crate::logic) fn areas(&self, tier: usize) -> &[Arc<Area>] {
        self.areas[tier].get_or_init(|| Area::all(self, tier))
    }
}
