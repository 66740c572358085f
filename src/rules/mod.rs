//! What a solution must satisfy: the houses of a grid, and its constraints.

mod clauses;
mod constraint;
mod plain;
mod validate;

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, LazyLock};

pub use self::clauses::Clause;
pub use self::constraint::{Constraint, Kind};
use crate::geometry::{Cell, CellName, HouseName, Mask, SIZES, all_digits};

/// The label of a cell that belongs to no region.
pub const NO_REGION: u8 = u8::MAX;

/// The rules of a puzzle.
///
/// Houses are numbered rows first, then columns, then regions. A region is a box, or in a jigsaw
/// any shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    size: usize,
    /// The rows and columns of a box, if the regions are boxes.
    boxes: Option<(usize, usize)>,
    /// Each cell's region, or [`NO_REGION`].
    regions: Vec<u8>,
    /// The cells of each house in turn, in reading order.
    houses: Vec<Cell>,
    constraints: Vec<Constraint>,
}

/// Why there are no such rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impossible(pub String);

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Impossible {}

impl Rules {
    /// The rules of ordinary 9x9 Sudoku.
    pub fn classic() -> &'static Arc<Self> {
        static CLASSIC: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            Rules::with_boxes(9, (3, 3)).expect("3x3 boxes tile a 9x9 grid").into()
        });
        &CLASSIC
    }

    /// A grid with boxes of so many rows and columns.
    pub fn with_boxes(size: usize, (rows, columns): (usize, usize)) -> Result<Self, Impossible> {
        check_size(size)?;
        if rows.checked_mul(columns) != Some(size) {
            return Err(Impossible(format!("a box must have {size} cells, not {rows}x{columns}")));
        }
        let box_of = |cell: Cell| (cell / size / rows * rows + cell % size / columns) as u8;
        let rules = Self::with_regions(size, (0..size * size).map(box_of).collect())?;
        Ok(Self { boxes: Some((rows, columns)), ..rules })
    }

    /// A grid with a region's index, or [`NO_REGION`], for each cell.
    pub fn with_regions(size: usize, regions: Vec<u8>) -> Result<Self, Impossible> {
        check_size(size)?;
        let (cells, found) = (size * size, regions.len());
        if found != cells {
            return Err(Impossible(format!("regions must label {cells} cells, not {found}")));
        }
        let mut houses = Vec::with_capacity(3 * cells);
        houses.extend(0..cells);
        houses.extend((0..size).flat_map(|column| (column..cells).step_by(size)));
        houses.extend((0..cells).filter(|&cell| regions[cell] != NO_REGION));
        houses[2 * cells..].sort_by_key(|&cell| regions[cell]);
        let members = houses[2 * cells..].chunk_by(|&a, &b| regions[a] == regions[b]);
        for (index, members) in members.enumerate() {
            let (first, count) = (CellName { cell: members[0], size }, members.len());
            if count != size {
                let cause = format!("the region of {first} has {count} cells, not {size}");
                return Err(Impossible(cause));
            }
            if usize::from(regions[members[0]]) != index {
                return Err(Impossible("regions must be numbered from 0, with no gap".into()));
            }
        }
        Ok(Self { size, boxes: None, regions, houses, constraints: Vec::new() })
    }

    /// A Latin square: rows and columns alone.
    pub fn without_regions(size: usize) -> Result<Self, Impossible> {
        check_size(size)?;
        Self::with_regions(size, vec![NO_REGION; size * size])
    }

    /// The same grid, with these constraints in place of its own. A global one is kept once.
    pub fn with_constraints(&self, mut constraints: Vec<Constraint>) -> Result<Self, Impossible> {
        validate::validate(self, &constraints)?;
        let mut globals = HashSet::new();
        constraints.retain(|each| !each.kind.is_global() || globals.insert(each.kind));
        Ok(Self {
            regions: self.regions.clone(),
            houses: self.houses.clone(),
            constraints,
            ..*self
        })
    }

    /// The rules beyond rows, columns and regions.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// How many rows, columns and digits there are.
    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// How many cells there are.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.size * self.size
    }

    /// The mask of every digit.
    #[inline]
    pub fn all_digits(&self) -> Mask {
        all_digits(self.size)
    }

    /// The rows and columns of a box, if the regions are boxes.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        self.boxes
    }

    /// Each cell's region, or [`NO_REGION`].
    pub fn regions(&self) -> &[u8] {
        &self.regions
    }

    /// Whether these are the rules of ordinary 9x9 Sudoku.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.boxes == Some((3, 3)) && self.constraints.is_empty()
    }

    /// The cells of each house.
    #[inline]
    pub fn houses(&self) -> impl ExactSizeIterator<Item = &[Cell]> + Clone {
        self.houses.chunks_exact(self.size)
    }

    /// The cells of one house.
    #[inline]
    pub fn house(&self, house: usize) -> &[Cell] {
        &self.houses[house * self.size..][..self.size]
    }

    /// The row and column of a cell, and its region if it has one.
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> impl Iterator<Item = usize> + Clone + use<> {
        let (size, region) = (self.size, self.regions[cell]);
        let houses = [cell / size, size + cell % size, 2 * size + usize::from(region)];
        houses.into_iter().take(if region == NO_REGION { 2 } else { 3 })
    }

    /// A house as prose names it.
    pub fn house_name(&self, house: usize) -> HouseName {
        let kinds = ["row", "column", if self.boxes.is_some() { "box" } else { "region" }];
        HouseName(kinds[house / self.size], house % self.size)
    }

    /// A cell as prose names it.
    pub fn cell_name(&self, cell: Cell) -> CellName {
        CellName { cell, size: self.size }
    }
}

fn check_size(size: usize) -> Result<(), Impossible> {
    let (least, most) = SIZES.into_inner();
    let refusal = || Impossible(format!("size must be from {least} to {most}, not {size}"));
    SIZES.contains(&size).then_some(()).ok_or_else(refusal)
}
