//! The nodes and links of a position, numbered for a search.

use std::ops::Range;

use super::one_digit::{conjugate_pairs, grouped_pairs};
use super::ties::{Rivals, Weak, digits_at, listed};
use crate::logic::Candidate;
use crate::logic::general::Position;
use crate::logic::general::houses::picked;
use crate::logic::general::houses::sets::{undecided, visit_subsets};
use crate::logic::general::step::{Bond, Node, Subset};
use crate::rules::geometry::{Cell, Digit, Mask, digits_of, mask_of};

/// Which strong links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// Conjugate pairs of one digit.
    OneDigit,
    /// Bivalue cells.
    Bivalue,
    /// Both, and groups of cells where two houses cross.
    Grouped,
    /// Almost locked sets alone, of which a bivalue cell is the smallest.
    Sets,
    /// All of these.
    All,
}

/// A node's number.
pub type NodeId = usize;

/// Every node that has a strong link. Simpler nodes and links come first.
pub struct Web {
    pub nodes: Vec<Node>,
    /// By node: the candidates that it rules out.
    pub rivals: Vec<Rivals>,
    /// By node: the nodes that it rules out.
    pub weak: Vec<Vec<NodeId>>,
    /// By node: its bonds.
    bonds_of: Vec<Vec<usize>>,
    /// Each bond, with a range of `members`: nodes of which any two are strongly linked.
    pub bonds: Vec<(Bond, Range<usize>)>,
    members: Vec<NodeId>,
    /// By cell and digit: the nodes that start with that candidate.
    starting: Vec<Vec<NodeId>>,
    stride: usize,
}

impl Web {
    /// Links in houses are sought for `digits` only.
    pub fn new(weak: Weak, links: Links, digits: Mask) -> Self {
        let (position, atlas) = (weak.position, weak.position.atlas);
        let mut web = Self {
            nodes: Vec::new(),
            rivals: Vec::new(),
            weak: Vec::new(),
            bonds_of: Vec::new(),
            bonds: Vec::new(),
            members: Vec::new(),
            starting: vec![Vec::new(); position.marks.len() * atlas.stride],
            stride: atlas.stride,
        };
        let is_mixed = matches!(links, Links::Grouped | Links::All);
        for cell in position.cells_with(2).filter(|_| is_mixed || links == Links::Bivalue) {
            web.bind(
                Bond::Cell,
                digits_of(position.marks[cell]).map(|digit| (digit, [cell].into_iter())),
            );
        }
        let digits = digits_of(if is_mixed || links == Links::OneDigit { digits } else { 0 });
        let pairs = digits
            .clone()
            .flat_map(|digit| conjugate_pairs(position, digit).map(move |split| (digit, split)));
        let groups = digits
            .filter(|_| is_mixed)
            .flat_map(|digit| grouped_pairs(position, digit).map(move |split| (digit, split)));
        for (digit, split) in pairs.chain(groups) {
            web.bind(Bond::House(split.house), (0..2).map(|end| (digit, split.cells(atlas, end))));
        }
        if matches!(links, Links::Sets | Links::All) {
            for set in almost_locked(position, 8)
                .into_iter()
                .filter(|set| !is_mixed || set.cells.len() > 1)
            {
                let places = |digit| {
                    set.cells.iter().copied().filter(move |&cell| position.has(cell, digit))
                };
                web.bind(
                    Bond::Set(set.clone()),
                    digits_of(set.digits).map(|digit| (digit, places(digit))),
                );
            }
        }
        web.rivals = web.nodes.iter().map(|node| weak.common_rivals(node.candidates())).collect();
        web.weak = web.rivals.iter().map(|rivals| web.within(rivals)).collect();
        web
    }

    /// The nodes that are strongly linked to one, each with its bond's number.
    pub fn strong(&self, node: NodeId) -> impl Iterator<Item = (usize, NodeId)> {
        self.bonds_of[node].iter().flat_map(move |&bond| {
            let members = self.members[self.bonds[bond].1.clone()].iter();
            members.filter(move |&&other| other != node).map(move |&other| (bond, other))
        })
    }

    fn index(&self, Candidate { cell, digit }: Candidate) -> usize {
        cell * self.stride + usize::from(digit - 1)
    }

    /// The nodes whose candidates are all among these.
    fn within(&self, rivals: &Rivals) -> Vec<NodeId> {
        let touched = listed(rivals).flat_map(|rival| &self.starting[self.index(rival)]);
        let is_within = |&id: &NodeId| {
            let Node { digit, cells } = &self.nodes[id];
            cells[1..].iter().all(|&cell| digits_at(rivals, cell) & mask_of(*digit) != 0)
        };
        touched.copied().filter(is_within).collect()
    }

    fn bind(
        &mut self,
        bond: Bond,
        nodes: impl Iterator<Item = (Digit, impl Iterator<Item = Cell> + Clone)>,
    ) {
        let start = self.members.len();
        for (digit, cells) in nodes {
            let Some(cell) = cells.clone().next() else { continue };
            let index = self.index(Candidate { cell, digit });
            let known = self.starting[index]
                .iter()
                .find(|&&id| cells.clone().eq(self.nodes[id].cells.iter().copied()));
            let id = known.copied().unwrap_or(self.nodes.len());
            if id == self.nodes.len() {
                self.nodes.push(Node { digit, cells: cells.collect() });
                self.bonds_of.push(Vec::new());
                self.starting[index].push(id);
            }
            self.bonds_of[id].push(self.bonds.len());
            self.members.push(id);
        }
        self.bonds.push((bond, start..self.members.len()));
    }
}

/// The sets of cells of a house with one more digit than cells, the smallest first.
///
/// They have up to `largest` cells. With more than 9 digits they have up to 4, as a house then has
/// too many subsets to look through.
pub fn almost_locked(position: &Position, largest: u32) -> Vec<Subset> {
    let (atlas, mut sets) = (position.atlas, Vec::new());
    let largest = if atlas.stride > 9 { largest.min(4) } else { largest };
    for house in atlas.houses() {
        let members = &atlas.house(house).cells;
        visit_subsets(
            position,
            members,
            (undecided(position, members), 0, 0),
            &mut |slots, digits| {
                if digits.count_ones() == slots.count_ones() + 1 {
                    let cells = picked(members, slots);
                    if atlas.shared_houses(&cells).next() == Some(house) {
                        sets.push(Subset { house, cells, digits });
                    }
                }
                slots.count_ones() < largest && digits.count_ones() <= largest + 1
            },
        );
    }
    sets.sort_by_key(|set| set.cells.len());
    sets
}
