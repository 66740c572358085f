//! Cells with weights that make a total.

use std::sync::OnceLock;

use super::reading::{Form, Reading};
use super::{Clue, sets};
use crate::logic::general::atlas::Atlas;
use crate::logic::general::step::sorted;
use crate::rules::geometry::{Cell, Digit, MAX_SIZE, Mask, bits_of};

/// The most cells among which those that see each other are sought.
const MOST_GROUPED: usize = 32;

/// The cells of a clue, each times its weight, make the total. Digits count as they are written.
#[derive(Clone, Debug)]
pub struct Sum {
    pub weights: Vec<i64>,
    pub total: i64,
    groups: OnceLock<Vec<Vec<usize>>>,
}

impl Sum {
    pub fn new(weights: Vec<i64>, total: i64) -> Self {
        Self { weights, total, groups: OnceLock::new() }
    }

    /// The sum of some terms, and its cells: each once, and none with a weight of 0.
    pub fn of(terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) -> (Vec<Cell>, Self) {
        let mut terms = Vec::from_iter(terms);
        terms.sort_unstable();
        let merged = terms
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, same.iter().map(|term| term.1).sum()));
        let (cells, weights) = merged.filter(|&(_, weight): &(Cell, i64)| weight != 0).unzip();
        (cells, Self::new(weights, total))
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
        reading.add(|masks| self.bound(self.groups(atlas, cells), masks, total).map(|()| 0));
    }

    /// Takes from each cell the high and low digits with which the total is out of reach.
    fn bound(&self, groups: &[Vec<usize>], masks: &mut [Mask], total: i64) -> Option<()> {
        let span = |group: &[usize], masks: &[Mask]| {
            let (low, high) = match *group {
                [at] => (masks[at].trailing_zeros() + 1, masks[at].checked_ilog2()? + 1),
                _ => {
                    let sum = |is_high| {
                        extremes(group.iter().map(|&at| masks[at]), is_high)
                            .try_fold(0, |sum, digit| Some(sum + u32::from(digit?)))
                    };
                    (sum(false)?, sum(true)?)
                }
            };
            let [a, b] = [low, high].map(|sum| self.weights[group[0]] * i64::from(sum));
            Some((a.min(b), a.max(b)))
        };
        let (least, most) = groups.iter().try_fold((0, 0), |all, group| {
            span(group, masks).map(|own| (all.0 + own.0, all.1 + own.1))
        })?;
        let slack = (total - least).min(most - total);
        (slack >= 0).then_some(())?;
        let mut narrowed = [0; MAX_SIZE];
        for group in groups {
            let is_tight = |mask: Mask| {
                self.weights[group[0]].abs() * i64::from(mask.ilog2() - mask.trailing_zeros())
                    > slack
            };
            if !group.iter().any(|&at| is_tight(masks[at])) {
                continue;
            }
            let own = span(group, masks)?;
            for (&at, narrowed) in group.iter().zip(&mut narrowed) {
                let options = masks[at];
                let mut fits = |bit: u32| {
                    masks[at] = 1 << bit;
                    let span = span(group, masks);
                    masks[at] = options;
                    span.is_some_and(|span| {
                        (least - own.0 + span.0..=most - own.1 + span.1).contains(&total)
                    })
                };
                *narrowed = options;
                while is_tight(options) && !fits(narrowed.checked_ilog2()?) {
                    *narrowed ^= 1 << narrowed.ilog2();
                }
                while is_tight(options) && !fits(narrowed.trailing_zeros()) {
                    *narrowed &= *narrowed - 1;
                }
            }
            group.iter().zip(narrowed).for_each(|(&at, narrowed)| masks[at] = narrowed);
        }
        Some(())
    }

    /// The indices of the cells, in groups of one weight that see each other.
    pub fn groups(&self, atlas: &Atlas, cells: &[Cell]) -> &[Vec<usize>] {
        self.groups.get_or_init(|| {
            // The houses with the most of the cells bound them best.
            let seats = (0..cells.len()).flat_map(|at| {
                atlas.houses_of(cells[at]).map(move |house| (house, self.weights[at], at))
            });
            let seats = sorted(seats);
            let shares =
                seats.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|share| share.len() > 1);
            let mut shares =
                Vec::from_iter(shares.map(|share| Vec::from_iter(share.iter().map(|seat| seat.2))));
            let (mut groups, mut is_left) = (Vec::<Vec<usize>>::new(), vec![true; cells.len()]);
            while let Some(largest) =
                shares.iter().rev().max_by_key(|share| share.len()).filter(|share| share.len() > 1)
            {
                largest.iter().for_each(|&at| is_left[at] = false);
                groups.push(largest.clone());
                shares.iter_mut().for_each(|share| share.retain(|&at| is_left[at]));
            }
            for at in (0..cells.len()).filter(|&at| is_left[at]) {
                let fits = |&other: &usize| {
                    self.weights[other] == self.weights[at] && atlas.sees(cells[other], cells[at])
                };
                let mut recent = groups.iter_mut().rev().take(MOST_GROUPED);
                match recent.find(|group| group.len() < MAX_SIZE && group.iter().all(fits)) {
                    Some(group) => group.push(at),
                    None => groups.push(vec![at]),
                }
            }
            groups
        })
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
