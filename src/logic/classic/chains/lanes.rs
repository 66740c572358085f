//! All dynamic chains of a scene at once, with one bit, a *lane*, for each candidate assumed on.
//!
//! Like [`Reach`](super::reach::Reach), this tells what chains prove without finding them.
//! Assuming a candidate off needs no lane: it either turns another on, or leads nowhere.

use super::argument::{Claim, Shape};
use super::graph::{Fact, GROUPS, Graph, Group, Id, Scene};
use crate::logic::classic::set::Set;

/// The candidates that clash, those that do so soonest first. Failing any, those that every member
/// of some group turns off.
pub fn claims<const W: usize>(graph: &Graph<W>, scene: &Scene<W>) -> Vec<Claim> {
    let mut lanes = Trials::new(graph, scene);
    let mut claims = Vec::new();
    loop {
        let before = lanes.running;
        let placed = lanes.pass();
        let clashing = (before - lanes.running).iter().map(Fact::off);
        claims.extend(clashing.map(|conclusion| Claim { shape: Shape::Contradiction, conclusion }));
        if !placed {
            break;
        }
    }
    if claims.is_empty() {
        claims.extend(scene.live.iter().filter_map(|id| lanes.cases_against(id)));
    }
    claims
}

struct Trials<'a, const W: usize> {
    graph: &'a Graph<'a, W>,
    scene: &'a Scene<W>,
    /// The lanes without a clash so far.
    running: Set<W>,
    /// By candidate: the lanes in which it is not off.
    possible: Vec<Set<W>>,
    /// By candidate: the lanes in which it is on, and its rivals are off.
    placed: Vec<Set<W>>,
    /// The live members of each group, one group after another.
    members: Vec<Id>,
}

impl<'a, const W: usize> Trials<'a, W> {
    fn new(graph: &'a Graph<W>, scene: &'a Scene<W>) -> Self {
        let mut members = Vec::with_capacity(4 * graph.candidates.len());
        for group in (0..GROUPS).filter(|&group| scene.sizes[group] > 0) {
            members.extend(scene.members(graph, group).iter());
        }
        let possible = graph.rivals.iter().map(|&rivals| scene.live - rivals).collect();
        let placed = (0..graph.candidates.len()).map(Set::only).collect();
        Self { graph, scene, running: scene.live, possible, placed, members }
    }

    /// Places each group's last member in every lane, and returns whether any was new.
    fn pass(&mut self) -> bool {
        let (mut rest, mut any_placed) = (self.members.as_slice(), false);
        for &size in self.scene.sizes.iter().filter(|&&size| size > 0) {
            let members;
            (members, rest) = rest.split_at(size.into());
            let (mut once, mut settled) = (Set::NONE, Set::NONE);
            for &id in members {
                settled |= (once & self.possible[id]) | self.placed[id];
                once |= self.possible[id];
            }
            self.running &= once;
            let forced = self.running - settled;
            // As in a trace, a single that was never placed can clash, but starts nothing.
            if forced.is_empty() || size == 1 {
                continue;
            }
            any_placed = true;
            for &id in members {
                let lanes = forced & self.possible[id];
                if !lanes.is_empty() {
                    self.placed[id] |= lanes;
                    for rival in (self.graph.rivals[id] & self.scene.live).iter() {
                        self.possible[rival] -= lanes;
                    }
                }
            }
        }
        any_placed
    }

    /// The smallest group whose members all turn `victim` off.
    fn cases_against(&self, victim: Id) -> Option<Claim> {
        let against = self.scene.live - self.possible[victim];
        let is_unanimous =
            |&group: &Group| (self.scene.members(self.graph, group) - against).is_empty();
        // A group of nothing but rivals would be a locked candidate.
        let groups =
            (against - self.graph.rivals[victim]).iter().flat_map(|id| self.graph.groups_of(id));
        let group = groups.filter(is_unanimous).min_by_key(|&group| self.scene.sizes[group])?;
        Some(Claim { shape: Shape::Cases(group), conclusion: Fact::off(victim) })
    }
}
