//! The last resort: suppose a candidate, and follow what it forces to a contradiction.

mod memo;
mod net;

use std::cmp::Reverse;
use std::rc::Rc;
use std::sync::Arc;

pub use self::net::{Move, Net, Proof, Tools};
use super::Position;
use super::climb::Survey;
use super::clues::TIERS;
use super::step::{Argument, Step};
use crate::logic::classic::chains::length_surcharge;
use crate::logic::{Candidate, Technique, Tenths};
use crate::rules::geometry::{Mask, mask_of};
use crate::runtime::threads::{Stopped, Watch};

/// The most cells of a derived sum that a trial uses.
const LARGEST_SUM: usize = 4;
/// How many candidates are tried with one level of trials inside, before any depth is allowed.
const SHALLOW_TRIES: usize = 4;

/// What a trial may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Singles, partners and the cases of stated clues.
    Plain,
    /// Also intersections, required digits, innies and outies.
    Thorough,
    /// Also other trials.
    Nested,
}

impl Depth {
    pub const ALL: [Self; 3] = [Self::Plain, Self::Thorough, Self::Nested];

    pub fn floor(self) -> Tenths {
        [83, 90, 95][self as usize]
    }

    pub fn technique(self) -> Technique {
        if self == Self::Nested { Technique::NestedForcingNet } else { Technique::ForcingNet }
    }

    fn rating(self, proof: &Proof) -> Tenths {
        // A move is about two statements of a classic chain, and a nested one is rated by its moves.
        let statements = if self == Self::Nested { proof.size } else { 2 * proof.size };
        self.floor() + length_surcharge(statements).min(60)
    }
}

/// The moves from an assumption to a contradiction, and what they were made with.
#[derive(Clone, Debug)]
pub struct Trial {
    pub tools: Rc<Tools>,
    pub proof: Proof,
}

/// What the earlier trials of a puzzle have left for the next.
#[derive(Default)]
pub struct Record {
    /// The highest rating among them. Up to that, a trial is chosen for its use.
    pub hardest: Tenths,
    /// Plain and thorough: the tools, with the count of placements that they were made at.
    tools: [Option<(usize, Rc<Tools>)>; 2],
    /// Likewise: the candidates that failed when all were last tried.
    failures: [Vec<Candidate>; 2],
}

/// The removal of a candidate by trial.
pub fn step(survey: &Survey, depth: Depth, record: &mut Record) -> Result<Option<Step>, Stopped> {
    let (Survey { position, watch, .. }, level) = (*survey, usize::from(depth != Depth::Plain));
    record.tools[level].take_if(|(placements, _)| level == 1 && *placements != position.placements);
    let (_, tools) = record.tools[level]
        .get_or_insert_with(|| (position.placements, Rc::new(tools(survey, depth))));
    let search = Search { tools, watch, hardest: record.hardest };
    let found = match depth {
        Depth::Nested => search.nested(position)?,
        _ => search.simple(position, depth, &mut record.failures[level])?,
    };
    Ok(found.and_then(|proof| {
        let (victim, rating) = (proof.assumption, depth.rating(&proof));
        record.hardest = record.hardest.max(rating);
        let pattern = Argument::Trial(Trial { tools: Rc::clone(tools), proof }).into();
        Step::eliminating(depth.technique(), rating, [victim], pattern)
    }))
}

fn tools(survey: &Survey, depth: Depth) -> Tools {
    let mut derived = Vec::new();
    for tier in (0..TIERS).filter(|_| depth != Depth::Plain) {
        let areas = survey.notebook.derived(survey.position, tier);
        let sums = areas.iter().flat_map(|area| &area.sums).filter(|sum| sum.0.size <= LARGEST_SUM);
        derived.extend(sums.map(|sum| Arc::clone(&sum.1.clue)));
    }
    Tools::new(survey.position, derived, depth != Depth::Plain)
}

/// The fewest options among which a candidate is one: in its cell, or in a house.
fn choices(position: &Position, Candidate { cell, digit }: Candidate) -> u32 {
    let houses = position
        .atlas
        .houses_of(cell)
        .filter(|&house| position.missing(house) & mask_of(digit) != 0);
    houses.fold(position.marks[cell].count_ones(), |fewest, house| {
        fewest.min(position.slots(house, digit).count_ones())
    })
}

fn candidates(position: &Position) -> Vec<Candidate> {
    position.candidates(position.open(), Mask::MAX).collect()
}

/// How an assumption ends.
enum Outcome {
    Refuted(Proof),
    Undecided,
    /// It leads to this solution.
    Solved(Vec<u8>),
}

struct Search<'a> {
    tools: &'a Tools,
    watch: &'a dyn Watch,
    hardest: Tenths,
}

impl Search<'_> {
    /// The easiest trial with none inside. Among equals, one that comes nearest to a single is best.
    /// A candidate that has failed before is taken at once if it does not raise the rating.
    fn simple(
        &self,
        position: &Position,
        depth: Depth,
        failures: &mut Vec<Candidate>,
    ) -> Result<Option<Proof>, Stopped> {
        let (mut net, mut survivors) =
            (Net::new(position, self.tools), vec![0; position.marks.len()]);
        failures.retain(|failure| position.has(failure.cell, failure.digit));
        failures.sort_by_key(|&failure| choices(position, failure));
        for &candidate in &*failures {
            self.watch.check()?;
            if let Some(proof) =
                net.suppose(position, candidate).filter(|proof| depth.rating(proof) <= self.hardest)
            {
                return Ok(Some(net.shorten(position, proof)));
            }
        }
        let mut proofs = Vec::new();
        for candidate in candidates(position) {
            if survivors[candidate.cell] & mask_of(candidate.digit) == 0 {
                self.watch.check()?;
                match net.suppose(position, candidate) {
                    Some(proof) => proofs.push(proof),
                    None => net.mark_placements(&mut survivors),
                }
            }
        }
        proofs.sort_by_key(|proof| {
            (depth.rating(proof).max(self.hardest), choices(position, proof.assumption), proof.size)
        });
        *failures = proofs.iter().map(|proof| proof.assumption).collect();
        Ok(proofs.into_iter().next().map(|proof| net.shorten(position, proof)))
    }

    /// A trial with others inside. The assumptions that force the most are tried first.
    fn nested(&self, position: &Position) -> Result<Option<Proof>, Stopped> {
        let (mut net, mut ranked) = (Net::new(position, self.tools), Vec::new());
        for candidate in candidates(position) {
            self.watch.check()?;
            if let Some(proof) = net.suppose(position, candidate) {
                return Ok(Some(proof));
            }
            ranked
                .push((Reverse(net.progress() / choices(position, candidate) as usize), candidate));
        }
        ranked.sort_unstable();
        let mut solutions: Vec<Vec<u8>> = Vec::new();
        let shallow = ranked.iter().take(SHALLOW_TRIES).map(|&(_, candidate)| (candidate, false));
        for (candidate, is_deep) in
            shallow.chain(ranked.iter().map(|&(_, candidate)| (candidate, true)))
        {
            if solutions.iter().all(|solution| solution[candidate.cell] != candidate.digit) {
                match self.pursue(position, candidate, is_deep)? {
                    Outcome::Refuted(proof) => return Ok(Some(proof)),
                    // With a second solution there is nothing to explain.
                    Outcome::Solved(_) if !solutions.is_empty() => break,
                    Outcome::Solved(solution) => solutions.push(solution),
                    Outcome::Undecided => {}
                }
            }
        }
        Ok(None)
    }

    /// Supposes a candidate, and then removes others by trial for as long as any fails. If it
    /// `is_deep`, it then pursues one of those in turn, and so is never undecided.
    fn pursue(
        &self,
        position: &Position,
        candidate: Candidate,
        is_deep: bool,
    ) -> Result<Outcome, Stopped> {
        let (mut net, mut probe) = (Net::new(position, self.tools), Net::new(position, self.tools));
        let mut found = net.suppose(position, candidate);
        while found.is_none() {
            let mut options = candidates(&net.position);
            let Some(fewest) = options.iter().map(|&option| choices(&net.position, option)).min()
            else {
                return Ok(Outcome::Solved(net.position.grid.clone()));
            };
            options.retain(|&option| choices(&net.position, option) <= fewest.max(2));
            let (mut survivors, before) = (vec![0; position.marks.len()], net.progress());
            let mut strongest = (0, options[0]);
            for option in options {
                if found.is_some()
                    || net.position.marks[option.cell]
                        & !survivors[option.cell]
                        & mask_of(option.digit)
                        == 0
                {
                    continue;
                }
                self.watch.check()?;
                match probe.suppose(&net.position, option) {
                    Some(proof) => found = net.refute(proof),
                    None => {
                        probe.mark_placements(&mut survivors);
                        strongest = strongest.max((probe.progress(), option));
                    }
                }
            }
            if net.progress() == before && found.is_none() {
                match is_deep.then(|| self.pursue(&net.position, strongest.1, true)).transpose()? {
                    Some(Outcome::Refuted(proof)) => found = net.refute(proof),
                    other => return Ok(other.unwrap_or(Outcome::Undecided)),
                }
            }
        }
        Ok(found.map_or(Outcome::Undecided, Outcome::Refuted))
    }
}
