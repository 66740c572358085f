//! A bit for each lane: the vector whose width is the kernel's one parameter.

use fearless_simd::{prelude::*, u8x16, u8x32, u8x64, u64x2, u64x4, u64x8};

/// A vector of 128, 256 or 512 lanes, on any instruction set.
pub trait Bits: SimdInt<<Self as Bits>::Simd, Element = u8> {
    type Simd: Simd;

    const LANES: usize = 8 * Self::LEN;

    /// Shifts whole words up and down, which is cheaper than shifting bytes.
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;

    /// Interleaves bytes within each 128-bit block.
    fn zip_blocks(self, other: Self) -> (Self, Self);

    /// The function of three inputs with this truth table, if one instruction does it.
    #[inline(always)]
    fn gate<const TABLE: i32>(_: [Self; 3]) -> Option<Self> {
        None
    }
}

macro_rules! shifts {
    ($Words:ident) => {
        #[inline(always)]
        fn shift_up(self, bits: u32) -> Self {
            ($Words::from_bytes(self) << bits).to_bytes()
        }

        #[inline(always)]
        fn shift_down(self, bits: u32) -> Self {
            ($Words::from_bytes(self) >> bits).to_bytes()
        }
    };
}

impl<S: Simd> Bits for u8x16<S> {
    type Simd = S;

    shifts!(u64x2);

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> (Self, Self) {
        self.interleave(other)
    }
}

impl<S: Simd> Bits for u8x32<S> {
    type Simd = S;

    shifts!(u64x4);

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> (Self, Self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd.level().as_avx2() {
            let (low, high) = x86::zip_256(avx2, *self, *other);
            return (low.simd_into(self.simd), high.simd_into(self.simd));
        }
        zip_halves(self, other)
    }
}

impl<S: Simd> Bits for u8x64<S> {
    type Simd = S;

    shifts!(u64x8);

    #[inline(always)]
    fn zip_blocks(self, other: Self) -> (Self, Self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.simd.level().as_avx512() {
            let (low, high) = x86::zip_512(avx512, *self, *other);
            return (low.simd_into(self.simd), high.simd_into(self.simd));
        }
        zip_halves(self, other)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn gate<const TABLE: i32>([a, b, c]: [Self; 3]) -> Option<Self> {
        let avx512 = a.simd.level().as_avx512()?;
        Some(x86::gate_512::<TABLE>(avx512, *a, *b, *c).simd_into(a.simd))
    }
}

#[inline(always)]
fn zip_halves<Half, Whole>(a: Whole, b: Whole) -> (Whole, Whole)
where
    Half: Bits + SimdCombine<Half::Simd, Combined = Whole>,
    Whole: SimdSplit<Half::Simd, Split = Half>,
{
    let ((a0, a1), (b0, b1)) = (a.split(), b.split());
    let ((low0, high0), (low1, high1)) = (a0.zip_blocks(b0), a1.zip_blocks(b1));
    (low0.combine(low1), high0.combine(high1))
}

/// The instructions that the compiler does not find by itself.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{kernel, prelude::*, u8x32, u8x64};

    kernel!(
        #[inline(always)]
        pub fn zip_256(simd: Avx2, a: [u8; 32], b: [u8; 32]) -> ([u8; 32], [u8; 32]) {
            let (a, b) = (u8x32::simd_from(simd, a).into(), u8x32::simd_from(simd, b).into());
            let low = u8x32::simd_from(simd, _mm256_unpacklo_epi8(a, b));
            (low.into(), u8x32::simd_from(simd, _mm256_unpackhi_epi8(a, b)).into())
        }
    );

    kernel!(
        #[inline(always)]
        pub fn zip_512(simd: Avx512, a: [u8; 64], b: [u8; 64]) -> ([u8; 64], [u8; 64]) {
            let (a, b) = (u8x64::simd_from(simd, a).into(), u8x64::simd_from(simd, b).into());
            let low = u8x64::simd_from(simd, _mm512_unpacklo_epi8(a, b));
            (low.into(), u8x64::simd_from(simd, _mm512_unpackhi_epi8(a, b)).into())
        }
    );

    kernel!(
        #[inline(always)]
        pub fn gate_512<const TABLE: i32>(
            simd: Avx512,
            a: [u8; 64],
            b: [u8; 64],
            c: [u8; 64],
        ) -> [u8; 64] {
            let load = |bytes| u8x64::simd_from(simd, bytes).into();
            let bits = _mm512_ternarylogic_epi64::<TABLE>(load(a), load(b), load(c));
            u8x64::simd_from(simd, bits).into()
        }
    );
}
