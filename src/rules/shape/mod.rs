//! The grid that a puzzle is played on: its digits, where its cells lie, and its houses.
//!
//! Cells are numbered row by row over the rectangle that bounds all the grids. A *hole* in it has a
//! number, but is no cell. Hidden cells follow, group after group, and are in no house.

mod layout;

use std::ops::Range;
use std::sync::Arc;

pub use self::layout::{Layout, Regions};
use super::Impossible;
use super::geometry::{Cell, CellName, Digits, HouseName, Mask, Offset, SIZES};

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

/// A rectangle of cells outside the grid, which only constraints can name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HiddenGroup {
    /// What its cells' names start with.
    pub name: Arc<str>,
    /// How many rows it has.
    pub height: usize,
    /// How many columns it has.
    pub width: usize,
    /// What its cells may hold.
    pub digits: Digits,
    /// The number of its first cell.
    pub first: Cell,
}

impl HiddenGroup {
    /// The numbers of its cells.
    pub fn cells(&self) -> Range<Cell> {
        self.first..self.first + self.height * self.width
    }
}

/// Cells that differ.
#[derive(Clone, Debug, PartialEq, Eq)]
struct House {
    /// Its stretch of [`Shape::members`].
    members: Range<usize>,
    /// The first grid that has it, unless it belongs to none.
    grid: Option<u8>,
    /// Its place among that grid's houses of its kind.
    index: u8,
}

/// Digits, cells and houses. Houses are numbered rows first, then columns, then regions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    height: usize,
    width: usize,
    digits: Digits,
    grid_size: (usize, usize),
    corners: Vec<(usize, usize)>,
    boxes: Option<(usize, usize)>,
    hidden: Vec<HiddenGroup>,
    is_square: bool,
    is_ordinary: bool,
    has_holes: bool,
    /// Every digit of each cell, and none of a hole.
    masks: Vec<Mask>,
    /// The first region of each cell of the rectangle, or [`NO_REGION`].
    regions: Vec<u8>,
    houses: Vec<House>,
    /// Where the houses of each kind start, and where the last end.
    kind_starts: [usize; 4],
    /// The cells of each house in turn, in reading order.
    members: Vec<Cell>,
    /// The houses of each cell in turn.
    homes: Vec<u16>,
    /// Where each cell's stretch of `homes` starts, and where the last ends.
    home_starts: Vec<u32>,
}

impl Shape {
    /// A square with boxes of so many rows and columns.
    pub fn with_boxes(side: usize, boxes: (usize, usize)) -> Result<Self, Impossible> {
        Self::new(Layout::square(side, Regions::Boxes(boxes))?)
    }

    /// A square of this one's width and digits, with a region's index, or [`NO_REGION`], for each cell.
    pub fn with_regions(&self, regions: Vec<u8>) -> Result<Self, Impossible> {
        let square = Layout::square(self.width, Regions::Labelled(regions))?;
        Self::new(Layout { digits: self.digits(), ..square })
    }

    /// A Latin square: rows and columns alone.
    pub fn without_regions(side: usize) -> Result<Self, Impossible> {
        Self::new(Layout::square(side, Regions::None)?)
    }

    /// Whether this is one square grid with rows and columns, whose houses are all full.
    #[inline]
    pub fn is_square(&self) -> bool {
        self.is_square
    }

    /// Whether it is also of one of the [`SIZES`], with digits from 1 and no hidden cells.
    #[inline]
    pub fn is_ordinary(&self) -> bool {
        self.is_ordinary
    }

    /// What the cells of the grid may hold.
    #[inline]
    pub fn digits(&self) -> Digits {
        self.digits
    }

    /// What a cell may hold, hidden or not.
    #[inline]
    pub fn digits_at(&self, cell: Cell) -> Digits {
        self.group_of(cell).map_or(self.digits, |group| group.digits)
    }

    /// How many digits the grid has.
    #[inline]
    pub fn digit_count(&self) -> usize {
        self.digits.count.into()
    }

    /// The most digits that any cell has, hidden or not.
    pub fn most_digits(&self) -> usize {
        self.hidden.iter().map(|group| group.digits.count).fold(self.digits.count, u8::max).into()
    }

    /// The mask of every digit of the grid.
    #[inline]
    pub fn all_digits(&self) -> Mask {
        self.digits.all()
    }

    /// The mask of every digit of a cell, which is empty for a hole.
    #[inline]
    pub fn all_digits_at(&self, cell: Cell) -> Mask {
        self.masks[cell]
    }

    /// How many rows the rectangle has.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// How many columns the rectangle has.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows and columns of one grid.
    pub fn grid_size(&self) -> (usize, usize) {
        self.grid_size
    }

    /// The top-left corner of each grid. There are none if rows and columns are not houses.
    pub fn corners(&self) -> &[(usize, usize)] {
        &self.corners
    }

    /// How many cells and holes the rectangle has.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.regions.len()
    }

    /// The same with the hidden cells.
    #[inline]
    pub fn total_cell_count(&self) -> usize {
        self.masks.len()
    }

    /// Whether a number is that of a cell, hidden or not.
    #[inline]
    pub fn is_cell(&self, cell: Cell) -> bool {
        self.masks.get(cell).is_some_and(|&mask| mask != 0)
    }

    /// The cells of the rectangle.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).filter(|&cell| self.is_cell(cell))
    }

    /// The holes of the rectangle.
    #[inline]
    pub fn holes(&self) -> impl Iterator<Item = Cell> + Clone {
        (0..if self.has_holes { self.cell_count() } else { 0 }).filter(|&cell| !self.is_cell(cell))
    }

    /// The groups of hidden cells.
    #[inline]
    pub fn hidden(&self) -> &[HiddenGroup] {
        &self.hidden
    }

    /// The group of a hidden cell.
    #[inline]
    pub fn group_of(&self, cell: Cell) -> Option<&HiddenGroup> {
        if cell < self.cell_count() { None } else { self.find_group(cell) }
    }

    /// Kept out of line, so that what asks about the cells of the grid stays small.
    #[inline(never)]
    fn find_group(&self, cell: Cell) -> Option<&HiddenGroup> {
        self.hidden[..self.hidden.partition_point(|group| group.first <= cell)].last()
    }

    /// The first cell, the height and the width of a cell's group, or of the rectangle.
    #[inline]
    pub fn frame(&self, cell: Cell) -> (Cell, usize, usize) {
        let of_group = |group: &HiddenGroup| (group.first, group.height, group.width);
        self.group_of(cell).map_or((0, self.height, self.width), of_group)
    }

    /// A cell's row and column, in its group if it is hidden.
    #[inline]
    pub fn position(&self, cell: Cell) -> (usize, usize) {
        let (first, _, width) = self.frame(cell);
        ((cell - first) / width, (cell - first) % width)
    }

    /// The cell so many rows down and columns right, if there is one.
    #[inline]
    pub fn step(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        if self.is_ordinary {
            return step_within(self.cell_count(), self.width, cell, offset);
        }
        self.step_in_frame(cell, offset)
    }

    /// Kept out of line, so that the generators' loops over neighbours stay small.
    #[inline(never)]
    fn step_in_frame(&self, cell: Cell, offset: Offset) -> Option<Cell> {
        let (first, height, width) = self.frame(cell);
        let reached = first + step_within(height * width, width, cell - first, offset)?;
        self.is_cell(reached).then_some(reached)
    }

    /// The rows and columns of a box, if the regions are boxes.
    #[inline]
    pub fn boxes(&self) -> Option<(usize, usize)> {
        self.boxes
    }

    /// The same, if the shape [is square](Self::is_square).
    #[inline]
    pub fn square_boxes(&self) -> Option<(usize, usize)> {
        self.boxes.filter(|_| self.is_square)
    }

    /// The same, if the shape [is ordinary](Self::is_ordinary).
    #[inline]
    pub fn ordinary_boxes(&self) -> Option<(usize, usize)> {
        self.boxes.filter(|_| self.is_ordinary)
    }

    /// The first region of each cell of the rectangle, or [`NO_REGION`].
    pub fn regions(&self) -> &[u8] {
        &self.regions
    }

    /// The first region of any cell, or [`NO_REGION`].
    pub fn region_of(&self, cell: Cell) -> u8 {
        self.regions.get(cell).copied().unwrap_or(NO_REGION)
    }

    /// The stretches of a line that lie within one region, or outside them all.
    pub fn runs<'a>(&'a self, line: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> + Clone {
        line.chunk_by(|&a, &b| self.region_of(a) == self.region_of(b))
    }

    /// The cells of each house.
    #[inline]
    pub fn houses(&self) -> impl ExactSizeIterator<Item = &[Cell]> + Clone {
        (0..self.houses.len()).map(|house| self.house(house))
    }

    /// The same, one house after another.
    #[inline]
    pub fn members(&self) -> &[Cell] {
        &self.members
    }

    /// The cells of each house of one kind.
    pub fn houses_of_kind(
        &self,
        kind: HouseKind,
    ) -> impl ExactSizeIterator<Item = &[Cell]> + Clone {
        self.of_kind(kind).map(|house| self.house(house))
    }

    #[inline]
    fn of_kind(&self, kind: HouseKind) -> Range<usize> {
        self.kind_starts[kind as usize]..self.kind_starts[kind as usize + 1]
    }

    /// The cells of one house.
    #[inline]
    pub fn house(&self, house: usize) -> &[Cell] {
        &self.members[self.houses[house].members.clone()]
    }

    /// Whether a house has a cell for each digit, and so must hold them all.
    #[inline]
    pub fn is_full(&self, house: &[Cell]) -> bool {
        house.len() == self.digit_count()
    }

    /// The kind of one house.
    pub fn house_kind(&self, house: usize) -> HouseKind {
        match self.kind_starts {
            [_, columns, ..] if house < columns => HouseKind::Row,
            [_, _, regions, _] if house < regions => HouseKind::Column,
            _ => HouseKind::Region,
        }
    }

    /// The houses that a cell is in.
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> impl ExactSizeIterator<Item = usize> + Clone {
        let stretch = self.home_starts[cell] as usize..self.home_starts[cell + 1] as usize;
        self.homes[stretch].iter().map(|&house| house.into())
    }

    /// The cells of the first house of this kind that a cell is in.
    pub fn house_through(&self, cell: Cell, kind: HouseKind) -> Option<&[Cell]> {
        let house = self.houses_of(cell).find(|house| self.of_kind(kind).contains(house))?;
        Some(self.house(house))
    }

    /// A house as prose names it.
    pub fn house_name(&self, house: usize) -> HouseName {
        let kinds = ["row", "column", if self.boxes.is_some() { "box" } else { "region" }];
        let House { grid, index, .. } = self.houses[house];
        let grid = grid.filter(|_| self.corners.len() > 1);
        HouseName { kind: kinds[self.house_kind(house) as usize], index, grid }
    }

    /// A cell as prose names it.
    pub fn cell_name(&self, cell: Cell) -> CellName {
        let (first, _, width) = self.frame(cell);
        let group = self.group_of(cell).map(|group| Arc::clone(&group.name));
        CellName { cell: cell - first, width, group }
    }

    fn classify(&mut self) {
        let side = self.digit_count();
        self.has_holes = self.masks.contains(&0);
        self.is_square = self.corners.len() == 1
            && self.grid_size == (side, side)
            && self.houses().all(|house| self.is_full(house));
        self.is_ordinary = self.is_square
            && SIZES.contains(&side)
            && self.digits.lowest == 1
            && self.hidden.is_empty();
    }
}

/// A step among so many places in rows of one width, unless it leaves them.
#[inline]
fn step_within(count: usize, width: usize, from: usize, (down, right): Offset) -> Option<usize> {
    // A step off the top or the left wraps round to a number that is too large.
    let column = ((from as u32 % width as u32) as usize).wrapping_add_signed(right);
    let to = from.wrapping_add_signed(down * width as isize + right);
    ((column < width) & (to < count)).then_some(to)
}
