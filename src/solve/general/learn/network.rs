//! A puzzle as variables, one for each candidate, and groups of which exactly one is true.
//!
//! There is a group for each cell, and for each digit that a house still lacks. The group of a cell
//! has the cell's number, and a member's bit is that of its digit. A house that is not full may go
//! without a digit, so its groups are [`SETTLED`] from the start: at most one member is true.

use std::ops::Not;

use crate::rules::Rules;
use crate::rules::geometry::{Cell, Digit, MAX_SIZE, Mask, bits_of};

/// A candidate's number.
pub type Variable = usize;
/// A group's number.
pub type ExactlyOne = usize;

/// That a candidate is placed, or with the low bit set that it is eliminated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Literal(pub u16);

impl Literal {
    #[inline(always)]
    pub fn placed(variable: Variable) -> Self {
        Self(2 * variable as u16)
    }

    #[inline(always)]
    pub fn eliminated(variable: Variable) -> Self {
        !Self::placed(variable)
    }

    #[inline(always)]
    pub fn variable(self) -> Variable {
        self.index() / 2
    }

    #[inline(always)]
    pub fn is_placed(self) -> bool {
        self.0 & 1 == 0
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A variable's place in a group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seat {
    pub group: u16,
    pub bit: u16,
    /// Where the group's members start.
    pub first: u32,
}

/// Locked candidates: once a group is down to `inside`, another group loses `outside`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lock {
    pub inside: u32,
    pub outside: u32,
    pub other: u16,
}

/// Two bits past any member's. With them, a group never looks as if it were down to one.
pub const SETTLED: u32 = 3 << 30;

#[derive(Clone, Debug, Default)]
pub struct Network {
    pub cell_count: usize,
    /// Each group's members as bits, before any search.
    pub groups: Vec<u32>,
    /// Where each group's members start.
    starts: Vec<u32>,
    members: Vec<u16>,
    /// For each member of a house's group, where that group overlaps others there.
    locks: Vec<[Lock; 2]>,
    /// Each variable's seats in its cell and its first three houses.
    seats: Vec<[Seat; 4]>,
    /// Where grids overlap, each variable has so many more.
    more: usize,
    more_seats: Vec<Seat>,
}

impl Network {
    /// The network of the cells with several candidates. No cell may have the digit of a peer.
    pub fn new(rules: &Rules, masks: &[Mask]) -> Self {
        let shape = rules.shape();
        let (size, cell_count) = (shape.most_digits(), masks.len());
        let more = shape.cells().map(|cell| shape.houses_of(cell).len()).fold(3, usize::max) - 3;
        let open = |cell: Cell| if masks[cell].is_power_of_two() { 0 } else { masks[cell] };
        let mut network =
            Self { cell_count, more, members: vec![0; cell_count * size], ..Self::default() };
        // The seats that a variable does not need are in a spare group, which has no members.
        let nowhere = Seat { group: cell_count as u16, bit: 0, first: 0 };
        for cell in 0..cell_count {
            let first = (cell * size) as u32;
            for bit in bits_of(open(cell)) {
                network.members[cell * size + bit] = network.seats.len() as u16;
                network.seats.push([
                    Seat { group: cell as u16, bit: bit as u16, first },
                    nowhere,
                    nowhere,
                    nowhere,
                ]);
            }
        }
        network.groups.extend(masks.iter().chain([&SETTLED]));
        network.starts.extend((0..=cell_count).map(|cell| (cell * size) as u32));
        network.more_seats = vec![nowhere; more * network.seats.len()];
        // How many houses of each cell have been seen.
        let mut seated = vec![0; cell_count];
        for cells in shape.houses() {
            let spare = if shape.is_full(cells) { 0 } else { SETTLED };
            let mut places = [0u32; MAX_SIZE];
            for (place, &cell) in cells.iter().enumerate() {
                bits_of(open(cell)).for_each(|bit| places[bit] |= 1 << place);
            }
            for (digit_bit, &places) in
                places.iter().enumerate().filter(|&(_, &places)| places != 0)
            {
                let (group, first) = (network.groups.len() as u16, network.members.len() as u32);
                for (bit, place) in (0..).zip(bits_of(places)) {
                    let variable = network.members[cells[place] * size + digit_bit];
                    *network.house_seat(variable.into(), seated[cells[place]]) =
                        Seat { group, bit, first };
                    network.members.push(variable);
                }
                network.groups.push(((1 << places.count_ones()) - 1) | spare);
                network.starts.push(first);
            }
            cells.iter().for_each(|&cell| seated[cell] += 1);
        }
        network.find_locks();
        network
    }

    fn house_seat(&mut self, variable: Variable, house: usize) -> &mut Seat {
        match house.checked_sub(3) {
            None => &mut self.seats[variable][1 + house],
            Some(house) => &mut self.more_seats[variable * self.more + house],
        }
    }

    /// The groups of the full houses.
    pub fn house_groups(&self) -> impl Iterator<Item = ExactlyOne> {
        (self.cell_count + 1..self.groups.len()).filter(|&group| self.groups[group] & SETTLED == 0)
    }

    fn find_locks(&mut self) {
        let mut locks = vec![[Lock::default(); 2]; self.members.len() - self.first_lock()];
        // For each other group, the members that it shares with the present one, as bits of each.
        let mut shared = vec![(0u32, 0u32); self.groups.len()];
        for group in self.house_groups() {
            let others = |bit| {
                let variable = self.member(group, bit);
                (self.seats(variable)[1..].iter().chain(self.more_seats(variable)))
                    .filter(|seat| ![group, self.cell_count].contains(&seat.group.into()))
            };
            let members = bits_of(self.groups[group]);
            for bit in members.clone() {
                for seat in others(bit) {
                    let (here, there) = &mut shared[usize::from(seat.group)];
                    (*here, *there) = (*here | 1 << bit, *there | 1 << seat.bit);
                }
            }
            for bit in members.clone() {
                let found = others(bit).filter_map(|&Seat { group: other, .. }| {
                    let (inside, there) = shared[usize::from(other)];
                    let outside = self.groups[usize::from(other)] & !there & !SETTLED;
                    (inside.count_ones() > 1 && outside != 0).then_some(Lock {
                        inside,
                        outside,
                        other,
                    })
                });
                let slots = &mut locks[self.starts[group] as usize + bit - self.first_lock()];
                slots.iter_mut().zip(found).for_each(|(slot, lock)| *slot = lock);
            }
            members.flat_map(others).for_each(|seat| shared[usize::from(seat.group)] = (0, 0));
        }
        self.locks = locks;
    }

    /// The members of cells come first, and have no locks.
    #[inline(always)]
    fn first_lock(&self) -> usize {
        self.cell_count * self.starts[1] as usize
    }

    pub fn variable_count(&self) -> usize {
        self.seats.len()
    }

    #[inline(always)]
    pub fn seats(&self, variable: Variable) -> &[Seat; 4] {
        &self.seats[variable]
    }

    /// The seats that [`Self::seats`] has no room for.
    #[inline(always)]
    pub fn more_seats(&self, variable: Variable) -> &[Seat] {
        if self.more == 0 { &[] } else { &self.more_seats[variable * self.more..][..self.more] }
    }

    #[inline(always)]
    pub fn first(&self, group: ExactlyOne) -> usize {
        self.starts[group] as usize
    }

    #[inline(always)]
    pub fn member_at(&self, slot: usize) -> Variable {
        self.members[slot].into()
    }

    #[inline(always)]
    pub fn member(&self, group: ExactlyOne, bit: usize) -> Variable {
        self.member_at(self.first(group) + bit)
    }

    /// The locks at a member of a house's group.
    #[inline(always)]
    pub fn locks_at(&self, slot: usize) -> &[Lock; 2] {
        &self.locks[slot - self.first_lock()]
    }

    /// A variable's cell, and the mask of its digit.
    #[inline(always)]
    pub fn candidate(&self, variable: Variable) -> (Cell, Mask) {
        let seat = self.seats[variable][0];
        (seat.group.into(), 1 << seat.bit)
    }

    /// The variable of a candidate of a cell that has several.
    pub fn variable(&self, cell: Cell, digit: Digit) -> Variable {
        self.member(cell, usize::from(digit - 1))
    }
}
