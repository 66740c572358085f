//! The order of a pass where stores bound the speed: all the digits of one box, then the next.
//!
//! The box's hidden singles stay in registers, of which that takes more than 16.

use super::{
    BoxPlaces, Deductions, allowed, cell, claim, columns_of, has_several_digits, rows_of,
    several_of_nine,
};
use crate::solve::classic::lanes::bits::Bits;
use crate::solve::classic::lanes::logic::{gate, none};
use crate::solve::classic::lanes::planes::Band;

impl<V: Bits> Deductions<V> {
    /// Does [`Deductions::visit`] for one box.
    ///
    /// Passes come in pairs. The `FIRST` also finds naked singles, and writes no cells: whatever it
    /// removes, the second removes again by the triads and owners.
    #[inline(always)]
    pub(super) fn visit_box<const FIRST: bool>(
        &mut self,
        simd: V::Simd,
        cells: &mut Band<V>,
        band: usize,
        stack: usize,
    ) -> V {
        let mut repeated = none(simd);
        let mut owned = self.owned[band][stack];
        let undecided = three!(|r| three!(|c| {
            if FIRST { has_several_digits(&cells[cell(stack, r, c)]) } else { none(simd) }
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
            let (rows, columns) = (rows_of(square), columns_of(square));
            let crowded = several_of_nine(rows, columns);
            self.places[band][stack][digit] = BoxPlaces { rows, columns, crowded };
            claim(&mut owned, rows, columns, crowded);
            repeated |= has_naked & crowded;
        }
        self.owned[band][stack] = owned;
        repeated
    }
}
