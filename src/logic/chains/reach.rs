//! All static chains of a scene at once, one strong link longer each round.
//!
//! Only sets are kept here, which is enough to tell what chains prove and how long the shortest
//! is. The few that matter are then [traced](super::trace) one by one.

use super::graph::{CELL, Fact, Facts, GROUPS, Graph, Id, Logic, Scene};
use crate::classic::grid::CELLS;
use crate::logic::set::Set;

/// A candidate at the end of a strong link.
#[derive(Clone, Copy)]
pub struct End<const W: usize> {
    pub id: Id,
    /// The other ends of its strong links.
    pub partners: Set<W>,
    /// What is off if it is off, by chains of the current length.
    pub reached: Set<W>,
    /// The part of `reached` that the last round added.
    frontier: Set<W>,
}

pub struct Reach<'g, const W: usize> {
    graph: &'g Graph<'g, W>,
    live: Set<W>,
    pub ends: Vec<End<W>>,
    /// For each of `ends`: what its first round reaches.
    strides: Vec<Set<W>>,
    linked: Set<W>,
    /// By candidate: its place in `ends`, if it is `linked`.
    places: Vec<u16>,
    /// Each round's `reached`, for each of `ends`.
    history: Vec<Set<W>>,
    /// How many strong links the chains have so far.
    rounds: usize,
    /// What those chains prove, each by leading from its denial to itself.
    pub proved: Facts<W>,
}

impl<'g, const W: usize> Reach<'g, W> {
    pub fn new(graph: &'g Graph<W>, scene: &Scene<W>, logic: Logic) -> Self {
        let mut reach = Self {
            graph,
            live: scene.live,
            ends: Vec::with_capacity(32 * W),
            strides: Vec::with_capacity(32 * W),
            linked: Set::NONE,
            places: vec![0; graph.candidates.len()],
            history: Vec::new(),
            rounds: 0,
            proved: Facts::NONE,
        };
        let groups = match logic {
            Logic::OneDigit => CELLS..GROUPS,
            Logic::Bivalue => 0..CELLS,
            _ => 0..GROUPS,
        };
        // Gathered without a branch, since no predictor can guess which groups are pairs.
        let (mut pairs, mut count) = ([0; GROUPS + 1], 0);
        for group in groups {
            pairs[count] = group as u16;
            count += usize::from(scene.sizes[group] == 2);
        }
        for &group in &pairs[..count] {
            let mut pair = scene.members(graph, group.into()).iter();
            if let (Some(first), Some(second)) = (pair.next(), pair.next()) {
                reach.link(first, second, logic);
                reach.link(second, first, logic);
            }
        }
        reach
    }

    fn link(&mut self, id: Id, partner: Id, logic: Logic) {
        if !self.linked.contains(id) {
            self.linked.insert(id);
            self.places[id] = self.ends.len() as u16;
            self.ends.push(End {
                id,
                partners: Set::NONE,
                reached: Set::NONE,
                frontier: Set::only(id),
            });
            self.strides.push(Set::NONE);
        }
        let mut rivals = self.graph.rivals[partner] & self.live;
        if logic == Logic::OneDigit {
            rivals -= self.graph.members[self.graph.groups_of(partner)[CELL]];
        }
        let place = usize::from(self.places[id]);
        self.ends[place].partners.insert(partner);
        self.strides[place] |= rivals;
    }

    /// The end of a strong link at `id`, which must be one.
    pub fn end(&self, id: Id) -> &End<W> {
        &self.ends[usize::from(self.places[id])]
    }

    /// Lengthens every chain, and returns whether any reached something new.
    pub fn grow(&mut self) -> bool {
        let (mut news, mut victims) = (Set::NONE, Set::NONE);
        for end in &mut self.ends {
            let mut next = Set::NONE;
            for id in (end.frontier & self.linked).iter() {
                next |= self.strides[usize::from(self.places[id])];
            }
            end.frontier = next - end.reached - Set::only(end.id);
            end.reached |= next;
            news |= end.frontier;
            // A rival that is on turns this end off, and so itself.
            victims |= end.frontier & self.graph.rivals[end.id];
            if !(end.frontier & end.partners).is_empty() {
                self.proved.insert(Fact::on(end.id));
            }
        }
        self.proved.insert_off(victims);
        self.history.extend(self.ends.iter().map(|end| end.reached));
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
        rounds.position(|&reached| !(reached & targets).is_empty()).map(|round| round + 1)
    }

    /// The candidates that a cycle might remove, given which sizes are short enough.
    ///
    /// A victim sees two candidates of the cycle. One arc between them starts and ends with a strong
    /// link, and is a chain that removes the victim too; the other must lead back.
    pub fn cycle_suspects(&self, is_short: impl Fn(usize) -> bool) -> Set<W> {
        let (rivals, mut suspects) = (&self.graph.rivals, Set::NONE);
        for start in &self.ends {
            for victim in (start.reached & rivals[start.id]).iter() {
                let later = (rivals[victim] & self.linked) - Set::below(start.id + 1);
                let closes = |id: Id| {
                    let out = 1 + self.distance(start.id, self.end(id).partners)?;
                    let exits = (rivals[start.id] & self.linked).iter();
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
            let follow = |all, rival| all | self.end(rival).reached;
            consequences[id] = (rivals & self.linked).iter().fold(rivals, follow);
        }
        consequences
    }
}
