//! Everything that follows from one assumption, breadth first, with the cause of each fact.

use std::cell::OnceCell;

use super::argument::{Claim, Weight};
use super::graph::{Fact, Facts, Graph, Group, Id, Logic, Scene};
use super::nested;
use super::patterns::{self, Pattern};
use crate::logic::classic::set::Set;
use crate::runtime::threads::Stopped;

/// A fact, and the first reason that was found for it.
#[derive(Clone, Copy)]
pub struct Inference {
    pub fact: Fact,
    pub cause: Cause,
}

#[derive(Clone, Copy)]
pub enum Cause {
    Assumed,
    /// This member of the same group is on.
    Rival {
        id: u16,
        group: u16,
    },
    /// The other members of this group are off.
    Last {
        group: u16,
    },
    /// An index into [`Trace::patterns`].
    Pattern(u16),
    /// An index into [`Trace::lemmas`].
    Lemma(u16),
}

/// A claim that a nested chain proves. Most are never used, so the chain is traced only on demand.
pub struct Lemma<const W: usize> {
    pub claim: Claim,
    pub logic: Logic,
    /// The scene in which it holds.
    pub live: Set<W>,
    pub weight: OnceCell<Weight<W>>,
}

pub struct Trace<'g, const W: usize> {
    pub graph: &'g Graph<'g, W>,
    logic: Logic,
    /// The candidates before the assumption.
    pub base: Set<W>,
    /// The candidates now, if the logic remembers eliminations.
    scene: Scene<W>,
    /// In the order of discovery, so that a node comes after those that caused it.
    pub nodes: Vec<Inference>,
    /// The facts of `nodes`, but for a last one that clashes.
    pub known: Facts<W>,
    /// The candidate that has turned out both on and off, which ends the trace.
    pub clash: Option<Id>,
    /// The first node that is off and has not been followed.
    next: usize,
    scanner: patterns::Scanner,
    /// The highest level whose rules have found nothing in the present scene.
    exhausted: u8,
    pub patterns: Vec<Pattern<W>>,
    pub lemmas: Vec<Lemma<W>>,
}

impl<'g, const W: usize> Trace<'g, W> {
    /// The assumption, and the rivals that it turns off.
    pub fn new(graph: &'g Graph<W>, scene: &Scene<W>, logic: Logic, assumption: Fact) -> Self {
        let mut trace = Self {
            graph,
            logic,
            base: scene.live,
            scene: scene.clone(),
            nodes: Vec::with_capacity(32 * W),
            known: Facts::NONE,
            clash: None,
            next: 0,
            scanner: patterns::Scanner::default(),
            exhausted: 0,
            patterns: Vec::new(),
            lemmas: Vec::new(),
        };
        trace.add(assumption, Cause::Assumed);
        if assumption.is_on() {
            trace.follow_on(assumption.id());
        }
        trace
    }

    /// Follows the assumption to its end, by the trace's own logic or a higher level of it.
    pub fn finish(&mut self, logic: Logic) -> Result<(), Stopped> {
        loop {
            while self.lengthen() {}
            let Logic::Dynamic(level) = logic else { return Ok(()) };
            if self.clash.is_some() || self.exhausted >= level {
                return Ok(());
            }
            let (first, level) = (self.nodes.len(), self.exhausted + 1);
            if level == 1 {
                self.apply_patterns()
            } else {
                self.apply_lemmas(level)?
            }
            self.exhausted = if self.nodes.len() > first { 0 } else { level };
            self.follow_new_ons(first);
        }
    }

    /// Makes every chain one strong link longer, and returns whether they can go on.
    pub fn lengthen(&mut self) -> bool {
        let end = self.nodes.len();
        while self.next < end && self.clash.is_none() {
            let fact = self.nodes[self.next].fact;
            self.next += 1;
            if !fact.is_on() {
                self.follow_off(fact.id());
            }
        }
        self.next < self.nodes.len() && self.clash.is_none()
    }

    /// Records a fact, unless it is known or the trace has ended.
    #[inline]
    fn add(&mut self, fact: Fact, cause: Cause) {
        if self.known.contains(fact) || self.clash.is_some() {
            return;
        }
        self.nodes.push(Inference { fact, cause });
        // A static chain passes through a clash, on its way to deny the assumption.
        if self.known.contains(!fact) && self.logic.remembers() {
            self.clash = Some(fact.id());
        } else {
            self.known.insert(fact);
        }
    }

    fn follow_on(&mut self, id: Id) {
        let groups = self.graph.groups_of(id);
        for &group in &groups[self.logic.weak()] {
            let rivals = (self.graph.members[group] & self.base) - self.known.off() - Set::only(id);
            let cause = Cause::Rival { id: id as u16, group: group as u16 };
            if (rivals & self.known.on()).is_empty() && self.clash.is_none() {
                // The same as adding them one by one, where nothing can clash.
                self.known.insert_off(rivals);
                rivals
                    .iter()
                    .for_each(|id| self.nodes.push(Inference { fact: Fact::off(id), cause }));
            } else {
                rivals.iter().for_each(|rival| self.add(Fact::off(rival), cause));
            }
        }
    }

    #[inline]
    fn follow_off(&mut self, id: Id) {
        let groups = self.graph.groups_of(id);
        let first = self.nodes.len();
        for &group in &groups[self.logic.strong()] {
            // A group of one, a single that was never placed, answers with the candidate itself.
            if self.scene.sizes[group] <= 2 {
                self.turn_on_partner(group, id);
            }
        }
        if self.logic.remembers() {
            self.scene.remove(self.graph, id);
        }
        self.follow_new_ons(first);
    }

    fn turn_on_partner(&mut self, group: Group, id: Id) {
        let others = self.scene.members(self.graph, group);
        if (others & self.known.on()).is_empty() || !self.logic.remembers() {
            let partner = self.scene.partner(self.graph, group, id);
            self.add(Fact::on(partner), Cause::Last { group: group as u16 });
        }
    }

    fn follow_new_ons(&mut self, first: usize) {
        for index in first..self.nodes.len() {
            let fact = self.nodes[index].fact;
            if fact.is_on() && self.clash.is_none() {
                self.follow_on(fact.id());
            }
        }
    }

    fn apply_patterns(&mut self) {
        let first = self.patterns.len();
        self.scanner.scan(self.graph, &self.scene, &self.nodes, &mut self.patterns);
        for index in first..self.patterns.len() {
            for victim in self.patterns[index].victims.iter() {
                self.add(Fact::off(victim), Cause::Pattern(index as u16));
            }
        }
    }

    fn apply_lemmas(&mut self, level: u8) -> Result<(), Stopped> {
        self.graph.watch.check()?;
        let (logic, claims) = nested::claims(self.graph, &self.scene, level)?;
        for claim in claims {
            let (id, cause) = (claim.conclusion.id(), Cause::Lemma(self.lemmas.len() as u16));
            // A nested chain only eliminates: a placement counts as the rest of its cell.
            let rest =
                self.scene.members(self.graph, self.graph.candidates[id].cell) - Set::only(id);
            let victims = if claim.conclusion.is_on() { rest } else { Set::only(id) };
            victims.iter().for_each(|victim| self.add(Fact::off(victim), cause));
            self.lemmas.push(Lemma {
                claim,
                logic,
                live: self.scene.live,
                weight: OnceCell::new(),
            });
        }
        Ok(())
    }
}
