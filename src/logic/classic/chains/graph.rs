//! A position as chains see it: numbered candidates in groups.
//!
//! A *group* is the candidates of one cell, or of one digit in one house. Exactly one member of
//! each group is true, so members are *rivals*, and a group of two is a *strong link*.

use std::ops::Not;

use super::proof::{Statement, Unit};
use crate::logic::classic::position::{Candidate, Position};
use crate::logic::classic::set::Set;
use crate::logic::classic::slots::{house_at, houses_of};
use crate::runtime::threads::Watch;
use crate::solve::classic::grid::CELLS;
use crate::solve::classic::sets::{Cells, Digits};

/// A candidate's number. They run in reading order, then by digit.
pub type Id = usize;

/// A group's number: the cells, then each house's digits.
pub type Group = usize;

pub const GROUPS: usize = CELLS + 27 * 9;

/// Where each of a candidate's four groups stands in [`Graph::groups_of`].
pub const CELL: usize = 0;
pub const BOX: usize = 1;
pub const ROW: usize = 2;
pub const COLUMN: usize = 3;

/// That a candidate is true (*on*) or false (*off*).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact(u16);

impl Fact {
    pub fn on(id: Id) -> Self {
        Self(2 * id as u16 + 1)
    }

    pub fn off(id: Id) -> Self {
        Self(2 * id as u16)
    }

    pub fn id(self) -> Id {
        self.index() / 2
    }

    pub fn is_on(self) -> bool {
        self.0 & 1 != 0
    }

    /// A number below twice the number of candidates.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A set of facts.
#[derive(Clone, Copy)]
pub struct Facts<const W: usize>([Set<W>; 2]);

impl<const W: usize> Facts<W> {
    pub const NONE: Self = Self([Set::NONE; 2]);

    pub fn on(&self) -> Set<W> {
        self.0[1]
    }

    pub fn off(&self) -> Set<W> {
        self.0[0]
    }

    pub fn contains(&self, fact: Fact) -> bool {
        self.0[fact.index() % 2].contains(fact.id())
    }

    pub fn insert(&mut self, fact: Fact) {
        self.0[fact.index() % 2].insert(fact.id());
    }

    pub fn insert_off(&mut self, ids: Set<W>) {
        self.0[0] |= ids;
    }

    pub fn intersect(self, other: Self) -> Self {
        Self([self.off() & other.off(), self.on() & other.on()])
    }

    pub fn is_empty(&self) -> bool {
        (self.on() | self.off()).is_empty()
    }
}

/// What stays the same throughout a search for chains, however deeply they nest.
pub struct Graph<'a, const W: usize> {
    pub candidates: Vec<Candidate>,
    groups_of: Vec<[u16; 4]>,
    /// By group.
    pub members: Vec<Set<W>>,
    /// By candidate: those that share a group with it.
    pub rivals: Vec<Set<W>>,
    /// The position itself, before any assumption.
    pub whole: Scene<W>,
    pub watch: &'a dyn Watch,
}

impl<'a, const W: usize> Graph<'a, W> {
    /// The position must have at most `64 * W` candidates.
    pub fn new(position: &Position, watch: &'a dyn Watch) -> Self {
        let mut candidates = Vec::with_capacity(64 * W);
        position.candidates(Cells::ALL, Digits::ALL).for_each(|found| candidates.push(found));
        let groups_of = Vec::from_iter(candidates.iter().map(|&Candidate { cell, digit }| {
            let [r#box, row, column] =
                houses_of(cell).map(|house| CELLS + house.index() * 9 + usize::from(digit - 1));
            [cell, r#box, row, column].map(|group| group as u16)
        }));
        let mut members = vec![Set::NONE; GROUPS];
        let mut whole = Scene { live: Set::below(candidates.len()), sizes: [0; GROUPS] };
        for (id, groups) in groups_of.iter().enumerate() {
            for group in groups.map(Group::from) {
                members[group].insert(id);
                whole.sizes[group] += 1;
            }
        }
        let rivals = Vec::from_iter(groups_of.iter().enumerate().map(|(id, groups)| {
            let [cell, r#box, row, column] = groups.map(|group| members[Group::from(group)]);
            (cell | r#box | row | column) - Set::only(id)
        }));
        Self { candidates, groups_of, members, rivals, whole, watch }
    }

    /// A candidate's groups: its cell, box, row and column.
    pub fn groups_of(&self, id: Id) -> [Group; 4] {
        self.groups_of[id].map(Group::from)
    }

    /// The scene in which only `live` are left.
    pub fn scene(&self, live: Set<W>) -> Scene<W> {
        let mut scene = self.whole.clone();
        (scene.live - live).iter().for_each(|id| scene.remove(self, id));
        scene
    }

    pub fn statement(&self, fact: Fact) -> Statement {
        Statement { candidate: self.candidates[fact.id()], holds: fact.is_on() }
    }
}

/// The cell, or the house and digit, that a group stands for.
pub fn unit(group: Group) -> Unit {
    match group.checked_sub(CELLS) {
        Some(index) => Unit::House(house_at(index / 9), index as u8 % 9 + 1),
        None => Unit::Cell(group),
    }
}

/// The candidates that are left under some assumptions.
#[derive(Clone)]
pub struct Scene<const W: usize> {
    pub live: Set<W>,
    /// By group: how many of its members are live.
    pub sizes: [u8; GROUPS],
}

impl<const W: usize> Scene<W> {
    /// Removes a live candidate.
    pub fn remove(&mut self, graph: &Graph<W>, id: Id) {
        self.live.remove(id);
        for group in graph.groups_of(id) {
            self.sizes[group] -= 1;
        }
    }

    /// The live members of a group.
    pub fn members(&self, graph: &Graph<W>, group: Group) -> Set<W> {
        graph.members[group] & self.live
    }

    /// The first live member of a group other than `id`, or else `id` itself.
    pub fn partner(&self, graph: &Graph<W>, group: Group, id: Id) -> Id {
        self.members(graph, group).iter().find(|&member| member != id).unwrap_or(id)
    }
}

/// What a chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    /// The links of one digit.
    OneDigit,
    /// Any rivals, but only bivalue cells as strong links.
    Bivalue,
    /// Every link of the position.
    Static,
    /// The links of one digit, and those that the chain's own eliminations create.
    Nishio,
    /// Every link, old or new. Level 1 adds patterns, and higher levels nest other chains.
    Dynamic(u8),
}

impl Logic {
    /// Which of a candidate's groups lead from it being on to others being off.
    pub fn weak(self) -> std::ops::Range<usize> {
        if matches!(self, Self::OneDigit | Self::Nishio) { BOX..4 } else { CELL..4 }
    }

    /// Which of a candidate's groups lead from it being off to another being on.
    pub fn strong(self) -> std::ops::Range<usize> {
        if self == Self::Bivalue { CELL..BOX } else { self.weak() }
    }

    /// Whether eliminations along a chain count for its later links.
    pub fn remembers(self) -> bool {
        matches!(self, Self::Nishio | Self::Dynamic(_))
    }
}
