//! The search for ratings that random puzzles never have. It varies the puzzle that resists trial
//! and error best, and rates only those that it is about to vary.
//!
//! Among puzzles that hold out, resistance alone can lead into a family that falls to patterns, which
//! trials lack. So there the rating comes first, and a puzzle has its parent's until it is rated.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::probes::Probes;
use super::resistance::{Resistance, stalls};
use super::technique::Miss;
use super::{Order, Source, Tried};
use crate::logic::{Tenths, classic};
use crate::runtime::random::Stream;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{Grid, Input, Marks};

/// A start ends after so many rounds without a record. One that has come to hold out gets more, and
/// as many again for each tenth above a rating that most such starts reach.
const STALE: usize = 20;
const STALE_HOLDING: usize = 60;
const USUAL_RATING: Tenths = 103;

/// The greater is the nearer to a result.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    slack: Reverse<usize>,
    /// 0 unless the puzzle holds out.
    rating: Tenths,
    resistance: Resistance,
}

/// What a search has met since it last drew afresh.
#[derive(Default)]
struct Ascent {
    /// The grids still to vary. Among equals the newest goes first.
    waiting: BinaryHeap<(Merit, usize, Grid)>,
    seen: HashSet<Grid>,
    rated: HashSet<Grid>,
    /// Puzzles that resist alike are mostly one in disguise, so only the first is kept.
    resistances: HashSet<Resistance>,
    /// The candidates that the basics leave. They show most disguises without a sweep.
    stalls: HashSet<Marks>,
    /// The best that was varied, and how many rounds ago.
    record: Option<Merit>,
    rounds_since: usize,
}

impl Ascent {
    fn add(
        &mut self,
        mut tried: Vec<Tried>,
        parent_rating: Tenths,
        probes: &mut Probes,
        watch: &dyn Watch,
    ) -> Result<(), Stopped> {
        let first = self.seen.len();
        tried.retain(|it| self.seen.insert(it.grid));
        let proper = Vec::from_iter(tried.iter().filter(|it| it.slack == 0).map(|it| it.grid));
        let mut stalls = stalls(&proper, probes).into_iter();
        for (Tried { grid, slack }, number) in tried.into_iter().zip(first..) {
            let mut resistance = Resistance::NONE;
            if slack == 0
                && let Some(marks) = stalls.next().flatten()
            {
                if !self.stalls.insert(marks) {
                    continue;
                }
                watch.check()?;
                resistance = Resistance::of(marks, probes);
                if !self.resistances.insert(resistance) {
                    continue;
                }
            }
            let rating = if resistance.holds() { parent_rating } else { 0 };
            self.waiting.push((Merit { slack: Reverse(slack), rating, resistance }, number, grid));
        }
        Ok(())
    }

    /// Among puzzles that hold out, only a higher rating is a record. That bounds a start.
    fn note(&mut self, merit: Merit) {
        let merit = Merit { resistance: merit.resistance.min(Resistance::Holds(0)), ..merit };
        if self.record < Some(merit) {
            (self.record, self.rounds_since) = (Some(merit), 0);
        }
    }

    /// Whether it has gone so long without a record that a fresh start has the better chance.
    fn is_stale(&self, source: &dyn Source) -> bool {
        self.rounds_since
            >= match self.record {
                Some(Merit { rating, resistance, .. }) if resistance.holds() => {
                    STALE_HOLDING * (1 + usize::from(rating.saturating_sub(USUAL_RATING)))
                }
                Some(Merit { slack: Reverse(0), .. }) => STALE,
                _ => source.rounds_per_start(),
            }
    }
}

impl Order {
    /// The first puzzle to meet the request, in a search that varies the one of most merit.
    pub(super) fn harden(
        &self,
        source: &dyn Source,
        mut stream: Stream,
        rounds: impl Iterator<Item = usize>,
        watch: &dyn Watch,
    ) -> Result<Option<Grid>, Stopped> {
        let (mut ascent, mut probes) = (Ascent::default(), Probes::new());
        let needed = Resistance::needed_for(self.lowest_rating());
        let wanted = self.recipe.difficulty.clone().unwrap_or(0..=Tenths::MAX);
        for _ in rounds {
            watch.check()?;
            ascent.rounds_since += 1;
            let next = if ascent.is_stale(source) { None } else { ascent.waiting.pop() };
            let Some((mut merit, number, near)) = next else {
                ascent = Ascent::default();
                ascent.add(source.draw(&mut stream, watch)?, 0, &mut probes, watch)?;
                continue;
            };
            let puzzle = source.complete(&near, &mut stream, watch)?;
            if merit.slack.0 == 0 && merit.resistance >= needed && ascent.rated.insert(near) {
                // The neighbours of one that rates too high would lead further from the range.
                let Some(rating) = classic::rate(Input::Givens(&puzzle), *wanted.end(), watch)?
                else {
                    continue;
                };
                if wanted.contains(&rating) && self.miss(&puzzle, watch)? == Miss::NONE {
                    return Ok(Some(puzzle));
                }
                if merit.resistance.holds() && std::mem::replace(&mut merit.rating, rating) > rating
                {
                    ascent.waiting.push((merit, number, near));
                    continue;
                }
            }
            ascent.note(merit);
            let mut tried = source.vary(&near, &mut stream, watch)?;
            // Only now is it worth giving up spare clues, and the neighbours that come with them.
            if merit.resistance.holds() {
                tried.push(Tried { grid: puzzle, slack: 0 });
            }
            ascent.add(tried, merit.rating, &mut probes, watch)?;
        }
        Ok(None)
    }
}
