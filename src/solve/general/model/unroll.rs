//! Unrolling an automaton along its line, into a layer of nodes before each place.
//!
//! Only states on a way from a start to an end get a node, and those with the same future share one.

use std::ops::Range;

use crate::rules::Value;
use crate::rules::constraints::{BREAK, Machine, State};
use crate::rules::geometry::{Digits, Mask};

/// A node of the next layer, and the digits that lead there.
pub type Edge = (u32, Mask);

/// Stands for the node of a state that leads to no end.
const DEAD: u32 = u32::MAX;

/// The nodes of each layer. The one node after the last is left out.
#[derive(Default)]
pub struct Unrolled {
    /// Each layer's stretch of `nodes`.
    layers: Vec<Range<usize>>,
    /// Each node's stretch of `edges`.
    nodes: Vec<Range<usize>>,
    edges: Vec<Edge>,
}

impl Unrolled {
    /// For the digits at each place, or none for a break, if any line is accepted.
    pub fn new(machine: &Machine, places: &[Option<Digits>]) -> Option<Self> {
        let (reached, mut unrolled) = (reached(machine, places), Self::default());
        // Each state's node in the layer that follows.
        let mut next = vec![DEAD; machine.state_count()];
        for &end in reached[places.len()].iter().filter(|&&state| machine.is_end(state)) {
            next[end as usize] = 0;
        }
        let (mut edges, mut live) = (Vec::new(), Vec::new());
        for (at, &digits) in places.iter().enumerate().rev() {
            edges.clear();
            live.clear();
            for &state in &reached[at] {
                let start = edges.len();
                add_edges(machine.steps(state), digits, &next, &mut edges);
                if edges.len() > start {
                    live.push((state, start..edges.len()));
                }
            }
            reached[at + 1].iter().for_each(|&state| next[state as usize] = DEAD);
            let future = |(_, own): &(State, Range<usize>)| &edges[own.clone()];
            live.sort_unstable_by(|a, b| future(a).cmp(future(b)));
            let first = unrolled.nodes.len();
            for (node, alike) in (0..).zip(live.chunk_by(|a, b| future(a) == future(b))) {
                alike.iter().for_each(|&(state, _)| next[state as usize] = node);
                let start = unrolled.edges.len();
                unrolled.edges.extend_from_slice(future(&alike[0]));
                unrolled.nodes.push(start..unrolled.edges.len());
            }
            unrolled.layers.push(Some(first..unrolled.nodes.len()).filter(|it| !it.is_empty())?);
        }
        unrolled.layers.reverse();
        Some(unrolled)
    }

    /// The edges from each node of a layer.
    pub fn layer(&self, at: usize) -> impl ExactSizeIterator<Item = &[Edge]> {
        self.nodes[self.layers[at].clone()].iter().map(|own| &self.edges[own.clone()])
    }
}

/// The states that the machine can be in before each place, and after the last.
fn reached(machine: &Machine, places: &[Option<Digits>]) -> Vec<Vec<State>> {
    // The latest layer that has each state.
    let mut latest = vec![usize::MAX; machine.state_count()];
    let mut reached = vec![machine.starts().to_vec()];
    for (at, &digits) in places.iter().enumerate() {
        let mut states = Vec::with_capacity(reached[at].len());
        for &state in &reached[at] {
            for &(digit, to) in machine.steps(state) {
                if latest[to as usize] != at && read(digits, digit) != 0 {
                    latest[to as usize] = at;
                    states.push(to);
                }
            }
        }
        reached.push(states);
    }
    reached
}

/// Appends the edges that a state's steps come to, in the order of their nodes.
fn add_edges(
    steps: &[(Value, State)],
    digits: Option<Digits>,
    next: &[u32],
    edges: &mut Vec<Edge>,
) {
    let start = edges.len();
    for &(digit, to) in steps {
        let (node, mask) = (next[to as usize], read(digits, digit));
        if node != DEAD && mask != 0 {
            match edges[start..].last_mut() {
                Some(last) if last.0 == node => last.1 |= mask,
                _ => edges.push((node, mask)),
            }
        }
    }
    edges[start..].sort_unstable();
    let mut end = start;
    for at in start..edges.len() {
        if end > start && edges[end - 1].0 == edges[at].0 {
            edges[end - 1].1 |= edges[at].1;
        } else {
            edges[end] = edges[at];
            end += 1;
        }
    }
    edges.truncate(end);
}

/// A digit's mask at a place, or nothing if the place cannot hold it.
#[inline]
fn read(digits: Option<Digits>, digit: Value) -> Mask {
    let (lowest, count) = digits.map_or((BREAK, 1), |it| (it.lowest.into(), it.count.into()));
    let bit = digit.wrapping_sub(lowest) as u32;
    if bit < count { 1 << bit } else { 0 }
}
