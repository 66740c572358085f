//! Gates and adders that work on every lane at once.

use fearless_simd::prelude::*;

use super::vector::Bits;

#[inline(always)]
pub fn none<S: Simd>(simd: S) -> Bits<S> {
    Bits::splat(simd, 0)
}

#[inline(always)]
pub fn any<S: Simd>([a, b, c]: [Bits<S>; 3]) -> Bits<S> {
    a | b | c
}

/// Whether at least two of three are set.
#[inline(always)]
pub fn several<S: Simd>([a, b, c]: [Bits<S>; 3]) -> Bits<S> {
    a & b | (a | b) & c
}

/// How many of three are set, lowest bit first.
#[inline(always)]
pub fn count<S: Simd>([a, b, c]: [Bits<S>; 3]) -> [Bits<S>; 2] {
    [a ^ b ^ c, a & b | (a ^ b) & c]
}

/// The sum of two numbers, each lowest bit first.
#[inline(always)]
pub fn add<S: Simd, const A: usize, const B: usize, const SUM: usize>(
    a: [Bits<S>; A],
    b: [Bits<S>; B],
) -> [Bits<S>; SUM] {
    let zero = none(a[0].simd);
    let (mut sum, mut carry) = ([zero; SUM], zero);
    for (bit, sum) in sum.iter_mut().enumerate() {
        [*sum, carry] = count([*a.get(bit).unwrap_or(&zero), *b.get(bit).unwrap_or(&zero), carry]);
    }
    sum
}
