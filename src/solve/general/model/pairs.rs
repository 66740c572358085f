//! Rules between two cells. Each cell has one propagator, which tells all its partners what its
//! candidates leave them.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::rules::geometry::{Cell, Digits, MAX_SIZE, Mask, bits_of, mask_of};
use crate::solve::general::domains::{Contradiction, Domains};

/// How many digits one look-up covers.
const CHUNK: usize = 5;

/// What a cell's digit and its partner's must satisfy, as they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// They are at least and at most so far apart.
    Apart(u32, u32),
    /// The cell is lower by at least this.
    Below(u32),
    /// The cell is higher by at least this.
    Above(u32),
    /// One is this many times the other.
    Ratio(u32),
    /// Neither is a multiple of the other by a number whose bit is set.
    NoRatio(u128),
    /// Their sum is no number whose bit is set.
    NoSum(u128),
    NotConsecutive,
    /// The cell holds the first digit just when its partner holds the second.
    Together(u32, u32),
}

impl Relation {
    /// The same, as the partner has it.
    fn reversed(self) -> Self {
        match self {
            Self::Below(gap) => Self::Above(gap),
            Self::Above(gap) => Self::Below(gap),
            Self::Together(first, second) => Self::Together(second, first),
            _ => self,
        }
    }

    /// The mask of a partner's digits that a digit allows.
    fn partners(self, own: u32, digits: Digits) -> Mask {
        // Indexers have a relation for every two places, so theirs must be quick to make.
        if let Self::Together(first, second) = self {
            let second = digits.rank(second.into()).map_or(0, mask_of);
            return if own == first { second } else { digits.all() & !second };
        }
        let ranks = (1..=digits.count).filter(|&rank| self.allows(own, digits.written(rank)));
        ranks.map(mask_of).sum()
    }

    fn allows(self, own: u32, other: u32) -> bool {
        let (low, high) = (own.min(other), own.max(other));
        match self {
            Self::Apart(least, most) => (least..=most).contains(&(high - low)),
            Self::Below(gap) => own + gap <= other,
            Self::Above(gap) => own >= other + gap,
            Self::Ratio(ratio) => low * ratio == high,
            Self::NoRatio(ratios) => match high.checked_div(low) {
                Some(ratio) => low * ratio != high || ratios >> ratio & 1 == 0,
                None => high != 0,
            },
            Self::NoSum(sums) => sums.unbounded_shr(low + high) & 1 == 0,
            Self::NotConsecutive => high - low != 1,
            Self::Together(first, second) => (own == first) == (other == second),
        }
    }
}

/// For each digit of a cell, by its bit, those that it allows a partner.
pub type Partners = [Mask; MAX_SIZE];

/// Two cells, and for each the number of the table of what it allows the other.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub cells: [Cell; 2],
    pub tables: [usize; 2],
}

/// The tables in use, each once.
#[derive(Debug, Default)]
pub struct Relations {
    tables: Vec<Partners>,
    numbers: BTreeMap<Partners, usize>,
    known: BTreeMap<(Relation, [Digits; 2], bool), [usize; 2]>,
}

impl Relations {
    pub fn table(&self, number: usize) -> &Partners {
        &self.tables[number]
    }

    /// The tables of a relation between cells with these digits, which perhaps must differ.
    pub fn of(&mut self, relation: Relation, digits: [Digits; 2], must_differ: bool) -> [usize; 2] {
        let key = (relation, digits, must_differ);
        self.known.get(&key).copied().unwrap_or_else(|| {
            let mut tables = empty_tables(digits);
            for (side, relation) in [relation, relation.reversed()].into_iter().enumerate() {
                for (rank, mask) in (1..=digits[side].count).zip(&mut tables[side]) {
                    let same = if must_differ { mask_of(rank) } else { 0 };
                    *mask |=
                        relation.partners(digits[side].written(rank), digits[1 - side]) & !same;
                }
            }
            let numbers = tables.map(|table| self.number(table));
            *self.known.entry(key).or_insert(numbers)
        })
    }

    /// The same, for a relation that allows just these pairs of bits.
    pub fn listed(
        &mut self,
        pairs: impl Iterator<Item = [u8; 2]>,
        digits: [Digits; 2],
        must_differ: bool,
    ) -> [usize; 2] {
        let mut tables = empty_tables(digits);
        for [a, b] in pairs.filter(|[a, b]| !must_differ || a != b) {
            tables[0][usize::from(a)] |= 1 << b;
            tables[1][usize::from(b)] |= 1 << a;
        }
        tables.map(|table| self.number(table))
    }

    fn number(&mut self, table: Partners) -> usize {
        *self.numbers.entry(table).or_insert_with(|| {
            self.tables.push(table);
            self.tables.len() - 1
        })
    }
}

/// The tables of two cells that allow each other nothing. They have the bits past a partner's
/// digits, so that a table that allows all of those gives a full mask.
fn empty_tables(digits: [Digits; 2]) -> [Partners; 2] {
    [1, 0].map(|partner| [!digits[partner].all(); MAX_SIZE])
}

/// Narrows two cells by the table of the first.
#[inline(always)]
pub fn narrow_pair(masks: &mut [Mask], partners: &Partners) {
    let (mut first, mut second) = (0, 0);
    for bit in bits_of(masks[0]) {
        first |= Mask::from(partners[bit] & masks[1] != 0) << bit;
        second |= partners[bit] & masks[1];
    }
    masks.copy_from_slice(&[first, second]);
}

/// For each chunk of a cell's mask, and each value of it, the digits that it allows a partner.
type Supports = [[Mask; 1 << CHUNK]; MAX_SIZE.div_ceil(CHUNK)];

/// The propagators of all the cells that have partners.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    size: usize,
    /// Each propagator's cell, and its stretch of `fans`.
    cells: Vec<([Cell; 1], Range<usize>)>,
    /// An index into `supports`, and the stretch of `partners` that it applies to.
    fans: Vec<(usize, Range<usize>)>,
    partners: Vec<Cell>,
    supports: Vec<Supports>,
}

impl Pairs {
    /// The propagators for some links, between cells with at most `size` digits.
    pub fn new(size: usize, relations: &Relations, links: &[Link]) -> Self {
        let supports = relations.tables.iter().map(|table| supports(size, table)).collect();
        let partners = Vec::with_capacity(2 * links.len());
        let mut pairs = Self { size, supports, partners, ..Self::default() };
        let mut arcs = Vec::with_capacity(2 * links.len());
        for &Link { cells: [a, b], tables: [forth, back] } in links {
            arcs.extend([(a as u16, forth as u32, b as u16), (b as u16, back as u32, a as u16)]);
        }
        arcs.sort_unstable_by_key(|&(cell, table, _)| u64::from(cell) << 32 | u64::from(table));
        for star in arcs.chunk_by(|a, b| a.0 == b.0) {
            let first_fan = pairs.fans.len();
            for fan in star.chunk_by(|a, b| a.1 == b.1) {
                let start = pairs.partners.len();
                pairs.partners.extend(fan.iter().map(|arc| Cell::from(arc.2)));
                pairs.fans.push((fan[0].1 as usize, start..pairs.partners.len()));
            }
            pairs.cells.push(([star[0].0.into()], first_fan..pairs.fans.len()));
        }
        pairs
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The one cell that a propagator reads.
    #[inline(always)]
    pub fn cell(&self, index: usize) -> &[Cell] {
        &self.cells[index].0
    }

    /// The digits of a propagator's cell that allow a partner a digit, by a rule under which those
    /// of `mask` do not. Without such a rule, all but `mask`.
    #[inline(always)]
    pub fn supports(&self, index: usize, mask: Mask, partner: Cell, digit: Mask) -> Mask {
        for (table, partners) in &self.fans[self.cells[index].1.clone()] {
            if self.partners[partners.clone()].contains(&partner) {
                let allows = |bit: usize| self.supports[*table][bit / CHUNK][1 << (bit % CHUNK)];
                let digits = (0..self.size).map(|bit| Mask::from(allows(bit) & digit != 0) << bit);
                let digits = digits.sum::<Mask>();
                if digits & mask == 0 {
                    return digits;
                }
            }
        }
        !mask
    }

    #[inline(always)]
    pub fn narrow(&self, index: usize, domains: &mut impl Domains) -> Result<(), Contradiction> {
        let ([cell], fans) = &self.cells[index];
        let mask = domains.get(*cell) as usize;
        for (table, partners) in &self.fans[fans.clone()] {
            let look_up = |chunk: usize| {
                self.supports[*table][chunk][(mask >> (CHUNK * chunk)) % (1 << CHUNK)]
            };
            let allowed = (2..self.size.div_ceil(CHUNK))
                .fold(look_up(0) | look_up(1), |all, chunk| all | look_up(chunk));
            if allowed != Mask::MAX {
                for &partner in &self.partners[partners.clone()] {
                    domains.keep(partner, allowed)?;
                }
            }
        }
        Ok(())
    }
}

fn supports(size: usize, partners: &Partners) -> Supports {
    let mut supports: Supports = [[0; _]; _];
    for (own, allowed) in partners[..size].iter().enumerate() {
        let (chunk, bit) = (&mut supports[own / CHUNK], 1 << (own % CHUNK));
        (0..bit).for_each(|lower| chunk[bit | lower] = chunk[lower] | allowed);
    }
    supports
}
