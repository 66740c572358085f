//! Rules that follow from the houses and the stated sums: innies, outies and leftovers.

use fearless_simd::Simd;

use super::Model;
use super::builder::{Builder, StatedSum};
use super::cages::Sets;
use super::cells::{Cells, WIDEST, with_width};
use super::filter::Filter;
use super::lines::total;
use super::overlaps::Finder;
use crate::rules::constraints::window;
use crate::rules::geometry::Cell;
use crate::rules::{HouseKind, Rules, Shape};
use crate::runtime::simd::{Backend, with_widest};

/// A derived sum with more cells than this prunes too little for its cost, unless they all differ.
const MOST_CELLS: usize = 5;

/// Evaluates an expression that counts many sets of `W` words. For the commonest, that is worth
/// compiling for the instructions in use, since the oldest CPUs have none that counts bits.
macro_rules! counting {
    ($backend:expr, $width:ident, $body:expr) => {
        if const { $width == 1 } {
            with_widest!($backend, |simd| simd.vectorize(
                #[inline(always)]
                || $body
            ))
        } else {
            $body
        }
    };
}

impl Model {
    /// Appends the propagators that follow from the rules, which pay only if there is a search.
    pub fn strengthen(&mut self, rules: &Rules) {
        let (stated, count) = (self.filters.list.len(), rules.shape().total_cell_count());
        let mut builder = Builder::new(rules, &self.peers, std::mem::take(&mut self.filters));
        if count <= 128 * WIDEST {
            with_width!(count, (), |W, _| builder.derive::<W>(
                self.backend,
                &self.houses,
                &self.sums
            ));
        }
        self.filters = builder.parts.filters;
        self.filters.sort_from(stated);
        let mut overlaps = Finder::new(rules.shape());
        let cages = self.filters.list.iter().map(|(filter, cells)| {
            let Filter::Family(family) = filter else { return Default::default() };
            let cells = &self.filters.cells[cells.clone()];
            let size = usize::from(window(rules.shape(), cells).count);
            let start = overlaps.found.len();
            overlaps.add(cells);
            (start..overlaps.found.len(), Sets::of(family, cells.len(), size))
        });
        self.cages = cages.collect();
        self.overlaps = overlaps.found;
    }
}

impl Builder<'_> {
    fn derive<const W: usize>(
        &mut self,
        backend: Backend,
        extra_houses: &[Vec<Cell>],
        sums: &[StatedSum],
    ) {
        if extra_houses.is_empty() && sums.is_empty() {
            return;
        }
        let houses = Vec::from_iter(extra_houses.iter().map(|house| Cells::<W>::of(house)));
        let areas = areas(self.rules.shape(), &houses);
        let balances = Vec::from_iter(sums.iter().filter_map(|sum| self.balance::<W>(sum)));
        extra_houses.iter().for_each(|house| self.add(Filter::House, house));
        if !houses.is_empty() {
            let size = self.rules.digit_count();
            self.add_leftovers(counting!(backend, W, leftovers(size, &areas, &houses)));
        }
        if !balances.is_empty() {
            let size = self.rules.digit_count();
            let found = counting!(backend, W, innies_and_outies(size, &areas, &balances));
            self.add_balances(found, &balances);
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

    fn add_leftovers<const W: usize>(&mut self, mut found: Vec<[Cells<W>; 2]>) {
        found.sort_unstable();
        found.dedup();
        let mut cells = Vec::new();
        self.parts.filters.list.reserve(found.len());
        for halves in found {
            let length = list(halves, &mut cells);
            self.add(Filter::SameDigits { length }, &cells);
        }
    }

    fn add_balances<const W: usize>(&mut self, mut found: Vec<Balance<W>>, stated: &[Balance<W>]) {
        found.iter_mut().for_each(|balance| *balance = balance.negated().max(*balance));
        found.sort_unstable();
        found.dedup();
        // One with no cells says nothing, unless the stated sums cannot all be right.
        found.retain(|balance| {
            let is_alike = |it: &&Balance<W>| it.cells() == balance.cells();
            let mut alike = stated.iter().filter(is_alike);
            let is_stated = alike.any(|it| it == balance || it.negated() == *balance);
            !is_stated && (balance.total != 0 || !balance.cells().is_empty())
        });
        let mut cells = Vec::new();
        self.parts.filters.list.reserve(found.len());
        for balance in found {
            if balance.cells().is_empty() {
                let cell = stated.iter().flat_map(|balance| balance.cells().iter()).take(1);
                return self.add(Filter::Never, &Vec::from_iter(cell));
            }
            let middle = list([balance.plus, balance.minus], &mut cells);
            self.add_rank_sums(&[(0, &cells[..middle]), (balance.total, &cells[middle..])]);
        }
    }
}

/// Writes the cells of one set and then of another, and tells where the second starts.
fn list<const W: usize>([first, second]: [Cells<W>; 2], cells: &mut Vec<Cell>) -> usize {
    cells.clear();
    cells.extend(first.iter());
    let middle = cells.len();
    cells.extend(second.iter());
    middle
}

/// Where as many other houses nearly cover an area, what sticks out holds the digits of what is left
/// over.
#[inline(always)]
fn leftovers<const W: usize>(
    size: usize,
    areas: &[Cells<W>],
    houses: &[Cells<W>],
) -> Vec<[Cells<W>; 2]> {
    let mut found = Vec::with_capacity(areas.len());
    for &area in areas {
        let mut cover = Cells::NONE;
        for &house in houses {
            let is_taken = (2 * (house & area).len() > size) & (house & cover).is_empty();
            cover = cover | if is_taken { house } else { Cells::NONE };
        }
        let halves = [area - cover, cover - area];
        if cover.len() == area.len() && (1..size).contains(&halves[0].len()) {
            found.push([halves[0].min(halves[1]), halves[0].max(halves[1])]);
        }
    }
    found
}

/// Takes from each area's total the stated sums that lie mostly inside it, and from each house's
/// total those that lie wholly inside.
#[inline(always)]
fn innies_and_outies<const W: usize>(
    size: usize,
    areas: &[Cells<W>],
    stated: &[Balance<W>],
) -> Vec<Balance<W>> {
    let mut found = Vec::with_capacity(areas.len());
    for &area in areas {
        let houses = (area.len() / size) as i32;
        let whole = Balance { plus: area, minus: Cells::NONE, total: houses * total(size) };
        let (mut fewest, mut innies) = (whole, whole);
        for &balance in stated {
            if (balance.cells() & area).is_empty() {
                continue;
            }
            fewest = fewest.shortened_by(balance);
            if !balance.minus.is_empty() {
                fewest = fewest.shortened_by(balance.negated());
            } else if houses == 1 && (balance.plus - innies.plus).is_empty() {
                innies = innies.shortened_by(balance);
            }
        }
        if fewest != whole && fewest.cells().len() <= MOST_CELLS {
            found.push(fewest);
        }
        if innies != whole {
            found.push(innies);
        }
    }
    found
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
    let mut areas = Vec::<Cells<W>>::with_capacity(size * (size + 8));
    areas.extend(boxes.iter().filter(|it| !extra_houses.contains(it)).chain(extra_houses));
    for lines in [HouseKind::Row, HouseKind::Column].map(full) {
        for first in 0..lines.len() {
            let mut run = Cells::NONE;
            for &line in lines[first..].iter().take(size) {
                if !(run & line).is_empty() {
                    break;
                }
                run = run | line;
                areas.push(run);
            }
        }
    }
    if let Some((height, _)) = shape.square_boxes() {
        // There are as many boxes across as a box is high.
        for (at, &first) in boxes.iter().enumerate() {
            let beside =
                [(at % height > 0).then(|| at - 1), ((at + 1) % height > 0).then_some(at + 1)];
            let upright = [at.checked_sub(height), (at + height < size).then_some(at + height)];
            for next in [beside[1], upright[1]].into_iter().flatten() {
                areas.push(first | boxes[next]);
            }
            for side in beside.into_iter().flatten() {
                for next in upright.into_iter().flatten() {
                    areas.push(first | boxes[side] | boxes[next]);
                }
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
    #[inline(always)]
    fn shortened_by(self, other: Self) -> Self {
        let twice = self.plus & other.minus | self.minus & other.plus;
        let cancelled = self.plus & other.plus | self.minus & other.minus;
        if !twice.is_empty() || 2 * cancelled.len() <= other.cells().len() {
            return self;
        }
        let (plus, minus) = (self.plus | other.minus, self.minus | other.plus);
        Self { plus: plus - cancelled, minus: minus - cancelled, total: self.total - other.total }
    }
}
