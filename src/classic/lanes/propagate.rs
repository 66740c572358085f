//! The deductions, applied to every lane at once with nothing but AND, OR and NOT.
//!
//! A *triad* is the three cells where a box meets a row or a column. Digits count from 0.

use fearless_simd::prelude::*;

use super::logic::{any, none, several};
use super::planes::{Band, Plane, Planes};
use super::vector::Bits;

/// What the passes of one round know besides the candidates.
pub struct Deductions {
    /// `[band][digit][column]`: the digit has a place in that column triad.
    columns: [[[Plane; 9]; 9]; 3],
    /// `[band][digit][box]`: the digit has several places in that box.
    crowded: [[[Plane; 3]; 9]; 3],
    /// `[band][cell]`: the cell is some digit's only place in its box, a hidden single.
    pub owned: [[Plane; 27]; 3],
    /// `[cell]` of the current band: the cell has several candidates.
    undecided: [Plane; 27],
}

/// What the deductions on digits say after the last pass.
pub struct Report<S: Simd> {
    /// A digit cannot fill some band or stack, or is the only candidate of two cells in a box.
    pub contradiction: Bits<S>,
    /// Another pass would remove a column triad. Row triads are never out of date.
    pub unsettled: Bits<S>,
}

impl Deductions {
    pub const NEW: Self = Self {
        columns: [[[Plane::NONE; 9]; 9]; 3],
        crowded: [[[Plane::NONE; 3]; 9]; 3],
        owned: [[Plane::NONE; 27]; 3],
        undecided: [Plane::NONE; 27],
    };

    /// Runs one or more passes over every band and digit.
    #[inline(always)]
    pub fn propagate<S: Simd>(&mut self, simd: S, planes: &mut Planes, passes: u8) -> Report<S> {
        self.start(simd, planes);
        let mut repeated = none(simd);
        for pass in 0..passes {
            // Naked singles are a third of a pass's work, and can wait for every other one.
            repeated |= if pass % 2 == 0 {
                self.pass::<S, true>(simd, planes)
            } else {
                self.pass::<S, false>(simd, planes)
            };
        }
        self.review_stacks(simd, repeated)
    }

    #[inline(always)]
    fn start<S: Simd>(&mut self, simd: S, planes: &Planes) {
        self.crowded.as_flattened_mut().fill([Plane::ALL; 3]);
        self.owned.as_flattened_mut().fill(Plane::NONE);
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
    fn pass<S: Simd, const NAKED: bool>(&mut self, simd: S, planes: &mut Planes) -> Bits<S> {
        let mut repeated = none(simd);
        for (index, band) in planes.0.iter_mut().enumerate() {
            if NAKED {
                self.find_undecided(simd, band);
            }
            for (digit, places) in band.iter_mut().enumerate() {
                repeated |= self.update::<S, NAKED>(simd, places, index, digit);
            }
        }
        repeated
    }

    #[inline(always)]
    fn find_undecided<S: Simd>(&mut self, simd: S, band: &Band) {
        for (cell, undecided) in self.undecided.iter_mut().enumerate() {
            let digits = three!(|i| three!(|j| band[3 * i + j][cell].load(simd)));
            *undecided = Plane::of(several_of_nine(three!(|i| any(digits[i])), columns_of(digits)));
        }
    }

    /// Applies the deductions to one digit in one band. Returns the lanes where the digit is the only
    /// candidate of two cells in a box.
    #[inline(always)]
    fn update<S: Simd, const NAKED: bool>(
        &mut self,
        simd: S,
        places: &mut [Plane; 32],
        band: usize,
        digit: usize,
    ) -> Bits<S> {
        let mut has_naked = [none(simd); 3];
        let mut rows = [[none(simd); 3]; 3];
        let boxes = three!(|b| {
            // The digit keeps the columns that its stack allows, bar the cells that others own.
            let allowed = self.allowed_columns(simd, band, digit, b);
            let crowded = self.crowded[band][digit][b].load(simd);
            let cells = three!(|r| three!(|c| {
                let taken = self.owned[band][cell(b, r, c)].load(simd) & crowded;
                places[cell(b, r, c)].load(simd) & allowed[c] & !taken
            }));
            // A naked single takes it from the rest of the box.
            let undecided = three!(|r| three!(|c| self.undecided[cell(b, r, c)].load(simd)));
            if NAKED {
                has_naked[b] = any(three!(|r| any(three!(|c| cells[r][c] & !undecided[r][c]))));
            }
            let cells = three!(|r| three!(|c| cells[r][c] & !(undecided[r][c] & has_naked[b])));
            rows[b] = three!(|r| any(cells[r]));
            cells
        });
        let mut repeated = none(simd);
        three!(|b| {
            // It keeps the rows that the band allows. If one place is left, it owns that cell.
            let allowed = allowed(rows[(b + 1) % 3], rows[(b + 2) % 3]);
            let cells = three!(|r| three!(|c| boxes[b][r][c] & allowed[r]));
            let columns = columns_of(cells);
            let crowded = several_of_nine(three!(|r| rows[b][r] & allowed[r]), columns);
            three!(|c| self.columns[band][digit][3 * b + c] = Plane::of(columns[c]));
            self.crowded[band][digit][b] = Plane::of(crowded);
            three!(|r| three!(|c| {
                places[cell(b, r, c)] = Plane::of(cells[r][c]);
                let owned = &mut self.owned[band][cell(b, r, c)];
                *owned = Plane::of(owned.load(simd) | cells[r][c] & !crowded);
            }));
            repeated |= has_naked[b] & crowded;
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

/// The cell of a band in box `b`, row `r`, and column `c` of the box.
const fn cell(b: usize, r: usize, c: usize) -> usize {
    9 * r + 3 * b + c
}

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
