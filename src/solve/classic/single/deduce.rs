//! The deductions on one puzzle, for every digit and band at once, with no table or branch.
//!
//! A word is one digit's places in one band. A 128-bit block is the digit's three bands, and a
//! vector is as many digits as fit.
//!
//! ```text
//!   0  1  2 |  3  4  5 |  6  7  8
//!   9 10 11 | 12 13 14 | 15 16 17
//!  18 19 20 | 21 22 23 | 24 25 26
//! ```

use fearless_simd::{prelude::*, u8x16, u32x4};

/// A set of cells as three 27-bit bands, padded to fill a block.
pub type Bitboard = [u32; 4];

/// Each digit's places, padded with empty boards to fill the widest vectors.
pub type Places = [Bitboard; 12];

/// The state has no solution.
pub struct Contradiction;

const BAND: u32 = (1 << 27) - 1;
const ROW: u32 = 0o777;
/// The first column of a band. Multiplying by it repeats a row in all three.
const COLUMN: u32 = 0o001_001_001;

type Words<S> = <S as Simd>::u32s;

/// Applies the deductions until nothing changes, and returns the unsolved cells.
#[inline(always)]
pub fn deduce<S: Simd>(simd: S, places: &mut Places) -> Result<Bitboard, Contradiction> {
    let none = Words::<S>::splat(simd, 0);
    let every_cell = Words::<S>::block_splat(u32x4::load_array(simd, [BAND, BAND, BAND, 0]));
    let (words, width) = (places.as_flattened_mut(), Words::<S>::LEN);
    let mut vectors = [none; 9];
    let vectors = &mut vectors[..36_usize.div_ceil(width)];
    for (vector, words) in vectors.iter_mut().zip(words.chunks_exact(width)) {
        *vector = Words::<S>::from_slice(simd, words);
    }
    loop {
        let (mut once, mut twice, mut owned, mut alone) = (none, none, none, [none; 9]);
        for (&places, alone) in vectors.iter().zip(&mut alone) {
            *alone = places & !rows_with::<S>(places & (places - COLUMN));
            (once, twice, owned) = (once | places, twice | once & places, owned | *alone);
        }
        macro_rules! gather {
            ($words:literal) => {
                if width > $words {
                    let others = once.rotate_elements_left::<$words>();
                    twice |= twice.rotate_elements_left::<$words>() | once & others;
                    (once, owned) = (once | others, owned | owned.rotate_elements_left::<$words>());
                }
            };
        }
        gather!(4);
        gather!(8);
        if once.simd_eq(every_cell).any_false() {
            return Err(Contradiction);
        }

        let mut removed = none;
        for (places, alone) in vectors.iter_mut().zip(alone) {
            // A naked single takes its row, and a hidden single takes its cell.
            let kept = *places & !(rows_with::<S>(*places & !twice) & twice) & (alone | !owned);
            let kept = kept & band_rule::<S>(kept) & stack_rule::<S>(kept);
            removed |= *places ^ kept;
            *places = kept;
        }
        if removed.simd_eq(0).all_true() {
            for (vector, words) in vectors.iter().zip(words.chunks_exact_mut(width)) {
                vector.store_slice(words);
            }
            // What no rule removes: a digit twice in a row or in none, and a cell that two digits own.
            let is_sound = (owned ^ twice).simd_eq(every_cell).all_true()
                && places[..9].iter().fold(true, |all, bands| all & (bands[0] != 0));
            return if is_sound {
                Ok([twice[0], twice[1], twice[2], 0])
            } else {
                Err(Contradiction)
            };
        }
    }
}

/// The whole rows that have any of these cells.
#[inline(always)]
fn rows_with<S: Simd>(cells: Words<S>) -> Words<S> {
    const LOW: u32 = 0o377 * COLUMN;
    // Adding to the low bits of each row carries into its top bit if any of them is set.
    let tops = (((cells & LOW) + LOW) | cells) & (0o400 * COLUMN);
    (tops + tops) - (tops >> 8)
}

/// The row triads for which the other two boxes can take the other two rows, either way round.
#[inline(always)]
fn band_rule<S: Simd>(places: Words<S>) -> Words<S> {
    // Only the first bit of each triad means anything, until the last line.
    let triads = places | places >> 1 | places >> 2;
    let next_box = select::<S>(0o077 * COLUMN, triads >> 3, triads << 6);
    let last_box = select::<S>(0o007 * COLUMN, triads >> 6, triads << 3);
    let pairs = next_box & next_row::<S>(last_box) | last_box & next_row::<S>(next_box);
    let allowed = next_row::<S>(pairs) & (0o111 * COLUMN);
    (allowed << 3) - allowed
}

/// The column triads for which the other two bands can take the other two columns.
#[inline(always)]
fn stack_rule<S: Simd>(places: Words<S>) -> Words<S> {
    let triads = places | places >> 9 | places >> 18;
    let next_column = select::<S>(0o333, triads >> 1, triads << 2);
    let last_column = select::<S>(0o111, triads >> 2, triads << 1);
    let pairs =
        next_column & next_band::<S>(last_column) | last_column & next_band::<S>(next_column);
    let allowed = next_band::<S>(pairs) & ROW;
    allowed | allowed << 9 | allowed << 18
}

#[inline(always)]
fn next_row<S: Simd>(cells: Words<S>) -> Words<S> {
    select::<S>(BAND >> 9, cells >> 9, cells << 18)
}

#[inline(always)]
fn next_band<S: Simd>(cells: Words<S>) -> Words<S> {
    let order =
        u8x16::load_array(cells.token(), [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15]);
    let order = u32x4::from_bytes(order);
    cells.swizzle_dyn_within_blocks(Words::<S>::block_splat(order).to_bytes())
}

#[inline(always)]
fn select<S: Simd>(bits: u32, yes: Words<S>, no: Words<S>) -> Words<S> {
    no ^ (no ^ yes) & bits
}
