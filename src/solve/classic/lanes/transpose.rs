//! The transposition between puzzles and planes.

use super::bits::Bits;
use super::logic::select;
use super::planes::Band;

/// Transposes a band's first eight digits, as squares of 128 by 128 bits.
///
/// That takes four steps on bytes, each between cells a power of two apart, and three on bits,
/// between digits. Fewer units can shuffle than do logic, so each of two sweeps has both kinds.
#[inline(always)]
pub fn transpose<V: Bits>(band: &mut Band<V>) {
    for cells in band.as_chunks_mut::<16>().0 {
        for cell in 0..8 {
            for half in 0..2 {
                let mut rows = eight!(|i| cells[cell + 8 * (i / 4)][4 * half + i % 4]);
                zip_bytes::<V, 4>(&mut rows);
                swap_bits::<V, 2>(&mut rows);
                swap_bits::<V, 1>(&mut rows);
                eight!(|i| cells[cell + 8 * (i / 4)][4 * half + i % 4] = rows[i]);
            }
        }
        for cells in cells.as_chunks_mut::<8>().0 {
            for digit in 0..4 {
                // Sixteen rows would not fit the registers at once.
                let [low, high] = unrolled!(half in [0, 1], {
                    let mut rows = eight!(|i| cells[i][digit + 4 * half]);
                    zip_bytes::<V, 4>(&mut rows);
                    zip_bytes::<V, 2>(&mut rows);
                    zip_bytes::<V, 1>(&mut rows);
                    rows
                });
                eight!(|i| (cells[i][digit], cells[i][digit + 4]) = swap::<V>(low[i], high[i], 4));
            }
        }
    }
}

/// One step of transposing 16 by 16 bytes in each 128-bit block: a perfect shuffle.
#[inline(always)]
fn zip_bytes<V: Bits, const APART: usize>(rows: &mut [V; 8]) {
    eight!(|row| if row & APART == 0 {
        (rows[row], rows[row | APART]) = rows[row].zip_blocks(rows[row | APART]);
    });
}

#[inline(always)]
fn swap_bits<V: Bits, const APART: usize>(rows: &mut [V; 8]) {
    eight!(|row| if row & APART == 0 {
        (rows[row], rows[row | APART]) = swap(rows[row], rows[row | APART], APART as u32);
    });
}

/// One step of transposing 8 by 8 bits: rows and bits `step` apart change places.
#[inline(always)]
fn swap<V: Bits>(upper: V, lower: V, step: u32) -> (V, V) {
    let low_bits = V::splat(upper.token(), 0xff / ((1 << step) + 1));
    let (raised, lowered) = (lower.shift_up(step), upper.shift_down(step));
    // Two selections are fewer steps only where each is one instruction.
    if V::LANES == 512 {
        (select(low_bits, upper, raised), select(low_bits, lowered, lower))
    } else {
        let differing = (lowered ^ lower) & low_bits;
        (upper ^ differing.shift_up(step), lower ^ differing)
    }
}
