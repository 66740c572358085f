//! The patterns that dynamic chains may use from level 1 on.
//!
//! The scene before the assumption has none left, so only groups that have shrunk are searched.

use super::graph::{BOX, CELL, COLUMN, GROUPS, Graph, Group, ROW, Scene};
use super::trace::Inference;
use crate::logic::classic::set::Set;
use crate::logic::technique::Technique;
use crate::solve::classic::grid::CELLS;

pub struct Pattern<const W: usize> {
    pub technique: Technique,
    pub members: Set<W>,
    /// The candidates that had to be off for it to appear.
    pub needs: Set<W>,
    pub victims: Set<W>,
}

type Groups = Set<{ GROUPS.div_ceil(64) }>;

/// Remembers which groups each of the four searches has yet to see.
pub struct Scanner {
    nodes_seen: usize,
    pending: [Groups; 4],
}

impl Default for Scanner {
    fn default() -> Self {
        Self { nodes_seen: 0, pending: [Groups::NONE; 4] }
    }
}

impl Scanner {
    /// Finds every locked candidate or, failing that, hidden pair, naked pair, or X-Wing.
    pub fn scan<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        scene: &Scene<W>,
        nodes: &[Inference],
        found: &mut Vec<Pattern<W>>,
    ) {
        let (mut pairs, mut triples) = (Groups::NONE, Groups::NONE);
        for node in &nodes[self.nodes_seen..] {
            for group in graph.groups_of(node.fact.id()) {
                pairs.insert_if(group, scene.sizes[group] == 2);
                triples.insert_if(group, scene.sizes[group] == 3);
            }
        }
        self.nodes_seen = nodes.len();
        let cells = Groups::below(CELLS);
        let shrunk = [(pairs | triples) - cells, pairs - cells, pairs & cells, pairs - cells];
        for (pending, shrunk) in self.pending.iter_mut().zip(shrunk) {
            *pending |= shrunk;
        }

        let before = found.len();
        let mut search = PatternHunt { graph, scene, found };
        for (kind, pending) in self.pending.iter_mut().enumerate() {
            for group in std::mem::replace(pending, Groups::NONE).iter() {
                let base = [CELL, ROW, COLUMN, BOX][group / CELLS];
                match (kind, base) {
                    (0, _) => search.locked(group, base),
                    (1, _) => search.square(Technique::HiddenPair, group, base, CELL),
                    (2, _) => {
                        for house in [BOX, COLUMN, ROW] {
                            search.square(Technique::NakedPair, group, CELL, house);
                        }
                    }
                    (_, ROW) => search.square(Technique::XWing, group, ROW, COLUMN),
                    (_, COLUMN) => search.square(Technique::XWing, group, COLUMN, ROW),
                    _ => {}
                }
            }
            if search.found.len() > before {
                return;
            }
        }
    }
}

struct PatternHunt<'a, const W: usize> {
    graph: &'a Graph<'a, W>,
    scene: &'a Scene<W>,
    found: &'a mut Vec<Pattern<W>>,
}

impl<const W: usize> PatternHunt<'_, W> {
    /// The group's members all lie in another group, whose other members are therefore off.
    fn locked(&mut self, group: Group, base: usize) {
        let Self { graph, scene, .. } = *self;
        let members = scene.members(graph, group);
        let Some(first) = members.first() else { return };
        let (technique, covers) = match base {
            BOX => (Technique::Pointing, ROW..COLUMN + 1),
            _ => (Technique::Claiming, BOX..ROW),
        };
        for &cover in &graph.groups_of(first)[covers] {
            let inside = graph.members[cover];
            if (members - inside).is_empty() && scene.sizes[cover] > scene.sizes[group] {
                let needs = graph.members[group] - inside;
                let victims = (inside & scene.live) - members;
                self.found.push(Pattern { technique, members, needs, victims });
            }
        }
    }

    /// The group and another of its kind, `base`, are pairs within two groups of the kind `cover`,
    /// whose other members are therefore off. Pairs and X-Wings differ only in those two kinds.
    fn square(&mut self, technique: Technique, group: Group, base: usize, cover: usize) {
        let Self { graph, scene, .. } = *self;
        let pair = scene.members(graph, group);
        let mut ids = pair.iter();
        let (Some(first), Some(second)) = (ids.next(), ids.next()) else { return };
        let (left, right) = (graph.groups_of(first)[cover], graph.groups_of(second)[cover]);
        if left == right || scene.sizes[left] + scene.sizes[right] <= 4 {
            return;
        }
        for id in (scene.members(graph, left) - pair).iter() {
            let twin = graph.groups_of(id)[base];
            let other_pair = scene.members(graph, twin);
            if (scene.sizes[twin] == 2) & !(other_pair & graph.members[right]).is_empty() {
                let members = pair | other_pair;
                let needs = (graph.members[group] | graph.members[twin]) - members;
                let victims = (scene.members(graph, left) | scene.members(graph, right)) - members;
                self.found.push(Pattern { technique, members, needs, victims });
            }
        }
    }
}
