//! A puzzle as variables, one for each candidate, and groups of which exactly one is true.
//!
//! There is a group for each cell, and for each digit that a house still lacks. The group of a cell
//! has the cell's number, and a member's bit is that of its digit.

use std::ops::Not;

use crate::geometry::{Cell, Digit, Mask, bits_of};

/// A candidate's number.
pub type Variable = usize;
/// A group's number.
pub type Group = usize;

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

#[derive(Clone, Debug, Default)]
pub struct Network {
    pub cell_count: usize,
    /// Each group's members as bits, before any search.
    pub groups: Vec<u32>,
    /// Where each group's members start in `members` and `locks`.
    starts: Vec<u32>,
    members: Vec<u16>,
    /// For each member, where its group overlaps others at that member.
    locks: Vec<[Lock; 2]>,
    /// Each variable's seats, with its cell first. Its cell tells how many it has.
    seats: Vec<Seat>,
    seat_starts: Vec<u32>,
}

impl Network {
    /// The most houses that groups are made for, so that their numbers fit 16 bits.
    pub const MOST_HOUSES: usize = 256;

    /// The network of the cells with several candidates. No cell may have the digit of a peer.
    pub fn new(size: usize, houses: &[&[Cell]], masks: &[Mask]) -> Self {
        let mut house_counts = vec![0; masks.len()];
        houses.iter().copied().flatten().for_each(|&cell| house_counts[cell] += 1);
        let mut network = Self { cell_count: masks.len(), seat_starts: vec![0], ..Self::default() };
        network.members.resize(masks.len() * size, 0);
        // Where each variable's next seat goes.
        let mut vacancies = Vec::new();
        for (cell, &mask) in masks.iter().enumerate() {
            let first = (cell * size) as u32;
            network.groups.push(mask);
            network.starts.push(first);
            for bit in bits_of(mask).filter(|_| !mask.is_power_of_two()) {
                network.members[cell * size + bit] = vacancies.len() as u16;
                network.seats.push(Seat { group: cell as u16, bit: bit as u16, first });
                vacancies.push(network.seats.len());
                network.seats.resize(network.seats.len() + house_counts[cell], Seat::default());
                network.seat_starts.push(network.seats.len() as u32);
            }
        }
        for house in houses {
            let mut places = [0u32; 32];
            for (place, &cell) in
                house.iter().enumerate().filter(|&(_, &cell)| !masks[cell].is_power_of_two())
            {
                bits_of(masks[cell]).for_each(|bit| places[bit] |= 1 << place);
            }
            for (digit_bit, &places) in
                places.iter().enumerate().filter(|&(_, &places)| places != 0)
            {
                let (group, first) = (network.groups.len() as u16, network.members.len() as u32);
                for (bit, place) in (0..).zip(bits_of(places)) {
                    let variable = network.members[house[place] * size + digit_bit];
                    let vacancy = &mut vacancies[usize::from(variable)];
                    network.seats[*vacancy] = Seat { group, bit, first };
                    *vacancy += 1;
                    network.members.push(variable);
                }
                network.groups.push((1 << places.count_ones()) - 1);
                network.starts.push(first);
            }
        }
        network.find_locks();
        network
    }

    fn find_locks(&mut self) {
        let mut locks = vec![[Lock::default(); 2]; self.members.len() - self.first_lock()];
        // For each other group, the members that it shares with the present one, as bits of each.
        let mut shared = vec![(0u32, 0u32); self.groups.len()];
        for group in self.cell_count..self.groups.len() {
            let others = |bit| {
                self.seats(self.member(group, bit))[1..]
                    .iter()
                    .filter(|seat| usize::from(seat.group) != group)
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
                    let outside = self.groups[usize::from(other)] & !there;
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
        self.seat_starts.len() - 1
    }

    #[inline(always)]
    pub fn seats(&self, variable: Variable) -> &[Seat] {
        &self.seats[self.seat_starts[variable] as usize..self.seat_starts[variable + 1] as usize]
    }

    #[inline(always)]
    pub fn first(&self, group: Group) -> usize {
        self.starts[group] as usize
    }

    #[inline(always)]
    pub fn member_at(&self, slot: usize) -> Variable {
        self.members[slot].into()
    }

    #[inline(always)]
    pub fn member(&self, group: Group, bit: usize) -> Variable {
        self.member_at(self.first(group) + bit)
    }

    /// The locks at a member of a house's group.
    #[inline(always)]
    pub fn locks_at(&self, slot: usize) -> &[Lock; 2] {
        &self.locks[slot - self.first_lock()]
    }

    /// The variable of a candidate of a cell that has several.
    pub fn variable(&self, cell: Cell, digit: Digit) -> Variable {
        self.member(cell, usize::from(digit - 1))
    }
}
