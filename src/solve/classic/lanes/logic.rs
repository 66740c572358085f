//! Gates and adders that work on every lane at once.

use super::bits::Bits;

/// A function of three vectors, as one instruction where there is one for its truth table. Left to
/// itself, the compiler often takes two or three.
macro_rules! gate {
    ($inputs:expr, |$a:ident, $b:ident, $c:ident| $formula:expr) => {{
        const TABLE: i32 = {
            let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
            $formula & 0xff
        };
        let inputs @ [$a, $b, $c] = $inputs;
        match $crate::solve::classic::lanes::bits::Bits::gate::<TABLE>(inputs) {
            Some(bits) => bits,
            None => $formula,
        }
    }};
}

pub(super) use gate;

#[inline(always)]
pub fn none<V: Bits>(simd: V::Simd) -> V {
    V::splat(simd, 0)
}

#[inline(always)]
pub fn any<V: Bits>(three: [V; 3]) -> V {
    gate!(three, |a, b, c| a | b | c)
}

/// Whether at least two of three are set.
#[inline(always)]
pub fn several<V: Bits>(three: [V; 3]) -> V {
    gate!(three, |a, b, c| a & b | (a | b) & c)
}

/// `yes` in some lanes, and `no` in the others.
#[inline(always)]
pub fn select<V: Bits>(lanes: V, yes: V, no: V) -> V {
    gate!([no, yes, lanes], |no, yes, lanes| no ^ (no ^ yes) & lanes)
}

/// How many of three are set, lowest bit first.
#[inline(always)]
pub fn count<V: Bits>(three: [V; 3]) -> [V; 2] {
    [gate!(three, |a, b, c| a ^ b ^ c), gate!(three, |a, b, c| a & b | (a ^ b) & c)]
}

/// The sum of two numbers, each lowest bit first. The first is at least as long as the second.
#[inline(always)]
pub fn add<V: Bits, const A: usize, const B: usize, const SUM: usize>(
    a: [V; A],
    b: [V; B],
) -> [V; SUM] {
    let (mut sum, mut carry) = ([a[0] ^ b[0]; SUM], a[0] & b[0]);
    for (bit, sum) in sum.iter_mut().enumerate().skip(1) {
        [*sum, carry] = match (a.get(bit), b.get(bit)) {
            (Some(&a), Some(&b)) => count([a, b, carry]),
            (Some(&a), None) => [a ^ carry, a & carry],
            _ => [carry, none(carry.token())],
        };
    }
    sum
}
