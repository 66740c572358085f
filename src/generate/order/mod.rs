//! Puzzles to order: on a pattern of clues, for a technique, or sparser or harder than random ones.
//!
//! Random puzzles seldom fit, so each result is a best-first search that varies its nearest miss.
//! Misses are ranked by facts about the puzzles, so the solver cannot affect a result. What is
//! drawn and tried is a stored format: see `docs/internals/seeds.md`.

mod harden;
mod neighbours;
mod pattern;
mod probes;
mod redig;
mod resistance;
mod technique;
mod unmet;
mod variations;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use neighbours::Neighbours;
pub use pattern::CluePattern;
use redig::Redig;
use technique::Miss;
pub use technique::WantedTechnique;
pub use unmet::Unmet;

use super::classic::{Recipe, generate_all};
use crate::logic::{Technique, Tenths};
use crate::runtime::random::{Purpose, Seed, Stream};
use crate::runtime::schedule::Schedule;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::classic::grid::Grid;

/// A request is refused if its first result takes more rounds than this, which is some seconds.
const PATIENCE: usize = 6_000;

/// From this rating on, a puzzle takes chains, and its resistance is a guide to it.
const CHAIN_RATING: Tenths = 70;

/// With more clues than this, no search reaches such a rating.
const MOST_CLUES_TO_HARDEN: usize = 50;

/// Where a search gets its grids.
trait Source {
    /// A search starts afresh after this many rounds, since it may be circling a dead end.
    fn rounds_per_start(&self) -> usize {
        100
    }

    /// Random grids.
    fn draw(&self, stream: &mut Stream, watch: &dyn Watch) -> Result<Vec<Tried>, Stopped>;

    /// Grids that are much like `near`.
    fn vary(
        &self,
        near: &Grid,
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Result<Vec<Tried>, Stopped>;

    /// The puzzle to offer for a grid that has no slack.
    fn complete(&self, grid: &Grid, _: &mut Stream, _: &dyn Watch) -> Result<Grid, Stopped> {
        Ok(*grid)
    }
}

/// A grid with at least one solution.
struct Tried {
    grid: Grid,
    /// How far it is from having only one, and few enough clues: 0 if it does.
    slack: usize,
}

/// How the results are sought.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    /// By [`Order::find`], on the pattern or by digging again.
    Vary,
    /// By the same, among neighbours.
    Thin,
    /// By [`Order::harden`], on the pattern or among neighbours.
    Harden,
}

/// A request for classic puzzles.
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
    ///
    /// Which method serves a request is part of the seed format. A later one only ever takes up
    /// what an earlier one refuses.
    pub fn fill(
        &self,
        schedule: &Schedule,
        seed: Seed,
        start: u64,
        out: &mut [Grid],
    ) -> Result<Result<(), Unmet>, Stopped> {
        let recipe = &self.recipe;
        let mut search = |method| self.search(method, schedule, seed, start, out);
        let is_nested = self.is_for(Technique::NestedForcingChain) && self.pattern.is_none();
        let is_met = if recipe.is_extreme() || is_nested {
            self.may_harden() && search(Method::Harden)?
        } else if recipe.is_sparse() {
            search(if self.lowest_rating() >= CHAIN_RATING {
                Method::Harden
            } else {
                Method::Thin
            })?
        } else if self.pattern.is_some() || self.goal.is_some() {
            search(Method::Vary)?
        } else if schedule.once(|watch| recipe.is_practical(watch))? {
            generate_all(schedule, recipe, seed, start, out)?;
            true
        } else {
            self.may_harden() && search(Method::Harden)?
        };
        Ok(if is_met { Ok(()) } else { Err(self.refusal()) })
    }

    fn is_for(&self, technique: Technique) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.technique == technique)
    }

    /// The rating below which no result is likely to be.
    fn lowest_rating(&self) -> Tenths {
        let wanted = self.recipe.difficulty.as_ref().map_or(0, |wanted| *wanted.start());
        wanted.max(self.goal.as_ref().map_or(0, WantedTechnique::lowest_rating))
    }

    /// Whether the options leave any hope for a search among puzzles that take chains.
    fn may_harden(&self) -> bool {
        let Recipe { difficulty, clue_counts, .. } = &self.recipe;
        difficulty
            .as_ref()
            .is_none_or(|wanted| *wanted.end() >= self.lowest_rating().max(CHAIN_RATING))
            && clue_counts.first().is_none_or(|&fewest| fewest <= MOST_CLUES_TO_HARDEN)
            && self.goal.as_ref().is_none_or(WantedTechnique::is_forcing)
    }

    /// Whether the request asks for just one rare thing, which is then sure to be found in the end.
    fn is_sure(&self, method: Method) -> bool {
        let Self { recipe, pattern, goal } = self;
        let has_any_clues = recipe.code() == 0 && pattern.is_none();
        match method {
            Method::Vary => {
                let is_plus = self.is_for(Technique::DynamicForcingChainPlus);
                is_plus && has_any_clues && recipe.difficulty.is_none()
            }
            Method::Thin => goal.is_none() && recipe.difficulty.is_none(),
            Method::Harden => {
                let is_nested = self.is_for(Technique::NestedForcingChain);
                has_any_clues && (goal.is_none() || is_nested && recipe.is_open_ended())
            }
        }
    }

    /// How many rounds the first result may take.
    fn patience(&self, method: Method) -> usize {
        match method {
            _ if self.is_sure(method) => usize::MAX,
            Method::Vary if self.goal.as_ref().is_some_and(WantedTechnique::is_slow) => {
                PATIENCE / 6
            }
            Method::Vary => PATIENCE,
            Method::Thin => 2 * PATIENCE,
            Method::Harden => PATIENCE / 2,
        }
    }

    /// Fills `out` by one method, and tells whether it could.
    fn search(
        &self,
        method: Method,
        schedule: &Schedule,
        seed: Seed,
        start: u64,
        out: &mut [Grid],
    ) -> Result<bool, Stopped> {
        let is_refused = AtomicBool::new(false);
        schedule.run(out.iter_mut().zip(start..=u64::MAX), |results, watch| {
            for (result, index) in results {
                // One result shows that the request can be met, so the others never give up.
                let rounds = if index == start { self.patience(method) } else { usize::MAX };
                let rounds = (0..rounds).take_while(|_| !is_refused.load(Relaxed));
                let mut stream = self.stream(seed, index);
                let source: &dyn Source = match (&self.pattern, method) {
                    (Some(pattern), _) => pattern,
                    (None, Method::Vary) => &Redig::new(&self.recipe),
                    (None, _) => &Neighbours::new(&self.recipe, &mut stream),
                };
                let found = match method {
                    Method::Harden => self.harden(source, stream, rounds, watch)?,
                    _ => self.find(source, stream, rounds, watch)?,
                };
                let Some(found) = found else {
                    is_refused.store(true, Relaxed);
                    break;
                };
                *result = found;
                watch.advance(1);
            }
            Ok(())
        })?;
        Ok(!is_refused.into_inner())
    }

    /// Every option but the difficulty goes in, so that one seed gives unrelated sets.
    fn stream(&self, seed: Seed, index: u64) -> Stream {
        let cells = self.pattern.as_ref().map_or(0, |pattern| pattern.cells().bits());
        let name = self.goal.as_ref().map_or("", |goal| goal.technique.name());
        let variant =
            name.bytes().fold(0u64, |code, byte| code.wrapping_mul(131).wrapping_add(byte.into()));
        Stream::new(seed ^ cells << 47, Purpose::Order(self.recipe.code()), index, variant)
    }

    /// The first grid to meet the request, in a search that varies the nearest miss.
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
            if round.is_multiple_of(source.rounds_per_start()) {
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
                let miss = if slack == 0 { self.miss(&grid, watch)? } else { Miss::NONE };
                if (slack, miss) == (0, Miss::NONE) && self.recipe.rates_well(&grid, watch)? {
                    return Ok(Some(grid));
                }
                // Among equals the newest goes first, which leads off a plateau soonest.
                misses.push((Reverse((slack, miss)), seen.len(), grid));
            }
        }
        Ok(None)
    }

    /// By how much a proper puzzle misses the technique, if one is wanted.
    fn miss(&self, puzzle: &Grid, watch: &dyn Watch) -> Result<Miss, Stopped> {
        self.goal.as_ref().map_or(Ok(Miss::NONE), |goal| goal.miss(puzzle, watch))
    }

    fn refusal(&self) -> Unmet {
        match (&self.goal, &self.pattern) {
            (Some(goal), _) => Unmet::Technique(goal.technique),
            (None, None) => Unmet::Combination,
            _ if self.recipe.difficulty.is_some() => Unmet::Difficulty,
            _ => Unmet::Pattern,
        }
    }
}
