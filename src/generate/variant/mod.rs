//! Constraints and regions of a puzzle's own, drawn to fit a full grid.
//!
//! What is drawn is a stored format: see `docs/internals/seeds.md`.

mod cages;
pub(super) mod edits;
mod jigsaw;
mod lines;
mod marks;

pub(super) use self::cages::can_be_bare;
use super::general::Attempted;
use crate::rules::check::solves;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Cell, Digit, SIZES};
use crate::rules::{Impossible, Rules, Shape, Value};
use crate::runtime::random::Stream;
use crate::runtime::threads::Watch;

/// The steps to a cell's neighbours, as rows down and columns right.
const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// Something to add to the rules. The numbers are part of the seed format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are the usual names")]
pub enum Variant {
    Killer = 0,
    Jigsaw = 1,
    Thermo = 2,
    Arrow = 3,
    Kropki = 4,
    Xv = 5,
    Sandwich = 6,
    Renban = 7,
    Whispers = 8,
}

impl Variant {
    /// The variants under the names that users know.
    pub const NAMED: [(&str, Self); 9] = [
        ("killer", Self::Killer),
        ("jigsaw", Self::Jigsaw),
        ("thermo", Self::Thermo),
        ("arrow", Self::Arrow),
        ("kropki", Self::Kropki),
        ("xv", Self::Xv),
        ("sandwich", Self::Sandwich),
        ("renban", Self::Renban),
        ("whispers", Self::Whispers),
    ];
}

/// A set of variants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variants(u16);

impl FromIterator<Variant> for Variants {
    fn from_iter<I: IntoIterator<Item = Variant>>(variants: I) -> Self {
        Self(variants.into_iter().fold(0, |bits, variant| bits | 1 << variant as u16))
    }
}

impl Variants {
    /// Whether puzzles share their rules.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether this variant is among them.
    pub fn contains(self, variant: Variant) -> bool {
        self.0 >> variant as u16 & 1 == 1
    }

    /// A bit for each variant.
    pub(super) fn code(self) -> u16 {
        self.0
    }

    /// Fails if one of them has no meaning on a shape.
    pub(super) fn check(self, shape: &Shape) -> Result<(), Impossible> {
        let (rows, columns) = shape.grid_size();
        for (name, variant) in Variant::NAMED.into_iter().filter(|named| self.contains(named.1)) {
            let need = match variant {
                Variant::Jigsaw if !shape.is_square() || !SIZES.contains(&rows) => {
                    "one square grid of size 4 or more, whose rows hold every digit"
                }
                // Its clues stand outside, where the inner grids of an overlap have no room.
                Variant::Sandwich if shape.corners().len() != 1 || rows.max(columns) < 3 => {
                    "one grid, with rows or columns of 3 cells or more"
                }
                Variant::Kropki | Variant::Xv if !marks::can_join(variant, shape.digits()) => {
                    "two digits that its marks can join"
                }
                _ => continue,
            };
            return Err(Impossible(format!("variant '{name}' needs {need}")));
        }
        Ok(())
    }

    /// The number of clues that no dig goes below, on the shapes whose last ones could take minutes.
    pub(super) fn fewest_clues(self, shape: &Shape) -> usize {
        let is_slow = !shape.is_ordinary() && shape.digit_count() > 9;
        let has_floor = is_slow && !self.is_empty() && !self.contains(Variant::Killer);
        if has_floor { shape.cells().count().div_ceil(4) } else { 0 }
    }

    /// The rules under which to draw the grid that [`Variants::draw`] starts from.
    pub(super) fn first_rules(self, rules: &Rules) -> Result<Rules, Impossible> {
        if self.contains(Variant::Jigsaw) { jigsaw::first_rules(rules) } else { Ok(rules.clone()) }
    }

    /// Other such rules, for when those allow no grid and the variants are free to change that.
    pub(super) fn spare_rules(self, rules: &Rules) -> Result<Option<Rules>, Impossible> {
        self.contains(Variant::Jigsaw).then(|| jigsaw::loosest_rules(rules)).transpose()
    }

    /// Draws rules that `grid` keeps, unless some variant finds no room. Its own constraints follow
    /// those of `first_rules`. A jigsaw changes the grid too.
    pub(super) fn draw(
        self,
        first_rules: &Rules,
        grid: &mut Vec<Digit>,
        stream: &mut Stream,
        watch: &dyn Watch,
    ) -> Attempted<Option<Rules>> {
        let rules = match self.contains(Variant::Jigsaw) {
            true => jigsaw::draw(first_rules, grid, stream, watch)?,
            false => Some(first_rules.clone()),
        };
        let Some(rules) = rules else { return Ok(None) };
        let Some(lines) = lines::draw(self, &rules, grid, stream) else { return Ok(None) };
        let mut constraints = [rules.constraints(), &lines].concat();
        marks::add(self, &rules, grid, &mut constraints);
        let rules = rules.with_constraints(constraints)?;
        // A new dot can change what a negative rule bans.
        if !solves(grid, Puzzle::new(&rules, &vec![0; grid.len()])) {
            return Ok(None);
        }
        match self.contains(Variant::Killer) {
            true => cages::add(&rules, grid, stream, watch).map(Some),
            false => Ok(Some(rules)),
        }
    }
}

/// The digit of a cell of a full grid, as it is written and summed.
fn written(rules: &Rules, grid: &[Digit], cell: Cell) -> Value {
    rules.shape().digits().written(grid[cell]) as Value
}

/// The cells that share an edge with a cell, in reading order.
fn neighbours(rules: &Rules, cell: Cell) -> impl Iterator<Item = Cell> {
    SIDES.into_iter().filter_map(move |side| rules.shape().step(cell, side))
}

/// Those of `cells` that can be reached from the first by steps among them.
fn first_piece(rules: &Rules, cells: &[Cell]) -> Vec<Cell> {
    let mut piece = Vec::from_iter(cells.first().copied());
    let mut done = 0;
    while let Some(&cell) = piece.get(done) {
        for next in neighbours(rules, cell) {
            if cells.contains(&next) && !piece.contains(&next) {
                piece.push(next);
            }
        }
        done += 1;
    }
    piece
}

/// A random one of `items`, unless there are none.
pub(super) fn pick<T: Copy>(items: &[T], stream: &mut Stream) -> Option<T> {
    (!items.is_empty()).then(|| items[stream.below(items.len() as u32) as usize])
}
