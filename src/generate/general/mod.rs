//! New puzzles under any rules but classic, or with variants.

pub(super) mod dig;
pub(super) mod fill;
mod goal;
mod graded;
pub(super) mod guess;
mod scheduled;

use std::ops::RangeInclusive;

use self::dig::{GeneralDig, LARGEST_MINIMAL, Prover, fewest_clues};
use self::fill::Filler;
pub use self::goal::Goal;
pub use self::scheduled::{generate_all, generate_graded, minimize_all, shuffle_all};
use super::{Symmetry, Variants};
use crate::rules::geometry::{Cell, Digit};
use crate::rules::{Impossible, Rules};
use crate::runtime::random::{Purpose, Seed, Stream};
use crate::runtime::schedule::Abort;
use crate::runtime::threads::Watch;

/// The result of work that may be stopped, or find the request out of reach.
pub type Attempted<T> = Result<T, Abort<Impossible>>;

/// After this many attempts at one result, the request is refused. It is far beyond what any count
/// on offer should need.
const MOST_ATTEMPTS: u64 = 100_000;
/// The same for attempts in a row in which the variants find no room.
const MOST_MISFITS: u64 = 200;
const NO_ROOM: &str = "these rules leave no room for those variants";

impl From<Impossible> for Abort<Impossible> {
    fn from(impossible: Impossible) -> Self {
        Self::Failed(impossible)
    }
}

fn refusal(cause: impl Into<String>) -> Abort<Impossible> {
    Impossible(cause.into()).into()
}

/// The options of a request.
#[derive(Clone, Debug)]
pub struct Request<'a> {
    rules: &'a Rules,
    /// What the first grid is drawn under, which differs only for a jigsaw.
    first_rules: Rules,
    /// What takes their place if they prove to allow no grid.
    spare_rules: Option<Rules>,
    variants: Variants,
    symmetry: Symmetry,
    groups: Vec<Vec<Cell>>,
    /// The clue counts to choose from, or none to dig as far as possible.
    clue_counts: Vec<usize>,
}

impl<'a> Request<'a> {
    /// The request for puzzles that are dug as far as possible.
    pub fn new(
        rules: &'a Rules,
        variants: Variants,
        symmetry: Symmetry,
    ) -> Result<Self, Impossible> {
        if !rules.shape().hidden().is_empty() {
            return Err(Impossible("puzzles with hidden cells cannot be generated".into()));
        }
        variants.check(rules.shape())?;
        let (first_rules, groups) =
            (variants.first_rules(rules)?, symmetry.groups_in(rules.shape())?);
        // On larger grids there is no such proof, and a result must not depend on those before it.
        let spare_rules =
            variants.spare_rules(rules)?.filter(|_| rules.digit_count() <= LARGEST_MINIMAL);
        Ok(Self {
            rules,
            first_rules,
            spare_rules,
            variants,
            symmetry,
            groups,
            clue_counts: Vec::new(),
        })
    }

    /// The same for puzzles with so many clues, unless no such count is on offer.
    pub fn with_clues(self, clues: RangeInclusive<usize>, watch: &dyn Watch) -> Attempted<Self> {
        let cells = self.rules.shape().cells().count();
        // Blanks come in groups, and only the centre or an axis has smaller ones.
        let step = self.groups.iter().map(Vec::len).max().unwrap_or(1);
        let loners = self.groups.iter().filter(|group| group.len() < step).count();
        let is_possible = |count: &usize| (cells - count) % step <= loners;
        let wanted = Vec::from_iter((*clues.start()..=cells.min(*clues.end())).filter(is_possible));

        let fewest = self.trial(wanted.first().copied().unwrap_or(0), watch)?;
        let clue_counts = Vec::from_iter(wanted.into_iter().filter(|&count| count >= fewest));
        if clue_counts.is_empty() {
            let steps = match (step, loners) {
                (2, 0) => ", and even, with that symmetry",
                (4, 0) => ", and a multiple of 4, with that symmetry",
                (4, _) => ", and a multiple of 4 or one more, with that symmetry",
                (2, _) => " with that symmetry",
                _ => "",
            };
            return Err(refusal(format!(
                "under these rules, clues must be from {fewest} to {cells}{steps}: \
                 other counts are impossible or out of practical reach"
            )));
        }
        Ok(Self { clue_counts, ..self })
    }

    /// The fewest clues of some puzzles from seed 0, or a count that is `enough` once one has it.
    fn trial(&self, enough: usize, watch: &dyn Watch) -> Attempted<usize> {
        // About a tenth of a second's worth.
        let is_plain = self.variants.is_empty() && self.rules.constraints().is_empty();
        let results = match self.rules.digit_count() {
            _ if self.rules.shape().corners().len() > 1 => 2,
            ..=6 => 200,
            7..=12 => 20,
            _ => 2,
        } * if is_plain { 10 } else { 1 };
        // This floor holds back no group of four while the count is still too high.
        let floor = enough.saturating_sub(3);
        let (mut maker, mut fewest) = (Maker::new(self), self.rules.shape().cells().count());
        for index in 0..results {
            if fewest > enough.max(fewest_clues(self.rules)) {
                let mut grid = vec![0; self.rules.cell_count()];
                maker.make(0, index, &mut grid, floor, watch)?;
                fewest = fewest.min(grid.iter().filter(|&&given| given != 0).count());
            }
        }
        Ok(fewest)
    }

    /// Goes into every stream, so that sets made with one seed and other options are unrelated.
    fn code(&self) -> u64 {
        let [fewest, most] = [self.clue_counts.first(), self.clue_counts.last()]
            .map(|count| count.map_or(0, |&count| count as u64));
        let (size, variants) = (self.rules.digit_count() as u64, u64::from(self.variants.code()));
        self.symmetry as u64 | fewest << 8 | most << 20 | size << 32 | variants << 40
    }

    /// Whether a result may have so many clues.
    fn allows(&self, clue_count: usize) -> bool {
        self.clue_counts.is_empty() || self.clue_counts.contains(&clue_count)
    }

    /// The number of clues that result `index` must have, if any.
    fn clue_count(&self, seed: Seed, index: u64) -> Option<usize> {
        let choices = self.clue_counts.len() as u32;
        (choices > 0).then(|| {
            let mut stream = Stream::new(seed, Purpose::GeneralClueCount(self.code()), index, 0);
            self.clue_counts[stream.below(choices) as usize]
        })
    }

    /// The groups in the order that they are dug.
    fn order(&self, clue_count: Option<usize>, stream: &mut Stream) -> Vec<&[Cell]> {
        let mut order = Vec::from_iter(self.groups.iter().map(Vec::as_slice));
        stream.shuffle(&mut order);
        if let Some(count) = clue_count.filter(|_| self.symmetry.is_rotation())
            && let Some(centre) = order.iter().position(|group| group.len() == 1)
        {
            // Only the centre can make the count odd or even, so it goes first or never.
            let centre = order.remove(centre);
            order.splice(..0, count.is_multiple_of(2).then_some(centre));
        }
        order
    }
}

/// One thread's tools for a request.
struct Maker<'a> {
    request: &'a Request<'a>,
    first_rules: &'a Rules,
    spare_rules: Option<&'a Rules>,
    filler: Filler<'a>,
    /// Unless each puzzle has rules of its own.
    prover: Option<Prover>,
}

impl<'a> Maker<'a> {
    fn new(request: &'a Request) -> Self {
        let prover = request.variants.is_empty().then(|| Prover::new(request.rules));
        let (first_rules, spare_rules) = (&request.first_rules, request.spare_rules.as_ref());
        Self { request, first_rules, spare_rules, filler: Filler::new(first_rules), prover }
    }

    /// Draws a full grid under the first rules, which the spare ones replace if need be.
    fn draw(&mut self, stream: &mut Stream, watch: &dyn Watch) -> Attempted<Vec<Digit>> {
        let fresh = stream.clone();
        match (self.filler.draw(stream, watch), self.spare_rules) {
            (Err(Abort::Failed(_)), Some(spare)) => {
                (self.first_rules, self.spare_rules) = (spare, None);
                (self.filler, *stream) = (Filler::new(spare), fresh);
                self.filler.draw(stream, watch)
            }
            (drawn, _) => drawn,
        }
    }

    /// Fills `out` with the results numbered from `start`, none with fewer clues than `floor`. With
    /// variants, `out` must be one result, and its rules are returned.
    fn make(
        &mut self,
        seed: Seed,
        start: u64,
        out: &mut [Digit],
        floor: usize,
        watch: &dyn Watch,
    ) -> Attempted<Option<Rules>> {
        let Request { rules, variants, .. } = *self.request;
        let results = out.chunks_exact_mut(rules.cell_count()).zip(start..=u64::MAX);
        let mut pending = Vec::from_iter(
            results.map(|(out, index)| (out, index, self.request.clue_count(seed, index))),
        );
        let (purpose, mut misfits) = (Purpose::GeneralAttempt(self.request.code()), 0);
        for attempt in 0..MOST_ATTEMPTS {
            let (mut digs, mut own_rules) = (Vec::with_capacity(pending.len()), None);
            for &(_, index, clue_count) in &pending {
                let stream = &mut Stream::new(seed, purpose, index, attempt);
                let mut grid = self.draw(stream, watch)?;
                if !variants.is_empty() {
                    own_rules = variants.draw(self.first_rules, &mut grid, stream, watch)?;
                }
                let order = self.request.order(clue_count, stream);
                let fewest = fewest_clues(own_rules.as_ref().unwrap_or(rules))
                    .max(variants.fewest_clues(rules.shape()));
                digs.push(GeneralDig::new(grid, order, clue_count.unwrap_or(floor).max(fewest)));
            }
            match (&mut self.prover, &own_rules) {
                (Some(prover), _) => prover.dig_all(rules, &mut digs, watch)?,
                (None, Some(own)) => Prover::new(own).dig_all(own, &mut digs, watch)?,
                (None, None) if misfits < MOST_MISFITS => {
                    misfits += 1;
                    continue;
                }
                (None, None) => return Err(refusal(NO_ROOM)),
            }
            misfits = 0;

            let mut digs = digs.iter();
            pending.retain_mut(|(out, _, clue_count)| {
                let dig =
                    digs.next().filter(|dig| clue_count.is_none_or(|count| count == dig.count()));
                dig.map(|dig| out.copy_from_slice(&dig.givens)).is_none()
            });
            if pending.is_empty() {
                return Ok(own_rules);
            }
        }
        Err(refusal("that number of clues is out of practical reach under these rules"))
    }
}
