//! Chains: assume something about a candidate, and follow the consequences.

mod argument;
mod graph;
mod nested;
mod patterns;
pub mod proof;
mod reach;
mod set;
mod simple;
mod sweep;
mod trace;

use argument::{Claim, Shape};
use graph::{Graph, Logic};
use proof::{Proof, Statement};
use reach::Reach;
use sweep::{Sweep, Tally};

use super::aligned;
use super::ladder::Ladder;
use super::position::Position;
use super::step::{Pattern, Step, Tenths};
use super::technique::Technique;
use crate::batch::Stopped;
use crate::grid::CELLS;

/// The ladder from cycles upwards.
pub fn step(position: &Position, ladder: &mut Ladder) -> Result<Option<Step>, Stopped> {
    // Sets of candidates cost in proportion to their width.
    match (1..=9).map(|digit| position.places(digit).len()).sum() {
        ..=128_usize => climb::<2>(position, ladder),
        129..=256 => climb::<4>(position, ladder),
        257.. => climb::<12>(position, ladder),
    }
}

fn climb<const W: usize>(
    position: &Position,
    ladder: &mut Ladder,
) -> Result<Option<Step>, Stopped> {
    ladder.watch.check()?;
    let graph = Graph::<W>::new(position, ladder.watch);
    if let Some(step) = simple::easiest(&graph, ladder.allowed)? {
        return Ok(Some(step));
    }
    if ladder.permits(Technique::AlignedTripleExclusion, 75)
        && let Some(step) = aligned::triple(position)
    {
        return Ok(Some(step));
    }
    // With no choice left, no assumption could fail at any level.
    if position.univalue() == position.open() {
        return Ok(None);
    }

    let lower = [
        (Technique::Nishio, 75, Logic::Nishio),
        (Technique::MultipleForcingChain, 80, Logic::Static),
        (Technique::DynamicForcingChain, 85, Logic::Dynamic(0)),
        (Technique::DynamicForcingChainPlus, 90, Logic::Dynamic(1)),
    ];
    let nested = (2..=DEEPEST)
        .map(|level| (Technique::NestedForcingChain, 85 + 5 * level, Logic::Dynamic(level)));
    let mut sweep = Sweep::new(&graph, graph.whole.clone(), Logic::Nishio);
    for (technique, base, logic) in lower.into_iter().chain(nested) {
        if !ladder.permits(technique, base) {
            continue;
        }
        match (sweep.logic, logic) {
            (Logic::Dynamic(_), Logic::Dynamic(_)) => sweep.logic = logic,
            _ => sweep = Sweep::new(&graph, graph.whole.clone(), logic),
        }
        if let Some((claim, size)) = easiest(&mut sweep, base, ladder)? {
            let rating = base.saturating_add(length_surcharge(size));
            let conclusion = graph.statement(claim.conclusion);
            return Ok(Some(conclude(technique, rating, conclusion, sweep.prove(claim)?)));
        }
    }
    Ok(None)
}

/// The highest level whose ratings fit in [`Tenths`]. It nests chains ten deep.
const DEEPEST: u8 = 30;

/// The smallest claim of a sweep, and its size.
fn easiest<const W: usize>(
    sweep: &mut Sweep<W>,
    base: Tenths,
    ladder: &mut Ladder,
) -> Result<Option<(Claim, usize)>, Stopped> {
    let mut best = Best(None);
    if sweep.logic == Logic::Static {
        let consequences = Reach::new(sweep.graph, &sweep.scene, sweep.logic).consequences();
        sweep.multiple(&consequences, &mut best)?;
        return Ok(best.0);
    }
    let settle = ladder.rating >= std::env::var("SETTLE").map_or(255, |s| s.parse().unwrap());
    let start = if settle { ladder.cursor } else { 0 };
    for cell in (start..CELLS).chain(0..start) {
        sweep.dynamic(cell, &mut best)?;
        if settle && best.0.is_some_and(|(_, size)| base + length_surcharge(size) <= ladder.rating)
        {
            ladder.cursor = cell;
            break;
        }
    }
    Ok(best.0)
}

/// The smallest claim so far. Among equals: double, cell, house, contradiction, then the first.
struct Best(Option<(Claim, usize)>);

impl Tally for Best {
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
fn length_surcharge(size: usize) -> Tenths {
    let exceeded = |&tenth: &Tenths| size > 2 + ((4 + 2 * usize::from(tenth % 2)) << (tenth / 2));
    (0..).take_while(exceeded).count() as Tenths
}

fn conclude(technique: Technique, rating: Tenths, conclusion: Statement, proof: Proof) -> Step {
    let Statement { candidate, holds } = conclusion;
    let (placement, eliminations) =
        if holds { (Some(candidate), Vec::new()) } else { (None, vec![candidate]) };
    Step { technique, rating, placement, eliminations, pattern: Pattern::Chain(proof) }
}
