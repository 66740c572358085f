//! The grid that a puzzle is played on: its digits, where its cells lie, and its houses.

use super::Impossible;
use super::geometry::{Cell, CellName, HouseName, Mask, Offset, SIZES, all_digits};

/// The label of a cell that belongs to no region.
pub const NO_REGION: u8 = u8::MAX;

/// The three kinds of house. A region is a box, or in a jigsaw any area.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseKind {
    /// Cells side by side.
    Row,
    /// Cells one above another.
    Column,
    /// A box or a jigsaw piece.
    Region,
}

/// Digits, cells and houses. Houses are numbered rows first, then columns, then regions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    side: usize,
    /// The rows and columns of a box, if the regions are boxes.
    boxes: Option<(usize, usize)>,
    /// Each cell's region, or [`NO_REGION`].
    regions: Vec<u8>,
    /// The cells of each house in turn, in reading order.
    houses: Vec<Cell>,
}

impl Shape {
    /// A square with boxes of so many rows and columns.
    pub fn with_boxes(side: usize, (rows, columns): (usize, usize)) -> Result<Self, Impossible> {
        check_side(side)?;
        if rows.checked_mul(columns) != Some(side) {
            return Err(Impossible(format!("a box must have {side} cells, not {rows}x{columns}")));
        }
        let box_of = |cell: Cell| (cell / side / rows * rows + cell % side / columns) as u8;
        let shape = Self::with_regions(side, (0..side * side).map(box_of).collect())?;
        Ok(Self { boxes: Some((rows, columns)), ..shape })
    }

    /// A square with a region's index, or [`NO_REGION`], for each cell.
    pub fn with_regions(side: usize, regions: Vec<u8>) -> Result<Self, Impossible> {
        check_side(side)?;
        let (cells, found) = (side * side, regions.len());
        if found != cells {
            return Err(Impossible(format!("regions must label {cells} cells, not {found}")));
        }
        let mut houses = Vec::with_capacity(3 * cells);
        houses.extend(0..cells);
        houses.extend((0..side).flat_map(|column| (column..cells).step_by(side)));
        houses.extend((0..cells).filter(|&cell| regions[cell] != NO_REGION));
        houses[2 * cells..].sort_by_key(|&cell| regions[cell]);
        let members = houses[2 * cells..].chunk_by(|&a, &b| regions[a] == regions[b]);
        for (index, members) in members.enumerate() {
            let (first, count) = (CellName { cell: members[0], width: side }, members.len());
            if count != side {
                let cause = format!("the region of {first} has {count} cells, not {side}");
                return Err(Impossible(cause));
            }
            if usize::from(regions[members[0]]) != index {
                return Err(Impossible("regions must be numbered from 0, with no gap".into()));
            }
        }
        Ok(Self { side, boxes: None, regions, houses })
    }

    /// A Latin square: rows and columns alone.
    pub fn without_regions(side: usize) -> Result<Self, Impossible> {
        check_side(side)?;
        Self::with_regions(side, vec![NO_REGION; side * side])
    }

    /// How many digits there are.
    #[inline]
    pub fn digit_count(&self) -> usize {
        self.side
    }

    /// The mask of every digit.
    #[inline]
    pub fn all_digits(&self) -> Mask {
        all_digits(self.digit_count())
    }

    /// How many rows there are.
    #[inline]
    pub fn height(&self) -> usize {
        self.side
    }

    /// How many columns there are.
    #[inline]
    pub fn width(&self) -> usize {
        self.side
    }

    /// How many cells there are.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.height() * self.width()
    }

    /// A cell's row and column.
    #[inline]
    pub fn position(&self, cell: Cell) -> (usize, usize) {
        (cell / self.width(), cell % self.width())
    }

    /// The cell so many rows down and columns right, if it is on the grid.
    pub fn step(&self, cell: Cell, (down, right): Offset) -> Option<Cell> {
        let (row, column) = self.position(cell);
        let (row, column) = (row.checked_add_signed(down)?, column.checked_add_signed(right)?);
        (row < self.height() && column < self.width()).then_some(row * self.width() + column)
    }

    /// The rows and columns of a box, if the regions are boxes.
    pub fn boxes(&self) -> Option<(usize, usize)> {
        self.boxes
    }

    /// Each cell's region, or [`NO_REGION`].
    pub fn regions(&self) -> &[u8] {
        &self.regions
    }

    /// The stretches of a line that lie within one region, or outside them all.
    pub fn runs<'a>(&'a self, line: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> + Clone {
        line.chunk_by(|&a, &b| self.regions[a] == self.regions[b])
    }

    /// The cells of each house.
    #[inline]
    pub fn houses(&self) -> impl ExactSizeIterator<Item = &[Cell]> + Clone {
        self.houses.chunks_exact(self.side)
    }

    /// The cells of each house of one kind.
    pub fn houses_of_kind(
        &self,
        kind: HouseKind,
    ) -> impl ExactSizeIterator<Item = &[Cell]> + Clone {
        self.houses().skip(kind as usize * self.side).take(self.side)
    }

    /// The cells of one house.
    #[inline]
    pub fn house(&self, house: usize) -> &[Cell] {
        &self.houses[house * self.side..][..self.side]
    }

    /// The houses that a cell is in.
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> impl Iterator<Item = usize> + Clone + use<> {
        let (side, region, (row, column)) = (self.side, self.regions[cell], self.position(cell));
        let houses = [row, side + column, 2 * side + usize::from(region)];
        houses.into_iter().take(if region == NO_REGION { 2 } else { 3 })
    }

    /// The cells of the house of this kind that a cell is in.
    pub fn house_through(&self, cell: Cell, kind: HouseKind) -> Option<&[Cell]> {
        self.houses_of(cell).nth(kind as usize).map(|house| self.house(house))
    }

    /// A house as prose names it.
    pub fn house_name(&self, house: usize) -> HouseName {
        let kinds = ["row", "column", if self.boxes.is_some() { "box" } else { "region" }];
        HouseName(kinds[house / self.side], house % self.side)
    }

    /// A cell as prose names it.
    pub fn cell_name(&self, cell: Cell) -> CellName {
        CellName { cell, width: self.width() }
    }
}

fn check_side(side: usize) -> Result<(), Impossible> {
    let (least, most) = SIZES.into_inner();
    let refusal = || Impossible(format!("size must be from {least} to {most}, not {side}"));
    SIZES.contains(&side).then_some(()).ok_or_else(refusal)
}
