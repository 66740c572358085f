//! Singles and locked candidates in every row, column and box at once.
//!
//! A vector holds a row, with a cell's mask in each lane. Adding up the rows of a band gives its
//! *segments*, where a column crosses a box:
//!
//! ```text
//!            box 1     box 2
//!          | a b c | d e f |  \
//!          | g h i | j k l |  /  one band: its first segment is a and g
//! ```
//!
//! A digit that has no other place in the segment's column, or none in its box, *must* be in the
//! segment, and so leaves the rest of both. A pass does that for the columns, and then transposes
//! the grid, so that the next does the rows with the same code.

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::MAX_SIZE;
use crate::rules::geometry::all_digits;
use crate::solve::general::domains::Contradiction;

/// A grid's masks with a vector for each row. Lanes and rows past the size are zero.
type RowVectors<S> = [u16x16<S>; MAX_SIZE];

/// The boxes as one pass sees them. Without boxes, each column serves as its own.
#[derive(Clone, Copy, Debug)]
struct Boxes {
    height: usize,
    width: usize,
    /// The bytes that move each lane one place round its box.
    rotation: [u8; 32],
}

impl Boxes {
    fn new(size: usize, (height, width): (usize, usize)) -> Self {
        let mut rotation = std::array::from_fn(|byte| byte as u8);
        for first in (0..size).step_by(width) {
            rotation[2 * first..][..2 * width].rotate_left(2);
        }
        Self { height, width, rotation }
    }
}

/// The sweep for one kind of square grid.
#[derive(Clone, Debug)]
pub struct Sweep {
    size: usize,
    /// How far apart its rows start among the masks.
    stride: usize,
    /// Every digit in each lane that is a cell.
    full: [u16; MAX_SIZE],
    /// For the grid as it stands, and transposed.
    boxes: [Boxes; 2],
}

impl Sweep {
    pub fn new(size: usize, boxes: Option<(usize, usize)>, stride: usize) -> Self {
        let shapes = boxes.map_or([(size, 1); 2], |(r, c)| [(r, c), (c, r)]);
        let full =
            std::array::from_fn(|lane| if lane < size { all_digits(size) as u16 } else { 0 });
        Self { size, stride, full, boxes: shapes.map(|shape| Boxes::new(size, shape)) }
    }

    /// Narrows the grid that starts `masks` until nothing more follows. After a contradiction they
    /// show its cause: an empty cell, or a house that lacks a digit.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, masks: &mut [u16]) -> Result<(), Contradiction> {
        let (size, stride, full) = (self.size, self.stride, u16x16::load_array(simd, self.full));
        let mut rows = [u16x16::splat(simd, 0); MAX_SIZE];
        for (at, row) in rows[..size].iter_mut().enumerate() {
            *row = u16x16::from_slice(simd, &masks[at * stride..][..MAX_SIZE]) & full;
        }
        let (mut turn, mut quiet_passes) = (0, 0);
        let result = loop {
            let Boxes { height, width, rotation } = &self.boxes[turn];
            let rotation = u8x32::load_array_ref(simd, rotation);
            // With constants for the commonest shapes, their loops unroll.
            let has_changed = match (*height, *width) {
                (4, 4) => pass(&mut rows, 16, (4, 4), rotation, full),
                (3, 3) => pass(&mut rows, 9, (3, 3), rotation, full),
                shape => pass(&mut rows, size, shape, rotation, full),
            };
            quiet_passes = if has_changed == Ok(false) { quiet_passes + 1 } else { 0 };
            let is_over = has_changed.is_err() || quiet_passes == 2;
            if !is_over || turn == 1 {
                transpose(&mut rows);
            }
            if is_over {
                break has_changed.map(drop);
            }
            turn ^= 1;
        };
        // A row's spare lanes keep the cells there, unless later rows will overwrite them.
        let kept = if stride == size { size.saturating_sub(1) } else { 0 };
        for (at, row) in rows[..size].iter_mut().enumerate().skip(kept) {
            let old = u16x16::from_slice(simd, &masks[at * stride..][..MAX_SIZE]);
            *row = full.simd_eq(0).select(old, *row);
        }
        for (at, row) in rows[..size].iter().enumerate() {
            row.store_slice(&mut masks[at * stride..][..MAX_SIZE]);
        }
        result
    }
}

/// The digits that some masks hold at least once, and at least twice.
#[derive(Clone, Copy)]
struct Tally<S: Simd> {
    once: u16x16<S>,
    twice: u16x16<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn add(&mut self, masks: u16x16<S>) {
        self.twice |= self.once & masks;
        self.once |= masks;
    }
}

/// Applies the deductions to the columns and boxes, and tells whether any mask changed.
#[inline(always)]
fn pass<S: Simd>(
    rows: &mut RowVectors<S>,
    size: usize,
    (height, width): (usize, usize),
    rotation: u8x32<S>,
    full: u16x16<S>,
) -> Result<bool, Contradiction> {
    let zero = u16x16::splat(full.simd, 0);
    let nothing = Tally { once: zero, twice: zero };
    let bands = size / height;
    let (mut open, mut placed) = ([nothing; MAX_SIZE], [nothing; MAX_SIZE]);
    let mut in_columns = nothing;
    for band in 0..bands {
        let (mut all, mut singles) = (nothing, nothing);
        for &row in &rows[band * height..][..height] {
            all.add(row);
            singles.add(lone(row));
        }
        (open[band], placed[band]) = (all, singles);
        in_columns.add(all.once);
    }

    let mut missing = full & !in_columns.once;
    let mut must = [zero; MAX_SIZE];
    let mut claims = nothing;
    for band in 0..bands {
        let (here, beside) = (open[band].once, others_in_box(open[band].once, width, rotation));
        missing |= full & !(here | beside);
        must[band] = placed[band].once | here & !(in_columns.twice & beside);
        claims.add(must[band]);
    }
    if missing.simd_ne(zero).any_true() {
        return Err(Contradiction);
    }

    let (mut changes, mut least) = (zero, full);
    for band in 0..bands {
        let elsewhere = claims.once & !must[band] | claims.twice | placed[band].twice;
        let allowed = !(elsewhere | others_in_box(must[band], width, rotation));
        let hidden = must[band] & !open[band].twice;
        for row in &mut rows[band * height..][..height] {
            let rest = *row & !placed[band].once | lone(*row);
            let own = *row & hidden;
            let narrowed = own.simd_eq(zero).select(rest, lone(own)) & allowed;
            changes |= narrowed ^ *row;
            least = least.min(narrowed);
            *row = narrowed;
        }
    }
    if least.simd_eq(zero).select(full, zero).simd_ne(zero).any_true() {
        return Err(Contradiction);
    }
    Ok(changes.simd_ne(zero).any_true())
}

/// Each mask that has one digit, and zero for the others.
#[inline(always)]
fn lone<S: Simd>(masks: u16x16<S>) -> u16x16<S> {
    (masks & (masks - 1)).simd_eq(0).select(masks, u16x16::splat(masks.simd, 0))
}

/// For each lane, the union of the other lanes of its box.
#[inline(always)]
fn others_in_box<S: Simd>(mut lanes: u16x16<S>, width: usize, rotation: u8x32<S>) -> u16x16<S> {
    let mut union = u16x16::splat(lanes.simd, 0);
    for _ in 1..width {
        lanes = lanes.swizzle_dyn(rotation);
        union |= lanes;
    }
    union
}

/// Four perfect shuffles transpose sixteen rows.
#[inline(always)]
fn transpose<S: Simd>(rows: &mut RowVectors<S>) {
    *rows = shuffle(shuffle(shuffle(shuffle(*rows))));
}

#[inline(always)]
fn shuffle<S: Simd>(rows: RowVectors<S>) -> RowVectors<S> {
    let mut shuffled = rows;
    for at in 0..MAX_SIZE / 2 {
        (shuffled[2 * at], shuffled[2 * at + 1]) = rows[at].interleave(rows[at + MAX_SIZE / 2]);
    }
    shuffled
}
