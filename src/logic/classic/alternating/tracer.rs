//! From knowing that a chain ends at a node, to its links.

use super::chain::{Bond, Chain, Strong};
use super::web::{NodeId, Web};

/// Whether a node is false by a chain of at most so many strong links.
type IsOff<'a> = &'a dyn Fn(usize, NodeId) -> bool;

/// Follows a web's links backwards, the simplest first.
pub struct Tracer<'a> {
    web: &'a Web,
    /// By node: its bonds, with all their nodes.
    bonds: Vec<Vec<(&'a Bond, &'a [NodeId])>>,
    /// By node: those that it is weakly linked to.
    weak: Vec<Vec<NodeId>>,
    /// The nodes of the chain in hand, from its end backwards.
    path: Vec<NodeId>,
}

impl<'a> Tracer<'a> {
    pub fn new(web: &'a Web) -> Self {
        let (mut bonds, mut weak) = (vec![vec![]; web.nodes.len()], vec![vec![]; web.nodes.len()]);
        for (bond, members) in web.bonds() {
            members.iter().for_each(|&id| bonds[id].push((bond, members)));
        }
        for &[one, other] in &web.weak {
            weak[one].push(other);
            weak[other].push(one);
        }
        Self { web, bonds, weak, path: Vec::new() }
    }

    /// A chain of `length` strong links to `end`, from a node that is false at once, that passes no
    /// node twice. Each partial chain uses up some `patience`.
    pub fn trace(
        &mut self,
        end: NodeId,
        length: usize,
        is_off: IsOff,
        patience: &mut usize,
    ) -> Option<Chain> {
        self.path.clear();
        let links = self.lead_to(end, length, is_off, patience)?;
        let is_loop = self.web.nodes[end].excludes(links[0].from);
        Some(Chain { links, is_loop })
    }

    fn lead_to(
        &mut self,
        to: NodeId,
        length: usize,
        is_off: IsOff,
        patience: &mut usize,
    ) -> Option<Vec<Strong>> {
        let (depth, left) = (self.path.len(), length - 1);
        for index in 0..self.bonds[to].len() {
            let (&bond, members) = self.bonds[to][index];
            for &from in members.iter().filter(|&&from| from != to && is_off(left, from)) {
                self.path.truncate(depth);
                self.path.push(to);
                // A chain may start at its end, which proves that node. It starts at no other
                // rival than its first node, or a shorter chain would do.
                if self.path[usize::from(left == 0)..].contains(&from)
                    || (left > 0 && is_off(0, from))
                {
                    continue;
                }
                self.path.push(from);
                if let Some(mut links) = self.lead_before(from, left, is_off, patience) {
                    links.push(Strong { from: self.web.nodes[from], to: self.web.nodes[to], bond });
                    return Some(links);
                }
            }
        }
        None
    }

    /// The `length` links before a node that is false.
    fn lead_before(
        &mut self,
        from: NodeId,
        length: usize,
        is_off: IsOff,
        patience: &mut usize,
    ) -> Option<Vec<Strong>> {
        if length == 0 {
            return Some(Vec::new());
        }
        *patience = patience.checked_sub(1)?;
        let depth = self.path.len();
        (0..self.weak[from].len()).find_map(|index| {
            self.path.truncate(depth);
            let to = self.weak[from][index];
            (!self.path.contains(&to)).then(|| self.lead_to(to, length, is_off, patience))?
        })
    }
}
