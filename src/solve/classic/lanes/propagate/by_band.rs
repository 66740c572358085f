//! The order of a pass where logic bounds the speed: a whole band for each digit.
//!
//! The band rule then sees all three boxes as they are now, so fewer passes reach the fixpoint.
//! That takes twice the stores of going box by box.

use super::{
    BoxPlaces, Deductions, Square, allowed, cell, claim, columns_of, has_several_digits, rows_of,
    several_of_nine,
};
use crate::solve::classic::lanes::bits::Bits;
use crate::solve::classic::lanes::logic::none;
use crate::solve::classic::lanes::planes::Band;

/// The naked singles of one box.
#[derive(Clone, Copy)]
pub struct Naked<V> {
    /// The cell has several digits.
    undecided: Square<V>,
    /// The digit is all that some cell has.
    digits: [V; 9],
}

impl<V: Bits> Naked<V> {
    pub fn new(simd: V::Simd) -> Self {
        Self { undecided: [[none(simd); 3]; 3], digits: [none(simd); 9] }
    }

    #[inline(always)]
    pub fn find(&mut self, simd: V::Simd, cells: &Band<V>, stack: usize) {
        let mut digits = [[none(simd); 3]; 3];
        for (r, undecided) in self.undecided.iter_mut().enumerate() {
            for (c, undecided) in undecided.iter_mut().enumerate() {
                let cell = &cells[cell(stack, r, c)];
                *undecided = has_several_digits(cell);
                three!(|i| three!(|j| digits[i][j] |= cell[3 * i + j] & !*undecided));
            }
        }
        self.digits.copy_from_slice(digits.as_flattened());
    }
}

impl<V: Bits> Deductions<V> {
    /// Does [`Deductions::visit`], once any naked singles have been found.
    ///
    /// Unless it `WRITES`, the cells may keep what the band rule removes, for the next pass to
    /// remove again.
    #[inline(always)]
    pub(super) fn visit_band<const NAKED: bool, const WRITES: bool>(
        &mut self,
        simd: V::Simd,
        cells: &mut Band<V>,
        band: usize,
    ) -> V {
        let (places, owned, naked) = (&mut *self.places, &mut self.owned[band], &*self.naked);
        let mut visit =
            Visit::<V, NAKED> { cells, band, places, owned, naked, repeated: none(simd) };
        for digit in 0..9 {
            visit.narrow::<WRITES>(digit);
        }
        visit.repeated
    }
}

/// A pass over one band.
struct Visit<'a, V, const NAKED: bool> {
    cells: &'a mut Band<V>,
    band: usize,
    places: &'a mut Square<[BoxPlaces<V>; 9]>,
    owned: &'a mut [Square<V>; 3],
    naked: &'a [Naked<V>; 3],
    repeated: V,
}

impl<V: Bits, const NAKED: bool> Visit<'_, V, NAKED> {
    /// Applies every deduction to one digit.
    #[inline(always)]
    fn narrow<const WRITES: bool>(&mut self, digit: usize) {
        let left = rows_of(self.sift(0, digit, None));
        let middle = rows_of(self.sift(1, digit, None));
        // The six ways through a band, by the row that they take in its right box.
        let falling = three!(|r| left[(r + 1) % 3] & middle[(r + 2) % 3]);
        let rising = three!(|r| left[(r + 2) % 3] & middle[(r + 1) % 3]);
        let square = self.sift(2, digit, Some(three!(|r| falling[r] | rising[r])));
        let right = rows_of(square);
        let (falling, rising) =
            (three!(|r| falling[r] & right[r]), three!(|r| rising[r] & right[r]));
        self.record(2, digit, right, columns_of(square));
        // The other two boxes keep the rows of the ways that get through.
        unrolled!(stack in [0, 1], {
            let rows = three!(|r| falling[(r + 2 - stack) % 3] | rising[(r + 1 + stack) % 3]);
            let square = three!(|r| three!(|c| {
                let stored = &mut self.cells[cell(stack, r, c)][digit];
                let place = *stored & rows[r];
                if WRITES {
                    *stored = place;
                }
                place
            }));
            self.record(stack, digit, rows, columns_of(square));
        });
    }

    /// Leaves a digit the places in a box that its stack, the singles and any `rows` allow.
    #[inline(always)]
    fn sift(&mut self, stack: usize, digit: usize, rows: Option<[V; 3]>) -> Square<V> {
        let columns = allowed(three!(|i| self.places[(self.band + i) % 3][stack][digit].columns));
        let crowded = self.places[self.band][stack][digit].crowded;
        let (owned, naked) = (&self.owned[stack], &self.naked[stack]);
        let has_naked = naked.digits[digit];
        three!(|r| three!(|c| {
            let stored = &mut self.cells[cell(stack, r, c)][digit];
            let mut place = *stored & columns[c] & !(owned[r][c] & crowded);
            if NAKED {
                place &= !(naked.undecided[r][c] & has_naked);
            }
            if let Some(rows) = rows {
                place &= rows[r];
            }
            *stored = place;
            place
        }))
    }

    /// Takes note of the triads that a digit has left in a box.
    #[inline(always)]
    fn record(&mut self, stack: usize, digit: usize, rows: [V; 3], columns: [V; 3]) {
        let crowded = several_of_nine(rows, columns);
        let places = &mut self.places[self.band][stack][digit];
        (places.columns, places.crowded) = (columns, crowded);
        claim(&mut self.owned[stack], rows, columns, crowded);
        if NAKED {
            self.repeated |= self.naked[stack].digits[digit] & crowded;
        }
    }
}
