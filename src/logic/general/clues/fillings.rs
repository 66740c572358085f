//! Trying the ways to fill a clue's cells. This needs only the plain test, so it suits any rule.

use super::reading::{Form, Reading};
use super::{Clue, Logic};
use crate::logic::general::atlas::Atlas;
use crate::rules::geometry::{Mask, bits_of, lone_digit};

/// The most undecided cells whose fillings are tried, and the most fillings that make a list.
const MOST_CELLS: usize = 32;
const MOST_FILLINGS: usize = 48;
/// How many digits may be tried for a list, to refute one candidate, and to judge them all.
const LIST_PATIENCE: usize = 1000;
const CANDIDATE_PATIENCE: usize = 6000;
const CLUE_PATIENCE: usize = 40_000;

/// The plain test of more cells than this counts as several tries. Many more, and the digits are
/// not tried one by one at all.
const CELLS_IN_A_TRY: usize = 32;
const MOST_CELLS_TESTED: usize = 1 << 17;

/// The digits of the decided cells, as they are written.
fn written(atlas: &Atlas, clue: &Clue, options: &[Mask]) -> Vec<Option<i32>> {
    let digit = |(&cell, &options)| lone_digit(options).map(|digit| atlas.written(cell, digit));
    clue.cells.iter().zip(options).map(digit).collect()
}

/// One case, without the digits that break the rule together with the decided cells.
pub fn direct(atlas: &Atlas, clue: &Clue, reading: &mut Reading) {
    reading.start(Form::Direct);
    reading.add(|masks| {
        let mut digits = written(atlas, clue, masks);
        clue.allows(atlas, &digits).then_some(())?;
        let work = digits.iter().filter(|digit| digit.is_none()).count() * digits.len();
        for at in (0..masks.len()).filter(|_| work <= MOST_CELLS_TESTED) {
            let options = masks[at];
            for bit in bits_of(options).filter(|_| !options.is_power_of_two()) {
                digits[at] = Some(atlas.written(clue.cells[at], bit as u8 + 1));
                masks[at] &= !(Mask::from(!clue.allows(atlas, &digits)) << bit);
                digits[at] = None;
            }
        }
        Some(0)
    });
}

/// A case for each filling. Returns whether they are few enough.
pub fn list(atlas: &Atlas, clue: &Clue, reading: &mut Reading) -> bool {
    let Some(mut filler) = Filler::new(atlas, clue, reading) else { return false };
    let undecided = filler.order.clone();
    filler.run(LIST_PATIENCE, &mut |filling| {
        reading.add(|masks| {
            masks.copy_from_slice(filling);
            Some(undecided.iter().filter(|_| clue.is_uniform).fold(0, |all, &at| all | filling[at]))
        });
        reading.len() <= MOST_FILLINGS
    })
}

/// Each cell's index and digit with which every way to go on fails, and how many ways there are.
pub fn dead_ends(atlas: &Atlas, clue: &Clue, reading: &Reading) -> Vec<(usize, Mask, usize)> {
    let Some(mut filler) = Filler::new(atlas, clue, reading) else { return Vec::new() };
    let (mut supported, mut found) = (vec![0; clue.cells.len()], Vec::new());
    let (order, mut patience) = (filler.order.clone(), CLUE_PATIENCE);
    for (index, &at) in order.iter().enumerate() {
        filler.order.clone_from(&order);
        filler.order[..=index].rotate_right(1);
        for digit in bits_of(reading.options[at]).map(|bit| 1 << bit) {
            if supported[at] & digit == 0 {
                filler.masks[at] = digit;
                let allowed = patience.min(CANDIDATE_PATIENCE);
                let is_refuted = filler.run(allowed, &mut |filling| {
                    supported.iter_mut().zip(filling).for_each(|(all, digit)| *all |= digit);
                    false
                });
                patience -= allowed - filler.patience;
                found.extend(is_refuted.then_some((at, digit, filler.dead_ends)));
            }
        }
        filler.masks[at] = reading.options[at];
    }
    found
}

/// A search through the fillings, cell after cell.
struct Filler<'a> {
    atlas: &'a Atlas,
    clue: &'a Clue,
    /// The indices of the undecided cells.
    order: Vec<usize>,
    /// Each cell's options, or the digit that is being tried.
    masks: Vec<Mask>,
    digits: Vec<Option<i32>>,
    /// For a sum, by depth: the least and the most that the cells from there on can add.
    spans: Vec<(i64, i64)>,
    patience: usize,
    dead_ends: usize,
}

impl<'a> Filler<'a> {
    fn new(atlas: &'a Atlas, clue: &'a Clue, reading: &Reading) -> Option<Self> {
        let (mut order, masks) = (Vec::from_iter(reading.undecided()), reading.options.clone());
        (order.len() <= MOST_CELLS).then_some(())?;
        if let Logic::Sum(sum) = &clue.logic {
            order.sort_by_key(|&at| (-sum.weights[at].abs(), masks[at].count_ones()));
        }
        let digits = written(atlas, clue, &masks);
        Some(Self {
            atlas,
            clue,
            order,
            masks,
            digits,
            spans: Vec::new(),
            patience: 0,
            dead_ends: 0,
        })
    }

    /// Gives `visit` each filling for as long as it returns `true`. Returns whether that was all.
    fn run(&mut self, patience: usize, visit: &mut impl FnMut(&[Mask]) -> bool) -> bool {
        (self.patience, self.dead_ends) = (patience, 0);
        let Self { atlas, clue, .. } = *self;
        if self.masks.contains(&0) {
            return true;
        }
        let Logic::Sum(sum) = &clue.logic else {
            return !clue.allows(atlas, &self.digits) || self.extend(0, 0, visit).is_some();
        };
        self.spans.clear();
        self.spans.push((0, 0));
        for &at in self.order.iter().rev() {
            let ends = [self.masks[at].trailing_zeros(), self.masks[at].ilog2()];
            let [a, b] = ends.map(|bit| {
                sum.weights[at] * i64::from(atlas.written(clue.cells[at], bit as u8 + 1))
            });
            let (least, most) = self.spans[self.spans.len() - 1];
            self.spans.push((least + a.min(b), most + a.max(b)));
        }
        self.spans.reverse();
        let decided = self
            .digits
            .iter()
            .zip(&sum.weights)
            .map(|(digit, weight)| weight * i64::from(digit.unwrap_or(0)));
        let rest = sum.total - decided.sum::<i64>();
        (self.order.is_empty() && rest != 0) || self.extend(0, rest, visit).is_some()
    }

    /// Fills the cells from `depth` on, which in a sum must make `rest`. `None` ends the search.
    fn extend(
        &mut self,
        depth: usize,
        rest: i64,
        visit: &mut impl FnMut(&[Mask]) -> bool,
    ) -> Option<()> {
        let Self { atlas, clue, .. } = *self;
        let Some(&at) = self.order.get(depth) else { return visit(&self.masks).then_some(()) };
        let (cell, options) = (clue.cells[at], self.masks[at]);
        let allowed = self.order[..depth].iter().fold(options, |allowed, &earlier| {
            match clue.cells[earlier] {
                same if same == cell => allowed & self.masks[earlier],
                other if atlas.sees(cell, other) => allowed & !self.masks[earlier],
                _ => allowed,
            }
        });
        let mut is_dead_end = true;
        let outcome = bits_of(allowed).try_for_each(|bit| {
            let digit = atlas.written(cell, bit as u8 + 1);
            (self.masks[at], self.digits[at]) = (1 << bit, Some(digit));
            let rest = match &clue.logic {
                Logic::Sum(sum) => {
                    let (rest, (least, most)) =
                        (rest - sum.weights[at] * i64::from(digit), self.spans[depth + 1]);
                    (least..=most).contains(&rest).then_some(rest)
                }
                _ => clue.allows(atlas, &self.digits).then_some(0),
            };
            self.patience = self.patience.checked_sub(clue.cells.len().div_ceil(CELLS_IN_A_TRY))?;
            is_dead_end &= rest.is_none();
            rest.map_or(Some(()), |rest| self.extend(depth + 1, rest, visit))
        });
        (self.masks[at], self.digits[at]) = (options, None);
        self.dead_ends += usize::from(is_dead_end);
        outcome
    }
}
