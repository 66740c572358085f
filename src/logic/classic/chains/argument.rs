//! From traces to an argument: which of their nodes a conclusion depends on, and what they weigh.

use super::graph::{Fact, Facts, Group, Id, unit};
use super::proof::{Argument, Link, Proof, Reason};
use super::sweep::Traces;
use super::trace::{Cause, Inference, Lemma, Trace};
use crate::logic::classic::set::Set;
use crate::runtime::threads::Stopped;

/// A conclusion, and the assumptions that lead to it.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub shape: Shape,
    pub conclusion: Fact,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// The conclusion follows from its own denial.
    Chain,
    /// Its denial leads to a clash.
    Contradiction,
    /// It follows whether this candidate is on or off.
    Double(Id),
    /// It follows from each member of this group.
    Cases(Group),
}

/// What an argument costs and what it takes for granted.
#[derive(Clone, Copy)]
pub struct Weight<const W: usize> {
    /// Its statements, counted for each branch, and those of its distinct nested chains.
    pub size: usize,
    /// The candidates that must be off for it to hold.
    needs: Set<W>,
}

/// Adds up the branches of an argument.
pub struct Scales<const W: usize> {
    pub weight: Weight<W>,
    /// The conclusion and size of each nested chain so far. Branches may share one.
    lemmas: Vec<(Fact, usize)>,
    limit: usize,
}

impl<const W: usize> Scales<W> {
    /// Scales that give up beyond the size `limit`.
    pub fn new(needs: Set<W>, limit: usize) -> Self {
        Self { weight: Weight { size: 0, needs }, lemmas: Vec::new(), limit }
    }

    /// Adds the branch that leads to `target`, and returns whether the total is within the limit.
    pub fn add(&mut self, trace: &Trace<W>, target: Fact) -> Result<bool, Stopped> {
        trace.visit_ancestors(&[target], |node, needs| {
            self.weight.size += 1;
            self.weight.needs |= needs;
            if let Cause::Lemma(index) = node.cause {
                let lemma = &trace.lemmas[usize::from(index)];
                let size = trace.weight_of(lemma)?.size;
                if !self.lemmas.contains(&(lemma.claim.conclusion, size)) {
                    self.lemmas.push((lemma.claim.conclusion, size));
                    self.weight.size += size;
                }
            }
            Ok(self.weight.size <= self.limit)
        })
    }
}

impl<'g, const W: usize> Trace<'g, W> {
    /// Gives `visit` each node that `targets` depend on, latest first, with the candidates that the
    /// node needs off. Returns false as soon as `visit` does.
    pub fn visit_ancestors(
        &self,
        targets: &[Fact],
        mut visit: impl FnMut(Inference, Set<W>) -> Result<bool, Stopped>,
    ) -> Result<bool, Stopped> {
        let mut wanted = Facts::<W>::NONE;
        targets.iter().for_each(|&target| wanted.insert(target));
        for &node in self.nodes.iter().rev() {
            if !wanted.contains(node.fact) {
                continue;
            }
            let needs = match node.cause {
                Cause::Assumed => Set::NONE,
                Cause::Rival { id, .. } => {
                    wanted.insert(Fact::on(id.into()));
                    Set::NONE
                }
                Cause::Last { group } => {
                    self.graph.members[usize::from(group)] - Set::only(node.fact.id())
                }
                Cause::Pattern(index) => self.patterns[usize::from(index)].needs,
                Cause::Lemma(index) => self.weight_of(&self.lemmas[usize::from(index)])?.needs,
            };
            wanted.insert_off(needs);
            if !visit(node, needs)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn weight_of(&self, lemma: &Lemma<W>) -> Result<Weight<W>, Stopped> {
        if let Some(&weight) = lemma.weight.get() {
            return Ok(weight);
        }
        let mut weight = self.retrace(lemma).weigh(lemma.claim, usize::MAX)?;
        // The rest of what it needs, the nested chain proves for itself.
        weight.needs -= lemma.live;
        Ok(*lemma.weight.get_or_init(|| weight))
    }

    fn retrace(&self, lemma: &Lemma<W>) -> Traces<'g, W> {
        Traces::new(self.graph, self.graph.scene(lemma.live), lemma.logic)
    }

    /// The links that lead to `targets`.
    pub fn branch(&self, targets: &[Fact]) -> Result<Vec<Link>, Stopped> {
        let graph = self.graph;
        let mut links = Vec::new();
        self.visit_ancestors(targets, |Inference { fact, cause }, needs| {
            let mut premises = Vec::from_iter((needs & self.base).iter().map(Fact::off));
            let reason = match cause {
                Cause::Assumed => Reason::Assumed,
                Cause::Rival { id, group } => {
                    premises.push(Fact::on(id.into()));
                    Reason::Rival(unit(group.into()))
                }
                Cause::Last { group } => Reason::Last(unit(group.into())),
                Cause::Pattern(index) => {
                    let pattern = &self.patterns[usize::from(index)];
                    let members = pattern.members.iter().map(|id| graph.candidates[id]);
                    Reason::Pattern(pattern.technique, members.collect())
                }
                Cause::Lemma(index) => {
                    let lemma = &self.lemmas[usize::from(index)];
                    Reason::Nested(self.retrace(lemma).prove(lemma.claim)?)
                }
            };
            let premises = premises.into_iter().map(|fact| graph.statement(fact)).collect();
            links.push(Link { statement: graph.statement(fact), reason, premises });
            Ok(true)
        })?;
        links.reverse();
        Ok(links)
    }
}

impl<const W: usize> Traces<'_, W> {
    /// The assumptions of a shape that compares several.
    pub fn cases(&self, shape: Shape) -> impl Iterator<Item = Fact> + use<W> {
        let (on, off) = match shape {
            Shape::Cases(group) => (self.scene.members(self.graph, group), None),
            Shape::Double(id) => (Set::only(id), Some(Fact::off(id))),
            Shape::Chain | Shape::Contradiction => (Set::NONE, None),
        };
        on.iter().map(Fact::on).chain(off)
    }

    fn assumptions(&self, claim: Claim) -> impl Iterator<Item = Fact> + use<W> {
        let is_denial = matches!(claim.shape, Shape::Chain | Shape::Contradiction);
        self.cases(claim.shape).chain(is_denial.then_some(!claim.conclusion))
    }

    /// The weight of a claim, or any with a size over `limit` if that is where it lies.
    pub fn weigh(&mut self, claim: Claim, limit: usize) -> Result<Weight<W>, Stopped> {
        let needs = match claim.shape {
            Shape::Cases(group) => self.graph.members[group],
            _ => Set::NONE,
        };
        let mut scales = Scales::new(needs, limit);
        for assumption in self.assumptions(claim) {
            let trace = self.trace(assumption)?;
            let (targets, count) = targets(claim, trace);
            for &target in &targets[..count] {
                if !scales.add(trace, target)? {
                    return Ok(scales.weight);
                }
            }
        }
        Ok(scales.weight)
    }

    /// A claim, written out.
    pub fn prove(&mut self, claim: Claim) -> Result<Proof, Stopped> {
        let form = match claim.shape {
            Shape::Chain => Argument::Chain,
            Shape::Contradiction => Argument::Contradiction,
            Shape::Double(_) => Argument::Double,
            Shape::Cases(group) => Argument::Cases(unit(group)),
        };
        let branches = self.assumptions(claim).map(|assumption| {
            let trace = self.trace(assumption)?;
            trace.branch(&targets(claim, trace).0)
        });
        Ok(Proof { form, branches: branches.collect::<Result<_, _>>()? })
    }
}

/// The facts of a trace that a claim needs, and how many of the two are distinct.
fn targets<const W: usize>(claim: Claim, trace: &Trace<W>) -> ([Fact; 2], usize) {
    match (claim.shape, trace.clash) {
        (Shape::Contradiction, Some(id)) => ([Fact::on(id), Fact::off(id)], 2),
        _ => ([claim.conclusion; 2], 1),
    }
}
