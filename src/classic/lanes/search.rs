//! Keeping the lanes busy: new puzzles, guesses, backtracking and outcomes.

use fearless_simd::Simd;

use super::round::{Engine, Verdicts};
use super::set::{Lane, LaneSet};
use super::stacks::Stacks;
use super::vector::LANES;
use crate::batch::{Stopped, Watch};
use crate::classic::packed::Packed;
use crate::classic::single::{PATIENCE, Solutions};
use crate::classic::{Feed, Outcome};
use crate::simd::{Backend, with_simd};

/// The searches under way in the lanes.
pub struct Lanes<'a, F: Feed> {
    backend: Backend,
    feed: &'a mut F,
    limit: u64,
    engine: Box<Engine>,
    stacks: Stacks,
    busy: LaneSet,
    tickets: Vec<Option<F::Ticket>>,
    outcomes: Vec<Outcome>,
    guesses_since_solution: [u32; LANES],
    passes: u8,
}

impl<'a, F: Feed> Lanes<'a, F> {
    /// Starts with some puzzles that were already taken from the feed.
    pub fn new(
        backend: Backend,
        feed: &'a mut F,
        limit: u64,
        puzzles: Vec<(F::Ticket, Packed)>,
    ) -> Self {
        let mut lanes = Self {
            backend,
            feed,
            limit,
            engine: Engine::new(),
            stacks: Stacks::new(),
            busy: LaneSet::NONE,
            tickets: (0..LANES).map(|_| None).collect(),
            outcomes: vec![Outcome::NONE; LANES],
            guesses_since_solution: [0; LANES],
            passes: 3,
        };
        for (lane, (ticket, puzzle)) in LaneSet::ALL.iter().zip(puzzles) {
            lanes.start(lane, ticket, &puzzle);
        }
        lanes
    }

    /// Searches until the feed is exhausted.
    pub fn run(&mut self, watch: &dyn Watch) -> Result<(), Stopped> {
        loop {
            with_simd!(self.backend, |simd| self.fill(simd));
            let for_single_kernel = match self.busy.len() {
                0 => return Ok(()),
                busy if busy < super::fewest_worth_a_round(self.backend) => self.busy,
                _ => {
                    let verdicts = self.engine.round(self.backend, self.passes, self.busy);
                    self.adapt_passes(&verdicts);
                    with_simd!(self.backend, |simd| self.serve(simd, &verdicts))
                }
            };
            for lane in for_single_kernel.iter() {
                self.hand_over(lane, watch)?;
            }
            self.busy = self.busy - for_single_kernel;
            watch.check()?;
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S) {
        for lane in (LaneSet::ALL - self.busy).iter() {
            let Some((ticket, puzzle)) = self.feed.next() else { break };
            let puzzle = Packed::new(simd, puzzle);
            self.start(lane, ticket, &puzzle);
        }
    }

    #[inline(always)]
    fn start(&mut self, lane: Lane, ticket: F::Ticket, puzzle: &Packed) {
        self.engine.planes.write(lane, puzzle);
        self.stacks.clear(lane);
        self.busy.insert(lane);
        self.tickets[usize::from(lane)] = Some(ticket);
        self.outcomes[usize::from(lane)].count = 0;
        self.guesses_since_solution[usize::from(lane)] = 0;
    }

    /// Too few passes waste rounds on unsettled lanes, and too many waste passes on settled ones.
    /// The number never changes a result, since lanes branch only at their fixpoint.
    fn adapt_passes(&mut self, verdicts: &Verdicts) {
        let unsettled = self.busy - verdicts.dead - verdicts.solved - verdicts.stalled;
        match 100 * unsettled.len() / self.busy.len() {
            0..8 => self.passes = (self.passes - 1).max(3),
            50.. => self.passes = (self.passes + 1).min(5),
            _ => {}
        }
    }

    /// Acts on a round's verdicts, and returns the lanes that have run out of patience.
    #[inline(always)]
    fn serve<S: Simd>(&mut self, simd: S, verdicts: &Verdicts) -> LaneSet {
        let planes = &mut self.engine.planes;
        let (mut stuck, mut finished) = (LaneSet::NONE, LaneSet::NONE);
        for lane in verdicts.stalled.iter() {
            self.stacks.branch(lane, planes);
            let guesses = &mut self.guesses_since_solution[usize::from(lane)];
            *guesses += 1;
            if *guesses == PATIENCE {
                stuck.insert(lane);
            }
        }
        for lane in verdicts.solved.iter() {
            let outcome = &mut self.outcomes[usize::from(lane)];
            if F::WANTS_SOLUTION && outcome.count == 0 {
                let mut solved = Packed::default();
                planes.read(lane, &mut solved);
                solved.write_solution(simd, &mut outcome.solution);
            }
            outcome.count += 1;
            self.guesses_since_solution[usize::from(lane)] = 0;
            if outcome.count >= self.limit {
                self.stacks.clear(lane);
            }
        }
        for lane in (verdicts.dead | verdicts.solved).iter() {
            if !self.stacks.backtrack(lane, planes) {
                finished.insert(lane);
            }
        }
        for lane in finished.iter() {
            self.report(lane);
        }
        self.busy = self.busy - finished;
        stuck
    }

    /// Has the single-grid kernel finish a lane's search from where it stands.
    fn hand_over(&mut self, lane: Lane, watch: &dyn Watch) -> Result<(), Stopped> {
        let mut current = Packed::default();
        self.engine.planes.read(lane, &mut current);
        let branches = self.stacks.pending(lane).chain([current]);
        let guesses = self.guesses_since_solution[usize::from(lane)];
        let outcome = &mut self.outcomes[usize::from(lane)];
        Solutions::resume(self.backend, branches, guesses).count(outcome, self.limit, watch)?;
        self.report(lane);
        Ok(())
    }

    #[inline(always)]
    fn report(&mut self, lane: Lane) {
        let outcome = &self.outcomes[usize::from(lane)];
        if let Some(ticket) = self.tickets[usize::from(lane)].take() {
            // Without a solution, the lane still holds that of an earlier puzzle.
            self.feed.finish(ticket, if outcome.count == 0 { &Outcome::NONE } else { outcome });
        }
    }
}
