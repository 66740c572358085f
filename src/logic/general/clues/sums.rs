//! Cells with weights that make a total.

use super::reading::{Form, Reading};
use super::{Clue, sets};
use crate::logic::general::atlas::Atlas;
use crate::logic::general::step::sorted;
use crate::rules::geometry::{Cell, Digit, Mask, bits_of};

/// The most cells among which those that see each other are sought.
const MOST_GROUPED: usize = 32;

/// The cells of a clue, each times its weight, make the total. Digits count as they are written.
#[derive(Clone, Debug)]
pub struct Sum {
    pub weights: Vec<i64>,
    pub total: i64,
}

impl Sum {
    /// The sum of some terms, and its cells: each once, and none with a weight of 0.
    pub fn of(terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> (Vec<Cell>, Self) {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        let merged = terms
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|term| term.1).sum()));
        let (cells, weights) = merged.filter(|&(_, weight): &(Cell, i64)| weight != 0).unzip();
        (cells, Self { weights, total })
    }

    /// The total in ranks.
    pub fn ranked_total(&self, atlas: &Atlas, cells: &[Cell]) -> i64 {
        self.total
            - cells
                .iter()
                .zip(&self.weights)
                .map(|(&cell, weight)| weight * i64::from(atlas.written(cell, 0)))
                .sum::<i64>()
    }

    /// Reads the sets of the undecided cells if those are like a cage, and else their bounds.
    pub(super) fn read(&self, atlas: &Atlas, clue: &Clue, reading: &mut Reading) {
        let (cells, total) = (&clue.cells, self.ranked_total(atlas, &clue.cells));
        let weight = reading.undecided().next().map_or(1, |at| self.weights[at]);
        let is_alike = |at: usize| {
            let sees = |other: usize| other >= at || atlas.sees(cells[at], cells[other]);
            self.weights[at] == weight && (clue.is_distinct || reading.undecided().all(sees))
        };
        if cells.len() <= MOST_GROUPED && reading.undecided().all(is_alike) {
            let decided = reading
                .options
                .iter()
                .zip(&self.weights)
                .filter(|(options, _)| options.is_power_of_two());
            let rest =
                total - decided.map(|(&digit, weight)| weight * sets::sum_of(digit)).sum::<i64>();
            if rest % weight != 0 {
                return reading.start(Form::Sets);
            }
            if sets::sums(reading, rest / weight) {
                return;
            }
        }
        reading.start(Form::Bounds);
        reading.add(|masks| self.bound(atlas, cells, masks, total).map(|()| 0));
    }

    /// Takes from each cell the high and low digits with which the total is out of reach.
    fn bound(&self, atlas: &Atlas, cells: &[Cell], masks: &mut [Mask], total: i64) -> Option<()> {
        let groups = self.groups(atlas, cells);
        let span = |group: &[usize], masks: &[Mask]| {
            let sum = |is_high| {
                extremes(group.iter().map(|&at| masks[at]), is_high)
                    .map(|digit| digit.map(i64::from))
                    .sum::<Option<i64>>()
            };
            let (low, high, weight) = (sum(false)?, sum(true)?, self.weights[group[0]]);
            Some(if weight > 0 {
                (weight * low, weight * high)
            } else {
                (weight * high, weight * low)
            })
        };
        let spans = groups.iter().map(|group| span(group, masks)).collect::<Option<Vec<_>>>()?;
        let (least, most) = spans.iter().fold((0, 0), |all, span| (all.0 + span.0, all.1 + span.1));
        (least..=most).contains(&total).then_some(())?;
        let mut narrowed = masks.to_vec();
        for (group, own) in groups.iter().zip(spans) {
            for &at in group {
                let options = masks[at];
                let mut fits = |bit: &usize| {
                    masks[at] = 1 << bit;
                    let span = span(group, masks);
                    masks[at] = options;
                    span.is_some_and(|span| {
                        (least - own.0 + span.0..=most - own.1 + span.1).contains(&total)
                    })
                };
                let lowest = bits_of(options).find(&mut fits)?;
                let highest = (lowest..32 - options.leading_zeros() as usize)
                    .rev()
                    .filter(|bit| options >> bit & 1 != 0)
                    .find(fits)?;
                narrowed[at] &= (2 << highest) - (1 << lowest);
            }
        }
        masks.copy_from_slice(&narrowed);
        Some(())
    }

    /// The indices of the cells, in groups of one weight that see each other.
    pub fn groups(&self, atlas: &Atlas, cells: &[Cell]) -> Vec<Vec<usize>> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for at in 0..cells.len() {
            let fits = |other: &usize| {
                self.weights[*other] == self.weights[at] && atlas.sees(cells[*other], cells[at])
            };
            match groups.iter_mut().rev().take(MOST_GROUPED).find(|group| group.iter().all(fits)) {
                Some(group) => group.push(at),
                None => groups.push(vec![at]),
            }
        }
        groups
    }

    /// The equations that make some groups of cells equal: between every two, if they are few.
    pub fn between_groups(groups: &[Vec<Cell>]) -> Vec<(Vec<Cell>, Self)> {
        let reach = if groups.len() <= 6 { groups.len() } else { 1 };
        let pairs = (0..groups.len())
            .flat_map(|one| (one + 1..groups.len()).take(reach).map(move |other| (one, other)));
        let equation = |(one, other): (usize, usize)| {
            // The larger side is positive, as that of a cage is.
            let sign =
                if sorted(&groups[one]).len() >= sorted(&groups[other]).len() { 1 } else { -1 };
            let side = |index: usize, weight| groups[index].iter().map(move |&cell| (cell, weight));
            Self::of(side(one, sign).chain(side(other, -sign)), 0)
        };
        pairs.map(equation).collect()
    }
}

/// For cells that differ, digits whose sum is as low, or as high, as theirs can be. The decided
/// cells keep their own. `None` stands for a cell that is left without any.
pub fn extremes(
    masks: impl Iterator<Item = Mask> + Clone,
    is_high: bool,
) -> impl Iterator<Item = Option<Digit>> {
    let decided =
        masks.clone().filter(|mask| mask.is_power_of_two()).fold(0, |all, digit| all | digit);
    let mut free = masks.clone().fold(0, |all, mask| all | mask) & !decided;
    masks.map(move |mask| {
        let bit = match mask & !decided {
            _ if mask.is_power_of_two() => mask.ilog2(),
            own if is_high => (free & ((2 << own.checked_ilog2()?) - 1)).checked_ilog2()?,
            own => bits_of(free & !0 << bits_of(own).next()?).next()? as u32,
        };
        free &= !(1 << bit);
        Some(bit as Digit + 1)
    })
}
