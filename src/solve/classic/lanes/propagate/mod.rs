//! The deductions, applied to every lane at once with nothing but AND, OR and NOT.
//!
//! A *triad* is the three cells where a box meets a row or a column. Digits count from 0.

mod by_band;
mod by_box;

use self::by_band::Naked;
use super::bits::Bits;
use super::boxed;
use super::logic::{any, gate, none, several};
use super::planes::Band;

/// A value for each cell of a box, as `[row][column]`.
pub type Square<T> = [[T; 3]; 3];

/// What a pass does besides the band rule, the stack rule and hidden singles.
#[derive(Clone, Copy)]
pub struct Pass {
    /// It looks for naked singles.
    pub naked: bool,
    /// It takes all that it has ruled out from the cells, which costs stores.
    pub writes: bool,
}

/// Whether passes go box by box, which suits AVX-512, rather than band by band.
pub const fn goes_by_box<V: Bits>() -> bool {
    V::LANES == 512
}

/// One digit's places in one box.
#[derive(Clone, Copy)]
struct BoxPlaces<V> {
    /// The triads that have a place. Going by band keeps no rows.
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
    /// Each box of the band at hand, when going by band.
    naked: Box<[Naked<V>; 3]>,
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
        Self {
            places: boxed([[places; 9]; 3]),
            owned: boxed([[[none; 3]; 3]; 3]),
            naked: boxed(Naked::new(simd)),
        }
    }

    /// Forgets the last round, and finds the triads of a band that has just been sliced.
    #[inline(always)]
    pub fn start(&mut self, simd: V::Simd, cells: &Band<V>, band: usize) {
        for stack in 0..3 {
            self.owned[band][stack] = [[none(simd); 3]; 3];
            for (digit, places) in self.places[band][stack].iter_mut().enumerate() {
                let square = three!(|r| three!(|c| cells[cell(stack, r, c)][digit]));
                // The first box of a line writes its triads before the others read them.
                if stack > 0 && goes_by_box::<V>() {
                    places.rows = rows_of(square);
                }
                if band > 0 {
                    places.columns = columns_of(square);
                }
                places.crowded = V::splat(simd, 0xff);
            }
        }
    }

    /// Applies the deductions to a band, digit after digit, so that a hidden single reaches the next
    /// digit at once. Returns the lanes where it saw a digit be the only candidate of two cells.
    #[inline(always)]
    pub fn visit(&mut self, simd: V::Simd, cells: &mut Band<V>, band: usize, pass: Pass) -> V {
        if const { goes_by_box::<V>() } {
            let mut repeated = none(simd);
            if pass.naked {
                for stack in 0..3 {
                    repeated |= self.visit_box::<true>(simd, cells, band, stack);
                }
            } else {
                for stack in 0..3 {
                    self.visit_box::<false>(simd, cells, band, stack);
                }
            }
            return repeated;
        }
        if pass.naked {
            for (stack, naked) in self.naked.iter_mut().enumerate() {
                naked.find(simd, cells, stack);
            }
        }
        match (pass.naked, pass.writes) {
            (true, true) => self.visit_band::<true, true>(simd, cells, band),
            (true, false) => self.visit_band::<true, false>(simd, cells, band),
            (false, true) => self.visit_band::<false, true>(simd, cells, band),
            (false, false) => self.visit_band::<false, false>(simd, cells, band),
        }
    }

    /// Holds every triad against what its band or stack allows.
    #[inline(always)]
    pub fn review(&self, simd: V::Simd) -> Report<V> {
        let mut report = Report { contradiction: none(simd), unsettled: none(simd) };
        for line in 0..3 {
            for digit in 0..9 {
                // Going by band leaves each band settled, or else empty, which a stack shows too.
                if goes_by_box::<V>() {
                    report.add(three!(|stack| self.places[line][stack][digit].rows));
                }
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

/// If a digit has one place left in its box, it owns that cell.
#[inline(always)]
fn claim<V: Bits>(owned: &mut Square<V>, rows: [V; 3], columns: [V; 3], crowded: V) {
    three!(|r| {
        let only_row = rows[r] & !crowded;
        three!(|c| owned[r][c] = gate!([owned[r][c], only_row, columns[c]], |a, b, c| a | b & c));
    });
}

#[inline(always)]
fn has_several_digits<V: Bits>(cell: &[V; 9]) -> V {
    let digits = three!(|i| three!(|j| cell[3 * i + j]));
    several_of_nine(rows_of(digits), columns_of(digits))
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
