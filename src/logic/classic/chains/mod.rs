//! Chains: assume something about a candidate, and follow the consequences.

mod argument;
mod cycles;
mod graph;
mod lanes;
mod nested;
mod patterns;
pub mod proof;
mod reach;
mod simple;
mod sweep;
mod templates;
mod trace;

use argument::{Claim, Shape};
use graph::{Graph, Logic};
use proof::{Proof, Statement};
use sweep::{Claims, Traces};

use super::position::{Changes, Position};
use super::step::{Pattern, Step};
use crate::logic::Tenths;
use crate::logic::technique::{Technique, Techniques};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{CELLS, Cell};
use crate::solve::classic::sets::Cells;

/// The highest level whose ratings fit in [`Tenths`]. It nests chains ten deep.
const DEEPEST: u8 = 30;

/// From this rating on, a dynamic chain that does not raise the rating is taken as soon as it is
/// found, without a search for the smallest. That is about twice as fast.
const SETTLING_RATING: Tenths = 100;

/// The chains of one rung of the ladder.
#[derive(Clone, Copy)]
pub enum ChainFamily {
    /// Cycles and forcing chains.
    Simple,
    Nishio,
    Multiple,
    /// Dynamic chains of every level, lowest first.
    Dynamic,
}

/// How far the search for a puzzle's steps may go, and how far it has come.
pub struct Effort<'a> {
    /// The techniques of the rung in hand that may be used.
    pub allowed: Techniques,
    pub ceiling: Tenths,
    pub watch: &'a dyn Watch,
    /// The highest rating among the steps so far.
    pub rating: Tenths,
    /// The cell at which the last search settled, and the next one starts.
    pub cursor: Cell,
}

impl Effort<'_> {
    /// Whether to try a technique whose steps rate at least `rating`.
    fn permits(&self, technique: Technique, rating: Tenths) -> bool {
        self.allowed.contains(technique) && rating <= self.ceiling
    }
}

/// The easiest step of a family.
pub fn step(
    position: &Position,
    changes: Changes,
    family: ChainFamily,
    effort: &mut Effort,
) -> Result<Option<Step>, Stopped> {
    // With no choice left, no assumption could fail at any level.
    if position.univalue() == position.open() {
        return Ok(None);
    }
    // Sets of candidates cost in proportion to their width.
    let search = match (1..=9).map(|digit| position.places(digit).len()).sum() {
        ..=128_usize => search::<2>,
        129..=256 => search::<4>,
        257..=512 => search::<8>,
        513.. => search::<12>,
    };
    search(position, changes, family, effort)
}

fn search<const W: usize>(
    position: &Position,
    changes: Changes,
    family: ChainFamily,
    effort: &mut Effort,
) -> Result<Option<Step>, Stopped> {
    let graph = Graph::<W>::new(position, effort.watch);
    let sweep = |logic| Traces::new(&graph, graph.whole.clone(), logic);
    let mut best = Best(None);
    match family {
        ChainFamily::Simple => simple::easiest(&graph, effort.allowed),
        ChainFamily::Nishio => {
            let mut sweep = sweep(Logic::Nishio);
            let mut decided = [Cells::NONE; 9];
            for digit in changes.digits.iter() {
                decided[usize::from(digit - 1)] = templates::decided(position, digit);
            }
            for (id, candidate) in graph.candidates.iter().enumerate() {
                if decided[usize::from(candidate.digit - 1)].contains(candidate.cell) {
                    sweep.contradictions(id, &mut best)?;
                }
            }
            best.step(&mut sweep, Technique::Nishio, 75)
        }
        ChainFamily::Multiple => {
            let mut sweep = sweep(Logic::Static);
            sweep.multiple(&mut best)?;
            best.step(&mut sweep, Technique::MultipleForcingChain, 80)
        }
        ChainFamily::Dynamic => dynamic(sweep(Logic::Dynamic(0)), effort),
    }
}

/// Each level carries on from where the traces of the one below ran out.
fn dynamic<const W: usize>(
    mut sweep: Traces<W>,
    effort: &mut Effort,
) -> Result<Option<Step>, Stopped> {
    let may_settle = effort.rating >= SETTLING_RATING;
    for level in 0..=DEEPEST {
        let base = 85 + 5 * level;
        let technique = match level {
            0 => Technique::DynamicForcingChain,
            1 => Technique::DynamicForcingChainPlus,
            _ => Technique::NestedForcingChain,
        };
        if !effort.permits(technique, base) {
            continue;
        }
        sweep.logic = Logic::Dynamic(level);
        let mut best = Best(None);
        for cell in (effort.cursor..CELLS).chain(0..effort.cursor) {
            sweep.dynamic(cell, &mut best)?;
            if may_settle && best.rating(base).is_some_and(|rating| rating <= effort.rating) {
                effort.cursor = cell;
                break;
            }
        }
        if best.0.is_some() {
            return best.step(&mut sweep, technique, base);
        }
    }
    Ok(None)
}

/// The smallest claim so far. Among equals: double, cell, house, contradiction, then the first.
struct Best(Option<(Claim, usize)>);

impl Best {
    fn rating(&self, base: Tenths) -> Option<Tenths> {
        self.0.map(|(_, size)| base.saturating_add(length_surcharge(size)))
    }

    fn step<const W: usize>(
        &self,
        sweep: &mut Traces<W>,
        technique: Technique,
        base: Tenths,
    ) -> Result<Option<Step>, Stopped> {
        let Some(((claim, _), rating)) = self.0.zip(self.rating(base)) else { return Ok(None) };
        let conclusion = sweep.graph.statement(claim.conclusion);
        Ok(Some(conclude(technique, rating, conclusion, sweep.prove(claim)?)))
    }
}

impl Claims for Best {
    fn limit(&self, claim: Claim) -> usize {
        let precedence = |claim: Claim| match claim.shape {
            Shape::Double(_) | Shape::Chain => 0,
            Shape::Cases(..CELLS) => 1,
            Shape::Cases(_) => 2,
            Shape::Contradiction => 3,
        };
        self.0.map_or(usize::MAX, |(best, size)| {
            size - usize::from(precedence(claim) >= precedence(best))
        })
    }

    fn take(&mut self, claim: Claim, size: usize) {
        self.0 = Some((claim, size));
    }
}

/// A tenth for each of 4, 6, 8, 12, 16, 24, 32, ... that the size, less two, exceeds.
pub fn length_surcharge(size: usize) -> Tenths {
    let exceeded = |&tenth: &Tenths| size > 2 + ((4 + 2 * usize::from(tenth % 2)) << (tenth / 2));
    (0..).take_while(exceeded).count() as Tenths
}

fn conclude(technique: Technique, rating: Tenths, conclusion: Statement, proof: Proof) -> Step {
    let Statement { candidate, holds } = conclusion;
    let (placement, eliminations) =
        if holds { (Some(candidate), Vec::new()) } else { (None, vec![candidate]) };
    Step { technique, rating, placement, eliminations, pattern: Pattern::Other(proof) }
}
