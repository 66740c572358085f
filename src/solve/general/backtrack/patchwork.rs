//! The houses of any shape, as *patches* that are swept in turn while their cells change.
//!
//! A square grid with as many digits as rows is one patch, which takes the vector [`Sweep`]. Every
//! other house is a patch of its own, and gets its singles.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::sweep::Sweep;
use super::{Block, wake_changed};
use crate::rules::geometry::Cell;
use crate::rules::{HouseKind, Shape};
use crate::solve::general::agenda::Agenda;
use crate::solve::general::domains::Contradiction;
use crate::solve::general::singles::Singles;

#[derive(Clone, Debug)]
enum Patch {
    /// A grid, from its first cell to past its last.
    Grid(Range<Cell>),
    House(Vec<Cell>),
}

#[derive(Clone, Debug)]
pub struct Patchwork {
    sweep: Sweep,
    patches: Vec<Patch>,
    agenda: Agenda,
    /// The masks as they were when the agenda last heard of them.
    seen: Vec<Block>,
}

impl Patchwork {
    /// Sets up for masks of so many blocks.
    pub fn new(shape: &Shape, blocks: usize) -> Self {
        let (side, width) = (shape.digit_count(), shape.width());
        let grids = if shape.grid_size() == (side, side) { shape.corners() } else { &[] };
        let boxes = shape.boxes().filter(|(rows, columns)| rows * columns == side);
        let (mut patches, mut cells) = (Vec::new(), Vec::new());
        for first in grids.iter().map(|(top, left)| top * width + left) {
            let rows = (first..).step_by(width).take(side);
            cells.push(Vec::from_iter(rows.flat_map(|start| start..start + side)));
            patches.push(Patch::Grid(first..first + (side - 1) * width + side));
        }
        for (index, house) in shape.houses().enumerate() {
            let is_region = shape.house_kind(index) == HouseKind::Region;
            if grids.is_empty() || is_region && boxes.is_none() {
                cells.push(house.to_vec());
                patches.push(Patch::House(house.to_vec()));
            }
        }
        Self {
            sweep: Sweep::new(side, boxes, width),
            agenda: Agenda::taking_turns(&cells, 16 * blocks),
            patches,
            seen: vec![[0; _]; blocks],
        }
    }

    /// Takes a new puzzle's masks, in which no patch has been swept.
    pub fn start(&mut self, masks: &[Block]) {
        self.return_to(masks);
        self.agenda.wake_all();
    }

    /// Takes masks that an earlier run has left.
    pub fn return_to(&mut self, masks: &[Block]) {
        self.seen.copy_from_slice(masks);
        self.agenda.clear();
    }

    /// Narrows `masks` until nothing more follows. Inlining it would copy the sweep to no gain.
    #[inline(never)]
    pub fn run<S: Simd>(&mut self, simd: S, masks: &mut [Block]) -> Result<(), Contradiction> {
        simd.vectorize(
            #[inline(always)]
            || self.run_inlined(simd, masks),
        )
    }

    #[inline(always)]
    fn run_inlined<S: Simd>(&mut self, simd: S, masks: &mut [Block]) -> Result<(), Contradiction> {
        let Self { sweep, patches, agenda, seen } = self;
        wake_changed(simd, 0, seen, masks, agenda);
        while let Some(index) = agenda.pop() {
            match &patches[index] {
                Patch::Grid(cells) => {
                    sweep.run(simd, &mut masks.as_flattened_mut()[cells.start..])?;
                    let blocks = cells.start / 16..cells.end.div_ceil(16);
                    let seen = &mut seen[blocks.clone()];
                    wake_changed(simd, blocks.start, seen, &masks[blocks], agenda);
                    agenda.excuse(index);
                }
                Patch::House(cells) => {
                    let (masks, seen) = (masks.as_flattened_mut(), seen.as_flattened_mut());
                    let singles = Singles::of(cells.iter().map(|&cell| masks[cell].into()))?;
                    for &cell in cells {
                        let narrowed = singles.narrow(masks[cell].into()) as u16;
                        if narrowed != masks[cell] {
                            (masks[cell], seen[cell]) = (narrowed, narrowed);
                            if narrowed == 0 {
                                return Err(Contradiction);
                            }
                            agenda.wake(cell);
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
