//! The deductions, applied to every lane at once with nothing but AND, OR and NOT.
//!
//! A *triad* is the three cells where a box meets a row or a column. Digits count from 0.

use super::bits::Bits;
use super::boxed;
use super::logic::{any, gate, none, several};
use super::planes::Band;

/// A value for each cell of a box, as `[row][column]`.
pub type Square<T> = [[T; 3]; 3];

/// One digit's places in one box.
#[derive(Clone, Copy)]
struct BoxPlaces<V> {
    /// The triads that have a place.
    rows: [V; 3],
    columns: [V; 3],
    /// There are several places.
    crowded: V,
}

/// What the passes of one round know besides the candidates.
pub struct Deductions<V> {
    /// `[band][stack][digit]`.
    places: Box<[[[BoxPlaces<V>; 9]; 3]; 3]>,
    /// `[band][stack]`: the cell is some digit's only place in its box, a hidden single.
    pub owned: Box<Square<Square<V>>>,
}

/// What the deductions on digits say after the last pass.
pub struct Report<V> {
    /// A digit cannot fill some band or stack.
    pub contradiction: V,
    /// Another pass would remove a triad.
    pub unsettled: V,
}

impl<V: Bits> Deductions<V> {
    pub fn new(simd: V::Simd) -> Self {
        let none = none(simd);
        let places = BoxPlaces { rows: [none; 3], columns: [none; 3], crowded: none };
        Self { places: boxed([[places; 9]; 3]), owned: boxed([[[none; 3]; 3]; 3]) }
    }

    /// Forgets the last round, and finds the triads of a band that has just been sliced.
    #[inline(always)]
    pub fn start(&mut self, simd: V::Simd, cells: &Band<V>, band: usize) {
        for stack in 0..3 {
            self.owned[band][stack] = [[none(simd); 3]; 3];
            for (digit, places) in self.places[band][stack].iter_mut().enumerate() {
                let square = three!(|r| three!(|c| cells[cell(stack, r, c)][digit]));
                // The first box of a line writes its triads before the others read them.
                if stack > 0 {
                    places.rows = rows_of(square);
                }
                if band > 0 {
                    places.columns = columns_of(square);
                }
                places.crowded = V::splat(simd, 0xff);
            }
        }
    }

    /// Applies the deductions to each digit of one box in turn, so that a hidden single reaches the
    /// next digit at once. Returns the lanes where a digit is the only candidate of two cells.
    ///
    /// Passes come in pairs, since stores bound their speed. The `FIRST` also finds naked singles, and
    /// writes no cells: whatever it removes, the second removes again by the triads and owners.
    #[inline(always)]
    pub fn visit<const FIRST: bool>(
        &mut self,
        simd: V::Simd,
        cells: &mut Band<V>,
        band: usize,
        stack: usize,
    ) -> V {
        let mut repeated = none(simd);
        // A copy stays in registers, but with only 16 it would spill at twice the cost.
        let (mut copy, has_registers) = (self.owned[band][stack], V::LANES == 512);
        let owned = if has_registers { &mut copy } else { &mut self.owned[band][stack] };
        let undecided = three!(|r| three!(|c| {
            let digits = three!(|i| three!(|j| cells[cell(stack, r, c)][3 * i + j]));
            if FIRST { several_of_nine(rows_of(digits), columns_of(digits)) } else { none(simd) }
        }));
        #[expect(clippy::needless_range_loop, reason = "the digit is the inner index")]
        for digit in 0..9 {
            // A naked single takes the digit from the rest of the box.
            let mut has_naked = none(simd);
            if FIRST {
                three!(|r| three!(|c| {
                    let place = cells[cell(stack, r, c)][digit];
                    has_naked = gate!([has_naked, place, undecided[r][c]], |a, b, c| a | b & !c);
                }));
            }
            // The digit keeps the triads that its band and stack allow, bar what others own.
            let before = &self.places[band][stack][digit];
            let mut rows = allowed(three!(|i| self.places[band][(stack + i) % 3][digit].rows));
            let mut columns =
                allowed(three!(|i| self.places[(band + i) % 3][stack][digit].columns));
            if !FIRST {
                three!(|i| rows[i] &= before.rows[i]);
                three!(|i| columns[i] &= before.columns[i]);
            }
            let crowded = before.crowded;
            let square = three!(|r| three!(|c| {
                let stored = &mut cells[cell(stack, r, c)][digit];
                let place = gate!([*stored, rows[r], columns[c]], |a, b, c| a & b & c);
                let place = gate!([place, owned[r][c], crowded], |a, b, c| a & !(b & c));
                if FIRST {
                    gate!([place, undecided[r][c], has_naked], |a, b, c| a & !(b & c))
                } else {
                    *stored = place;
                    place
                }
            }));
            // If one place is left, it owns that cell.
            let (rows, columns) = (rows_of(square), columns_of(square));
            let crowded = several_of_nine(rows, columns);
            self.places[band][stack][digit] = BoxPlaces { rows, columns, crowded };
            three!(|r| {
                let only_row = rows[r] & !crowded;
                three!(|c| owned[r][c] =
                    gate!([owned[r][c], only_row, columns[c]], |a, b, c| a | b & c));
            });
            repeated |= has_naked & crowded;
        }
        if has_registers {
            self.owned[band][stack] = copy;
        }
        repeated
    }

    /// Holds every triad against what its band or stack allows.
    #[inline(always)]
    pub fn review(&self, simd: V::Simd) -> Report<V> {
        let mut report = Report { contradiction: none(simd), unsettled: none(simd) };
        for line in 0..3 {
            for digit in 0..9 {
                report.add(three!(|stack| self.places[line][stack][digit].rows));
                report.add(three!(|band| self.places[band][line][digit].columns));
            }
        }
        report
    }
}

impl<V: Bits> Report<V> {
    /// Looks at the parallel triads of three boxes in line.
    #[inline(always)]
    fn add(&mut self, boxes: Square<V>) {
        three!(|b| {
            let allowed = allowed(three!(|i| boxes[(b + i) % 3]));
            // The last box of a pass has seen the other two as they are.
            if b < 2 {
                self.unsettled |= any(three!(|i| boxes[b][i] & !allowed[i]));
            }
            // The rule empties all three boxes or none, so one is enough to look at.
            if b == 0 {
                self.contradiction |= !any(three!(|i| boxes[b][i] & allowed[i]));
            }
        });
    }
}

/// The cell of a band in a stack's box, at row `r` and column `c` of the box.
pub const fn cell(stack: usize, r: usize, c: usize) -> usize {
    9 * r + 3 * stack + c
}

/// The triads that the first of three boxes in line may keep, given the parallel triads of the
/// other two: they must take the other two lines, one way round or the other.
#[inline(always)]
fn allowed<V: Bits>([_, a, b]: Square<V>) -> [V; 3] {
    three!(|i| {
        let (next, last) = ((i + 1) % 3, (i + 2) % 3);
        gate!([a[next] & b[last], a[last], b[next]], |a, b, c| a | b & c)
    })
}

#[inline(always)]
fn rows_of<V: Bits>(square: Square<V>) -> [V; 3] {
    three!(|row| any(square[row]))
}

#[inline(always)]
fn columns_of<V: Bits>(square: Square<V>) -> [V; 3] {
    three!(|column| any(three!(|row| square[row][column])))
}

/// Whether a square of nine has two or more set: they must differ in row or in column.
#[inline(always)]
fn several_of_nine<V: Bits>(rows: [V; 3], columns: [V; 3]) -> V {
    several(rows) | several(columns)
}
