//! Rules that follow from the houses and the stated sums: innies, outies and leftovers.

use super::Model;
use super::builder::{Builder, StatedSum};
use super::cages::Sets;
use super::cells::{Cells, WIDEST, with_width};
use super::filter::Filter;
use super::lines::total;
use super::overlaps::Overlaps;
use crate::rules::constraints::window;
use crate::rules::geometry::Cell;
use crate::rules::{HouseKind, Rules, Shape};

/// A derived sum with more cells than this prunes too little for its cost, unless they all differ.
const MOST_CELLS: usize = 5;

impl Model {
    /// Appends the propagators that follow from the rules, which pay only if there is a search.
    pub fn strengthen(&mut self, rules: &Rules) {
        let (stated, count) = (self.filters.list.len(), rules.shape().total_cell_count());
        let mut builder = Builder::new(rules, &self.peers, std::mem::take(&mut self.filters));
        if count <= 128 * WIDEST {
            with_width!(count, (), |W, _| builder.derive::<W>(&self.houses, &self.sums));
        }
        self.filters = builder.parts.filters;
        self.filters.sort_from(stated);
        let cages = self.filters.list.iter().map(|(filter, cells)| {
            let Filter::Family(family) = filter else { return Default::default() };
            let cells = &self.filters.cells[cells.clone()];
            let size = usize::from(window(rules.shape(), cells).count);
            (Overlaps::new(rules, cells), Sets::of(family, cells.len(), size))
        });
        self.cages = cages.collect();
    }
}

impl Builder<'_> {
    fn derive<const W: usize>(&mut self, extra_houses: &[Vec<Cell>], sums: &[StatedSum]) {
        if extra_houses.is_empty() && sums.is_empty() {
            return;
        }
        let houses = Vec::from_iter(extra_houses.iter().map(|house| Cells::<W>::of(house)));
        let areas = areas(self.rules.shape(), &houses);
        let balances = Vec::from_iter(sums.iter().filter_map(|sum| self.balance::<W>(sum)));
        extra_houses.iter().for_each(|house| self.add(Filter::House, house));
        if !houses.is_empty() {
            self.add_leftovers(&areas, &houses);
        }
        if !balances.is_empty() {
            self.add_innies_and_outies(&areas, &balances);
        }
    }

    /// A stated sum, if each cell counts once in it.
    fn balance<const W: usize>(&self, sum: &StatedSum) -> Option<Balance<W>> {
        let sides = [&sum.plus, &sum.minus].map(|side| &self.parts.filters.cells[side.clone()]);
        let [plus, minus] = sides.map(Cells::of);
        let balance = Balance { plus, minus, total: sum.total };
        let is_simple = balance.cells().len() == sum.plus.len() + sum.minus.len();
        is_simple.then(|| if plus.len() < minus.len() { balance.negated() } else { balance })
    }

    /// Where as many other houses nearly cover an area, what sticks out holds the digits of what
    /// is left over.
    fn add_leftovers<const W: usize>(&mut self, areas: &[Cells<W>], houses: &[Cells<W>]) {
        let mut found = Vec::new();
        for &area in areas {
            let mut cover = Cells::NONE;
            for &house in houses {
                if 2 * (house & area).len() > self.rules.digit_count() && (house & cover).is_empty()
                {
                    cover = cover | house;
                }
            }
            let halves = [area - cover, cover - area];
            if cover.len() == area.len() && (1..self.rules.digit_count()).contains(&halves[0].len())
            {
                found.push([halves[0].min(halves[1]), halves[0].max(halves[1])]);
            }
        }
        found.sort_unstable();
        found.dedup();
        for [first, second] in found {
            let filter = Filter::SameDigits { length: first.len() };
            self.add(filter, &Vec::from_iter(first.iter().chain(second.iter())));
        }
    }

    /// Takes from each area's total the stated sums that lie mostly inside it, and from each
    /// house's total those that lie wholly inside.
    fn add_innies_and_outies<const W: usize>(&mut self, areas: &[Cells<W>], stated: &[Balance<W>]) {
        let mut found = Vec::new();
        for &area in areas {
            let houses = (area.len() / self.rules.digit_count()) as i32;
            let whole = Balance {
                plus: area,
                minus: Cells::NONE,
                total: houses * total(self.rules.digit_count()),
            };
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
            let is_stated = stated.contains(balance) || stated.contains(&balance.negated());
            !is_stated && (balance.total != 0 || !balance.cells().is_empty())
        });
        for balance in found {
            if balance.cells().is_empty() {
                let cell = stated.iter().flat_map(|balance| balance.cells().iter()).take(1);
                return self.add(Filter::Never, &Vec::from_iter(cell));
            }
            let [plus, minus] =
                [balance.plus, balance.minus].map(|cells| Vec::from_iter(cells.iter()));
            self.add_rank_sums(&[(0, &plus), (balance.total, &minus)]);
        }
    }
}

/// Unions of full houses that do not overlap: each house, runs of rows or of columns, and two or
/// three boxes that touch.
fn areas<const W: usize>(shape: &Shape, extra_houses: &[Cells<W>]) -> Vec<Cells<W>> {
    let size = shape.digit_count();
    let full = |kind| {
        let houses = shape.houses_of_kind(kind).filter(|house| shape.is_full(house));
        Vec::from_iter(houses.map(Cells::<W>::of))
    };
    let boxes = full(HouseKind::Region);
    let mut areas = Vec::from_iter(boxes.iter().filter(|it| !extra_houses.contains(it)).copied());
    areas.extend(extra_houses);
    for lines in [HouseKind::Row, HouseKind::Column].map(full) {
        for first in 0..lines.len() {
            areas.extend(lines[first..].iter().take(size).scan(Cells::NONE, |run, &line| {
                let is_apart = (*run & line).is_empty();
                *run = *run | line;
                is_apart.then_some(*run)
            }));
        }
    }
    if let Some((height, _)) = shape.square_boxes() {
        // There are as many boxes across as a box is high.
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

/// That the ranks of some cells, less those of some others, come to a total.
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
