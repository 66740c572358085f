//! Every lane's branch cell, found with bit-sliced arithmetic.

use super::bits::Bits;
use super::boxed;
use super::logic::{add, count, gate, none, select};
use super::planes::Band;
use super::propagate::{Square, cell};

/// How many candidates each cell has, as far as branching cares.
pub struct Census<V> {
    /// `[row][column]`, two bits: 3 for two candidates, 2 for three, 1 for more, 0 if solved.
    tiers: Box<[[[V; 2]; 9]; 9]>,
}

/// What the cells say after the last pass.
pub struct Summary<V> {
    /// Some cell has no candidate.
    pub emptied: V,
    /// Some cell has several.
    pub unsolved: V,
    /// Another pass would act on a naked or hidden single.
    pub unsettled: V,
}

impl<V: Bits> Census<V> {
    pub fn new(simd: V::Simd) -> Self {
        Self { tiers: boxed([[none(simd); 2]; 9]) }
    }

    /// Counts the candidates in a box. `owned` tells the cells that are a digit's only place.
    #[inline(always)]
    pub fn take(
        &mut self,
        cells: &Band<V>,
        (band, stack): (usize, usize),
        owned: &Square<V>,
        summary: &mut Summary<V>,
    ) {
        for (r, owned) in owned.iter().enumerate() {
            three!(|c| {
                let digits = &cells[cell(stack, r, c)];
                let thirds = three!(|i| count(three!(|j| digits[3 * i + j])));
                let [odd, carry] = count(three!(|i| thirds[i][0]));
                let [twos, fours] = count(three!(|i| thirds[i][1]));
                let (several, over_three) = (twos | carry | fours, twos & carry | fours);
                self.tiers[3 * band + r][3 * stack + c] =
                    [over_three | several & !odd, several & !over_three];
                summary.emptied |= !(odd | several);
                summary.unsolved |= several;
                summary.unsettled |= !(several ^ owned[c]);
            });
        }
    }

    /// The first cell of the best tier with the most unsolved peers, as the bits of a
    /// [`note`](super::planes::note). The single-grid kernel makes exactly the same choice.
    #[inline(always)]
    pub fn branch_cell(&self, simd: V::Simd) -> [V; 8] {
        let none = none(simd);
        // A cell's peers are its box, and its row and column outside the box.
        let mut outside_in_column = [[[none; 3]; 9]; 3];
        #[expect(clippy::needless_range_loop, reason = "the column is the inner index")]
        for column in 0..9 {
            let triads = three!(|band| count(three!(|r| self.is_open(3 * band + r, column))));
            three!(|band| outside_in_column[band][column] = sum_of_others(triads, band));
        }
        let (mut in_triad, mut in_box) = ([[[none; 2]; 3]; 9], [[[none; 4]; 3]; 3]);
        for (band, in_box) in in_box.iter_mut().enumerate() {
            three!(|b| {
                let triads = three!(|r| count(three!(|c| self.is_open(3 * band + r, 3 * b + c))));
                three!(|r| in_triad[3 * band + r][b] = triads[r]);
                in_box[b] = add(sum_of_others(triads, 0), triads[0]);
            });
        }
        let (mut best, mut place) = ([none; 7], [none; 8]);
        for (row, tiers) in self.tiers.iter().enumerate() {
            let mut row_leads = none;
            three!(|b| {
                // The cells of a triad differ only in their tier and their column.
                let [mut key, second, third] = three!(|c| {
                    let [p0, p1, p2] = outside_in_column[row / 3][3 * b + c];
                    let [low, high] = tiers[3 * b + c];
                    [p0, p1, p2, low, high]
                });
                let (second_leads, third_leads) = (raise(&mut key, second), raise(&mut key, third));
                let in_box_and_row: [_; 4] =
                    add(in_box[row / 3][b], sum_of_others(in_triad[row], b));
                let [p0, p1, p2, p3, p4] = add(in_box_and_row, [key[0], key[1], key[2]]);
                let leads = raise(&mut best, [p0, p1, p2, p3, p4, key[3], key[4]]);
                place[0] = select(leads, second_leads & !third_leads, place[0]);
                place[1] = select(leads, third_leads, place[1]);
                overwrite(&mut place[2..4], b, leads);
                row_leads |= leads;
            });
            overwrite(&mut place[4..], row, row_leads);
        }
        place
    }

    #[inline(always)]
    fn is_open(&self, row: usize, column: usize) -> V {
        let [low, high] = self.tiers[row][column];
        low | high
    }
}

#[inline(always)]
fn sum_of_others<V: Bits>(counts: [[V; 2]; 3], left_out: usize) -> [V; 3] {
    add(counts[(left_out + 1) % 3], counts[(left_out + 2) % 3])
}

/// Raises `best` to `key` in the lanes where that is greater, and returns those lanes.
#[inline(always)]
fn raise<V: Bits, const N: usize>(best: &mut [V; N], key: [V; N]) -> V {
    let mut greater = key[0] & !best[0];
    for bit in 1..N {
        greater = gate!([greater, key[bit], best[bit]], |a, b, c| a ^ (a ^ b) & (b ^ c));
    }
    for bit in 0..N {
        best[bit] = select(greater, key[bit], best[bit]);
    }
    greater
}

/// Sets `number` to `value` in some lanes.
#[inline(always)]
fn overwrite<V: Bits>(number: &mut [V], value: usize, lanes: V) {
    for (index, bit) in number.iter_mut().enumerate() {
        *bit = if value >> index & 1 == 1 { *bit | lanes } else { *bit & !lanes };
    }
}
