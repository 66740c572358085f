//! Every lane's branch cell, found with bit-sliced arithmetic.

use fearless_simd::prelude::*;

use super::logic::{add, count, none};
use super::planes::{Plane, Planes};
use super::vector::Bits;

/// How many candidates each cell has, as far as branching cares.
pub struct Census {
    /// `[row][column]`, two bits: 3 for two candidates, 2 for three, 1 for more, 0 if solved.
    tiers: [[[Plane; 2]; 9]; 9],
}

/// What the cells say after the last pass.
pub struct Summary<S: Simd> {
    /// Some cell has no candidate.
    pub emptied: Bits<S>,
    /// Some cell has several.
    pub unsolved: Bits<S>,
    /// Another pass would act on a naked or hidden single.
    pub unsettled: Bits<S>,
}

impl Census {
    pub const NEW: Self = Self { tiers: [[[Plane::NONE; 2]; 9]; 9] };

    /// Counts every cell's candidates. `owned` tells the cells that are a digit's only place.
    #[inline(always)]
    pub fn take<S: Simd>(
        &mut self,
        simd: S,
        planes: &Planes,
        owned: &[[Plane; 27]; 3],
    ) -> Summary<S> {
        let [mut emptied, mut unsolved, mut unsettled] = [none(simd); 3];
        let tiers = self.tiers.as_flattened_mut().chunks_exact_mut(27);
        for ((band, owned), tiers) in planes.0.iter().zip(owned).zip(tiers) {
            for (cell, tier) in tiers.iter_mut().enumerate() {
                let thirds = three!(|i| count(three!(|j| band[3 * i + j][cell].load(simd))));
                let [odd, carry] = count(three!(|i| thirds[i][0]));
                let [twos, fours] = count(three!(|i| thirds[i][1]));
                let (several, over_three) = (twos | carry | fours, twos & carry | fours);
                *tier = [Plane::of(over_three | several & !odd), Plane::of(several & !over_three)];
                emptied |= !(odd | several);
                unsolved |= several;
                unsettled |= !(several ^ owned[cell].load(simd));
            }
        }
        Summary { emptied, unsolved, unsettled }
    }

    /// The first cell of the best tier with the most unsolved peers, as the bits of
    /// `64 * band + 16 * row in band + column`. The single-grid kernel makes exactly the same choice.
    #[inline(always)]
    pub fn branch_cell<S: Simd>(&self, simd: S) -> [Bits<S>; 8] {
        // A cell's peers are its box, and its row and column outside the box.
        let mut outside_in_column = [[[none(simd); 3]; 3]; 9];
        for (column, outside) in outside_in_column.iter_mut().enumerate() {
            let triads = three!(|band| count(three!(|r| self.is_open(simd, 3 * band + r, column))));
            *outside = three!(|band| sum_of_others(triads, band));
        }
        let mut best = [none(simd); 7];
        let (mut best_row, mut best_column) = ([none(simd); 4], [none(simd); 4]);
        #[expect(clippy::needless_range_loop, reason = "the band is the inner index")]
        for band in 0..3 {
            let triads = three!(|r| three!(|b| {
                count(three!(|c| self.is_open(simd, 3 * band + r, 3 * b + c)))
            }));
            let in_box: [[_; 4]; 3] =
                three!(|b| add(sum_of_others(three!(|r| triads[r][b]), 0), triads[0][b]));
            for (row, triads) in (3 * band..).zip(triads) {
                let mut row_leads = none(simd);
                three!(|b| {
                    let in_box_and_row: [_; 4] = add(in_box[b], sum_of_others(triads, b));
                    three!(|c| {
                        let column = 3 * b + c;
                        let [p0, p1, p2, p3, p4] =
                            add(in_box_and_row, outside_in_column[column][band]);
                        let [low, high] = &self.tiers[row][column];
                        let key = [p0, p1, p2, p3, p4, low.load(simd), high.load(simd)];
                        let leads = raise(&mut best, key);
                        overwrite(&mut best_column, column, leads);
                        row_leads |= leads;
                    });
                });
                overwrite(&mut best_row, 4 * band + row % 3, row_leads);
            }
        }
        eight!(|bit| [best_column, best_row][bit / 4][bit % 4])
    }

    #[inline(always)]
    fn is_open<S: Simd>(&self, simd: S, row: usize, column: usize) -> Bits<S> {
        let [low, high] = &self.tiers[row][column];
        low.load(simd) | high.load(simd)
    }
}

#[inline(always)]
fn sum_of_others<S: Simd>(counts: [[Bits<S>; 2]; 3], left_out: usize) -> [Bits<S>; 3] {
    add(counts[(left_out + 1) % 3], counts[(left_out + 2) % 3])
}

/// Raises `best` to `key` in the lanes where that is greater, and returns those lanes.
#[inline(always)]
fn raise<S: Simd, const N: usize>(best: &mut [Bits<S>; N], key: [Bits<S>; N]) -> Bits<S> {
    let mut greater = key[0] & !best[0];
    for bit in 1..N {
        greater ^= (greater ^ key[bit]) & (best[bit] ^ key[bit]);
    }
    for bit in 0..N {
        best[bit] ^= (best[bit] ^ key[bit]) & greater;
    }
    greater
}

/// Sets `number` to `value` in some lanes.
#[inline(always)]
fn overwrite<S: Simd>(number: &mut [Bits<S>; 4], value: usize, lanes: Bits<S>) {
    for (index, bit) in number.iter_mut().enumerate() {
        *bit = if value >> index & 1 == 1 { *bit | lanes } else { *bit & !lanes };
    }
}
