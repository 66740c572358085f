//! All static chains of a scene at once, one strong link longer each round.
//!
//! Only sets are kept here, which is enough to tell what chains prove and how long the shortest
//! is. The few that matter are then [traced](super::trace) one by one.

use super::graph::{Fact, Facts, GROUPS, Graph, Id, Logic, Scene};
use crate::logic::classic::set::Set;
use crate::solve::classic::grid::CELLS;

pub struct Reach<'g, const W: usize> {
    graph: &'g Graph<'g, W>,
    live: Set<W>,
    /// The *ends*: the candidates that have a strong link.
    pub linked: Set<W>,
    /// The same, in order.
    ends: Vec<Id>,
    /// By candidate: its place in `ends`, if it is there.
    places: Vec<u16>,
    /// By candidate: the other ends of its strong links.
    partners: Vec<Set<W>>,
    /// For each end: what is off if it is off, by one strong link.
    strides: Vec<Set<W>>,
    /// The places of each end and each other end in its stride.
    steps: Vec<[u16; 2]>,
    /// For each round from none on, and each end: what is off if it is off, by chains that long.
    history: Vec<Set<W>>,
    /// How many strong links the chains have so far.
    rounds: usize,
    /// What those chains prove, each by leading from its denial to itself.
    pub proved: Facts<W>,
}

impl<'g, const W: usize> Reach<'g, W> {
    pub fn new(graph: &'g Graph<W>, scene: &Scene<W>, logic: Logic) -> Self {
        let count = graph.candidates.len();
        let groups = match logic {
            Logic::OneDigit => CELLS..GROUPS,
            Logic::Bivalue => 0..CELLS,
            _ => 0..GROUPS,
        };
        // Gathered without a branch, since no predictor can guess which groups are pairs.
        let (mut pairs, mut pair_count) = ([0; GROUPS + 1], 0);
        for group in groups {
            pairs[pair_count] = group as u16;
            pair_count += usize::from(scene.sizes[group] == 2);
        }
        let (mut partners, mut strides) = (vec![Set::NONE; count], vec![Set::NONE; count]);
        let mut linked = Set::NONE;
        for &group in &pairs[..pair_count] {
            let pair = scene.members(graph, group.into());
            let mut ids = pair.iter();
            let (Some(first), Some(second)) = (ids.next(), ids.next()) else { continue };
            for (id, partner) in [(first, second), (second, first)] {
                let mut rivals = graph.rivals[partner] & scene.live;
                if logic == Logic::OneDigit {
                    rivals -= graph.members[graph.candidates[partner].cell];
                }
                partners[id] |= pair;
                strides[id] |= rivals;
            }
            linked |= pair;
        }
        let (mut ends, mut places) = (Vec::with_capacity(count), vec![0; count]);
        for id in linked.iter() {
            places[id] = ends.len() as u16;
            strides[ends.len()] = strides[id];
            partners[id].remove(id);
            ends.push(id);
        }
        strides.truncate(ends.len());
        let mut steps = Vec::with_capacity(8 * ends.len());
        for (&id, &stride) in ends.iter().zip(&strides) {
            for next in ((stride & linked) - Set::only(id)).iter() {
                steps.push([places[id], places[next]]);
            }
        }
        let mut history = Vec::with_capacity(10 * ends.len());
        history.resize(ends.len(), Set::NONE);
        let (live, proved) = (scene.live, Facts::NONE);
        Self {
            graph,
            live,
            linked,
            ends,
            places,
            partners,
            strides,
            steps,
            history,
            rounds: 0,
            proved,
        }
    }

    /// The other ends of a candidate's strong links.
    pub fn partners(&self, id: Id) -> Set<W> {
        self.partners[id]
    }

    /// What is off if an end is off, by chains of the current length.
    pub fn reached(&self, id: Id) -> Set<W> {
        self.history[self.rounds * self.ends.len() + usize::from(self.places[id])]
    }

    /// Lengthens every chain, and returns whether any reached something new.
    pub fn grow(&mut self) -> bool {
        self.history.extend_from_slice(&self.strides);
        let (before, after) =
            self.history[self.rounds * self.ends.len()..].split_at_mut(self.ends.len());
        if self.rounds > 0 {
            for &[end, next] in &self.steps {
                after[usize::from(end)] |= before[usize::from(next)];
            }
        }
        let (mut news, mut victims) = (Set::NONE, Set::NONE);
        for ((&id, &before), &after) in self.ends.iter().zip(&*before).zip(&*after) {
            news |= after - before;
            // A rival that is on turns this end off, and so itself.
            victims |= after & self.graph.rivals[id];
            if !(after & self.partners[id]).is_empty() {
                self.proved.insert(Fact::on(id));
            }
        }
        self.proved.insert_off(victims);
        self.rounds += 1;
        !news.is_empty()
    }

    /// How many statements a chain of the last round has.
    pub fn size(&self) -> usize {
        2 * self.rounds + 2
    }

    /// The fewest strong links from `id` being off to any of `targets` being off.
    fn distance(&self, id: Id, targets: Set<W>) -> Option<usize> {
        if targets.contains(id) {
            return Some(0);
        }
        let mut rounds =
            self.history[usize::from(self.places[id])..].iter().step_by(self.ends.len());
        rounds.position(|&reached| !(reached & targets).is_empty())
    }

    /// The candidates that a cycle might remove, given which sizes are short enough.
    ///
    /// A victim sees two candidates of the cycle. One arc between them starts and ends with a strong
    /// link, and is a chain that removes the victim too; the other must lead back.
    pub fn cycle_suspects(&self, is_short: impl Fn(usize) -> bool) -> Set<W> {
        let (rivals, mut suspects) = (&self.graph.rivals, Set::NONE);
        for &start in &self.ends {
            for victim in (self.reached(start) & rivals[start]).iter() {
                let later = (rivals[victim] & self.linked) - Set::below(start + 1);
                let closes = |id: Id| {
                    let out = 1 + self.distance(start, self.partners[id])?;
                    let exits = (rivals[start] & self.linked).iter();
                    let back = exits.filter_map(|exit| self.distance(exit, Set::only(id))).min()?;
                    Some(2 * (out + back))
                };
                suspects.insert_if(victim, later.iter().filter_map(closes).any(&is_short));
            }
        }
        suspects
    }

    /// By candidate: what is off if it is on, by chains of any length.
    pub fn consequences(&mut self) -> Vec<Set<W>> {
        while self.grow() {}
        let mut consequences = self.graph.rivals.clone();
        for id in self.live.iter() {
            let rivals = consequences[id] & self.live;
            let follow = |all, rival| all | self.reached(rival);
            consequences[id] = (rivals & self.linked).iter().fold(rivals, follow);
        }
        consequences
    }
}
