//! Reasoning on constraints.
//!
//! Each clause that says more than that its cells differ is a [`Clue`], and so is each sum that
//! follows from house totals. A [`Reading`] lists a clue's cases, and a few [`Method`]s draw every
//! named technique from such lists. A kind of constraint that nothing here knows is read through
//! its plain test.

pub mod areas;
mod drops;
mod fillings;
mod finding;
pub mod lines;
mod methods;
mod notebook;
pub mod pairs;
mod reading;
pub mod sets;
pub mod sums;
mod walk;

use std::sync::Arc;

use self::areas::Area;
pub use self::areas::{Class, TIERS};
pub use self::drops::{Cause, Drop, used_up};
pub use self::methods::{Method, among_derived, among_stated, last_cell};
pub use self::notebook::Notebook;
pub use self::reading::{Form, Reading};
use self::sums::Sum;
use super::atlas::Atlas;
use super::step::sorted;
use crate::rules::constraints::{Division, Entry, Machine, Value, groups};
use crate::rules::geometry::{Cell, Digit, Mask, digits_of, mask_of};
use crate::rules::{Clause, Constraint, Kind, Rules};

/// The most cells among which a clue looks for peers.
const MOST_COMPARED: usize = 64;

/// A clause, less its cells.
#[derive(Clone, Debug)]
pub struct Part {
    pub kind: Kind,
    pub values: Vec<Value>,
    /// The index of the outermost constraint around it.
    pub source: usize,
    /// Its own constraint, if that is another.
    inner: Option<Box<Constraint>>,
    /// The words of its setter.
    pub text: Option<Box<str>>,
}

impl Part {
    pub fn new(rules: &Rules, clause: Clause) -> Self {
        let Clause { kind, values, constraint, text, source, .. } = clause;
        let inner =
            (rules.constraints()[source].kind == Kind::AllOf).then(|| Box::new(constraint.clone()));
        Self { kind, values: values.to_vec(), source, inner, text: text.map(Box::from) }
    }

    pub fn constraint<'a>(&'a self, rules: &'a Rules) -> &'a Constraint {
        self.inner.as_deref().unwrap_or(&rules.constraints()[self.source])
    }

    /// The clause again, given its cells.
    pub fn on<'a>(&'a self, rules: &'a Rules, cells: &'a [Cell]) -> Clause<'a> {
        let Self { kind, ref values, source, .. } = *self;
        Clause { kind, cells, values, constraint: self.constraint(rules), text: None, source }
    }
}

/// How a clue is read. Its digits and sums are ranks, but for those of a [`Sum`].
#[derive(Clone, Debug)]
pub enum Logic {
    Sum(Sum),
    /// The cells hold consecutive digits.
    Run,
    /// They hold no two consecutive digits.
    Spaced,
    /// There are two, which [`pairs`] has too.
    Pair,
    /// Each is at least so much above the one before.
    Rising(u32),
    Between,
    /// The ends differ by at least so much, and the others lie outside their range.
    Lockout(u32),
    /// Any three in a row have one digit of each class.
    Classes([Mask; 3]),
    Sandwich(i64),
    XSum(i64),
    Skyscraper(usize),
    /// They hold these digits.
    Holds(Vec<Digit>),
    /// A machine reads them.
    Machine(Arc<Machine>),
    /// Only the plain test is known.
    Other,
}

/// Why a clue holds.
#[derive(Clone, Debug)]
pub enum Origin {
    Stated(Part),
    /// An area leaves it, less the clues of its rim at these bits. If it has only outies, the sum is
    /// the negative of what is left.
    Area {
        area: Arc<Area>,
        taken: u64,
        is_outside: bool,
    },
}

/// A rule on some cells.
#[derive(Clone, Debug)]
pub struct Clue {
    /// A line may have a cell twice.
    pub cells: Vec<Cell>,
    pub logic: Logic,
    pub origin: Origin,
    /// Whether all the cells see each other, whether some do, and whether they have one range.
    pub is_distinct: bool,
    has_peers: bool,
    is_uniform: bool,
}

impl Clue {
    fn new(atlas: &Atlas, cells: Vec<Cell>, logic: Logic, origin: Origin) -> Self {
        let count = if cells.len() <= MOST_COMPARED { cells.len() } else { 0 };
        let pairs = (0..count).flat_map(|at| (0..at).map(move |other| (at, other)));
        let peers = pairs.filter(|&(at, other)| atlas.sees(cells[at], cells[other])).count();
        let is_distinct = 2 * peers == cells.len() * (cells.len() - 1);
        Self {
            is_distinct,
            has_peers: peers > 0,
            is_uniform: atlas.is_uniform(&cells),
            cells,
            logic,
            origin,
        }
    }

    pub fn sum(&self) -> Option<&Sum> {
        if let Logic::Sum(sum) = &self.logic { Some(sum) } else { None }
    }

    /// The cells of a sum, with their weights.
    pub fn terms(&self) -> impl Iterator<Item = (Cell, i64)> + Clone {
        let weights = self.sum().map_or(&[][..], |sum| &sum.weights);
        self.cells.iter().copied().zip(weights.iter().copied())
    }

    pub fn part(&self) -> Option<&Part> {
        if let Origin::Stated(part) = &self.origin { Some(part) } else { None }
    }

    pub fn is_cage(&self) -> bool {
        self.part().is_some_and(|part| part.kind == Kind::Cage)
    }

    /// The plain test of a stated clue that is no sum.
    fn allows(&self, atlas: &Atlas, digits: &[Entry]) -> bool {
        let rules = atlas.rules();
        self.part().is_none_or(|part| part.on(rules, &self.cells).holds(rules, digits))
    }
}

/// Gives an atlas, which has its houses and peers, the clues and pairs of its rules.
pub fn add_all(atlas: &mut Atlas, rules: &Rules) {
    let mut tables = pairs::Tables::default();
    rules.for_each_clause(|clause| {
        let Clause { kind, cells, .. } = clause;
        let mut readings = Vec::from_iter(
            sums_of(atlas, clause).into_iter().map(|(cells, sum)| (cells, Logic::Sum(sum))),
        );
        let is_told = match kind {
            Kind::Antiknight | Kind::Antiking | Kind::Disjoint | Kind::Windoku => true,
            // These are houses or peers, unless their cells differ in range.
            Kind::Diagonal | Kind::ExtraRegion | Kind::Cage => atlas.is_uniform(cells),
            _ => kind.is_sum() && !readings.is_empty(),
        };
        if !is_told {
            let logic = logic_of(atlas, clause);
            cells.iter().for_each(|&cell| atlas.is_free[cell] = false);
            let is_pair = matches!(logic, Logic::Pair);
            if is_pair {
                tables.add(atlas, clause);
            }
            // Nobody looks through the fillings of every two neighbours.
            let is_everywhere = kind.is_global()
                || matches!(kind.form().division, Division::Places(_) | Division::Neighbours);
            readings.extend((!(is_pair && is_everywhere)).then(|| (cells.to_vec(), logic)));
        }
        for (cells, logic) in readings.into_iter().filter(|(cells, _)| !cells.is_empty()) {
            cells.iter().for_each(|&cell| atlas.is_free[cell] = false);
            let clue = Clue::new(atlas, cells, logic, Origin::Stated(Part::new(rules, clause)));
            atlas.clues.push(Arc::new(clue));
        }
    });
}

/// The equations that a clause comes to, if it is about sums alone.
fn sums_of(atlas: &Atlas, Clause { kind, cells, values, .. }: Clause) -> Vec<(Vec<Cell>, Sum)> {
    let last = cells.len() - 1;
    let equal = |groups: &mut dyn Iterator<Item = &[Cell]>| {
        Sum::between_groups(&Vec::from_iter(groups.map(<[_]>::to_vec)))
    };
    match (kind, values) {
        (Kind::Cage | Kind::Xv | Kind::LittleKiller | Kind::Sum, [total, weights @ ..]) => {
            let weights = weights.iter().map(|&weight| weight.into()).chain(std::iter::repeat(1));
            vec![Sum::of(cells.iter().copied().zip(weights), (*total).into())]
        }
        (Kind::Arrow, &[bulb]) => {
            let weight = |at: usize| {
                (bulb as usize).checked_sub(at + 1).map_or(1, |place| -(10i64.pow(place as u32)))
            };
            vec![Sum::of(cells.iter().enumerate().map(|(at, &cell)| (cell, weight(at))), 0)]
        }
        (Kind::EqualSums, _) => equal(&mut groups(cells, values)),
        (Kind::RegionSum, _) => equal(&mut atlas.shape().runs(cells)),
        (Kind::DoubleArrow, _) => {
            equal(&mut [&cells[1..last], &[cells[0], cells[last]]].into_iter())
        }
        (Kind::Zipper, _) => {
            let pair =
                |at: usize| [cells[at], cells[last - at]][usize::from(2 * at == last)..].to_vec();
            Sum::between_groups(&Vec::from_iter((0..=last / 2).rev().map(pair)))
        }
        _ => Vec::new(),
    }
}

fn logic_of(atlas: &Atlas, clause: Clause) -> Logic {
    let Clause { kind, cells, values, .. } = clause;
    let (digits, is_pair) =
        (atlas.shape().digits_at(cells[0]), cells.len() == 2 && cells[0] != cells[1]);
    let is_whole_line = digits.lowest == 1
        && cells.len() == usize::from(digits.count)
        && cells.len() > 2
        && atlas.shared_houses(cells).next().is_some();
    let holds = |listed: &[Value]| {
        listed
            .iter()
            .map(|&digit| digits.rank(digit.into()))
            .collect::<Option<_>>()
            .map(Logic::Holds)
    };
    let known = match kind {
        _ if !atlas.is_uniform(cells) => None,
        Kind::Renban if cells.len() <= digits.count.into() => Some(Logic::Run),
        Kind::Nabner if cells.len() <= digits.count.into() => Some(Logic::Spaced),
        Kind::Thermo => Some(Logic::Rising(1)),
        Kind::SlowThermo => Some(Logic::Rising(0)),
        Kind::Between if cells.len() > 2 => Some(Logic::Between),
        Kind::Lockout if values[0] > 0 => Some(Logic::Lockout(values[0] as u32)),
        Kind::Entropic | Kind::Modular if cells.len() > 2 => {
            classes(atlas, clause).map(Logic::Classes)
        }
        Kind::Sandwich if is_whole_line => Some(Logic::Sandwich(values[0].into())),
        Kind::XSum if is_whole_line => Some(Logic::XSum(values[0].into())),
        Kind::Skyscraper if is_whole_line => Some(Logic::Skyscraper(values[0] as usize)),
        Kind::Quadruple => holds(values),
        Kind::Contains if values[0] == 0 => holds(&values[1..]),
        _ => None,
    };
    let machine = clause.constraint.machine.clone().map(Logic::Machine);
    known.or(is_pair.then_some(Logic::Pair)).or(machine).unwrap_or(Logic::Other)
}

/// The classes of digits that may not be neighbours on a line, if there are three.
fn classes(atlas: &Atlas, clause: Clause) -> Option<[Mask; 3]> {
    let (cell, start) = (clause.cells[0], Clause { cells: &clause.cells[..2], ..clause });
    let all = atlas.shape().all_digits_at(cell);
    let class_of = |digit: Digit| {
        let clashes = |&other: &Digit| {
            !start.holds(atlas.rules(), &[digit, other].map(|each| Some(atlas.written(cell, each))))
        };
        digits_of(all).filter(clashes).fold(0, |class, other| class | mask_of(other))
    };
    sorted(digits_of(all).map(class_of)).try_into().ok()
}
