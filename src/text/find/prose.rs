//! Passing over prose 64 bytes at a time, where taking its tokens would mispredict at every word.

use fearless_simd::{prelude::*, u8x64};

use crate::runtime::simd::{Backend, with_simd};

/// Above this size, letters can be cells.
const MAX_SIZE: usize = 9;

/// Cuts words from the end of a text for as long as there are too few cells between them for a row.
pub fn skip_prose(text: &[u8], size: usize) -> &[u8] {
    if size > MAX_SIZE {
        return text;
    }
    with_simd!(Backend::current(), |simd| skip_blocks(simd, text, size as u32))
}

#[inline(always)]
fn skip_blocks<S: Simd>(simd: S, mut text: &[u8], size: u32) -> &[u8] {
    while let Some((before, block)) = text.split_last_chunk() {
        let (mut words, mut cells) = words_and_cells(u8x64::load_array_ref(simd, block));
        let mut kept = block.len();
        while let Some(start) = words.checked_ilog2()
            && (cells >> start).count_ones() < size
        {
            kept = start as usize;
            (words, cells) = (words ^ 1 << start, cells & !(u64::MAX << start));
        }
        text = &text[..before.len() + kept];
        if words != 0 || kept == block.len() {
            break;
        }
    }
    text
}

/// A bit for each byte that surely starts a word, and for each that might be a cell.
#[inline(always)]
fn words_and_cells<S: Simd>(bytes: u8x64<S>) -> (u64, u64) {
    let lower = bytes | 0x20;
    // An `x` is a blank, and so are `null` and `None`.
    let letters = (lower - b'a').simd_lt(26) & lower.simd_ne(b'x') & lower.simd_ne(b'n');
    let spaces = bytes.simd_eq(b' ') | bytes.simd_eq(b'\n');
    // What looks like a word inside a tag or a LaTeX argument may be none.
    let closers = (bytes.simd_eq(b'>') | bytes.simd_eq(b'}')).to_bitmask();
    let outside = !u64::MAX.unbounded_shr(closers.leading_zeros());
    let (letters, spaces) = (letters.to_bitmask(), spaces.to_bitmask());
    (letters & spaces << 1 & outside, !(letters | spaces))
}
