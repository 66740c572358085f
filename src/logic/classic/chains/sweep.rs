//! Multiple, Nishio and dynamic chains: assume each candidate in turn, and compare what follows.

use super::argument::{Claim, Shape};
use super::graph::{BOX, Fact, Graph, Group, Id, Logic, Scene};
use super::reach::Reach;
use super::trace::Trace;
use crate::runtime::threads::Stopped;
use crate::solve::classic::grid::{CELLS, Cell};

/// Collects the claims of a sweep.
pub trait Claims {
    /// The largest size at which this claim would be of interest.
    fn limit(&self, claim: Claim) -> usize;

    /// Takes a claim that is within its limit.
    fn take(&mut self, claim: Claim, size: usize);
}

/// The traces of one scene. Each is made when it is first wanted, and continued if the level rises.
pub struct Traces<'g, const W: usize> {
    pub graph: &'g Graph<'g, W>,
    pub scene: Scene<W>,
    pub logic: Logic,
    /// By assumption.
    traces: Vec<Option<Box<Trace<'g, W>>>>,
}

impl<'g, const W: usize> Traces<'g, W> {
    pub fn new(graph: &'g Graph<W>, scene: Scene<W>, logic: Logic) -> Self {
        let traces = std::iter::repeat_with(|| None).take(2 * graph.candidates.len()).collect();
        Self { graph, scene, logic, traces }
    }

    /// All that follows from an assumption.
    pub fn trace(&mut self, assumption: Fact) -> Result<&Trace<'g, W>, Stopped> {
        let trace = self.traces[assumption.index()].get_or_insert_with(|| {
            Box::new(Trace::new(self.graph, &self.scene, self.logic, assumption))
        });
        trace.finish(self.logic)?;
        Ok(trace)
    }

    /// The cell and house chains of a static sweep.
    pub fn multiple(&mut self, tally: &mut impl Claims) -> Result<(), Stopped> {
        // These rule out most groups without a trace.
        let consequences = Reach::new(self.graph, &self.scene, self.logic).consequences();
        for cell in 0..CELLS {
            // Sudoku Explainer skips a bivalue cell here, with the houses that it comes first in.
            if self.scene.sizes[cell] <= 2 {
                continue;
            }
            let houses = self.scene.members(self.graph, cell).iter().map(|id| self.led_by(id));
            let groups = Vec::from_iter(houses.flatten().chain([cell]).filter(|&group| {
                let members = self.scene.members(self.graph, group).iter();
                !members.fold(self.scene.live, |common, id| common & consequences[id]).is_empty()
            }));
            for group in groups {
                self.compare(Shape::Cases(group), tally)?;
            }
        }
        Ok(())
    }

    /// The chains that start from a cell, in a dynamic sweep.
    pub fn dynamic(&mut self, cell: Cell, tally: &mut impl Claims) -> Result<(), Stopped> {
        let size = self.scene.sizes[cell];
        if size < 2 {
            return Ok(());
        }
        for id in self.scene.members(self.graph, cell).iter() {
            self.contradictions(id, tally)?;
            if size > 2 {
                self.compare(Shape::Double(id), tally)?;
            }
            for group in self.led_by(id) {
                self.compare(Shape::Cases(group), tally)?;
            }
        }
        self.compare(Shape::Cases(cell), tally)
    }

    /// The clashes that follow from a candidate being on, or off.
    pub fn contradictions(&mut self, id: Id, tally: &mut impl Claims) -> Result<(), Stopped> {
        for assumption in [Fact::on(id), Fact::off(id)] {
            if self.trace(assumption)?.clash.is_some() {
                self.offer(Claim { shape: Shape::Contradiction, conclusion: !assumption }, tally)?;
            }
        }
        Ok(())
    }

    /// The house groups of two or more in which `id` comes first.
    fn led_by(&self, id: Id) -> impl Iterator<Item = Group> + use<W> {
        let leads = |group: Group| {
            self.scene.sizes[group] > 1 && self.scene.members(self.graph, group).first() == Some(id)
        };
        self.graph
            .groups_of(id)
            .map(|group| leads(group).then_some(group))
            .into_iter()
            .skip(BOX)
            .flatten()
    }

    /// Offers each fact that follows from all the assumptions of a shape.
    fn compare(&mut self, shape: Shape, tally: &mut impl Claims) -> Result<(), Stopped> {
        let mut assumptions = self.cases(shape);
        let Some(first) = assumptions.next() else { return Ok(()) };
        let mut common = self.trace(first)?.known;
        for assumption in assumptions {
            common = common.intersect(self.trace(assumption)?.known);
            if common.is_empty() {
                return Ok(());
            }
        }
        // Ties go to the earliest in the first branch, with placements ahead of eliminations.
        let facts = self.trace(first)?.nodes.iter().map(|node| node.fact);
        let mut conclusions = Vec::from_iter(facts.filter(|&fact| common.contains(fact)));
        conclusions.sort_by_key(|fact| !fact.is_on());
        conclusions
            .into_iter()
            .try_for_each(|conclusion| self.offer(Claim { shape, conclusion }, tally))
    }

    fn offer(&mut self, claim: Claim, tally: &mut impl Claims) -> Result<(), Stopped> {
        let limit = tally.limit(claim);
        let size = self.weigh(claim, limit)?.size;
        if size <= limit {
            tally.take(claim, size);
        }
        Ok(())
    }
}
