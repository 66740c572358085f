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
//! segment, and so leaves the rest of both. So must all its candidates, if it has just one for each
//! cell. And if there is a cell for each that it must hold, it holds no others. A pass does that for
//! the columns, and then transposes the grid, so that the next does the rows with the same code.

use fearless_simd::{prelude::*, u8x32, u16x16};

use super::MAX_SIZE;
use crate::rules::geometry::all_digits;
use crate::solve::general::domains::Contradiction;
use crate::solve::general::singles::lone_lanes;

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
                match size {
                    ..=9 => transpose::<S, 9>(&mut rows),
                    _ => transpose::<S, MAX_SIZE>(&mut rows),
                }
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
            singles.add(lone_lanes(row));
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
        let has_no_spare = without_lowest(here, height).simd_eq(0);
        must[band] =
            placed[band].once | has_no_spare.select(here, here & !(in_columns.twice & beside));
        claims.add(must[band]);
    }
    if missing.simd_ne(zero).any_true() {
        return Err(Contradiction);
    }

    let (mut changes, mut least) = (zero, full);
    for band in 0..bands {
        let elsewhere = claims.once & !must[band] | claims.twice | placed[band].twice;
        let is_filled = without_lowest(must[band], height - 1).simd_ne(0);
        let allowed = is_filled.select(must[band], full)
            & !(elsewhere | others_in_box(must[band], width, rotation));
        let hidden = must[band] & !open[band].twice;
        for row in &mut rows[band * height..][..height] {
            let rest = *row & !placed[band].once | lone_lanes(*row);
            let own = *row & hidden;
            let narrowed = own.simd_eq(zero).select(rest, lone_lanes(own)) & allowed;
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

/// Each mask less so many of its digits.
#[inline(always)]
fn without_lowest<S: Simd>(mut masks: u16x16<S>, count: usize) -> u16x16<S> {
    for _ in 0..count {
        masks &= masks - 1;
    }
    masks
}

/// Transposes a grid of at most `N` rows, first within each square of 8 by 8 and then those squares.
#[inline(always)]
fn transpose<S: Simd, const N: usize>(rows: &mut RowVectors<S>) {
    let simd = rows[0].simd;
    let (mut top, mut bottom) = ([u16x16::splat(simd, 0); 8], [u16x16::splat(simd, 0); 8]);
    top.copy_from_slice(&rows[..8]);
    bottom[..N - 8].copy_from_slice(&rows[8..N]);
    let (top, bottom) = (shuffle(shuffle(shuffle(top))), shuffle(shuffle(shuffle(bottom))));
    for at in 0..8 {
        let ((a, b), (c, d)) = (top[at].split(), bottom[at].split());
        rows[at] = a.combine(c);
        if 8 + at < N {
            rows[8 + at] = b.combine(d);
        }
    }
}

/// A perfect shuffle of eight rows, in each half of the lanes apart.
#[inline(always)]
fn shuffle<S: Simd>(rows: [u16x16<S>; 8]) -> [u16x16<S>; 8] {
    let mut shuffled = rows;
    for at in 0..4 {
        let ((a, b), (c, d)) = (rows[at].split(), rows[at + 4].split());
        shuffled[2 * at] = a.zip_low(c).combine(b.zip_low(d));
        shuffled[2 * at + 1] = a.zip_high(c).combine(b.zip_high(d));
    }
    shuffled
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
