//! The width of a vector, and the one operation that depends on it.

pub use self::width::{Bits, ByteVector, zip_blocks};

/// How many puzzles are searched at once: one for each bit of a vector.
pub const LANES: usize = self::width::BITS;

#[cfg(target_arch = "x86_64")]
mod width {
    use std::arch::x86_64::{_mm256_unpackhi_epi8, _mm256_unpacklo_epi8};

    use fearless_simd::prelude::*;
    pub use fearless_simd::{u8x32 as ByteVector, u64x4 as Bits};

    pub const BITS: usize = 256;

    /// Interleaves bytes within each 128-bit block.
    #[inline(always)]
    pub fn zip_blocks<S: Simd>(
        a: ByteVector<S>,
        b: ByteVector<S>,
    ) -> (ByteVector<S>, ByteVector<S>) {
        // The compiler does not merge the halves below, and would take twice the instructions.
        if let Some(avx2) = a.simd.level().as_avx2() {
            let (low, high) = zip_blocks_avx2(avx2, *a, *b);
            return (low.simd_into(a.simd), high.simd_into(a.simd));
        }
        let ((a0, a1), (b0, b1)) = (a.split(), b.split());
        (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
    }

    fearless_simd::kernel!(
        #[inline(always)]
        fn zip_blocks_avx2(avx2: Avx2, a: [u8; 32], b: [u8; 32]) -> ([u8; 32], [u8; 32]) {
            let (a, b) =
                (ByteVector::simd_from(avx2, a).into(), ByteVector::simd_from(avx2, b).into());
            let low = ByteVector::simd_from(avx2, _mm256_unpacklo_epi8(a, b));
            let high = ByteVector::simd_from(avx2, _mm256_unpackhi_epi8(a, b));
            (low.into(), high.into())
        }
    );
}

#[cfg(not(target_arch = "x86_64"))]
mod width {
    use fearless_simd::prelude::*;
    pub use fearless_simd::{u8x16 as ByteVector, u64x2 as Bits};

    pub const BITS: usize = 128;

    /// Interleaves bytes within each 128-bit block.
    #[inline(always)]
    pub fn zip_blocks<S: Simd>(
        a: ByteVector<S>,
        b: ByteVector<S>,
    ) -> (ByteVector<S>, ByteVector<S>) {
        a.interleave(b)
    }
}
