//! A shape as it is stated, its limits, and the houses that follow from it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{HiddenGroup, House, HouseKind, NO_REGION, Shape};
use crate::rules::Impossible;
use crate::rules::geometry::{Cell, Digits, MAX_SIZE};

/// How many grids may overlap.
const MAX_GRIDS: usize = 32;
/// How many rows or columns the rectangle around them may have.
const MAX_EXTENT: usize = 100;
/// How many hidden cells there may be.
const MAX_HIDDEN: usize = 4096;
/// How many digits all the cells may have between them. The learner numbers these in 15 bits.
const MAX_CANDIDATES: usize = 32_000;
/// The highest that a range of digits may start.
const MAX_LOWEST: usize = 100;

/// The houses beside rows and columns.
#[derive(Clone, Debug)]
pub enum Regions {
    /// There are none.
    None,
    /// Boxes of so many rows and columns tile each grid.
    Boxes((usize, usize)),
    /// Each cell of the rectangle has a region's index, or [`NO_REGION`].
    Labelled(Vec<u8>),
}

/// What makes a [`Shape`].
#[derive(Clone, Debug)]
pub struct Layout {
    /// The rows and columns of one grid.
    pub grid_size: (usize, usize),
    /// What the cells of the grids may hold.
    pub digits: Digits,
    /// The top-left corner of each grid. With none, one grid has no rows or columns.
    pub corners: Vec<(usize, usize)>,
    /// The houses beside rows and columns.
    pub regions: Regions,
    /// The name, the rows and columns, and the digits of each hidden group.
    pub hidden: Vec<(String, (usize, usize), Digits)>,
}

impl Digits {
    /// So many digits, from `lowest` up.
    pub fn new(lowest: usize, count: usize) -> Result<Self, Impossible> {
        within("the number of digits", count, 1..=MAX_SIZE)?;
        within("the lowest digit", lowest, 0..=MAX_LOWEST)?;
        Ok(Self { lowest: lowest as u8, count: count as u8 })
    }
}

impl Layout {
    /// One square grid, with digits from 1.
    pub fn square(side: usize, regions: Regions) -> Result<Self, Impossible> {
        let (digits, corners) = (Digits::new(1, side)?, vec![(0, 0)]);
        Ok(Self { grid_size: (side, side), digits, corners, regions, hidden: Vec::new() })
    }

    /// The rows and columns of the rectangle around the grids.
    fn extent(&self) -> Result<(usize, usize), Impossible> {
        let (Self { corners, .. }, (rows, columns)) = (self, self.grid_size);
        within("a grid's height", rows, 1..=MAX_SIZE)?;
        within("a grid's width", columns, 1..=MAX_SIZE)?;
        if corners.is_empty() {
            return Ok(self.grid_size);
        }
        within("the number of grids", corners.len(), 1..=MAX_GRIDS)?;
        let (longest, count) = (rows.max(columns), self.digits.count);
        if longest > count.into() {
            let cause = format!("a {rows}x{columns} grid needs {longest} digits, not {count}");
            return Err(Impossible(cause));
        }
        if corners.iter().all(|corner| corner.0 > 0) || corners.iter().all(|corner| corner.1 > 0) {
            return Err(Impossible("one grid must start in row 0, and one in column 0".into()));
        }
        if let Some(at) = (1..corners.len()).find(|&at| corners[..at].contains(&corners[at])) {
            return Err(Impossible(format!("two grids have their corner at {:?}", corners[at])));
        }
        let (top, left) = corners.iter().fold((0, 0), |(a, b), &(c, d)| (c.max(a), d.max(b)));
        let (height, width) = (top.saturating_add(rows), left.saturating_add(columns));
        within("the height of all the grids", height, 1..=MAX_EXTENT)?;
        within("the width of all the grids", width, 1..=MAX_EXTENT)?;
        Ok((height, width))
    }
}

impl Shape {
    /// The shape of a layout, if that is possible and within the limits.
    pub fn new(layout: Layout) -> Result<Self, Impossible> {
        let (height, width) = layout.extent()?;
        let Layout { grid_size, digits, corners, regions, hidden } = layout;
        let cell_count = height * width;
        let mut shape = Self {
            height,
            width,
            digits,
            grid_size,
            boxes: None,
            hidden: Vec::new(),
            is_square: false,
            is_ordinary: false,
            has_holes: false,
            masks: vec![if corners.len() > 1 { 0 } else { digits.all() }; cell_count],
            regions: vec![NO_REGION; cell_count],
            houses: Vec::with_capacity(2 * height + width),
            kind_starts: [0; 4],
            members: Vec::with_capacity(3 * cell_count),
            homes: Vec::new(),
            home_starts: Vec::new(),
            corners,
        };
        let corners = shape.corners.clone();
        shape.tile(&corners, (1, grid_size.1));
        if corners.len() > 1 {
            shape.members.iter().for_each(|&cell| shape.masks[cell] = digits.all());
        }
        shape.kind_starts[HouseKind::Column as usize] = shape.houses.len();
        shape.tile(&corners, (grid_size.0, 1));
        shape.kind_starts[HouseKind::Region as usize] = shape.houses.len();
        match regions {
            Regions::None => {}
            Regions::Boxes(boxes) => {
                shape.add_boxes(if corners.is_empty() { &[(0, 0)] } else { &corners }, boxes)?;
            }
            Regions::Labelled(labels) => shape.add_regions(labels)?,
        }
        shape.kind_starts[3] = shape.houses.len();
        shape.add_hidden(hidden)?;
        shape.find_homes();
        shape.classify();
        Ok(shape)
    }

    /// Cuts each grid into houses of so many rows and columns. One that grids share comes once.
    fn tile(&mut self, corners: &[(usize, usize)], (rows, columns): (usize, usize)) {
        let (earlier, width, (grid_height, grid_width)) =
            (self.houses.len(), self.width, self.grid_size);
        let mut offsets = [0; MAX_SIZE];
        let offsets = &mut offsets[..rows * columns];
        offsets.iter_mut().zip(0..).for_each(|(it, at)| *it = at / columns * width + at % columns);
        for (grid, &(top, left)) in (0..).zip(corners) {
            let (down, across) = (grid_height / rows, grid_width / columns);
            for index in 0..down * across {
                let first = (top + index / across * rows) * width + left + index % across * columns;
                let is_same = |house: &House| self.members[house.members.start] == first;
                if grid == 0 || !self.houses[earlier..].iter().any(is_same) {
                    let members = self.members.len()..self.members.len() + offsets.len();
                    self.members.extend(offsets.iter().map(|offset| first + offset));
                    self.houses.push(House { members, grid: Some(grid), index: index as u8 });
                }
            }
        }
    }

    fn add_boxes(
        &mut self,
        corners: &[(usize, usize)],
        (rows, columns): (usize, usize),
    ) -> Result<(), Impossible> {
        let ((height, width), most) = (self.grid_size, self.digit_count());
        let refusal =
            |demand| Err(Impossible(format!("a box must {demand}, not {rows}x{columns}")));
        if !(1..=most).contains(&rows.saturating_mul(columns)) {
            return refusal(format!("have {most} cells or fewer"));
        }
        if height % rows != 0 || width % columns != 0 {
            return refusal(format!("have sides that divide those of the {height}x{width} grid"));
        }
        let earlier = self.houses.len();
        self.tile(corners, (rows, columns));
        within("the number of boxes", self.houses.len() - earlier, 1..=NO_REGION.into())?;
        for (region, house) in self.houses[earlier..].iter().enumerate().rev() {
            let members = &self.members[house.members.clone()];
            members.iter().for_each(|&cell| self.regions[cell] = region as u8);
        }
        self.boxes = Some((rows, columns));
        Ok(())
    }

    fn add_regions(&mut self, labels: Vec<u8>) -> Result<(), Impossible> {
        let (cells, found, most) = (self.cell_count(), labels.len(), self.digit_count());
        if found != cells {
            return Err(Impossible(format!("regions must label {cells} cells, not {found}")));
        }
        let mut labelled = Vec::from_iter(0..cells);
        labelled.retain(|&cell| labels[cell] != NO_REGION);
        if let Some(&hole) = labelled.iter().find(|&&cell| !self.is_cell(cell)) {
            let hole = self.cell_name(hole);
            return Err(Impossible(format!("{hole} is in no grid, so it can be in no region")));
        }
        labelled.sort_by_key(|&cell| labels[cell]);
        let regions = labelled.chunk_by(|&a, &b| labels[a] == labels[b]);
        // Among rows and columns, a region of another length is far more often a slip than a rule.
        let longest = regions.clone().map(<[Cell]>::len).max();
        let usual = longest.filter(|longest| (2..most).contains(longest)).unwrap_or(most);
        for (index, members) in (0..).zip(regions) {
            let count = members.len();
            if count > usual || count < usual && !self.corners.is_empty() {
                let first = self.cell_name(members[0]);
                let cause = format!("the region of {first} has {count} cells, not {usual}");
                return Err(Impossible(cause));
            }
            if labels[members[0]] != index {
                return Err(Impossible("regions must be numbered from 0, with no gap".into()));
            }
            let start = self.members.len();
            self.members.extend(members);
            self.houses.push(House { members: start..start + count, grid: None, index });
        }
        self.regions = labels;
        Ok(())
    }

    fn add_hidden(
        &mut self,
        groups: Vec<(String, (usize, usize), Digits)>,
    ) -> Result<(), Impossible> {
        for (name, (height, width), digits) in groups {
            let (first, count) = (self.masks.len(), height.saturating_mul(width));
            if count == 0 {
                return Err(Impossible(format!("the hidden group '{name}' has no cells")));
            }
            if self.hidden.iter().any(|group| *group.name == name) {
                return Err(Impossible(format!("two hidden groups are called '{name}'")));
            }
            let total = count.saturating_add(first - self.cell_count());
            if total > MAX_HIDDEN {
                let limit = format!("there may be {MAX_HIDDEN} hidden cells");
                return Err(Impossible(format!("{limit}, but '{name}' brings them to {total}")));
            }
            self.masks.resize(first + count, digits.all());
            self.hidden.push(HiddenGroup { name: Arc::from(name), height, width, digits, first });
        }
        let candidates: usize = self.masks.iter().map(|mask| mask.trailing_ones() as usize).sum();
        let what = match self.hidden.is_empty() {
            true => "the number of cells times their digits",
            false => "the number of cells, with those of each Hidden, times their digits",
        };
        within(what, candidates, 1..=MAX_CANDIDATES)
    }

    fn find_homes(&mut self) {
        let mut starts = vec![0; self.masks.len() + 1];
        self.members.iter().for_each(|&cell| starts[cell] += 1);
        (1..starts.len()).for_each(|cell| starts[cell] += starts[cell - 1]);
        // Filling each cell's stretch from its end leaves its start behind.
        let mut homes = vec![0; self.members.len()];
        for house in (0..self.houses.len()).rev() {
            for &cell in self.house(house) {
                starts[cell] -= 1;
                homes[starts[cell] as usize] = house as u16;
            }
        }
        (self.homes, self.home_starts) = (homes, starts);
    }
}

fn within(what: &str, found: usize, allowed: RangeInclusive<usize>) -> Result<(), Impossible> {
    let (least, most) = (allowed.start(), allowed.end());
    let refusal = || Impossible(format!("{what} must be from {least} to {most}, not {found}"));
    allowed.contains(&found).then_some(()).ok_or_else(refusal)
}
