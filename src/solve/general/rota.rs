//! A long search, as strands that take turns in a fixed order.
//!
//! A strand splits at the end of a turn, whether or not another thread is waiting. So the turns, and
//! the first solution that they come to, are the same however many threads run them.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Progress;
use super::strand::{Engine, Ground, Side, Strand};
use crate::rules::Rules;
use crate::rules::geometry::Mask;
use crate::runtime::threads::{Stopped, Watch};

/// The stints in a backtracker's turn, and the most strands that it splits into.
const BACKTRACKER_PACE: (u32, u32) = (2, 32);
/// The same for a learner, whose strands each have to learn alone.
const LEARNER_PACE: (u32, u32) = (256, 16);
/// Without constraints, a learner takes over a strand after so many stints with no solution.
const PATIENCE: u32 = 56;
/// With constraints, a learner is seldom faster. It scouts for one stint in each round for so many
/// strands, to rescue a search that is lost.
const STRANDS_PER_SCOUT_STINT: u32 = 8;

#[derive(Clone, Debug)]
pub struct Rota {
    pub ground: Arc<Ground>,
    /// In the order of their turns.
    waiting: VecDeque<Strand>,
    /// By side: how many strands are not exhausted.
    strands: [u32; 2],
    /// The side that carries on alone.
    winner: Option<Side>,
    turns: u32,
}

impl Rota {
    pub fn new(ground: Ground, engine: Engine) -> Self {
        let may_scout = matches!(engine, Engine::Backtracker(_))
            && !ground.rules.constraints().is_empty()
            && ground.model.labels().is_none();
        let stints = pace(&engine).0;
        Self {
            ground: Arc::new(ground),
            waiting: [Strand::new(engine, Side::Main, stints)].into(),
            strands: [1, 0],
            winner: (!may_scout).then_some(Side::Main),
            turns: 0,
        }
    }

    /// Searches on to the next solution that is not the `first`, if one is known.
    pub fn advance(
        &mut self,
        first: Option<&[Mask]>,
        watch: &dyn Watch,
    ) -> Result<Option<Vec<Mask>>, Stopped> {
        while let Some(strand) = self.waiting.front_mut() {
            let progress = strand.advance(&self.ground, &|| watch.check())?;
            if progress == Progress::Solved {
                let (solution, side) = (strand.engine.solution(), strand.side);
                if first.is_some_and(|first| first != solution) {
                    self.keep_only(side);
                }
                if first != Some(&solution) {
                    return Ok(Some(solution));
                }
            } else if let Some(strand) = self.take() {
                self.end_turn(strand, progress);
            }
        }
        Ok(None)
    }

    /// The strand whose turn is next. Strands must end their turns in the order they were taken.
    pub fn take(&mut self) -> Option<Strand> {
        self.waiting.pop_front()
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Whether a side has searched everything.
    pub fn is_exhausted(&self) -> bool {
        self.winner.is_some_and(|side| self.strands[side as usize] == 0)
    }

    pub fn has_lost(&self, side: Side) -> bool {
        self.winner.is_some_and(|winner| winner != side)
    }

    /// Ends the contest. That is due at a side's second solution, since only the first is on record.
    pub fn keep_only(&mut self, side: Side) {
        if self.winner.is_none() {
            self.winner = Some(side);
            self.waiting.retain(|strand| strand.side == side);
        }
    }

    /// Takes back a strand, of a side that has not lost, that has paused or is exhausted.
    pub fn end_turn(&mut self, mut strand: Strand, progress: Progress) {
        let (side, rules) = (strand.side, &self.ground.rules);
        if progress == Progress::Exhausted {
            self.strands[side as usize] -= 1;
            if self.strands[side as usize] == 0 {
                self.keep_only(side);
            }
            return;
        }
        let (mut stints, mut most) = pace(&strand.engine);
        if side == Side::Scout && self.winner.is_none() {
            (stints, most) =
                (self.strands[Side::Main as usize].div_ceil(STRANDS_PER_SCOUT_STINT), 1);
        } else if rules.constraints().is_empty()
            && matches!(strand.engine, Engine::Backtracker(_))
            && strand.barren_stints >= stints
        {
            // What one learner can take over whole had better stay whole.
            most = 1;
            if strand.barren_stints >= PATIENCE {
                strand.engine.start_learning(rules);
                stints = pace(&strand.engine).0;
            }
        }
        if self.strands[side as usize] < most
            && let Some(engine) = strand.engine.split_off()
        {
            self.strands[side as usize] += 1;
            self.waiting.push_back(Strand::new(engine, side, stints));
        }
        strand.allow(stints);
        self.waiting.push_back(strand);
        self.turns = self.turns.saturating_add(1);
        if self.winner.is_none() && self.turns == scout_start(rules) {
            self.strands[Side::Scout as usize] = 1;
            self.waiting.push_back(Strand::new(Engine::learner(&self.ground), Side::Scout, 1));
        }
    }
}

/// After how many turns the scout sets out. The hardest published sums up to 9x9 need no rescue.
fn scout_start(rules: &Rules) -> u32 {
    let has_sums = rules.constraints().iter().any(|constraint| constraint.has_sum());
    if has_sums && rules.digit_count() <= 9 { 512 } else { 16 }
}

fn pace(engine: &Engine) -> (u32, u32) {
    match engine {
        Engine::Backtracker(_) => BACKTRACKER_PACE,
        Engine::Learner(_) => LEARNER_PACE,
    }
}
