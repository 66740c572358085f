//! Cycles and forcing chains: a single strand of links that are all there in the position.

use super::cycles::Cycles;
use super::graph::{Fact, Graph, Id, Logic};
use super::proof::{Argument, Proof};
use super::reach::Reach;
use super::trace::Trace;
use super::{conclude, length_surcharge};
use crate::logic::Tenths;
use crate::logic::classic::set::Set;
use crate::logic::classic::step::{Pattern, Step};
use crate::logic::technique::{Technique, Techniques};
use crate::runtime::threads::Stopped;

/// A technique, and its rating before the surcharge for length.
type Rated = (Technique, Tenths);

/// The links that may be used, their cycle and their forcing chain, in the order that breaks ties.
const FAMILIES: [(Logic, Rated, Option<Rated>); 3] = [
    (Logic::OneDigit, (Technique::XCycle, 65), Some((Technique::XChain, 66))),
    (Logic::Bivalue, (Technique::YCycle, 65), None),
    (Logic::Static, (Technique::MixedCycle, 70), Some((Technique::ForcingChain, 70))),
];

/// Lower is better. The fields are in order of precedence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    rating: Tenths,
    size: usize,
    family: usize,
    start: Id,
}

enum Find {
    /// The fact that it proves.
    Chain(Fact),
    Cycle(Step),
}

/// The easiest cycle or forcing chain.
pub fn easiest<const W: usize>(
    graph: &Graph<W>,
    allowed: Techniques,
) -> Result<Option<Step>, Stopped> {
    let mut search = ChainHunt { graph, allowed, best: None };
    // Y-cycles come last, when a chain has most likely set a bound on their length.
    for family in [0, 2, 1] {
        search.family(family);
    }
    let Some((rank, technique, find)) = search.best else { return Ok(None) };
    Ok(Some(match find {
        Find::Cycle(step) => step,
        Find::Chain(fact) => {
            let mut trace = Trace::new(graph, &graph.whole, FAMILIES[rank.family].0, !fact);
            while !trace.known.contains(fact) && trace.lengthen() {}
            let proof = Proof { form: Argument::Chain, branches: vec![trace.branch(&[fact])?] };
            conclude(technique, rank.rating, graph.statement(fact), proof)
        }
    }))
}

struct ChainHunt<'g, const W: usize> {
    graph: &'g Graph<'g, W>,
    allowed: Techniques,
    best: Option<(Rank, Technique, Find)>,
}

impl<const W: usize> ChainHunt<'_, W> {
    /// The rank of such a finding, if it would be the best so far.
    fn rank(&self, (_, base): Rated, size: usize, family: usize, start: Id) -> Option<Rank> {
        let rank = Rank { rating: base + length_surcharge(size), size, family, start };
        self.best.as_ref().is_none_or(|best| rank < best.0).then_some(rank)
    }

    fn family(&mut self, family: usize) {
        let (logic, cycle, chain) = FAMILIES[family];
        if self.rank(cycle, 4, family, 0).is_none() {
            return;
        }
        let chain = chain.filter(|&(technique, _)| self.allowed.contains(technique));
        let mut reach = Reach::new(self.graph, &self.graph.whole, logic);
        // The next round's cycles are as long as this round's chains, and never rated higher.
        while self.rank(cycle, reach.size(), family, 0).is_some() && reach.grow() {
            let proved = reach.proved;
            if let (Some(kind), Some(id)) = (chain, (proved.on() | proved.off()).first())
                && let Some(rank) = self.rank(kind, reach.size(), family, id)
            {
                let fact = if proved.off().contains(id) { Fact::off(id) } else { Fact::on(id) };
                self.best = Some((rank, kind.0, Find::Chain(fact)));
            }
        }
        let can_win = |size| self.rank(cycle, size, family, 0).is_some();
        let victims = reach.cycle_suspects(can_win);
        if !self.allowed.contains(cycle.0) || victims.is_empty() {
            return;
        }
        let mut cycles = Cycles::new(self.graph, logic);
        for start in reach.linked.iter() {
            let can_win = |&size: &usize| self.rank(cycle, size, family, start).is_some();
            let Some(largest) = (4..=128 * W).step_by(2).take_while(can_win).last() else { break };
            // What a cycle removes is off whichever end of any of its strong links is.
            let partners = reach.partners(start);
            let by_partner = partners.iter().fold(Set::NONE, |all, id| all | reach.reached(id));
            if !(by_partner & reach.reached(start) & victims).is_empty()
                && let Some(found) = cycles.through(start, partners, victims, largest)
                && let Some(rank) = self.rank(cycle, found.size, family, start)
            {
                let victims = found.victims.iter().map(|id| self.graph.candidates[id]);
                let pattern = Pattern::Other(cycles.prove(&found));
                let step = Step::eliminating(cycle.0, rank.rating, victims, pattern);
                self.best = step.map(|step| (rank, cycle.0, Find::Cycle(step)));
            }
        }
    }
}
