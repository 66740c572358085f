//! The chains that a dynamic chain may nest, once it has run out of links and patterns.

use super::argument::{Claim, Shape};
use super::graph::{Fact, Graph, Logic, Scene};
use super::lanes;
use super::reach::Reach;
use super::sweep::{Claims, Traces};
use super::trace::Trace;
use crate::runtime::threads::Stopped;

/// What the chains that are new at `level` prove in a scene, simplest first, and by which logic.
///
/// Level 2 nests forcing chains, level 3 multiple chains, level 4 dynamic chains, and each level
/// from 5 on the one three below it, so that some level solves any proper puzzle.
pub fn claims<const W: usize>(
    graph: &Graph<W>,
    scene: &Scene<W>,
    level: u8,
) -> Result<(Logic, Vec<Claim>), Stopped> {
    Ok(match level {
        ..=2 => (Logic::Static, forcing_chains(graph, scene)),
        3 => (Logic::Static, multiple_chains(graph, scene)?),
        4 => (Logic::Dynamic(0), lanes::claims(graph, scene)),
        5.. => {
            let logic = Logic::Dynamic(level - 3);
            (logic, contradictions(graph, scene, logic)?)
        }
    })
}

fn multiple_chains<const W: usize>(
    graph: &Graph<W>,
    scene: &Scene<W>,
) -> Result<Vec<Claim>, Stopped> {
    let mut simplest = Simplest(vec![None; 2 * graph.candidates.len()]);
    Traces::new(graph, scene.clone(), Logic::Static).multiple(&mut simplest)?;
    let mut found = Vec::from_iter(simplest.0.into_iter().flatten());
    found.sort_by_key(|&(_, size)| size);
    Ok(found.into_iter().map(|(claim, _)| claim).collect())
}

fn contradictions<const W: usize>(
    graph: &Graph<W>,
    scene: &Scene<W>,
    logic: Logic,
) -> Result<Vec<Claim>, Stopped> {
    let mut found = Vec::new();
    for id in scene.live.iter().filter(|&id| scene.sizes[graph.candidates[id].cell] > 1) {
        let mut trace = Trace::new(graph, scene, logic, Fact::on(id));
        trace.finish(logic)?;
        if trace.clash.is_some() {
            found.push((trace.lemmas.len(), Fact::off(id)));
        }
    }
    found.sort_unstable();
    let claim = |(_, conclusion)| Claim { shape: Shape::Contradiction, conclusion };
    Ok(found.into_iter().map(claim).collect())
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

impl Claims for Simplest {
    fn limit(&self, claim: Claim) -> usize {
        self.0[claim.conclusion.index()].map_or(usize::MAX, |(_, size)| size - 1)
    }

    fn take(&mut self, claim: Claim, size: usize) {
        self.0[claim.conclusion.index()] = Some((claim, size));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::classic::Position;
    use crate::logic::classic::chains::proof::Statement;
    use crate::runtime::threads::Unwatched;
    use crate::solve::classic::grid::Input;
    use crate::text::line::parse_line;

    /// No puzzle that is quick enough for a test needs the deepest levels, so they are asked directly.
    #[test]
    fn every_level_makes_true_claims_that_can_be_traced() {
        let mut grid = [0; 81];
        assert!(parse_line(
            b"3.87.25....9.6............8.....5.2.17..34....9......1......41563...........4.7.3",
            9,
            &mut grid
        ));
        let solution =
            crate::solve::classic::search(Input::Givens(&grid), 1, &Unwatched).unwrap().solution;
        let graph = Graph::<4>::new(&Position::from(Input::Givens(&grid)), &Unwatched);
        for level in 2..=8 {
            let (logic, claims) = claims(&graph, &graph.whole, level).unwrap();
            assert!(!claims.is_empty());
            let mut sweep = Traces::new(&graph, graph.whole.clone(), logic);
            for claim in claims {
                let candidate = graph.candidates[claim.conclusion.id()];
                assert_eq!(solution[candidate.cell] == candidate.digit, claim.conclusion.is_on());
                for links in sweep.prove(claim).unwrap().branches {
                    let end = links.last().unwrap().statement;
                    let denial = Statement { holds: !end.holds, ..end };
                    let clashes = links.iter().any(|link| link.statement == denial);
                    assert!(clashes || end == graph.statement(claim.conclusion));
                }
            }
        }
    }
}
