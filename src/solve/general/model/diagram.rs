//! An automaton unrolled along its line, as a *diagram* with a layer of nodes before each place.
//!
//! A pass forwards finds the nodes that the masks can reach, and a pass back those that also lead to
//! the end. The digits on their edges are the ones to keep.

use fearless_simd::{mask16x16, prelude::*, u16x16};

use super::filter::Scratch;
use super::unroll::{Edge, Unrolled};
use crate::rules::constraints::Machine;
use crate::rules::geometry::{Digits, Mask};
use crate::solve::general::domains::Contradiction;

#[derive(Clone, Debug)]
pub struct Diagram {
    layers: Vec<Layer>,
    edges: Edges,
}

#[derive(Clone, Copy, Debug)]
struct Layer {
    /// The place among the masks that it reads. A break's is past them all.
    place: usize,
    /// How many nodes the layers before it have, and how many it has.
    first: usize,
    width: usize,
}

#[derive(Clone, Debug)]
enum Edges {
    /// Where a layer's nodes fit a word, and a mask a lane. For each node, the digits that lead to
    /// each node of the next layer, and those that lead here from each of the layer before. Each
    /// such row is `span` vectors long.
    Dense { span: usize, onward: Vec<[u16; 16]>, backward: Vec<[u16; 16]> },
    /// Where each node's edges start, and the edges.
    Sparse { firsts: Vec<u32>, edges: Vec<Edge> },
}

impl Diagram {
    /// The diagram for the digits at each place, or none for a break, if any line is accepted.
    pub fn new(machine: &Machine, places: &[Option<Digits>]) -> Option<Self> {
        let unrolled = Unrolled::new(machine, places)?;
        let (mut layers, mut cells, mut first) = (Vec::with_capacity(places.len()), 0.., 0);
        for (at, digits) in places.iter().enumerate() {
            let place = digits.and_then(|_| cells.next()).unwrap_or(usize::MAX);
            let width = unrolled.layer(at).len();
            layers.push(Layer { place, first, width });
            first += width;
        }
        let span = layers.iter().map(|layer| layer.width.div_ceil(16)).max()?.next_power_of_two();
        let edges = if span <= 4 && places.iter().flatten().all(|digits| digits.count <= 16) {
            let [mut onward, mut backward] = [first, first + 1].map(|it| vec![[0; 16]; it * span]);
            for (at, layer) in layers.iter().enumerate() {
                for (from, edges) in unrolled.layer(at).enumerate() {
                    for (to, digits) in edges.iter().map(|edge| (edge.0 as usize, edge.1 as u16)) {
                        onward[(layer.first + from) * span..].as_flattened_mut()[to] = digits;
                        let target = layer.first + layer.width + to;
                        backward[target * span..].as_flattened_mut()[from] = digits;
                    }
                }
            }
            Edges::Dense { span, onward, backward }
        } else {
            let (mut firsts, mut edges) = (vec![0], Vec::new());
            for node in (0..layers.len()).flat_map(|at| unrolled.layer(at)) {
                edges.extend_from_slice(node);
                firsts.push(edges.len() as u32);
            }
            Edges::Sparse { firsts, edges }
        };
        Some(Self { layers, edges })
    }

    /// Roughly how long it takes for each cell.
    pub fn cost(&self) -> usize {
        match &self.edges {
            Edges::Dense { span, .. } => 4 * span,
            Edges::Sparse { edges, .. } => 4 + edges.len() / self.layers.len() / 4,
        }
    }

    #[inline(always)]
    pub fn narrow<S: Simd>(&self, simd: S, masks: &mut [Mask]) -> Result<(), Contradiction> {
        match &self.edges {
            Edges::Dense { span, onward, backward } => match span {
                1 => self.narrow_dense::<1, S>(simd, [onward, backward], masks),
                2 => self.narrow_dense::<2, S>(simd, [onward, backward], masks),
                _ => self.narrow_dense::<4, S>(simd, [onward, backward], masks),
            },
            Edges::Sparse { firsts, edges } => self.narrow_sparse(firsts, edges, masks),
        }
    }

    #[inline(always)]
    fn narrow_dense<const SPAN: usize, S: Simd>(
        &self,
        simd: S,
        rows: [&[[u16; 16]]; 2],
        masks: &mut [Mask],
    ) -> Result<(), Contradiction> {
        let [onward, backward] = rows.map(|rows| rows.as_chunks::<SPAN>().0);
        let (zero, mut scratch) = (u16x16::splat(simd, 0), Scratch::<u64, 32>::new());
        let reached = scratch.take(self.layers.len());
        let mut live = u64::MAX >> (64 - self.layers[0].width);
        for (layer, reached) in self.layers.iter().zip(&mut *reached) {
            *reached = std::mem::take(&mut live);
            for (at, digits) in
                union(simd, &onward[layer.first..], *reached).into_iter().enumerate()
            {
                live |= (digits & layer.read(masks) as u16).simd_ne(0).to_bitmask() << (16 * at);
            }
            if live == 0 {
                return layer.refuse(masks);
            }
        }
        for (layer, &reached) in self.layers.iter().zip(&*reached).rev() {
            let (rows, mut kept) = (&backward[layer.first + layer.width..], zero);
            for (at, digits) in union(simd, rows, std::mem::take(&mut live)).into_iter().enumerate()
            {
                let is_reached = mask16x16::from_bitmask(simd, reached >> (16 * at) & 0xFFFF);
                let digits = is_reached.select(digits & layer.read(masks) as u16, zero);
                live |= digits.simd_ne(0).to_bitmask() << (16 * at);
                kept |= digits;
            }
            if let Some(mask) = masks.get_mut(layer.place) {
                *mask = kept.to_array().into_iter().fold(0, |all, lane| all | lane).into();
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn narrow_sparse(
        &self,
        firsts: &[u32],
        edges: &[Edge],
        masks: &mut [Mask],
    ) -> Result<(), Contradiction> {
        let edges_of = |node: usize| &edges[firsts[node] as usize..firsts[node + 1] as usize];
        // The nodes that are reached, layer after layer, and a flag for each node.
        let (mut reached, mut flags) =
            (Vec::with_capacity(firsts.len() + 1), vec![false; firsts.len()]);
        reached.extend(0..self.layers[0].width as u32);
        let mut scratch = Scratch::<usize, 32>::new();
        let starts = scratch.take(self.layers.len() + 1);
        for (at, layer) in self.layers.iter().enumerate() {
            let (mask, next) = (layer.read(masks), layer.first + layer.width);
            let width = self.layers.get(at + 1).map_or(1, |layer| layer.width);
            let flags = &mut flags[next..next + width];
            for &node in &reached[starts[at]..] {
                for &(to, digits) in edges_of(node as usize) {
                    flags[to as usize] |= digits & mask != 0;
                }
            }
            let mut end = reached.len();
            starts[at + 1] = end;
            reached.resize(end + width, 0);
            for (node, flag) in (next as u32..).zip(flags) {
                reached[end] = node;
                end += usize::from(std::mem::take(flag));
            }
            reached.truncate(end);
            if end == starts[at + 1] {
                return layer.refuse(masks);
            }
        }
        // From here on, a flag says that the node leads to the end.
        flags[firsts.len() - 1] = true;
        for (at, layer) in self.layers.iter().enumerate().rev() {
            let (own, next) = flags.split_at_mut(layer.first + layer.width);
            let (mask, mut kept) = (layer.read(masks), 0);
            for &node in &reached[starts[at]..starts[at + 1]] {
                let useful = |&(to, digits): &Edge| digits * Mask::from(next[to as usize]);
                let digits = edges_of(node as usize).iter().fold(0, |all, it| all | useful(it));
                own[node as usize] = digits & mask != 0;
                kept |= digits;
            }
            if let Some(mask) = masks.get_mut(layer.place) {
                *mask &= kept;
            }
        }
        Ok(())
    }
}

impl Layer {
    /// Empties its mask, which shows a search where the line went wrong.
    #[inline(always)]
    fn refuse(&self, masks: &mut [Mask]) -> Result<(), Contradiction> {
        masks.get_mut(self.place).map(|mask| *mask = 0).ok_or(Contradiction)
    }

    #[inline(always)]
    fn read(&self, masks: &[Mask]) -> Mask {
        masks.get(self.place).copied().unwrap_or(1)
    }
}

/// The union of the rows whose bits are set.
#[inline(always)]
fn union<const SPAN: usize, S: Simd>(
    simd: S,
    rows: &[[[u16; 16]; SPAN]],
    mut chosen: u64,
) -> [u16x16<S>; SPAN] {
    let mut union = [u16x16::splat(simd, 0); SPAN];
    while chosen != 0 {
        for (union, lanes) in union.iter_mut().zip(&rows[chosen.trailing_zeros() as usize]) {
            *union |= u16x16::load_array_ref(simd, lanes);
        }
        chosen &= chosen - 1;
    }
    union
}
