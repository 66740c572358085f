//! The nodes and links of a position, numbered for a search.

use std::ops::Range;

use super::almost;
use super::chain::{Bond, Node, Strong, conjugate_pairs, grouped_pairs};
use crate::logic::classic::position::Position;
use crate::logic::classic::slots::common_peers;
use crate::solve::classic::grid::CELLS;
use crate::solve::classic::sets::{Cells, Digits};

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Links {
    /// Conjugate pairs of one digit.
    OneDigit,
    /// Bivalue cells.
    Bivalue,
    /// Both, and groups of cells where a line crosses a box.
    Grouped,
    /// Almost locked sets too.
    Sets,
}

impl Links {
    /// Whether two candidates of one cell count as a weak link.
    pub fn are_weak_in_cells(self) -> bool {
        self >= Self::Grouped
    }
}

/// A node's number.
pub type NodeId = usize;

const ABSENT: NodeId = NodeId::MAX;

/// Every node that has a strong link. Simpler nodes and links come first.
pub struct Web {
    pub nodes: Vec<Node>,
    /// By node: the places of its digit that see all its cells.
    pub seen: Vec<Cells>,
    /// The weak links, each in one direction.
    pub weak: Vec<[NodeId; 2]>,
    /// Each bond, with a range of `members`: nodes of which any two are strongly linked.
    bonds: Vec<(Bond, Range<usize>)>,
    members: Vec<NodeId>,
    /// By digit and cell: the node of that one candidate.
    singles: [[NodeId; CELLS]; 9],
    /// By digit: its nodes.
    by_digit: [Vec<(Cells, NodeId)>; 9],
}

impl Web {
    /// Links on one digit are sought for `digits` only.
    pub fn new(position: &Position, links: Links, digits: Digits) -> Self {
        let mut web = Self {
            nodes: Vec::with_capacity(256),
            seen: Vec::with_capacity(256),
            weak: Vec::with_capacity(1024),
            bonds: Vec::with_capacity(256),
            members: Vec::with_capacity(512),
            singles: [[ABSENT; CELLS]; 9],
            by_digit: Default::default(),
        };
        if links != Links::OneDigit {
            for cell in position.bivalue().iter() {
                let nodes = position.marks(cell).iter().map(|digit| Node::at(cell, digit));
                web.bind(position, links, Bond::Cell, nodes);
            }
        }
        let mut bind = |link: Strong| web.bind(position, links, link.bond, [link.from, link.to]);
        if links != Links::Bivalue {
            digits.iter().flat_map(|digit| conjugate_pairs(position, digit)).for_each(&mut bind);
        }
        if links >= Links::Grouped {
            digits.iter().flat_map(|digit| grouped_pairs(position, digit)).for_each(&mut bind);
        }
        if links == Links::Sets {
            for set in almost::sets(position, 8).into_iter().filter(|set| set.cells.len() > 1) {
                let node = |digit| Node { digit, cells: set.cells & position.places(digit) };
                web.bind(position, links, Bond::Set(set), set.digits.iter().map(node));
            }
        }
        web
    }

    /// Each bond with its nodes.
    pub fn bonds(&self) -> impl Iterator<Item = (&Bond, &[NodeId])> {
        self.bonds.iter().map(|(bond, range)| (bond, &self.members[range.clone()]))
    }

    fn bind(
        &mut self,
        position: &Position,
        links: Links,
        bond: Bond,
        nodes: impl IntoIterator<Item = Node>,
    ) {
        let start = self.members.len();
        for node in nodes {
            let id = self.find(node).unwrap_or_else(|| self.add(position, links, node));
            self.members.push(id);
        }
        self.bonds.push((bond, start..self.members.len()));
    }

    fn find(&self, node: Node) -> Option<NodeId> {
        let index = usize::from(node.digit - 1);
        match node.cells.single() {
            Some(cell) => Some(self.singles[index][cell]).filter(|&id| id != ABSENT),
            None => self.by_digit[index].iter().find(|known| known.0 == node.cells).map(|k| k.1),
        }
    }

    /// Numbers a node, and links it weakly to those before it.
    fn add(&mut self, position: &Position, links: Links, node: Node) -> NodeId {
        let (id, index) = (self.nodes.len(), usize::from(node.digit - 1));
        let seen = common_peers(node.cells) & position.places(node.digit);
        for &(cells, other) in &self.by_digit[index] {
            if (cells - seen).is_empty() {
                self.weak.push([other, id]);
            }
        }
        if let Some(cell) = node.cells.single() {
            if links.are_weak_in_cells() {
                let others = self.singles.iter().map(|by_cell| by_cell[cell]);
                self.weak.extend(others.filter(|&other| other != ABSENT).map(|other| [other, id]));
            }
            self.singles[index][cell] = id;
        }
        self.by_digit[index].push((node.cells, id));
        self.nodes.push(node);
        self.seen.push(seen);
        id
    }
}
