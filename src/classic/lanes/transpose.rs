//! The transposition between puzzles and planes.

use fearless_simd::prelude::*;

use super::planes::{Band, Plane};
use super::vector::{Bits, ByteVector, zip_blocks};

/// Transposes a band's first eight rows, as squares of 128 by 128 bits.
#[inline(always)]
pub fn transpose<S: Simd>(simd: S, band: &mut Band) {
    for planes in band[..8].as_flattened_mut().as_chunks_mut().0 {
        transpose_bytes(simd, planes);
    }
    #[expect(clippy::needless_range_loop, reason = "the column is the inner index")]
    for column in 0..32 {
        let mut rows = eight!(|row| band[row][column].load(simd));
        swap_bits::<S, 1>(&mut rows, 0x55);
        swap_bits::<S, 2>(&mut rows, 0x33);
        swap_bits::<S, 4>(&mut rows, 0x0f);
        eight!(|row| band[row][column] = Plane::of(rows[row]));
    }
}

/// Transposes 16 by 16 bytes in each 128-bit block: four perfect shuffles.
#[inline(always)]
fn transpose_bytes<S: Simd>(simd: S, planes: &mut [Plane; 16]) {
    // The first three shuffles never mix even rows with odd ones, and eight rows fit the registers.
    let even = shuffle_thrice(eight!(|i| planes[2 * i].load(simd).to_bytes()));
    let odd = shuffle_thrice(eight!(|i| planes[2 * i + 1].load(simd).to_bytes()));
    eight!(|i| {
        let (low, high) = zip_blocks(even[i], odd[i]);
        (planes[2 * i], planes[2 * i + 1]) = (Plane::of(low.bitcast()), Plane::of(high.bitcast()));
    });
}

#[inline(always)]
fn shuffle_thrice<S: Simd>(rows: [ByteVector<S>; 8]) -> [ByteVector<S>; 8] {
    shuffle(shuffle(shuffle(rows)))
}

#[inline(always)]
fn shuffle<S: Simd>(rows: [ByteVector<S>; 8]) -> [ByteVector<S>; 8] {
    let (a, b) = zip_blocks(rows[0], rows[4]);
    let (c, d) = zip_blocks(rows[1], rows[5]);
    let (e, f) = zip_blocks(rows[2], rows[6]);
    let (g, h) = zip_blocks(rows[3], rows[7]);
    [a, b, c, d, e, f, g, h]
}

/// One step of transposing 8 by 8 bits: rows and bits `STEP` apart change places.
#[inline(always)]
fn swap_bits<S: Simd, const STEP: usize>(rows: &mut [Bits<S>; 8], low_bits: u8) {
    let mask = u64::from_ne_bytes([low_bits; 8]);
    eight!(|row| if row & STEP == 0 {
        let differing = (rows[row] >> STEP as u32 ^ rows[row | STEP]) & mask;
        rows[row | STEP] ^= differing;
        rows[row] ^= differing << STEP as u32;
    });
}
