//! Making propagators, whatever the ranges of their cells' digits.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::diagram::Diagram;
use super::families;
use super::filter::{Filter, Filters, Scratch};
use super::pairs::{Link, Relation, Relations};
use super::peers::Peers;
use super::sums::Equation;
use crate::rules::constraints::{Machine, window};
use crate::rules::geometry::{Cell, Digits, Mask, mask_of};
use crate::rules::{Rules, Value};

/// The digits that a line may hold at each place. A break has none.
type Alphabets = Vec<Option<Digits>>;

/// What some clauses come to.
#[derive(Debug, Default)]
pub struct Parts {
    /// Rules on one cell.
    pub allowed: Vec<(Cell, Mask)>,
    pub links: Vec<Link>,
    pub filters: Filters,
    /// The groups of cells that hold each of the grid's digits once.
    pub houses: Vec<Vec<Cell>>,
    pub sums: Vec<StatedSum>,
}

/// That the ranks in one stretch of [`Filters::cells`], less those in another, come to a total.
#[derive(Clone, Debug)]
pub struct StatedSum {
    pub plus: Range<usize>,
    pub minus: Range<usize>,
    pub total: Value,
}

/// Gathers [`Parts`]. Whatever it is adding, it may count on the `peers`.
pub struct Builder<'a> {
    pub rules: &'a Rules,
    pub peers: &'a Peers,
    pub parts: Parts,
    pub relations: Relations,
    /// What each machine unrolls to on each sort of line.
    pub diagrams: BTreeMap<(*const Machine, Alphabets), Option<Arc<Diagram>>>,
    /// Whether the parts are those of an alternative.
    pub is_in_choice: bool,
    /// Whether chaos regions must be numbered in reading order.
    pub orders_labels: bool,
}

impl<'a> Builder<'a> {
    pub fn new(rules: &'a Rules, peers: &'a Peers, filters: Filters) -> Self {
        let (relations, diagrams) = Default::default();
        let parts = Parts { filters, ..Parts::default() };
        Self { rules, peers, parts, relations, diagrams, is_in_choice: false, orders_labels: true }
    }

    pub fn digits_at(&self, cell: Cell) -> Digits {
        self.rules.shape().digits_at(cell)
    }

    pub fn window(&self, cells: &[Cell]) -> Digits {
        window(self.rules.shape(), cells)
    }

    /// Keeps a cell to the digits that pass a test.
    pub fn allow(&mut self, cell: Cell, test: impl Fn(Value) -> bool) {
        let digits = self.digits_at(cell);
        let ranks = (1..=digits.count).filter(|&rank| test(digits.written(rank) as Value));
        self.parts.allowed.push((cell, ranks.map(mask_of).sum()));
    }

    /// Adds that nothing will do.
    pub fn fail(&mut self) {
        self.parts.allowed.extend(self.rules.shape().cells().next().map(|cell| (cell, 0)));
    }

    /// Relates each cell to the next `reach`.
    pub fn relate(&mut self, cells: &[Cell], reach: usize, relation: Relation) {
        for (at, &cell) in cells.iter().enumerate() {
            for &next in cells[at + 1..].iter().take(reach) {
                let digits = [cell, next].map(|cell| self.digits_at(cell));
                let tables = self.relations.of(relation, digits, self.peers.sees(cell, next));
                self.parts.links.push(Link { cells: [cell, next], tables });
            }
        }
    }

    /// Adds a filter that knows the range of each of its cells.
    pub fn add(&mut self, filter: Filter, cells: &[Cell]) {
        self.parts.filters.push(filter, cells);
    }

    /// Adds a filter to which bit 0 of every mask is the lowest digit of its cells' window.
    pub fn add_aligned(&mut self, filter: Filter, cells: &[Cell]) {
        self.add_led(filter, cells, 0);
    }

    /// The same, but the first `leaders` cells keep their own masks, and are not in the window.
    pub fn add_led(&mut self, filter: Filter, cells: &[Cell], leaders: usize) {
        if is_aligned(self.rules, &cells[leaders..]) {
            return self.add(filter, cells);
        }
        let lowest = self.window(&cells[leaders..]).lowest;
        let shifts = cells[leaders..].iter().map(|&cell| self.digits_at(cell).lowest - lowest);
        let shifts = std::iter::repeat_n(0, leaders).chain(shifts).collect();
        self.add(Filter::Shifted(Box::new(filter), shifts), cells);
    }

    pub fn add_distinct(&mut self, cells: &[Cell]) {
        let (digits, shape) = (self.window(cells), self.rules.shape());
        if digits == shape.digits() && shape.is_full(cells) && is_aligned(self.rules, cells) {
            self.parts.houses.push(cells.to_vec());
        }
        let size = usize::from(digits.count);
        let is_small = cells.len() < size && size <= families::MAX_SIZE;
        let filter = if is_small { Filter::Family(&families::ANY) } else { Filter::Distinct };
        self.add_aligned(filter, cells);
    }

    /// Adds that some cells differ, and have a sum that they can have.
    pub fn add_cage(&mut self, cells: &[Cell], sum: Value) {
        let size = usize::from(self.window(cells).count);
        if cells.len() < size {
            self.add_sums(&[(0, cells), (sum, &[])]);
        }
        let last = self.parts.filters.list.last();
        if cells.len() == size || !matches!(last, Some((Filter::Family(_), _))) {
            self.add_distinct(cells);
        }
    }

    /// Adds that some sides, each a constant plus the digits of some cells, are equal.
    pub fn add_sums(&mut self, sides: &[(Value, &[Cell])]) {
        let of_ranks = |&(constant, cells): &(Value, &'_ [Cell])| {
            constant + cells.iter().map(|&cell| self.excess(cell)).sum::<Value>()
        };
        let mut scratch = Scratch::<_, 2>::new();
        let ranked = scratch.take(sides.len());
        ranked.iter_mut().zip(sides).for_each(|(ranked, side)| *ranked = (of_ranks(side), side.1));
        let mut start = self.parts.filters.cells.len();
        for pair in ranked.windows(2) {
            let (middle, total) = (start + pair[0].1.len(), pair[1].0 - pair[0].0);
            let (plus, minus) = (start..middle, middle..middle + pair[1].1.len());
            self.parts.sums.push(StatedSum { plus, minus, total });
            start = middle;
        }
        self.add_rank_sums(ranked);
    }

    /// The same, of the cells' ranks.
    pub fn add_rank_sums(&mut self, sides: &[(Value, &[Cell])]) {
        if let [(extra, cells), (total, [])] | [(total, []), (extra, cells)] = *sides
            && let size = usize::from(self.window(cells).count)
            && size <= families::MAX_SIZE
            && (1..=size).contains(&cells.len())
            && self.peers.all_see_each_other(cells)
            && let Some(family) = families::SUMS.get((total - extra) as usize)
        {
            return self.add(Filter::Family(family), cells);
        }
        let count = sides.iter().map(|side| side.1.len()).sum();
        let (mut equation, mut all) = (Equation::default(), Vec::with_capacity(count));
        let least = sides.iter().map(|side| side.0).min().unwrap_or(0);
        for &(constant, cells) in sides {
            let start = all.len();
            all.extend(cells);
            equation.add_side(constant.abs_diff(least));
            self.add_terms(&mut equation, &mut all[start..], 1);
        }
        if !all.is_empty() {
            equation.has_repeats = has_repeats(&all);
            self.add(Filter::Equation(equation), &all);
        } else if sides.iter().any(|side| side.0 != least) {
            self.fail();
        }
    }

    /// Adds that the digits of some cells, each times its weight, come to a total.
    pub fn add_linear(&mut self, terms: impl Iterator<Item = (Cell, Value)>, total: Value) {
        let mut listed = Vec::from_iter(terms);
        listed.sort_unstable();
        let merged = listed.chunk_by(|a, b| a.0 == b.0);
        let merged = merged.map(|same| (same.iter().map(|term| term.1).sum::<Value>(), same[0].0));
        let mut terms = Vec::from_iter(merged.filter(|term| term.0 != 0));
        terms.sort_unstable();
        let mut cells = Vec::from_iter(terms.iter().map(|term| term.1));
        let negatives = terms.partition_point(|term| term.0 < 0);
        if terms.iter().all(|term| term.0.abs() == 1) {
            return self.add_sums(&[(0, &cells[negatives..]), (total, &cells[..negatives])]);
        }
        let excess: Value = terms.iter().map(|&(weight, cell)| weight * self.excess(cell)).sum();
        let (mut equation, mut rest) = (Equation::default(), &mut cells[..]);
        let sides = [(total - excess, &terms[..negatives]), (excess - total, &terms[negatives..])];
        for (constant, terms) in sides {
            equation.add_side(constant.max(0) as u32);
            for alike in terms.chunk_by(|a, b| a.0 == b.0) {
                let cells = rest.split_off_mut(..alike.len()).unwrap_or_default();
                self.add_terms(&mut equation, cells, alike[0].0.unsigned_abs());
            }
        }
        self.add(Filter::Equation(equation), &cells);
    }

    /// Orders some cells into terms of cells that differ, the longer the better.
    fn add_terms(&self, equation: &mut Equation, mut cells: &mut [Cell], weight: u32) {
        while !cells.is_empty() {
            // Gathering is quadratic, so a very long list is taken a stretch at a time.
            let stretch = cells.len().min(64);
            let count = self.peers.gather(&mut cells[..stretch]);
            equation.add_term(count, self.window(&cells[..count]).count.into(), weight);
            cells = &mut cells[count..];
        }
    }

    /// How much a cell's digit is more than its rank.
    fn excess(&self, cell: Cell) -> Value {
        Value::from(self.digits_at(cell).lowest) - 1
    }
}

/// Whether a cell is listed more than once.
pub fn has_repeats(cells: &[Cell]) -> bool {
    (1..cells.len()).any(|at| cells[..at].contains(&cells[at]))
}

/// Whether a bit stands for the same digit in the masks of all these cells.
pub fn is_aligned(rules: &Rules, cells: &[Cell]) -> bool {
    let lowest = |cell: Cell| rules.shape().digits_at(cell).lowest;
    rules.shape().hidden().is_empty() || cells.windows(2).all(|it| lowest(it[0]) == lowest(it[1]))
}
