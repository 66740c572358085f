//! Puzzles to order: on a pattern of clues, or for a technique.
//!
//! Random puzzles seldom fit, so each result is a best-first search that varies its nearest miss.
//! Misses are ranked by facts about the puzzles, so the solver cannot affect a result. What is
//! drawn and tried is a stored format: see `docs/seeds.md`.

mod pattern;
mod redig;
mod technique;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use pattern::CluePattern;
use redig::Redig;
use technique::Miss;
pub use technique::WantedTechnique;

use super::classic::Recipe;
use crate::logic::Technique;
use crate::runtime::random::{Purpose, Seed, Stream};
use crate::runtime::schedule::Schedule;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::{Grid, House};

/// A search starts afresh after this many rounds, since it may be circling a dead end.
const ROUNDS_PER_START: usize = 100;

/// A request is refused if its first result takes more rounds than this, which is some seconds.
const PATIENCE: usize = 6_000;

/// Where a search gets its grids.
trait Source {
    /// Random grids.
    fn draw(&self, stream: &mut Stream, watch: &dyn Watch) -> Result<Vec<Tried>, Stopped>;

    /// Grids that are much like `near`.
    fn vary(
        &self,
        near: &Grid,
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Result<Vec<Tried>, Stopped>;
}

/// A grid with at least one solution.
struct Tried {
    grid: Grid,
    /// How far it is from having only one: 0 if it does.
    slack: usize,
}

/// A request for a pattern, a technique or both.
pub struct Order {
    /// The symmetry and clues, which a pattern overrules, and the difficulty.
    pub recipe: Recipe,
    /// Where the clues are to be.
    pub pattern: Option<CluePattern>,
    /// The technique of the hardest step on the modern ladder.
    pub goal: Option<WantedTechnique>,
}

impl Order {
    /// Fills `out` with the results numbered from `start`, unless the first is out of reach.
    pub fn fill(
        &self,
        schedule: &Schedule,
        seed: Seed,
        start: u64,
        out: &mut [Grid],
    ) -> Result<Result<(), Unmet>, Stopped> {
        let redig = Redig::new(&self.recipe);
        let source: &(dyn Source + Sync) = match &self.pattern {
            Some(pattern) => pattern,
            None => &redig,
        };
        let patience = PATIENCE / self.goal.as_ref().map_or(1, WantedTechnique::slowness);
        let is_refused = AtomicBool::new(false);
        schedule.run(out.iter_mut().zip(start..=u64::MAX), |results, watch| {
            for (result, index) in results {
                // One result shows that the request can be met, so the others never give up.
                let rounds = if index == start { patience } else { usize::MAX };
                let rounds = (0..rounds).take_while(|_| !is_refused.load(Relaxed));
                let Some(found) = self.find(source, self.stream(seed, index), rounds, watch)?
                else {
                    is_refused.store(true, Relaxed);
                    break;
                };
                *result = found;
                watch.advance(1);
            }
            Ok(())
        })?;
        Ok(if is_refused.into_inner() { Err(self.refusal()) } else { Ok(()) })
    }

    /// Every option but the difficulty goes in, so that one seed gives unrelated sets.
    fn stream(&self, seed: Seed, index: u64) -> Stream {
        let cells = self.pattern.as_ref().map_or(0, |pattern| pattern.cells().bits());
        let name = self.goal.as_ref().map_or("", |goal| goal.technique.name());
        let variant =
            name.bytes().fold(0u64, |code, byte| code.wrapping_mul(131).wrapping_add(byte.into()));
        Stream::new(seed ^ cells << 47, Purpose::Order(self.recipe.code()), index, variant)
    }

    fn find(
        &self,
        source: &dyn Source,
        mut stream: Stream,
        rounds: impl Iterator<Item = usize>,
        watch: &dyn Watch,
    ) -> Result<Option<Grid>, Stopped> {
        let (mut misses, mut seen) = (BinaryHeap::new(), HashSet::new());
        for round in rounds {
            watch.check()?;
            if round.is_multiple_of(ROUNDS_PER_START) {
                misses.clear();
                seen.clear();
            }
            let tried = match misses.pop() {
                Some((_, _, near)) => source.vary(&near, &mut stream, watch)?,
                None => source.draw(&mut stream, watch)?,
            };
            for Tried { grid, slack } in tried {
                if !seen.insert(grid) {
                    continue;
                }
                let miss = match &self.goal {
                    Some(goal) if slack == 0 => goal.miss(&grid, watch)?,
                    _ => Miss::NONE,
                };
                if (slack, miss) == (0, Miss::NONE) && self.recipe.rates_well(&grid, watch)? {
                    return Ok(Some(grid));
                }
                // Among equals the newest goes first, which leads off a plateau soonest.
                misses.push((Reverse((slack, miss)), seen.len(), grid));
            }
        }
        Ok(None)
    }

    fn refusal(&self) -> Unmet {
        match &self.goal {
            Some(goal) => Unmet::Technique(goal.technique),
            None if self.recipe.difficulty.is_some() => Unmet::Difficulty,
            None => Unmet::Pattern,
        }
    }
}

/// Why an order cannot be met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unmet {
    /// The pattern has only this many clues.
    FewClues(usize),
    /// The pattern leaves these lines of a band or stack empty.
    EmptyLines(House, House),
    /// The search found no puzzle on the pattern.
    Pattern,
    /// The search found no puzzle of that difficulty on the pattern.
    Difficulty,
    /// The search found no puzzle for the technique.
    Technique(Technique),
    /// Easier techniques find all that this one does.
    Redundant(Technique),
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FewClues(count) => {
                write!(f, "the pattern has {count} clues, and no puzzle has fewer than 17")
            }
            Self::EmptyLines(first, second) => write!(
                f,
                "the pattern has no clue in {first} or {second}, so they could swap for a second \
                 solution"
            ),
            Self::Pattern => f.write_str(
                "that pattern is impossible or out of practical reach: add clues, or spread them",
            ),
            Self::Difficulty => f.write_str(
                "that pattern is out of practical reach with that difficulty: widen the range, \
                 or change the clues",
            ),
            Self::Technique(technique) => write!(
                f,
                "a puzzle whose hardest step is '{}' is out of practical reach with these options: \
                 hard techniques need few clues, and easy ones many",
                technique.name()
            ),
            Self::Redundant(technique) => write!(
                f,
                "no puzzle has '{}' as its hardest step: easier techniques find all that it does",
                technique.name()
            ),
        }
    }
}

impl std::error::Error for Unmet {}
