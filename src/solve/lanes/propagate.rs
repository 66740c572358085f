//! The rules, applied to every lane at once with nothing but AND, OR and NOT.
//!
//! A *triad* is the three cells where a box meets a row or a column. Digits count from 0.

use fearless_simd::prelude::*;

use super::logic::{any, none, several};
use super::planes::{Band, Bits, Plane, Planes};

/// What the passes of one round know besides the candidates.
pub struct Rules {
    /// `[band][digit][column]`: the digit has a place in that column triad.
    columns: [[[Plane; 9]; 9]; 3],
    /// `[band][digit][box]`: the digit has at most one place in that box, and so owns its cell.
    lone: [[[Plane; 3]; 9]; 3],
    /// `[band][cell]`: no digit owns the cell.
    pub free: [[Plane; 27]; 3],
    /// `[cell]` of the current band: the cell has at most one candidate.
    naked: [Plane; 27],
}

/// What the rules on digits say after the last pass.
pub struct Report<S: Simd> {
    /// A digit cannot fill some band or stack, or is the only candidate of two cells in a box.
    pub contradiction: Bits<S>,
    /// Another pass would remove a column triad. Row triads are never out of date.
    pub unsettled: Bits<S>,
}

impl Rules {
    pub const NEW: Self = Self {
        columns: [[[Plane::NONE; 9]; 9]; 3],
        lone: [[[Plane::NONE; 3]; 9]; 3],
        free: [[Plane::NONE; 27]; 3],
        naked: [Plane::NONE; 27],
    };

    /// Runs one or more passes over every band and digit.
    #[inline(always)]
    pub fn propagate<S: Simd>(&mut self, simd: S, planes: &mut Planes, passes: u8) -> Report<S> {
        self.start(simd, planes);
        let mut repeated = none(simd);
        for _ in 0..passes {
            for (index, band) in planes.0.iter_mut().enumerate() {
                self.find_naked(simd, band);
                for (digit, places) in band.iter_mut().enumerate() {
                    repeated |= self.update(simd, places, index, digit);
                }
            }
        }
        self.review_stacks(simd, repeated)
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, planes: &Planes) {
        self.lone.as_flattened_mut().fill([Plane::NONE; 3]);
        self.free.as_flattened_mut().fill(Plane::ALL);
        // The first band writes its own column triads before any are read.
        for (band, columns) in planes.0.iter().zip(&mut self.columns).skip(1) {
            for (places, columns) in band.iter().zip(columns) {
                for (column, triad) in columns.iter_mut().enumerate() {
                    *triad = Plane::of(any(three!(|row| places[9 * row + column].load(simd))));
                }
            }
        }
    }

    #[inline(always)]
    fn find_naked<S: Simd>(&mut self, simd: S, band: &Band) {
        for (cell, naked) in self.naked.iter_mut().enumerate() {
            let digits = three!(|i| three!(|j| band[3 * i + j][cell].load(simd)));
            *naked = Plane::of(!several_of_nine(three!(|i| any(digits[i])), columns_of(digits)));
        }
    }

    /// Applies every rule to one digit in one band, and returns the lanes where the digit is the
    /// only candidate of two cells in a box. Indices go by box `b`, row `r` and column `c`.
    #[inline(always)]
    fn update<S: Simd>(
        &mut self,
        simd: S,
        places: &mut [Plane; 32],
        band: usize,
        digit: usize,
    ) -> Bits<S> {
        let cell = |b: usize, r: usize, c: usize| 9 * r + 3 * b + c;
        let mut rows = [[none(simd); 3]; 3];
        let mut is_placed = [none(simd); 3];
        let boxes = three!(|b| {
            // A hidden or naked single is the digit's place in this box.
            let lone = self.lone[band][digit][b].load(simd);
            let single = three!(|r| three!(|c| {
                let cell = cell(b, r, c);
                places[cell].load(simd) & (self.naked[cell].load(simd) | lone)
            }));
            is_placed[b] = any(three!(|r| any(single[r])));
            // Failing that, it keeps the free cells of the columns that its stack allows.
            let columns = self.allowed_columns(simd, band, digit, b);
            let columns = three!(|c| columns[c] & !is_placed[b]);
            let cells = three!(|r| three!(|c| {
                let cell = cell(b, r, c);
                let allowed = self.free[band][cell].load(simd) & columns[c];
                single[r][c] | places[cell].load(simd) & allowed
            }));
            rows[b] = three!(|r| any(cells[r]));
            cells
        });
        let mut repeated = none(simd);
        three!(|b| {
            let allowed_rows = allowed(rows[(b + 1) % 3], rows[(b + 2) % 3]);
            let cells = three!(|r| three!(|c| boxes[b][r][c] & allowed_rows[r]));
            let columns = columns_of(cells);
            let lone = !several_of_nine(three!(|r| rows[b][r] & allowed_rows[r]), columns);
            three!(|c| self.columns[band][digit][3 * b + c] = Plane::of(columns[c]));
            self.lone[band][digit][b] = Plane::of(lone);
            three!(|r| three!(|c| {
                places[cell(b, r, c)] = Plane::of(cells[r][c]);
                let free = &mut self.free[band][cell(b, r, c)];
                *free = Plane::of(free.load(simd) & !(cells[r][c] & lone));
            }));
            repeated |= is_placed[b] & !lone;
        });
        repeated
    }

    /// Holds each digit's column triads against what its stacks allow.
    #[inline(always)]
    fn review_stacks<S: Simd>(&self, simd: S, mut contradiction: Bits<S>) -> Report<S> {
        let mut unsettled = none(simd);
        for digit in 0..9 {
            for stack in 0..3 {
                three!(|band| {
                    let present = self.column_triads(simd, band, digit, stack);
                    let allowed = self.allowed_columns(simd, band, digit, stack);
                    unsettled |= any(three!(|c| present[c] & !allowed[c]));
                    // The rule empties all three boxes or none, so one is enough to look at.
                    if band == 0 {
                        contradiction |= !any(three!(|c| present[c] & allowed[c]));
                    }
                });
            }
        }
        Report { contradiction, unsettled }
    }

    #[inline(always)]
    fn allowed_columns<S: Simd>(&self, simd: S, band: usize, digit: usize, b: usize) -> Three<S> {
        allowed(
            self.column_triads(simd, (band + 1) % 3, digit, b),
            self.column_triads(simd, (band + 2) % 3, digit, b),
        )
    }

    #[inline(always)]
    fn column_triads<S: Simd>(&self, simd: S, band: usize, digit: usize, b: usize) -> Three<S> {
        three!(|c| self.columns[band][digit][3 * b + c].load(simd))
    }
}

type Three<S> = [Bits<S>; 3];

/// The triads that a box may keep, given the parallel triads of the two boxes in line with it:
/// those two must take the other two lines, one way round or the other.
#[inline(always)]
fn allowed<S: Simd>(a: Three<S>, b: Three<S>) -> Three<S> {
    three!(|i| a[(i + 1) % 3] & b[(i + 2) % 3] | a[(i + 2) % 3] & b[(i + 1) % 3])
}

#[inline(always)]
fn columns_of<S: Simd>(square: [Three<S>; 3]) -> Three<S> {
    three!(|column| any(three!(|row| square[row][column])))
}

/// Whether a square of nine has two or more set: they must differ in row or in column.
#[inline(always)]
fn several_of_nine<S: Simd>(rows: Three<S>, columns: Three<S>) -> Bits<S> {
    several(rows) | several(columns)
}
