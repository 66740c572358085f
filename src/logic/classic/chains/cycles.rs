//! The cycles that the shortest chains from a candidate close.
//!
//! Dozens are sought for each one found, so this is a [trace](super::trace) cut down to the
//! candidates that turn on. It meets them in the same order, which decides the cycle.

use std::ops::Range;

use super::graph::{Fact, Graph, Group, Id, Logic, unit};
use super::proof::{Argument, Link, Proof, Reason};
use crate::logic::classic::set::Set;

/// A candidate that turns on, because the one before it turned `off` off.
#[derive(Clone, Copy, Default)]
struct Hop {
    off: u16,
    on: u16,
    /// The place in the queue of the hop before.
    parent: u16,
}

/// A cycle, as pairs of (off, on) that lead from its last `on` round to it again.
pub struct Cycle<const W: usize> {
    pairs: Vec<[Id; 2]>,
    /// How many statements it has.
    pub size: usize,
    pub victims: Set<W>,
}

pub struct Cycles<'g, const W: usize> {
    graph: &'g Graph<'g, W>,
    logic: Logic,
    /// By candidate: its range of `hops`.
    ranges: Vec<Range<usize>>,
    hops: Vec<Hop>,
    queue: Vec<Hop>,
}

impl<'g, const W: usize> Cycles<'g, W> {
    pub fn new(graph: &'g Graph<W>, logic: Logic) -> Self {
        let (count, scene) = (graph.candidates.len(), &graph.whole);
        // A group of one, a single that was never placed, answers with the candidate itself.
        let mut partners = vec![([0; 4], 0); count];
        let mut linked = Set::NONE;
        for (id, (list, length)) in partners.iter_mut().enumerate() {
            for &group in &graph.groups_of(id)[logic.strong()] {
                if scene.sizes[group] <= 2 {
                    let partner = scene.partner(graph, group, id) as u16;
                    list[*length] = partner;
                    *length += usize::from(!list[..*length].contains(&partner));
                }
            }
            linked.insert_if(id, *length > 0);
        }
        let (mut ranges, mut hops) = (vec![0..0; count], Vec::with_capacity(8 * count));
        for id in linked.iter() {
            let (start, mut rivals) = (hops.len(), linked - Set::only(id));
            for &group in &graph.groups_of(id)[logic.weak()] {
                for off in (graph.members[group] & rivals).iter() {
                    let (list, length) = &partners[off];
                    let ons = list[..*length].iter().filter(|&&on| usize::from(on) != id);
                    hops.extend(ons.map(|&on| Hop { off: off as u16, on, parent: 0 }));
                }
                rivals -= graph.members[group];
            }
            ranges[id] = start..hops.len();
        }
        Self { graph, logic, ranges, hops, queue: vec![Hop::default(); count + 1] }
    }

    /// The first cycle of at most `largest` statements that removes any of `suspects`. It leaves
    /// `start` by a weak link, and returns from one of its strong `partners`.
    pub fn through(
        &mut self,
        start: Id,
        partners: Set<W>,
        suspects: Set<W>,
        largest: usize,
    ) -> Option<Cycle<W>> {
        let mut is_on = [[false; 64]; W];
        let is_on = is_on.as_flattened_mut();
        is_on[start] = true;
        self.queue[0].on = start as u16;
        let mut level = 0..1;
        for size in (4..=largest).step_by(2) {
            let mut end = level.end;
            for parent in level.clone() {
                for &hop in &self.hops[self.ranges[usize::from(self.queue[parent].on)].clone()] {
                    self.queue[end] = Hop { parent: parent as u16, ..hop };
                    end += usize::from(!std::mem::replace(&mut is_on[usize::from(hop.on)], true));
                }
            }
            level = level.end..end;
            level.clone().next()?;
            for last in level.clone() {
                let closers = self.graph.rivals[usize::from(self.queue[last].on)] & partners;
                for closer in closers.iter() {
                    let victims = self.victims(last, [closer, start], suspects);
                    if !victims.is_empty() {
                        let mut pairs = Vec::from_iter(self.pairs_before(last));
                        pairs.reverse();
                        pairs.push([closer, start]);
                        return Some(Cycle { pairs, size, victims });
                    }
                }
            }
        }
        None
    }

    /// The (off, on) of a hop and of those that led to it, back to the start or to a single.
    fn pairs_before(&self, last: usize) -> impl Iterator<Item = [Id; 2]> {
        let parent = |hop: &Hop| {
            (hop.parent > 0 && hop.off != hop.on).then(|| self.queue[usize::from(hop.parent)])
        };
        std::iter::successors(Some(self.queue[last]), parent)
            .map(|hop| [hop.off.into(), hop.on.into()])
    }

    /// The suspects outside a cycle's cells that are rivals of both its halves.
    fn victims(&self, last: usize, [closer, start]: [Id; 2], suspects: Set<W>) -> Set<W> {
        let graph = self.graph;
        let cell_of = |id: Id| graph.members[graph.candidates[id].cell];
        let mut outside = suspects - cell_of(closer);
        let (mut of_off, mut of_on) = (graph.rivals[closer], Set::NONE);
        for [off, on] in self.pairs_before(last) {
            outside -= cell_of(on) | cell_of(off);
            of_on |= graph.rivals[on];
            if off == on {
                return outside & of_off & of_on;
            } else if off == closer {
                return Set::NONE;
            }
            of_off |= graph.rivals[off];
        }
        (outside - cell_of(start)) & of_off & (of_on | graph.rivals[start])
    }

    /// A cycle, written out.
    pub fn prove(&self, cycle: &Cycle<W>) -> Proof {
        let graph = self.graph;
        let link = |fact, reason, premise: Option<Fact>| Link {
            statement: graph.statement(fact),
            reason,
            premises: Vec::from_iter(premise.map(|fact| graph.statement(fact))),
        };
        let shared = |id: Id, other: Id, kinds: Range<usize>, largest: u8| {
            let groups = graph.groups_of(id);
            let joins = |group: &Group| {
                graph.members[*group].contains(other) && graph.whole.sizes[*group] <= largest
            };
            unit(groups[kinds].iter().copied().find(joins).unwrap_or(groups[0]))
        };
        let mut links = Vec::new();
        let mut before = cycle.pairs[cycle.pairs.len() - 1][1];
        for &[off, on] in &cycle.pairs {
            if off == on {
                links.push(link(
                    Fact::on(on),
                    Reason::Last(shared(on, on, self.logic.strong(), 1)),
                    None,
                ));
            } else {
                if links.is_empty() {
                    links.push(link(Fact::on(before), Reason::Assumed, None));
                }
                let [weak, strong] = [shared(off, before, 0..4, 9), shared(off, on, 0..4, 2)];
                links.push(link(Fact::off(off), Reason::Rival(weak), Some(Fact::on(before))));
                links.push(link(Fact::on(on), Reason::Last(strong), Some(Fact::off(off))));
            }
            before = on;
        }
        Proof { form: Argument::Cycle, branches: vec![links] }
    }
}
