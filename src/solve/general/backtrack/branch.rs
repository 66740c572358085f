//! Where to guess: at the cell with the most blame for recent contradictions, for its candidates.
//! The two places left to a digit in a house compete as if they were a cell with two candidates.

use fearless_simd::{prelude::*, u16x16};

use super::MAX_SIZE;
use crate::rules::geometry::{Cell, bits_of};
use crate::rules::{Kind, Rules};
use crate::solve::general::Guess;
use crate::solve::general::decay::Increment;
use crate::solve::general::model::Model;

/// The share of a step that every cell counts as having, so that the fewest candidates decide
/// among the blameless.
const BASE_BLAME: f32 = 0.05;
/// The same for a hidden cell, which waits its turn unless it has blame. Guessing at one that
/// nothing depends on would only repeat the rest of the search.
const HIDDEN_BASE_BLAME: f32 = 1e-6;
/// How much the step grows at each contradiction.
const GROWTH: f32 = 1.01;
/// Among sums, how much all the blame ever counts beside the recent blame.
const LIFETIME_SHARE: f32 = 2.0;
/// What the cells of a propagator share when it meets a contradiction, in steps.
const SHARED_BLAME: f32 = 4.0;
/// What the cells share that came down to one candidate on the way to a contradiction.
const PLACED_BLAME: f32 = 4.0;
/// How much more the two places of a digit count than a cell with their mean blame.
const PAIR_BIAS: f32 = 2.2;
/// Pairs compete after this many contradictions, when there is blame to tell them apart.
const PAIRS_AFTER: u64 = 16;

#[derive(Clone, Debug)]
pub struct Weights {
    /// Shows what is hard in the present branch.
    recent: Vec<f32>,
    /// Shows what is hard in the whole puzzle. It does not fade.
    lifetime: Vec<f32>,
    /// [`BASE_BLAME`] or [`HIDDEN_BASE_BLAME`].
    bases: Vec<f32>,
    /// The three together, as of the latest guess, and the same as [`Self::better_pair`] scales it.
    totals: Vec<f32>,
    scaled: Vec<u16>,
    lifetime_share: f32,
    step: Increment,
    contradictions: u64,
    /// How often each digit of each cell has failed at once, if guesses try such digits first.
    failures: Vec<[u16; MAX_SIZE]>,
    /// Whether guesses try middle digits first, which have two consecutive ones to rule out.
    prefers_middle: bool,
    size: usize,
    /// The cells of each full house in turn, if pairs compete.
    houses: Vec<u16>,
}

impl Weights {
    /// What is hard about sums stays in the same cells. Other constraints, such as thermometers,
    /// confine digits, and what is hard moves with the search: there pairs and recent blame pay.
    pub fn new(rules: &Rules) -> Self {
        let has_sums = rules.constraints().iter().any(|constraint| constraint.has_sum());
        let has_pairs = !has_sums && !rules.constraints().is_empty();
        // Where digits may repeat in a sum, one end of a cell's range often decides far more.
        let has_loose_sums = rules.stated().any(|it| it.has_sum() && it.kind != Kind::Cage);
        let shape = rules.shape();
        let houses = shape.houses().filter(|house| has_pairs && shape.is_full(house));
        // Whole vectors' worth of cells spare a loop its scalar end. The extra masks are empty.
        let padded = shape.total_cell_count().next_multiple_of(32);
        let mut bases = vec![HIDDEN_BASE_BLAME; padded];
        bases[..shape.cell_count()].fill(BASE_BLAME);
        Self {
            recent: vec![0.0; padded],
            lifetime: vec![0.0; padded],
            bases,
            totals: vec![0.0; padded],
            scaled: vec![0; padded],
            lifetime_share: if has_sums { LIFETIME_SHARE } else { 0.0 },
            step: Increment::new(GROWTH),
            contradictions: 0,
            failures: vec![[0; _]; if has_loose_sums { padded } else { 0 }],
            prefers_middle: rules.stated().any(|it| it.kind == Kind::Nonconsecutive),
            size: rules.digit_count(),
            houses: houses.flatten().map(|&cell| cell as u16).collect(),
        }
    }

    /// Before any contradiction, the cells with the most propagators come first.
    pub fn reset(&mut self, model: &Model) {
        self.recent.fill(0.0);
        self.lifetime.fill(0.0);
        self.failures.fill([0; _]);
        (self.step, self.contradictions) = (Increment::new(GROWTH), 0);
        (0..model.len()).for_each(|index| self.blame_propagator(model, index));
    }

    /// The next guess, unless every cell is down to one candidate.
    #[inline(always)]
    pub fn choose<S: Simd>(&mut self, simd: S, masks: &[u16], preferred: &[u16]) -> Option<Guess> {
        // Recent blame comes from about this many contradictions.
        let memory = 1.0 / (GROWTH - 1.0);
        let share =
            self.lifetime_share * self.step.size * (memory / self.contradictions as f32).min(1.0);
        let (step, count) = (self.step.size, self.totals.len());
        let (bases, recent, lifetime) =
            (&self.bases[..count], &self.recent[..count], &self.lifetime[..count]);
        let (masks, cell_bits) = (&masks[..count], count.next_power_of_two().max(256) as i32 - 1);
        let mut best = 0;
        for (cell, total) in self.totals.iter_mut().enumerate() {
            *total = bases[cell] * step + recent[cell] + share * lifetime[cell];
            let rivals = masks[cell].count_ones() as i32 - 1;
            // Positive floats order as their bits do, so one vector maximum finds the cell too.
            let key =
                (*total / rivals as f32).to_bits() as i32 & !cell_bits | (cell_bits - cell as i32);
            best = best.max(key & -rivals >> 31);
        }
        if best == 0 {
            return None;
        }
        if !self.houses.is_empty()
            && self.contradictions >= PAIRS_AFTER
            && let Some(guess) = self.better_pair(simd, masks, f32::from_bits(best as u32))
        {
            return Some(guess);
        }
        let cell = (!best & cell_bits) as usize;
        let wished = masks[cell] & preferred[cell];
        let mut bits = bits_of(if wished == 0 { masks[cell] } else { wished }.into());
        let bit = match self.failures.get(cell) {
            Some(failures) => bits.max_by_key(|&bit| failures[bit]),
            None if self.prefers_middle => bits.min_by_key(|bit| self.size.abs_diff(2 * bit + 1)),
            None => bits.next(),
        }?;
        Some(Guess { cell, digit: bit as u8 + 1, is_placed: true })
    }

    /// A guess at the digit and house whose two places have the most blame, if that beats `score`.
    ///
    /// Each place adds `PLACE` and its blame to its digit's lane, so the top two bits count places.
    #[inline(always)]
    fn better_pair<S: Simd>(&mut self, simd: S, masks: &[u16], score: f32) -> Option<Guess> {
        const PLACE: u16 = 1 << 14;
        /// What `score` is scaled to, so that two cells' blame stays below `PLACE`.
        const PAR: f32 = (PLACE as usize / 2 / MAX_SIZE) as f32;
        let scale = PAR / score;
        let (zero, digits) = (u16x16::splat(simd, 0), u16x16::from_fn(simd, |bit| 1 << bit));
        let values = &mut self.scaled[..];
        let masks = &masks[..values.len()];
        for (value, weight) in values.iter_mut().zip(&self.totals) {
            // Adding 2^23 leaves a small float's integer part in its low bits.
            *value = PLACE | ((weight * scale + 8_388_608.0).to_bits() as u16 % (PLACE / 2));
        }
        let (mut best, mut best_house) = (zero, zero);
        for (house, cells) in (0..).zip(self.houses.chunks_exact(self.size)) {
            let mut sums = zero;
            for cell in cells.iter().map(|&cell| Cell::from(cell)) {
                let is_place = (digits & masks[cell]).simd_eq(digits);
                sums =
                    sums.saturating_add(is_place.select(u16x16::splat(simd, values[cell]), zero));
            }
            // With one place more, three wrap round and two come out on top.
            let keys = sums + PLACE;
            best_house = keys.simd_gt(best).select(u16x16::splat(simd, house), best_house);
            best = best.max(keys);
        }
        let top = best.reduce_max();
        if f32::from(top.checked_sub(3 * PLACE)?) * PAIR_BIAS <= 2.0 * PAR {
            return None;
        }
        let bit = best.simd_eq(top).to_bitmask().trailing_zeros() as usize;
        let house = &self.houses[usize::from(best_house[bit]) * self.size..][..self.size];
        let places =
            house.iter().map(|&cell| Cell::from(cell)).filter(|&cell| masks[cell] >> bit & 1 != 0);
        let cell = places.max_by_key(|&cell| values[cell])?;
        Some(Guess { cell, digit: bit as u8 + 1, is_placed: true })
    }

    /// Blames a contradiction on the last guess, on its propagator, and on the cells that have
    /// been filled or emptied since the masks from `before`.
    #[inline(always)]
    pub fn blame(
        &mut self,
        [before, masks]: [&[u16]; 2],
        model: &Model,
        culprit: Option<usize>,
        guess: Guess,
    ) {
        self.add(guess.cell, 1.0);
        if let Some(index) = culprit {
            self.blame_propagator(model, index);
        }
        if let Some(failures) = self.failures.get_mut(guess.cell) {
            let count = &mut failures[usize::from(guess.digit - 1)];
            *count = count.saturating_add(guess.is_placed.into());
        }
        let is_open = |mask: u16| mask & mask.wrapping_sub(1) != 0;
        let placed = before.iter().zip(masks).map(|(&old, &new)| is_open(old) & !is_open(new));
        let share = PLACED_BLAME / f32::from(placed.clone().map(u16::from).sum::<u16>().max(1));
        let step = self.step.size;
        let cells = self.recent.iter_mut().zip(&mut self.lifetime).zip(masks.iter().zip(placed));
        for ((recent, lifetime), (&mask, is_placed)) in cells {
            let steps = if mask == 0 {
                1.0
            } else if is_placed {
                share
            } else {
                0.0
            };
            (*recent, *lifetime) = (*recent + steps * step, *lifetime + steps);
        }
        self.contradictions += 1;
        self.step.fade(&mut self.recent);
    }

    fn blame_propagator(&mut self, model: &Model, index: usize) {
        let cells = model.cells(index);
        cells.iter().for_each(|&cell| self.add(cell, SHARED_BLAME / cells.len() as f32));
    }

    #[inline(always)]
    fn add(&mut self, cell: Cell, steps: f32) {
        self.recent[cell] += steps * self.step.size;
        self.lifetime[cell] += steps;
    }
}
