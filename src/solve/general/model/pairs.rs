//! Rules between two cells. Each cell has one propagator, which tells all its partners what its
//! candidates leave them.

use std::ops::Range;

use super::peers::Peers;
use crate::rules::geometry::{Cell, MAX_SIZE, Mask, all_digits, bits_of};
use crate::solve::general::domains::{Contradiction, Domains};

/// How many digits one look-up covers.
const CHUNK: usize = 5;

/// What a cell's digit and its partner's must satisfy.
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
    NoRatio(u32),
    /// Their sum is no number whose bit is set.
    NoSum(u32),
    NotConsecutive,
    /// The cell holds the first digit just when its partner holds the second.
    Together(u32, u32),
}

impl Relation {
    fn allows(self, own: u32, other: u32) -> bool {
        let (low, high) = (own.min(other), own.max(other));
        match self {
            Self::Apart(least, most) => (least..=most).contains(&(high - low)),
            Self::Below(gap) => own + gap <= other,
            Self::Above(gap) => own >= other + gap,
            Self::Ratio(ratio) => low * ratio == high,
            Self::NoRatio(ratios) => bits_of(ratios).all(|ratio| low * ratio as u32 != high),
            Self::NoSum(sums) => sums.unbounded_shr(low + high) & 1 == 0,
            Self::NotConsecutive => high - low != 1,
            Self::Together(first, second) => (own == first) == (other == second),
        }
    }

    /// The same, as the partner has it.
    fn reversed(self) -> Self {
        match self {
            Self::Below(gap) => Self::Above(gap),
            Self::Above(gap) => Self::Below(gap),
            Self::Together(first, second) => Self::Together(second, first),
            symmetric => symmetric,
        }
    }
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
    /// The propagators for some relations between a cell and a partner.
    pub fn new(size: usize, peers: &Peers, related: &[([Cell; 2], Relation)]) -> Self {
        let mut pairs = Self { size, ..Self::default() };
        let mut known = Vec::new();
        let mut arcs = Vec::with_capacity(2 * related.len());
        for &([a, b], relation) in related {
            for (cell, partner, relation) in [(a, b, relation), (b, a, relation.reversed())] {
                let key = (relation, peers.sees(a, b));
                let table = known.iter().rposition(|&other| other == key).unwrap_or_else(|| {
                    known.push(key);
                    pairs.supports.push(supports(size, relation, key.1));
                    known.len() - 1
                });
                arcs.push((cell as u16, table as u16, partner as u16));
            }
        }
        arcs.sort_unstable_by_key(|&(cell, table, _)| u32::from(cell) << 16 | u32::from(table));
        for star in arcs.chunk_by(|a, b| a.0 == b.0) {
            let first_fan = pairs.fans.len();
            for fan in star.chunk_by(|a, b| a.1 == b.1) {
                let start = pairs.partners.len();
                pairs.partners.extend(fan.iter().map(|arc| Cell::from(arc.2)));
                pairs.fans.push((fan[0].1.into(), start..pairs.partners.len()));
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
            if allowed != all_digits(self.size) {
                for &partner in &self.partners[partners.clone()] {
                    domains.keep(partner, allowed)?;
                }
            }
        }
        Ok(())
    }
}

fn supports(size: usize, relation: Relation, must_differ: bool) -> Supports {
    let mut supports: Supports = [[0; _]; _];
    for own in 0..size as u32 {
        let fits =
            |&other: &u32| relation.allows(own + 1, other + 1) && !(must_differ && own == other);
        let allowed = (0..size as u32).filter(fits).fold(0, |all, other| all | 1 << other);
        let (chunk, bit) = (&mut supports[own as usize / CHUNK], 1 << (own as usize % CHUNK));
        (0..bit).for_each(|lower| chunk[bit | lower] = chunk[lower] | allowed);
    }
    supports
}
