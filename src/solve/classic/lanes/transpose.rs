//! The transposition between puzzles and planes.

use super::bits::Bits;
use super::logic::select;
use super::planes::Band;

/// Transposes a band's first eight digits, as squares of 128 by 128 bits.
#[inline(always)]
pub fn transpose<V: Bits>(band: &mut Band<V>) {
    for cells in band.as_chunks_mut().0 {
        for digit in 0..8 {
            transpose_bytes(cells, digit);
        }
    }
    for cell in band {
        let mut rows = eight!(|row| cell[row]);
        swap_bits::<V, 1>(&mut rows, 0x55);
        swap_bits::<V, 2>(&mut rows, 0x33);
        swap_bits::<V, 4>(&mut rows, 0x0f);
        eight!(|row| cell[row] = rows[row]);
    }
}

/// Transposes 16 by 16 bytes in each 128-bit block: four perfect shuffles.
#[inline(always)]
fn transpose_bytes<V: Bits>(cells: &mut [[V; 9]; 16], digit: usize) {
    // The first three shuffles never mix even rows with odd ones, and eight rows fit the registers.
    let even = shuffle(shuffle(shuffle(eight!(|i| cells[2 * i][digit]))));
    let odd = shuffle(shuffle(shuffle(eight!(|i| cells[2 * i + 1][digit]))));
    eight!(|i| (cells[2 * i][digit], cells[2 * i + 1][digit]) = even[i].zip_blocks(odd[i]));
}

#[inline(always)]
fn shuffle<V: Bits>(rows: [V; 8]) -> [V; 8] {
    let (a, b) = rows[0].zip_blocks(rows[4]);
    let (c, d) = rows[1].zip_blocks(rows[5]);
    let (e, f) = rows[2].zip_blocks(rows[6]);
    let (g, h) = rows[3].zip_blocks(rows[7]);
    [a, b, c, d, e, f, g, h]
}

/// One step of transposing 8 by 8 bits: rows and bits `STEP` apart change places.
#[inline(always)]
fn swap_bits<V: Bits, const STEP: usize>(rows: &mut [V; 8], low_bits: u8) {
    let low_bits = V::splat(rows[0].token(), low_bits);
    eight!(|row| if row & STEP == 0 {
        let (upper, lower) = (rows[row], rows[row | STEP]);
        let (raised, lowered) = (lower.shift_up(STEP as u32), upper.shift_down(STEP as u32));
        // Two selections are fewer steps only where each is one instruction.
        (rows[row], rows[row | STEP]) = if V::LANES == 512 {
            (select(low_bits, upper, raised), select(low_bits, lowered, lower))
        } else {
            let differing = (lowered ^ lower) & low_bits;
            (upper ^ differing.shift_up(STEP as u32), lower ^ differing)
        };
    });
}
