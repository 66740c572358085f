//! The rows, the columns and the regions of each grid.

use crate::logic::general::atlas::HouseId;
use crate::rules::geometry::{Cell, MAX_SIZE};
use crate::rules::{HouseKind, Shape};

/// Houses of one kind and one grid, with no cell in common.
#[derive(Debug)]
pub struct Family {
    pub houses: Vec<HouseId>,
    /// By cell: the index of its house.
    indices: Vec<u8>,
}

impl Family {
    /// The bit of a cell that is in none of the houses.
    pub const OUTSIDE: u32 = 1 << 31;

    /// The bit of a cell's house.
    #[inline]
    pub fn bit(&self, cell: Cell) -> u32 {
        1 << self.indices[cell]
    }

    fn new(shape: &Shape, kind: HouseKind, is_inside: impl Fn(Cell) -> bool) -> Self {
        let mut family = Self { houses: Vec::new(), indices: vec![31; shape.total_cell_count()] };
        for (house, cells) in
            shape.houses().enumerate().filter(|&(house, _)| shape.house_kind(house) == kind)
        {
            let is_new = |&cell: &Cell| family.bit(cell) == Self::OUTSIDE && is_inside(cell);
            if family.houses.len() < MAX_SIZE && cells.iter().all(is_new) {
                cells.iter().for_each(|&cell| family.indices[cell] = family.houses.len() as u8);
                family.houses.push(house);
            }
        }
        family
    }
}

/// The houses of one grid.
#[derive(Debug)]
pub struct Grid {
    pub rows: Family,
    pub columns: Family,
    pub regions: Family,
}

/// The grids of a shape. One with no rows or columns is one grid of regions.
pub fn grids(shape: &Shape) -> Vec<Grid> {
    let grid = |(top, left): (usize, usize), (height, width)| {
        let is_inside = |cell| {
            let (row, column) = shape.position(cell);
            (top..top + height).contains(&row) && (left..left + width).contains(&column)
        };
        let kinds = [HouseKind::Row, HouseKind::Column, HouseKind::Region];
        let [rows, columns, regions] = kinds.map(|kind| Family::new(shape, kind, is_inside));
        Grid { rows, columns, regions }
    };
    match shape.corners() {
        [] => vec![grid((0, 0), (shape.height(), shape.width()))],
        corners => corners.iter().map(|&corner| grid(corner, shape.grid_size())).collect(),
    }
}
