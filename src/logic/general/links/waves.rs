//! The shortest chain for each elimination.
//!
//! A chain removes a *suspect* if, with the suspect true, its first node is false and so its last is
//! true, which the suspect contradicts. Many suspects are tried at once, one bit for each, and one
//! strong link further each round. The few chains that matter are then traced one by one.

use std::ops::RangeInclusive;

use super::ties::{digits_at, listed};
use super::web::{NodeId, Web};
use crate::logic::Candidate;
use crate::logic::general::step::{Strong, sorted};
use crate::rules::geometry::mask_of;

type Suspects = u128;

/// How many suspects go together.
pub const BATCH: usize = Suspects::BITS as usize;

/// What some suspects make of each node, and the nodes for which some of that is news.
struct Wave {
    known: Vec<Suspects>,
    news: Vec<Suspects>,
    front: Vec<NodeId>,
}

impl Wave {
    fn new(nodes: usize) -> Self {
        Self { known: vec![0; nodes], news: vec![0; nodes], front: Vec::new() }
    }

    #[inline]
    fn reach(&mut self, node: NodeId, suspects: Suspects) {
        let news = suspects & !self.known[node];
        if news != 0 {
            self.front.extend((self.news[node] == 0).then_some(node));
            self.known[node] |= news;
            self.news[node] |= news;
        }
    }

    fn drain(&mut self) -> impl Iterator<Item = (NodeId, Suspects)> {
        self.front.drain(..).map(|node| (node, std::mem::take(&mut self.news[node])))
    }
}

impl Web {
    /// Those of a batch of suspects, in order, that chains of these lengths refute, with the least
    /// such length. Unless it `wants_all`, only those with the shortest chains of all are given.
    pub fn refuted(
        &self,
        suspects: &[Candidate],
        lengths: RangeInclusive<usize>,
        wants_all: bool,
    ) -> Vec<(usize, Candidate)> {
        let (mut off, mut on) = (Wave::new(self.nodes.len()), Wave::new(self.nodes.len()));
        let cells = suspects[0].cell..=suspects[suspects.len() - 1].cell;
        for (node, rivals) in self.rivals.iter().enumerate() {
            let near = rivals.partition_point(|rival| rival.0 < *cells.start())
                ..rivals.partition_point(|rival| rival.0 <= *cells.end());
            let bits =
                listed(&rivals[near]).filter_map(|rival| suspects.binary_search(&rival).ok());
            off.reach(node, bits.fold(0, |all, bit| all | 1 << bit));
        }
        let (rivals, mut found, mut done) = (off.known.clone(), Vec::new(), 0);
        for length in 1..=*lengths.end() {
            for (node, news) in off.drain() {
                self.strong(node).for_each(|(_, other)| on.reach(other, news & !done));
            }
            let mut refuted = 0;
            for (node, news) in on.drain() {
                refuted |= news & rivals[node];
                self.weak[node].iter().for_each(|&other| off.reach(other, news));
            }
            if lengths.contains(&length) {
                let bits = (0..suspects.len()).filter(|bit| refuted >> bit & 1 != 0);
                found.extend(bits.map(|bit| (length, suspects[bit])));
                done |= refuted;
            }
            if off.front.is_empty() || !(wants_all || found.is_empty()) {
                break;
            }
        }
        found
    }

    /// A chain of this length that refutes a suspect, unless those found pass a node twice.
    pub fn trace(&self, suspect: Candidate, length: usize) -> Option<Vec<Strong>> {
        let is_rival = |node: NodeId| {
            digits_at(&self.rivals[node], suspect.cell) & mask_of(suspect.digit) != 0
        };
        let mut front = Vec::from_iter((0..self.nodes.len()).filter(|&node| is_rival(node)));
        // By node: the bond and the false node that make it true, and the true node that makes it false.
        let mut made_true: Vec<Option<(usize, NodeId)>> = vec![None; self.nodes.len()];
        let mut made_false: Vec<Option<NodeId>> = vec![None; self.nodes.len()];
        let mut ends = Vec::new();
        for _ in 0..length {
            ends.clear();
            for from in front.drain(..) {
                for (bond, to) in self.strong(from) {
                    ends.extend(made_true[to].is_none().then_some(to));
                    made_true[to].get_or_insert((bond, from));
                }
            }
            for &from in &ends {
                for &to in &self.weak[from] {
                    if made_false[to].is_none() && !is_rival(to) {
                        made_false[to] = Some(from);
                        front.push(to);
                    }
                }
            }
        }
        ends.into_iter().filter(|&end| is_rival(end)).find_map(|end| {
            let path = std::iter::successors(Some(end), |&to| made_false[made_true[to]?.1]);
            let mut path = path
                .map(|to| made_true[to].map(|(bond, from)| (from, bond, to)))
                .collect::<Option<Vec<_>>>()?;
            path.reverse();
            // A chain may end where it starts, which proves that node.
            let nodes = sorted(path.iter().flat_map(|&(from, _, to)| [from, to]));
            (nodes.len() + usize::from(path[0].0 == end) == 2 * length).then_some(())?;
            let link = |(from, bond, to): (NodeId, usize, NodeId)| Strong {
                from: self.nodes[from].clone(),
                to: self.nodes[to].clone(),
                bond: self.bonds[bond].0.clone(),
            };
            Some(path.into_iter().map(link).collect())
        })
    }
}
