//! Cycles and forcing chains: a single strand of links that are all there in the position.

use super::graph::{Fact, Graph, Id, Logic, unit};
use super::proof::{Form, Link, Proof, Reason};
use super::reach::{End, Reach};
use super::trace::Trace;
use super::{conclude, length_surcharge};
use crate::batch::Stopped;
use crate::logic::set::Set;
use crate::logic::step::{Pattern, Step, Tenths};
use crate::logic::technique::{Technique, Techniques};

/// A technique, and its rating before the surcharge for length.
type Kind = (Technique, Tenths);

/// The links that may be used, their cycle and their forcing chain, in the order that breaks ties.
const FAMILIES: [(Logic, Kind, Option<Kind>); 3] = [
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
    let mut search = Search { graph, allowed, best: None };
    // Y-cycles come last, when a chain has most likely set a bound on their length.
    for family in [0, 2, 1] {
        search.family(family)?;
    }
    let Some((rank, technique, find)) = search.best else { return Ok(None) };
    Ok(Some(match find {
        Find::Cycle(step) => step,
        Find::Chain(fact) => {
            let mut trace = Trace::new(graph, &graph.whole, FAMILIES[rank.family].0, !fact);
            while !trace.known.contains(fact) && trace.lengthen() {}
            let proof = Proof { form: Form::Chain, branches: vec![trace.branch(&[fact])?] };
            conclude(technique, rank.rating, graph.statement(fact), proof)
        }
    }))
}

struct Search<'g, const W: usize> {
    graph: &'g Graph<'g, W>,
    allowed: Techniques,
    best: Option<(Rank, Technique, Find)>,
}

impl<const W: usize> Search<'_, W> {
    /// The rank of such a finding, if it would be the best so far.
    fn rank(&self, (_, base): Kind, size: usize, family: usize, start: Id) -> Option<Rank> {
        let rank = Rank { rating: base + length_surcharge(size), size, family, start };
        self.best.as_ref().is_none_or(|best| rank < best.0).then_some(rank)
    }

    fn family(&mut self, family: usize) -> Result<(), Stopped> {
        let (logic, cycle, chain) = FAMILIES[family];
        if self.rank(cycle, 4, family, 0).is_none() {
            return Ok(());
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
        // What a cycle removes is off whichever end of any of its strong links is.
        if self.allowed.contains(cycle.0) && !victims.is_empty() {
            for end in &reach.ends {
                let shares_victim =
                    |id| !(reach.end(id).reached & end.reached & victims).is_empty();
                if end.partners.iter().any(shares_victim) {
                    self.cycles(family, end, victims)?;
                }
            }
        }
        Ok(())
    }

    /// The cycles that the shortest chains from `start` close.
    fn cycles(&mut self, family: usize, start: &End<W>, suspects: Set<W>) -> Result<(), Stopped> {
        let (graph, (logic, kind, _)) = (self.graph, FAMILIES[family]);
        let mut trace = Trace::new(graph, &graph.whole, logic, Fact::on(start.id));
        for size in (4..).step_by(2) {
            let seen = trace.nodes.len();
            let Some(rank) = self.rank(kind, size, family, start.id) else { break };
            let can_go_on = trace.lengthen();
            for last_on in trace.nodes[seen..].iter().map(|node| node.fact).filter(|f| f.is_on()) {
                for last_off in (graph.rivals[last_on.id()] & start.partners).iter() {
                    let victims = self.victims(&trace, last_on, last_off, suspects)?;
                    if !victims.is_empty() {
                        let proof = self.close(&trace, last_on, last_off, start.id)?;
                        let victims = victims.iter().map(|id| graph.candidates[id]);
                        let step =
                            Step::eliminating(kind.0, rank.rating, victims, Pattern::Chain(proof));
                        self.best = step.map(|step| (rank, kind.0, Find::Cycle(step)));
                        return Ok(());
                    }
                }
            }
            if !can_go_on {
                break;
            }
        }
        Ok(())
    }

    /// The suspects outside a cycle's cells that are rivals of both its halves.
    fn victims(
        &self,
        trace: &Trace<W>,
        last_on: Fact,
        last_off: Id,
        suspects: Set<W>,
    ) -> Result<Set<W>, Stopped> {
        let cell_of = |id: Id| self.graph.members[self.graph.candidates[id].cell];
        let mut outside = suspects - cell_of(last_off);
        let mut rivals = [self.graph.rivals[last_off], Set::NONE];
        let is_cycle = trace.visit_ancestors(&[last_on], |node, _| {
            outside -= cell_of(node.fact.id());
            rivals[usize::from(node.fact.is_on())] |= self.graph.rivals[node.fact.id()];
            Ok(node.fact != Fact::off(last_off))
        })?;
        Ok(if is_cycle { outside & rivals[0] & rivals[1] } else { Set::NONE })
    }

    /// The chain to `last_on`, with the two links that lead back to its start.
    fn close(
        &self,
        trace: &Trace<W>,
        last_on: Fact,
        last_off: Id,
        start: Id,
    ) -> Result<Proof, Stopped> {
        let graph = self.graph;
        let shared = |other: Id, largest: u8| {
            let groups = graph.groups_of(last_off);
            let joins = |&group: &usize| {
                graph.members[group].contains(other) && graph.whole.sizes[group] <= largest
            };
            unit(groups.into_iter().find(joins).unwrap_or(groups[0]))
        };
        let link = |fact, reason, premise| Link {
            statement: graph.statement(fact),
            reason,
            premises: vec![graph.statement(premise)],
        };
        let mut links = trace.branch(&[last_on])?;
        links.push(link(Fact::off(last_off), Reason::Rival(shared(last_on.id(), 9)), last_on));
        links.push(link(Fact::on(start), Reason::Last(shared(start, 2)), Fact::off(last_off)));
        Ok(Proof { form: Form::Cycle, branches: vec![links] })
    }
}
