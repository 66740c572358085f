//! The propagators for each clause.

use super::Model;
use super::families;
use super::filter::Filter;
use super::pairs::{Pairs, Relation};
use super::peers::Peers;
use super::sums::Equation;
use super::table::Table;
use crate::rules::geometry::{Cell, all_digits};
use crate::rules::{Clause, HouseKind, Kind, Rules};
use crate::runtime::simd::Backend;

type Related = Vec<([Cell; 2], Relation)>;

impl Model {
    /// The propagators that the rules state.
    pub fn new(backend: Backend, rules: &Rules) -> Self {
        let size = rules.digit_count();
        let mut peers = Peers::new(rules.cell_count());
        rules.shape().houses().for_each(|house| peers.link(house));
        rules.for_each_clause(|clause| {
            if clause.kind.is_distinct() {
                peers.link(clause.cells);
            }
        });
        let mut model = Self {
            backend,
            size,
            peers,
            houses: Vec::new(),
            pairs: Pairs::default(),
            filters: Vec::with_capacity(rules.constraints().len()),
            cells: Vec::with_capacity(rules.cell_count()),
            overlaps: Vec::new(),
        };
        let regions = rules
            .shape()
            .houses_of_kind(HouseKind::Region)
            .filter(|_| rules.shape().boxes().is_none());
        regions.for_each(|region| model.add_distinct(region));
        let mut related = Vec::new();
        rules.for_each_clause(|clause| model.add_clause(rules, clause, &mut related));
        model.pairs = Pairs::new(size, &model.peers, &related);
        model.sort_from(0);
        model
    }

    fn add_clause(
        &mut self,
        rules: &Rules,
        Clause { kind, cells, values }: Clause,
        related: &mut Related,
    ) {
        use Kind::*;
        use Relation::{Above, Apart, Below, NoRatio, NoSum, NotConsecutive, Together};
        let (size, last) = (self.size, cells.len() - 1);
        let value = values.first().copied().unwrap_or(0);
        let value_bits = || values.iter().fold(0, |bits, value| bits | 1 << value);
        // Relates each cell to the next `reach`.
        let mut relate = |reach: usize, relation| {
            for (at, &cell) in cells.iter().enumerate() {
                related.extend(
                    cells[at + 1..].iter().take(reach).map(|&next| ([cell, next], relation)),
                );
            }
        };
        let has_families = size <= families::MAX_SIZE;
        match kind {
            Antiknight | Antiking => relate(1, Apart(1, u32::MAX)),
            Whispers => relate(1, Apart(value, u32::MAX)),
            Difference => relate(1, Apart(value, value)),
            Palindrome | Clone => relate(1, Apart(0, 0)),
            Ratio => relate(1, Relation::Ratio(value)),
            Nonconsecutive => relate(1, NotConsecutive),
            NegativeRatio => relate(1, NoRatio(value_bits())),
            NegativeXv => relate(1, NoSum(value_bits())),
            Thermo | Minimum => relate(1, Below(1)),
            SlowThermo => relate(1, Below(0)),
            Maximum => relate(1, Above(1)),
            RowIndexer | ColumnIndexer | BoxIndexer => relate(1, Together(values[0], values[1])),

            Renban if has_families => self.add(Filter::Family(&families::RUNS), cells),
            Nabner if has_families => self.add(Filter::Family(&families::SPACED), cells),
            Renban => {
                relate(last, Apart(1, last as u32));
                self.add_distinct(cells);
            }
            Nabner => relate(last, Apart(2, u32::MAX)),
            Cage if !values.is_empty() && cells.len() < size => {
                self.add_sums(&[(0, cells), (value, &[])]);
                if !has_families {
                    self.add_distinct(cells);
                }
            }
            Cage | Disjoint | Windoku | Diagonal | ExtraRegion => self.add_distinct(cells),

            Xv | LittleKiller => self.add_sums(&[(0, cells), (value, &[])]),
            DoubleArrow => self.add_sums(&[(0, &[cells[0], cells[last]]), (0, &cells[1..last])]),
            RegionSum => {
                self.add_sums(&Vec::from_iter(rules.shape().runs(cells).map(|run| (0, run))))
            }
            Zipper => {
                let pairs = Vec::from_iter((0..=last / 2).map(|at| [cells[at], cells[last - at]]));
                let sides = pairs
                    .iter()
                    .enumerate()
                    .map(|(at, pair)| (0, &pair[usize::from(2 * at == last)..]));
                self.add_sums(&Vec::from_iter(sides));
            }
            Arrow => self.add_arrow(cells, value as usize),

            Odd => self.add(Filter::Within(0x5555_5555), cells),
            Even => self.add(Filter::Within(0xAAAA_AAAA), cells),
            Entropic => {
                let (low, not_high) =
                    (all_digits((size + 1) / 3), all_digits(size - (size + 1) / 3));
                self.add(Filter::Classes([low, not_high & !low, !not_high]), cells);
            }
            Modular => self.add(Filter::Classes([0, 1, 2].map(|by| 0o111_111_111 << by)), cells),
            Between if last < 2 => {}
            Between => self.add(Filter::Between, cells),
            Lockout => self.add(Filter::Lockout { gap: value }, cells),
            Sandwich => self.add(Filter::Sandwich { sum: value }, cells),
            XSum => self.add(Filter::XSum { sum: value }, cells),
            Skyscraper => self.add(Filter::Skyscraper { seen: value as usize }, cells),
            Quadruple => self.add(Filter::Contains(values.to_vec()), cells),
            Custom => self.add(Filter::Table(Table::new(size, cells.len(), values)), cells),
        }
    }

    fn add_distinct(&mut self, cells: &[Cell]) {
        if cells.len() == self.size {
            self.houses.push(cells.to_vec());
        }
        let is_small = cells.len() < self.size && self.size <= families::MAX_SIZE;
        self.add(if is_small { Filter::Family(&families::ANY) } else { Filter::Distinct }, cells);
    }

    fn add_arrow(&mut self, cells: &[Cell], bulb: usize) {
        let (mut equation, mut cells) = (Equation::default(), cells.to_vec());
        equation.add_side(0);
        (0..bulb as u32).rev().for_each(|place| equation.add_term(1, 10u32.pow(place)));
        equation.add_side(0);
        self.add_terms(&mut equation, &mut cells[bulb..]);
        self.add_equation(equation, &cells);
    }

    /// Adds that some sides, each a constant plus some cells, are equal.
    pub(super) fn add_sums(&mut self, sides: &[(u32, &[Cell])]) {
        if let [(extra, cells), (total, [])] | [(total, []), (extra, cells)] = *sides
            && self.size <= families::MAX_SIZE
            && cells.len() <= self.size
            && self.peers.all_see_each_other(cells)
            && let Some(family) =
                total.checked_sub(extra).and_then(|sum| families::SUMS.get(sum as usize))
        {
            return self.add(Filter::Family(family), cells);
        }
        let (mut equation, mut all) = (Equation::default(), Vec::new());
        for &(constant, cells) in sides {
            let start = all.len();
            all.extend(cells);
            equation.add_side(constant);
            self.add_terms(&mut equation, &mut all[start..]);
        }
        self.add_equation(equation, &all);
    }

    fn add_equation(&mut self, mut equation: Equation, cells: &[Cell]) {
        equation.has_repeats = (1..cells.len()).any(|at| cells[..at].contains(&cells[at]));
        self.add(Filter::Equation(equation), cells);
    }

    /// Orders some cells into terms of cells that differ, the longer the better.
    fn add_terms(&self, equation: &mut Equation, mut cells: &mut [Cell]) {
        while !cells.is_empty() {
            // Gathering is quadratic, so a very long sum is taken a stretch at a time.
            let stretch = cells.len().min(64);
            let count = self.peers.gather(&mut cells[..stretch]);
            equation.add_term(count, 1);
            cells = &mut cells[count..];
        }
    }
}
