//! Rules that follow from the houses and the stated sums: innies, outies and leftovers.

use super::Model;
use super::cells::Cells;
use super::filter::Filter;
use super::lines::total;
use super::overlaps::Overlaps;
use crate::rules::Rules;
use crate::rules::constraints::Arithmetic::{Bulb, EqualSums, NoSum, Total};
use crate::rules::geometry::MAX_SIZE;

/// A derived sum with more cells than this prunes too little for its cost, unless they all differ.
const MOST_CELLS: usize = 6;

impl Model {
    /// Appends the propagators that follow from the rules, which pay only if there is a search.
    pub fn strengthen(&mut self, rules: &Rules) {
        let stated = self.filters.len();
        if rules.cell_count() <= 128 {
            self.derive::<1>(rules);
        } else {
            self.derive::<{ (MAX_SIZE * MAX_SIZE).div_ceil(128) }>(rules);
        }
        self.sort_from(stated);
        let overlaps = self.filters.iter().map(|(filter, cells)| match filter {
            Filter::Family(_) => Overlaps::new(rules, &self.cells[cells.clone()]),
            _ => Overlaps::default(),
        });
        self.overlaps = overlaps.collect();
    }

    fn derive<const W: usize>(&mut self, rules: &Rules) {
        let size = self.size;
        let of_rules = rules.shape().houses().take(if rules.shape().boxes().is_some() {
            3 * size
        } else {
            2 * size
        });
        let houses = Vec::from_iter(
            of_rules.chain(self.houses.iter().map(Vec::as_slice)).map(Cells::<W>::of),
        );
        let areas = areas(rules, &houses);
        let balances = stated_balances::<W>(rules);
        for house in self.houses.clone() {
            self.add(Filter::House, &house);
        }
        if !self.houses.is_empty() {
            self.add_leftovers(&areas, &houses[houses.len() - self.houses.len()..]);
        }
        if !balances.is_empty() {
            self.add_innies_and_outies(&areas, &balances);
        }
    }

    /// Where as many other houses nearly cover an area, what sticks out holds the digits of what
    /// is left over.
    fn add_leftovers<const W: usize>(&mut self, areas: &[Cells<W>], houses: &[Cells<W>]) {
        let mut found = Vec::new();
        for &area in areas {
            let mut cover = Cells::NONE;
            for &house in houses {
                if 2 * (house & area).len() > self.size && (house & cover).is_empty() {
                    cover = cover | house;
                }
            }
            let halves = [area - cover, cover - area];
            if cover.len() == area.len() && (1..self.size).contains(&halves[0].len()) {
                found.push([halves[0].min(halves[1]), halves[0].max(halves[1])]);
            }
        }
        found.sort_unstable();
        found.dedup();
        for [first, second] in found {
            self.add(Filter::SameDigits, &Vec::from_iter(first.iter().chain(second.iter())));
        }
    }

    /// Takes from each area's total the stated sums that lie mostly inside it, and from each
    /// house's total those that lie wholly inside.
    fn add_innies_and_outies<const W: usize>(&mut self, areas: &[Cells<W>], stated: &[Balance<W>]) {
        let mut found = Vec::new();
        for &area in areas {
            let houses = (area.len() / self.size) as i32;
            let whole =
                Balance { plus: area, minus: Cells::NONE, total: houses * total(self.size) as i32 };
            let (mut fewest, mut innies) = (whole, whole);
            for &balance in stated.iter().filter(|balance| !(balance.cells() & area).is_empty()) {
                fewest = fewest.shortened_by(balance);
                if !balance.minus.is_empty() {
                    fewest = fewest.shortened_by(balance.negated());
                } else if houses == 1 && (balance.plus - innies.plus).is_empty() {
                    innies = innies.shortened_by(balance);
                }
            }
            found.extend((fewest != whole && fewest.cells().len() <= MOST_CELLS).then_some(fewest));
            found.extend((innies != whole).then_some(innies));
        }
        found.iter_mut().for_each(|balance| *balance = balance.negated().max(*balance));
        found.sort_unstable();
        found.dedup();
        // One with no cells says nothing, unless the stated sums cannot all be right.
        found.retain(|balance| {
            !stated.contains(balance) && (balance.total != 0 || !balance.cells().is_empty())
        });
        for balance in found {
            if balance.cells().is_empty() {
                return self.add(Filter::Within(0), &[0]);
            }
            let [plus, minus] =
                [balance.plus, balance.minus].map(|cells| Vec::from_iter(cells.iter()));
            let [extra, total] = [-balance.total, balance.total].map(|side| side.max(0) as u32);
            self.add_sums(&[(extra, &plus), (total, &minus)]);
        }
    }
}

/// Unions of houses that do not overlap: each house, runs of rows or of columns, and two or three
/// boxes that touch.
fn areas<const W: usize>(rules: &Rules, houses: &[Cells<W>]) -> Vec<Cells<W>> {
    let size = rules.digit_count();
    let mut areas = houses[2 * size..].to_vec();
    for lines in houses[..2 * size].chunks(size) {
        for first in 0..size {
            areas.extend(lines[first..].iter().scan(Cells::NONE, |run, &line| {
                *run = *run | line;
                Some(*run)
            }));
        }
    }
    if let Some((height, _)) = rules.shape().boxes() {
        // There are as many boxes across as a box is high.
        let boxes = &houses[2 * size..3 * size];
        for (at, &first) in boxes.iter().enumerate() {
            let beside =
                [(at % height > 0).then(|| at - 1), ((at + 1) % height > 0).then_some(at + 1)];
            let upright = [at.checked_sub(height), (at + height < size).then_some(at + height)];
            areas.extend(
                [beside[1], upright[1]].into_iter().flatten().map(|next| first | boxes[next]),
            );
            for side in beside.into_iter().flatten() {
                areas.extend(
                    upright.into_iter().flatten().map(|next| first | boxes[side] | boxes[next]),
                );
            }
        }
    }
    areas
}

/// The stated sums in which each cell counts once.
fn stated_balances<const W: usize>(rules: &Rules) -> Vec<Balance<W>> {
    let mut balances = Vec::with_capacity(rules.constraints().len());
    for constraint in rules.constraints() {
        let cells = &constraint.cells[..];
        let (plus, minus, total) = match (constraint.kind.form().arithmetic, &constraint.values[..])
        {
            (Total, &[sum]) => (cells, &[][..], sum as i32),
            (Bulb, [1]) => (&cells[1..], &cells[..1], 0),
            (Total | Bulb | EqualSums | NoSum, _) => continue,
        };
        let balance = Balance { plus: Cells::of(plus), minus: Cells::of(minus), total };
        if balance.cells().len() == cells.len() {
            balances.push(balance);
        }
    }
    balances
}

/// That the sum of some cells, less the sum of some others, is a total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Balance<const W: usize> {
    plus: Cells<W>,
    minus: Cells<W>,
    total: i32,
}

impl<const W: usize> Balance<W> {
    fn cells(self) -> Cells<W> {
        self.plus | self.minus
    }

    fn negated(self) -> Self {
        Self { plus: self.minus, minus: self.plus, total: -self.total }
    }

    /// The difference, if that has fewer cells and none counts twice in it.
    fn shortened_by(self, other: Self) -> Self {
        let (plus, minus) = (self.plus | other.minus, self.minus | other.plus);
        let twice = self.plus & other.minus | self.minus & other.plus;
        let total = self.total - other.total;
        let difference = Self { plus: plus - minus, minus: minus - plus, total };
        if twice.is_empty() && difference.cells().len() < self.cells().len() {
            difference
        } else {
            self
        }
    }
}
