//! Connected areas, found by flooding sets of cells a step at a time in all four directions.

use fearless_simd::Simd;

use super::cells::{Cells, WIDEST, apart, with_width};
use super::filter::Scratch;
use crate::rules::Shape;
use crate::rules::geometry::{Cell, Mask};
use crate::solve::general::domains::Contradiction;

/// A rectangle of cells, numbered row by row.
#[derive(Clone, Copy, Debug)]
pub struct Frame<const W: usize> {
    pub width: usize,
    pub all: Cells<W>,
    /// The cells outside the first column, and outside the last.
    inner: [Cells<W>; 2],
}

/// What is known of an area: the cells that it may have, and those among them that it must.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area<const W: usize> {
    pub possible: Cells<W>,
    pub sure: Cells<W>,
}

impl Frame<WIDEST> {
    pub fn new(height: usize, width: usize) -> Self {
        let without = |column| (0..height * width).filter(|cell| cell % width != column).collect();
        Self { width, all: (0..height * width).collect(), inner: [0, width - 1].map(without) }
    }

    #[inline(always)]
    pub fn narrowed<const W: usize>(&self) -> Frame<W> {
        Frame {
            width: self.width,
            all: self.all.narrowed(),
            inner: self.inner.map(Cells::narrowed),
        }
    }
}

impl<const W: usize> Frame<W> {
    /// Those of `within` that are among some cells, or share an edge with one.
    #[inline(always)]
    pub fn spread(&self, cells: Cells<W>, within: Cells<W>) -> Cells<W> {
        // A copy of the widest in each caller would take seconds to compile.
        if W == WIDEST {
            apart(|| self.around(cells)) & within
        } else {
            self.around(cells) & within
        }
    }

    #[inline(always)]
    fn around(&self, cells: Cells<W>) -> Cells<W> {
        let sideways = cells << 1 & self.inner[0] | cells >> 1 & self.inner[1];
        cells | sideways | cells << self.width | cells >> self.width
    }

    /// Those of `within` that some of them are joined to.
    #[inline(always)]
    pub fn flood(&self, mut cells: Cells<W>, within: Cells<W>) -> Cells<W> {
        loop {
            let before = std::mem::replace(&mut cells, Cells::NONE);
            cells = self.spread(before, within);
            if cells == before {
                return cells;
            }
        }
    }

    /// Narrows an area that is connected and has `size` cells, or with a size of 0 has any but none.
    #[inline(always)]
    pub fn connect(&self, mut area: Area<W>, size: usize) -> Result<Area<W>, Contradiction> {
        if !area.sure.is_empty() {
            area = self.join(area, size)?;
        } else if size > 1 {
            let mut rest = area.possible;
            while !rest.is_empty() {
                let piece = self.flood(rest.lowest(), rest);
                rest = rest - piece;
                area.possible =
                    area.possible - if piece.len() < size { piece } else { Cells::NONE };
            }
        }
        match area.possible.len().checked_sub(size.max(1)).ok_or(Contradiction)? {
            0 => Ok(Area { sure: area.possible, ..area }),
            _ => Ok(area),
        }
    }

    /// Keeps the cells that every sure piece can reach. A piece that must grow, and has one way to
    /// do so, takes it.
    #[inline(always)]
    fn join(&self, area: Area<W>, size: usize) -> Result<Area<W>, Contradiction> {
        let (Area { mut possible, sure }, mut forced) = (area, Cells::NONE);
        if !(sure - possible).is_empty() {
            return Err(Contradiction);
        }
        let missing = if size == 0 { Some(0) } else { size.checked_sub(sure.len()) };
        let (missing, mut rest) = (missing.ok_or(Contradiction)?, sure);
        if size == 0 {
            possible = self.flood(sure.lowest(), possible);
        }
        while !rest.is_empty() {
            let piece = self.flood(rest.lowest(), sure);
            rest = rest - piece;
            if size > 0 {
                let mut reach = piece;
                for _ in 0..missing {
                    let next = self.spread(reach, possible);
                    if next == reach {
                        break;
                    }
                    // Passing through another sure piece takes none of the missing cells.
                    reach =
                        if (sure - next).is_empty() { next } else { self.flood(next, next | sure) };
                }
                possible = reach;
            }
            let doors = self.spread(piece, possible) - piece;
            if (piece != sure || missing > 0) && doors == doors.lowest() {
                forced = forced | doors;
            }
        }
        let sure = sure | forced;
        if (sure - possible).is_empty() { Ok(Area { possible, sure }) } else { Err(Contradiction) }
    }
}

/// The cells that hold some digits make one area.
#[derive(Clone, Debug)]
pub struct Connected {
    frame: Frame<WIDEST>,
    /// Each cell's number in the frame.
    places: Vec<usize>,
    inside: Mask,
    size: usize,
}

impl Connected {
    /// For some cells of the grid, or of one hidden group. A size of 0 is any.
    pub fn new(shape: &Shape, cells: &[Cell], inside: Mask, size: usize) -> Self {
        let (first, height, width) = shape.frame(cells[0]);
        let places = cells.iter().map(|cell| cell - first).collect();
        Self { frame: Frame::new(height, width), places, inside, size }
    }

    #[inline(always)]
    pub fn narrow<S: Simd>(&self, simd: S, masks: &mut [Mask]) -> Result<(), Contradiction> {
        with_width!(self.frame.all.len(), simd, |W, token| self.narrow_in::<W, _>(token, masks))
    }

    #[inline(always)]
    fn narrow_in<const W: usize, S: Simd>(
        &self,
        simd: S,
        masks: &mut [Mask],
    ) -> Result<(), Contradiction> {
        let (frame, mut scratch) = (self.frame.narrowed::<W>(), Scratch::<Mask, 128>::new());
        let laid = scratch.take(frame.all.len().next_multiple_of(16));
        self.places.iter().zip(&*masks).for_each(|(&place, &mask)| laid[place] = mask);
        let possible = Cells::having(simd, laid, self.inside);
        let before = Area { possible, sure: possible - Cells::having(simd, laid, !self.inside) };
        let after = frame.connect(before, self.size)?;
        if after != before {
            (before.possible - after.possible).iter().for_each(|at| laid[at] &= !self.inside);
            (after.sure - before.sure).iter().for_each(|at| laid[at] &= self.inside);
            self.places.iter().zip(masks).for_each(|(&place, mask)| *mask = laid[place]);
        }
        Ok(())
    }
}
