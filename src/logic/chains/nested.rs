//! The chains that a dynamic chain may nest, once it has run out of links and patterns.

use super::argument::{Claim, Shape};
use super::graph::{Fact, Graph, Logic, Scene};
use super::reach::Reach;
use super::sweep::{Sweep, Tally};
use crate::batch::Stopped;
use crate::grid::CELLS;

/// What the chains that are new at `level` prove in a scene, simplest first, and by which logic.
///
/// Level 2 nests forcing chains, level 3 multiple chains, level 4 dynamic chains, and each level
/// from 5 on the one three below it, so that some level solves any proper puzzle.
pub fn claims<const W: usize>(
    graph: &Graph<W>,
    scene: &Scene<W>,
    level: u8,
) -> Result<(Logic, Vec<Claim>), Stopped> {
    let logic = match level {
        ..=2 => return Ok((Logic::Static, forcing_chains(graph, scene))),
        3 => Logic::Static,
        4 => Logic::Dynamic(0),
        5.. => Logic::Dynamic(level - 3),
    };
    let mut sweep = Sweep::new(graph, scene.clone(), logic);
    let mut simplest = Simplest(vec![None; 2 * graph.candidates.len()]);
    if logic == Logic::Static {
        sweep.multiple(&mut simplest)?;
    } else {
        (0..CELLS).try_for_each(|cell| sweep.dynamic(cell, &mut simplest))?;
    }
    let mut found = Vec::from_iter(simplest.0.into_iter().flatten());
    found.sort_by_key(|&(_, size)| size);
    Ok((logic, found.into_iter().map(|(claim, _)| claim).collect()))
}

fn forcing_chains<const W: usize>(graph: &Graph<W>, scene: &Scene<W>) -> Vec<Claim> {
    let mut reach = Reach::new(graph, scene, Logic::Static);
    let (mut claims, mut before) = (Vec::new(), reach.proved);
    while reach.grow() {
        let on = (reach.proved.on() - before.on()).iter().map(Fact::on);
        let off = (reach.proved.off() - before.off()).iter().map(Fact::off);
        claims.extend(on.chain(off).map(|conclusion| Claim { shape: Shape::Chain, conclusion }));
        before = reach.proved;
    }
    claims
}

/// By conclusion: its simplest claim, with the size.
struct Simplest(Vec<Option<(Claim, usize)>>);

impl Tally for Simplest {
    fn limit(&self, claim: Claim) -> usize {
        self.0[claim.conclusion.index()].map_or(usize::MAX, |(_, size)| size - 1)
    }

    fn take(&mut self, claim: Claim, size: usize) {
        self.0[claim.conclusion.index()] = Some((claim, size));
    }
}
