//! The search for ratings that random puzzles never have. It varies the puzzle that resists trial
//! and error best, and rates only those that it varies.

use std::cmp::{Ordering, Reverse};
use std::collections::{BinaryHeap, HashSet};

use super::probes::Probes;
use super::resistance::{Resistance, stalls};
use super::technique::Miss;
use super::{Order, Source, Tried};
use crate::runtime::random::Stream;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{Grid, Marks};

/// A start ends after so many rounds without a record. One that has come to hold out gets more, and
/// a round more for each so much of its resistance: the highest ratings take long ascents.
const STALE: usize = 20;
const STALE_HOLDING: usize = 80;
const ROUND_EARNED: u64 = 8_000;

/// The greater is the nearer to a result: by its slack, and then its resistance.
type Merit = (Reverse<usize>, Resistance);

/// What a search has met since it last drew afresh.
#[derive(Default)]
struct Ascent {
    /// The grids still to vary. Among equals the newest goes first.
    waiting: BinaryHeap<(Merit, usize, Grid)>,
    seen: HashSet<Grid>,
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
            self.waiting.push(((Reverse(slack), resistance), number, grid));
        }
        Ok(())
    }

    /// Whether it has gone so long without a record that a fresh start has the better chance.
    fn is_stale(&self, source: &dyn Source) -> bool {
        self.rounds_since
            >= match self.record {
                Some((Reverse(0), Resistance::Yields(_))) => STALE,
                Some((Reverse(0), Resistance::Holds(sum))) => {
                    STALE_HOLDING + (sum / ROUND_EARNED) as usize
                }
                _ => source.rounds_per_start(),
            }
    }
}

impl Order {
    pub(super) fn harden(
        &self,
        source: &dyn Source,
        mut stream: Stream,
        rounds: impl Iterator<Item = usize>,
        watch: &dyn Watch,
    ) -> Result<Option<Grid>, Stopped> {
        let (mut ascent, mut probes) = (Ascent::default(), Probes::new());
        let needed = (Reverse(0), Resistance::needed_for(self.lowest_rating()));
        for _ in rounds {
            watch.check()?;
            ascent.rounds_since += 1;
            let next = if ascent.is_stale(source) { None } else { ascent.waiting.pop() };
            let Some((merit, _, near)) = next else {
                ascent = Ascent::default();
                ascent.add(source.draw(&mut stream, watch)?, &mut probes, watch)?;
                continue;
            };
            let puzzle = source.complete(&near, &mut stream, watch)?;
            if merit >= needed {
                match self.recipe.compare_rating(&puzzle, watch)? {
                    Ordering::Equal if self.miss(&puzzle, watch)? == Miss::NONE => {
                        return Ok(Some(puzzle));
                    }
                    // Its neighbours would lead further from the range.
                    Ordering::Greater => continue,
                    _ => {}
                }
            }
            if ascent.record < Some(merit) {
                (ascent.record, ascent.rounds_since) = (Some(merit), 0);
            }
            let mut tried = source.vary(&near, &mut stream, watch)?;
            // Only now is it worth giving up spare clues, and the neighbours that come with them.
            if matches!(merit.1, Resistance::Holds(_)) {
                tried.push(Tried { grid: puzzle, slack: 0 });
            }
            ascent.add(tried, &mut probes, watch)?;
        }
        Ok(None)
    }
}
