//! The last resort: suppose a candidate, and follow what it forces to a contradiction.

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
const SHALLOW_TRIES: usize = 16;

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
        [76, 86, 95][self as usize]
    }

    pub fn technique(self) -> Technique {
        if self == Self::Nested { Technique::NestedForcingNet } else { Technique::ForcingNet }
    }

    fn rating(self, proof: &Proof) -> Tenths {
        let length = length_surcharge(proof.size).min(60);
        match self {
            Self::Plain => self.floor() + (2 * length).min(10 + length),
            _ => self.floor() + length,
        }
    }
}

/// The moves from an assumption to a contradiction, and what they were made with.
#[derive(Clone, Debug)]
pub struct Trial {
    pub tools: Rc<Tools>,
    pub proof: Proof,
}

/// The removal of a candidate by trial.
pub fn step(survey: &Survey, depth: Depth) -> Result<Option<Step>, Stopped> {
    let Survey { position, notebook, watch, .. } = *survey;
    let mut derived = Vec::new();
    for tier in (0..TIERS).filter(|_| depth != Depth::Plain) {
        let areas = notebook.derived(position, tier);
        let sums = areas.iter().flat_map(|area| &area.sums).filter(|sum| sum.0.size <= LARGEST_SUM);
        derived.extend(sums.map(|sum| Arc::clone(&sum.1.clue)));
    }
    let tools = Rc::new(Tools::new(position, derived, depth != Depth::Plain));
    let search = Search { tools: &tools, watch };
    let found = match depth {
        Depth::Nested => search.nested(position)?,
        _ => search.shortest(position, depth)?,
    };
    Ok(found.and_then(|proof| {
        let (victim, rating) = (proof.assumption, depth.rating(&proof));
        let pattern = Argument::Trial(Trial { tools: Rc::clone(&tools), proof }).into();
        Step::eliminating(depth.technique(), rating, [victim], pattern)
    }))
}

/// Whether a candidate's removal leaves a single.
fn is_either_or(position: &Position, Candidate { cell, digit }: Candidate) -> bool {
    let is_pair = |house| {
        position.slots(house, digit).count_ones() == 2
            && position.missing(house) & mask_of(digit) != 0
    };
    position.marks[cell].count_ones() <= 2 || position.atlas.houses_of(cell).any(is_pair)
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
}

impl Search<'_> {
    /// The easiest trial with none inside. Among equals, one that leaves a single is best.
    fn shortest(&self, position: &Position, depth: Depth) -> Result<Option<Proof>, Stopped> {
        let (mut net, mut survivors) =
            (Net::new(position, self.tools), vec![0; position.marks.len()]);
        let mut best: Option<(_, Proof)> = None;
        for candidate in candidates(position) {
            if survivors[candidate.cell] & mask_of(candidate.digit) != 0 {
                continue;
            }
            self.watch.check()?;
            match net.suppose(position, candidate) {
                Some(proof) => {
                    let key =
                        (depth.rating(&proof), !is_either_or(position, candidate), proof.size);
                    if best.as_ref().is_none_or(|(best, _)| key < *best) {
                        best = Some((key, proof));
                    }
                }
                None => net.mark_placements(&mut survivors),
            }
        }
        Ok(best.map(|(_, proof)| net.shorten(position, proof)))
    }

    /// A trial with others inside. The assumptions that force the most are tried first.
    fn nested(&self, position: &Position) -> Result<Option<Proof>, Stopped> {
        let (mut net, mut ranked) = (Net::new(position, self.tools), Vec::new());
        for candidate in candidates(position) {
            self.watch.check()?;
            if let Some(proof) = net.suppose(position, candidate) {
                return Ok(Some(proof));
            }
            ranked.push((
                Reverse(net.progress() << u32::from(is_either_or(position, candidate))),
                candidate,
            ));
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
            let Some(fewest) =
                options.iter().map(|option| net.position.marks[option.cell].count_ones()).min()
            else {
                return Ok(Outcome::Solved(net.position.grid.clone()));
            };
            options.retain(|&option| {
                is_either_or(&net.position, option)
                    || net.position.marks[option.cell].count_ones() == fewest
            });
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
