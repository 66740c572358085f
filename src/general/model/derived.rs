//! Rules that follow from the houses and the stated sums: innies, outies and leftovers.

use std::ops::{BitAnd, BitOr, Sub};

use super::Model;
use super::filter::Filter;
use super::lines::total;
use crate::geometry::{Cell, MAX_SIZE};
use crate::rules::{Kind, Rules};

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
    }

    fn derive<const W: usize>(&mut self, rules: &Rules) {
        let size = self.size;
        let of_rules =
            rules.houses().take(if rules.boxes().is_some() { 3 * size } else { 2 * size });
        let houses = Vec::from_iter(of_rules.chain(self.houses()).map(Cells::<W>::of));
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

    /// Takes from each area's total the stated sums that lie mostly inside it.
    fn add_innies_and_outies<const W: usize>(&mut self, areas: &[Cells<W>], stated: &[Balance<W>]) {
        let mut found = Vec::new();
        for &area in areas {
            let houses = (area.len() / self.size) as i32;
            let whole =
                Balance { plus: area, minus: Cells::NONE, total: houses * total(self.size) as i32 };
            let (mut fewest, mut innies, mut outies) = (whole, whole, whole);
            for &balance in stated.iter().filter(|balance| !(balance.cells() & area).is_empty()) {
                for balance in [balance, balance.negated()]
                    .into_iter()
                    .take(if balance.minus.is_empty() { 1 } else { 2 })
                {
                    if let Some(rest) = fewest.less(balance)
                        && rest.cells().len() < fewest.cells().len()
                    {
                        fewest = rest;
                    }
                }
                if balance.minus.is_empty() {
                    if (balance.plus - innies.plus).is_empty() {
                        innies = innies.less(balance).unwrap_or(innies);
                    }
                    outies = outies.less(balance).unwrap_or(outies);
                }
            }
            let count = |b: Balance<W>| b.cells().len() as u32;
            if fewest != whole && count(fewest) <= 6 {
                found.push(fewest);
            }
            if innies != whole && count(innies) <= 6 {
                found.push(innies);
            }
            if outies != whole && count(outies) <= 6 {
                found.push(outies);
            }
        }
        found.iter_mut().for_each(|balance| *balance = balance.negated().max(*balance));
        found.sort_unstable();
        found.dedup();
        for balance in found {
            if balance.cells().is_empty() || stated.contains(&balance) {
                if balance.cells().is_empty() && balance.total != 0 {
                    self.add(Filter::Within(0), &[0]);
                }
                continue;
            }
            let [plus, minus] =
                [balance.plus, balance.minus].map(|cells| Vec::from_iter(cells.iter()));
            let [extra, total] = [-balance.total, balance.total].map(|side| side.max(0) as u32);
            self.add_sums(&[(extra, &plus), (total, &minus)]);
        }
    }
}

/// Unions of houses that do not overlap: each house, runs of rows or of columns, and two or three
/// regions that touch.
fn areas<const W: usize>(rules: &Rules, houses: &[Cells<W>]) -> Vec<Cells<W>> {
    let size = rules.size();
    let mut areas = houses[2 * size..].to_vec();
    for lines in houses[..2 * size].chunks(size) {
        for first in 0..size {
            areas.extend(lines[first..].iter().scan(Cells::NONE, |run, &line| {
                *run = *run | line;
                Some(*run)
            }));
        }
    }
    areas
}

/// The stated sums in which each cell counts once.
fn stated_balances<const W: usize>(rules: &Rules) -> Vec<Balance<W>> {
    let mut balances = Vec::with_capacity(rules.constraints().len());
    for constraint in rules.constraints() {
        let cells = &constraint.cells[..];
        let (plus, minus, total) = match (constraint.kind, &constraint.values[..]) {
            (Kind::Cage | Kind::Xv | Kind::LittleKiller, &[sum]) => (cells, &[][..], sum as i32),
            (Kind::Arrow, [1]) => (&cells[1..], &cells[..1], 0),
            _ => continue,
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

    /// The difference, unless a cell would count twice in it.
    fn less(self, other: Self) -> Option<Self> {
        let (plus, minus) = (self.plus | other.minus, self.minus | other.plus);
        let twice = self.plus & other.minus | self.minus & other.plus;
        let total = self.total - other.total;
        twice.is_empty().then_some(Self { plus: plus - minus, minus: minus - plus, total })
    }
}

/// A set of cells, in `W` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Cells<const W: usize>([u128; W]);

impl<const W: usize> Cells<W> {
    const NONE: Self = Self([0; W]);

    fn of(cells: &[Cell]) -> Self {
        let mut set = Self::NONE;
        cells.iter().for_each(|cell| set.0[cell / 128] |= 1 << (cell % 128));
        set
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn is_empty(self) -> bool {
        self == Self::NONE
    }

    fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let (at, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
            let cell = 128 * at + word.trailing_zeros() as usize;
            *word &= *word - 1;
            Some(cell)
        })
    }
}

impl<const W: usize> BitAnd for Cells<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const W: usize> BitOr for Cells<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const W: usize> Sub for Cells<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| self.0[at] & !other.0[at]))
    }
}
