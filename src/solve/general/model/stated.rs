//! The propagators for each clause.

use std::sync::Arc;

use super::areas::Connected;
use super::builder::{Builder, has_repeats};
use super::chaos::Chaos;
use super::choice::{Alternative, Choice};
use super::counts::Circles;
use super::diagram::Diagram;
use super::filter::Filter;
use super::pairs::{Link, Relation};
use super::ranks::Rank;
use super::table::Table;
use super::{crossings, families};
use crate::rules::constraints::groups;
use crate::rules::geometry::{Cell, Digits, Mask, all_digits, mask_of};
use crate::rules::{Clause, Kind, Value};

impl Builder<'_> {
    pub fn add_clause(&mut self, clause: Clause) {
        use Kind::*;
        use Relation::{Above, Apart, Below, NoRatio, NoSum, NotConsecutive, Together};
        let (Clause { kind, cells, values, .. }, shape) = (clause, self.rules.shape());
        let (digits, last) = (self.window(cells), cells.len() - 1);
        let (size, value) = (usize::from(digits.count), values.first().copied().unwrap_or(0));
        let number = value as u32;
        let value_bits = || values.iter().fold(0, |bits, value| bits | 1 << value);
        let has_families = size <= families::MAX_SIZE;
        // The count that the lowest digit of a leading cell tells.
        let least = |offset| offset as usize + usize::from(shape.digits_at(cells[0]).lowest);
        match kind {
            Given => self.allow(cells[0], |digit| values.contains(&digit)),
            Odd => self.allow(cells[0], |digit| digit % 2 == 1),
            Even => self.allow(cells[0], |digit| digit % 2 == 0),

            Antiknight | Antiking => self.relate(cells, 1, Apart(1, u32::MAX)),
            Whispers => self.relate(cells, 1, Apart(number, u32::MAX)),
            Difference => self.relate(cells, 1, Apart(number, number)),
            Palindrome | Clone => self.relate(cells, 1, Apart(0, 0)),
            Ratio => self.relate(cells, 1, Relation::Ratio(number)),
            Nonconsecutive => self.relate(cells, 1, NotConsecutive),
            NegativeRatio => self.relate(cells, 1, NoRatio(value_bits())),
            NegativeXv => self.relate(cells, 1, NoSum(value_bits())),
            Thermo | Minimum => self.relate(cells, 1, Below(1)),
            SlowThermo => self.relate(cells, 1, Below(0)),
            Maximum => self.relate(cells, 1, Above(1)),
            RowIndexer | ColumnIndexer | BoxIndexer => match *values {
                [_, own] => self.relate(cells, 1, Together(number, own as u32)),
                _ => self.allow(cells[0], |place| (1..=value).contains(&place)),
            },

            Renban if has_families => self.add_aligned(Filter::Family(&families::RUNS), cells),
            Nabner if has_families => self.add_aligned(Filter::Family(&families::SPACED), cells),
            Renban => {
                self.relate(cells, last, Apart(1, last as u32));
                self.add_distinct(cells);
            }
            Nabner => self.relate(cells, last, Apart(2, u32::MAX)),
            Cage if !values.is_empty() => self.add_cage(cells, value),
            Cage | Disjoint | Windoku | Diagonal | ExtraRegion => self.add_distinct(cells),

            Xv | LittleKiller => self.add_sums(&[(0, cells), (value, &[])]),
            Sum => {
                let weights = values[1..].iter().copied().chain(std::iter::repeat(1));
                self.add_linear(cells.iter().copied().zip(weights), value);
            }
            Arrow if value == 1 => self.add_sums(&[(0, &cells[..1]), (0, &cells[1..])]),
            Arrow => {
                let bulb = (0..number).rev().map(|place| -Value::pow(10, place));
                self.add_linear(cells.iter().copied().zip(bulb.chain(std::iter::repeat(1))), 0);
            }
            DoubleArrow => self.add_equal_sums([&[cells[0], cells[last]], &cells[1..last]]),
            EqualSums => self.add_equal_sums(groups(cells, values)),
            RegionSum => self.add_equal_sums(shape.runs(cells)),
            Zipper => {
                let pairs = Vec::from_iter((0..=last / 2).map(|at| [cells[at], cells[last - at]]));
                let sides = pairs.iter().enumerate();
                self.add_equal_sums(sides.map(|(at, pair)| &pair[usize::from(2 * at == last)..]));
            }

            Entropic => {
                let [low, not_high] = [(size + 1) / 3, size - (size + 1) / 3].map(all_digits);
                self.add_aligned(Filter::Classes([low, not_high & !low, !not_high]), cells);
            }
            Modular => {
                self.add_aligned(Filter::Classes([0, 1, 2].map(|by| 0o111_111_111 << by)), cells);
            }
            Between if last < 2 => {}
            Between => self.add_aligned(Filter::Between, cells),
            Lockout => self.add_aligned(Filter::Lockout { gap: number }, cells),
            Sandwich => self.add(Filter::Sandwich { sum: value, digits }, cells),
            Lunchbox => {
                self.add_distinct(cells);
                self.add_aligned(Filter::Sandwich { sum: value, digits }, cells);
            }
            XSum => self.add(Filter::XSum { sum: value, digits }, cells),
            Skyscraper => {
                let has_zero = digits.lowest == 0;
                self.add(Filter::Skyscraper { seen: value as usize, has_zero }, cells);
            }

            Quadruple => self.add_contains(cells, values, false),
            Contains => self.add_contains(cells, &values[1..], value == 1),
            SameDigits if value == 1 => self.relate(cells, 1, Apart(0, 0)),
            SameDigits => self.add_aligned(Filter::SameDigits { length: value as usize }, cells),
            CountingCircles => {
                for (circles, cells) in Circles::by_houses(shape, cells) {
                    self.add_aligned(Filter::Circles(circles), &cells);
                }
            }
            CountDistinct => self.add_led(Filter::CountDistinct { least: least(0) }, cells, 1),
            ChaosCount => {
                self.bound_count(cells, value, &cells[2..]);
                self.add_led(Filter::CountAlike { least: least(value) }, cells, 1);
            }
            ChaosArrow => {
                let arms = groups(&cells[2..], &values[1..]);
                self.bound_count(
                    cells,
                    value,
                    &Vec::from_iter(arms.flat_map(<[_]>::first).copied()),
                );
                let arms = values[1..].iter().filter(|&&length| length > 0).copied().collect();
                self.add_led(Filter::CountRuns { least: least(value), arms }, cells, 1);
            }

            Custom => self.add_table(cells, values),
            Automaton | Regex => self.add_machine(clause),
            AnyOf => self.add_choice(clause),
            AllOf => unreachable!("its clauses are those of its children"),

            Connected => self.add_area(clause),
            Chaos => {
                let labels = &cells[shape.cell_count()..];
                let chaos =
                    self::Chaos::new(self.rules, labels, value as usize, self.orders_labels);
                self.add(Filter::Chaos(Box::new(chaos)), cells);
            }
            FullRank => {
                let rank = Rank::new(self.rules, clause.constraint);
                self.add(Filter::Rank(rank), &cells[shape.width()..]);
            }
            UntiedRanks => self.add(Filter::NoTies, cells),
        }
    }

    fn add_equal_sums<'c>(&mut self, sides: impl IntoIterator<Item = &'c [Cell]>) {
        self.add_sums(&Vec::from_iter(sides.into_iter().map(|cells| (0, cells))));
    }

    fn add_area(&mut self, Clause { cells, values, constraint, .. }: Clause) {
        let (shape, digits) = (self.rules.shape(), self.window(cells));
        let inside = mask_in(digits, &values[1..]);
        let area = Connected::new(shape, cells, inside, values[0] as usize);
        self.add(Filter::Connected(Box::new(area)), cells);
        // Each area is held against just the next that is stated, which for two is all there is.
        let mut later = self.rules.stated().skip_while(|&it| !std::ptr::eq(it, constraint)).skip(1);
        let next = later.find(|other| other.kind == Kind::Connected && other.cells == cells);
        let other = next.map(|other| mask_in(digits, &other.values[1..]));
        if let Some(other) = other.filter(|other| other & inside == 0) {
            for ring in crossings::rings(shape, cells) {
                self.add(Filter::Uncrossed([inside, other]), &ring);
            }
        }
    }

    /// A cell shares its region with a neighbour. So if they are all `counted`, a clue about that
    /// cell, which follows the clue's own, tells at least 2.
    fn bound_count(&mut self, cells: &[Cell], offset: Value, counted: &[Cell]) {
        let (shape, label) = (self.rules.shape(), cells[1]);
        let mut chaos = self.rules.stated().filter(|it| it.kind == Kind::Chaos && it.values[0] > 1);
        let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| shape.step(label, by));
        if around.iter().flatten().all(|neighbour| counted.contains(neighbour))
            && chaos.any(|chaos| chaos.cells[shape.cell_count()..].contains(&label))
        {
            self.allow(cells[0], |digit| digit + offset > 1);
        }
    }

    fn add_contains(&mut self, cells: &[Cell], listed: &[Value], is_exact: bool) {
        let (digits, mut listed) = (self.window(cells), listed.to_vec());
        listed.sort_unstable();
        let counts = listed.chunk_by(|a, b| a == b).map(|same| (mask_in(digits, same), same.len()));
        self.add_aligned(Filter::Contains { counts: counts.collect(), is_exact }, cells);
    }

    fn add_table(&mut self, cells: &[Cell], fillings: &[Value]) {
        let ranges = Vec::from_iter(cells.iter().map(|&cell| self.digits_at(cell)));
        let bits = fillings.iter().zip(ranges.iter().cycle());
        let bits = Vec::from_iter(bits.map(|(&digit, range)| digit as u8 - range.lowest));
        match *cells {
            [cell] => self.allow(cell, |digit| fillings.contains(&digit)),
            [a, b] => {
                let (pairs, digits) = (bits.as_chunks().0.iter().copied(), [ranges[0], ranges[1]]);
                let tables = self.relations.listed(pairs, digits, self.peers.sees(a, b));
                self.parts.links.push(Link { cells: [a, b], tables });
            }
            _ => {
                let size = ranges.iter().map(|range| range.count).max().unwrap_or(0);
                self.add(Filter::Table(Table::new(size.into(), cells.len(), &bits)), cells);
            }
        }
    }

    fn add_machine(&mut self, Clause { cells, values: breaks, constraint, .. }: Clause) {
        let Some(machine) = &constraint.machine else { return self.fail() };
        let (mut places, mut breaks) = (Vec::new(), breaks.iter().peekable());
        for at in 0..=cells.len() {
            places.extend(std::iter::from_fn(|| breaks.next_if_eq(&&(at as Value))).map(|_| None));
            places.extend(cells.get(at).map(|&cell| Some(self.digits_at(cell))));
        }
        let known = self.diagrams.entry((Arc::as_ptr(machine), places));
        match known.or_insert_with_key(|(_, places)| Diagram::new(machine, places).map(Arc::new)) {
            Some(diagram) => {
                let filter = Filter::Diagram(Arc::clone(diagram), has_repeats(cells));
                self.add(filter, cells);
            }
            None => self.fail(),
        }
    }

    /// Each alternative gets parts of its own, so that nothing else can count on them.
    fn add_choice(&mut self, Clause { constraint, source, .. }: Clause) {
        let is_inner = std::mem::replace(&mut self.is_in_choice, true);
        let (outer, rules) = (std::mem::take(&mut self.parts), self.rules);
        let alternatives = Vec::from_iter(constraint.children.iter().map(|child| {
            rules.for_each_clause_of(child, source, &mut |clause| self.add_clause(clause));
            Alternative::new(std::mem::take(&mut self.parts), &self.relations)
        }));
        (self.parts, self.is_in_choice) = (outer, is_inner);
        if alternatives.is_empty() {
            self.fail();
        } else if !alternatives.iter().any(Alternative::is_empty) {
            let (choice, cells) = Choice::new(alternatives, is_inner);
            self.add(Filter::Choice(choice), &cells);
        }
    }
}

/// The mask of some digits as they are written.
fn mask_in(range: Digits, digits: &[Value]) -> Mask {
    digits.iter().filter_map(|&digit| range.rank(digit.into())).fold(0, |all, it| all | mask_of(it))
}
