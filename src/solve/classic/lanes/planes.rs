//! The candidates of every lane, by puzzle or by plane.

use super::bits::Bits;
use super::set::Lane;
use super::transpose::transpose;
use crate::solve::classic::packed::{NINES_AT, Packed, SPARE_AT};

/// One band of every lane, in one of two forms.
///
/// *Sliced*, `[cell][digit]` is the plane of that candidate. *Packed*, the first eight digits hold
/// the 32 bytes of each lane's [`Packed`] band. The two forms are transposes of each other, so one
/// routine converts either way, in place.
pub type Band<V> = [[V; 9]; 32];

/// The three bands, which are packed between rounds.
pub struct Planes<V>(pub [Band<V>; 3]);

/// For each note, its cell's byte in a [`Packed`], its nine's byte, and that byte's other bits.
static NOTED: [[u8; 4]; 256] = {
    let (mut table, mut at) = ([[0; 4]; 256], 0);
    while at < 81 {
        let (band, cell) = (at / 27, at % 27);
        let (digits, nine) = (32 * band + cell, 32 * band + NINES_AT + cell / 8);
        table[16 * (at / 9) + 4 * (at % 9 / 3) + at % 3] =
            [digits as u8, nine as u8, !(1 << (cell % 8)), 0];
        at += 1;
    }
    table
};

impl<V: Bits> Planes<V> {
    /// Sixteen bytes of a lane's [`Packed`]. They lie where the transposition needs no step across
    /// 128-bit blocks, which is slow on some CPUs.
    #[inline(always)]
    fn sixth(&mut self, lane: Lane, sixth: usize) -> &mut [u8; 16] {
        let planes = self.0.as_flattened_mut().as_flattened_mut();
        let plane = &mut planes[lane % 128 + lane % 128 / 8 + 16 * 9 * sixth];
        &mut plane.as_mut_slice().as_chunks_mut().0[lane % V::LANES / 128]
    }

    /// A byte of a lane's [`Packed`].
    #[inline(always)]
    fn byte(&mut self, lane: Lane, byte: usize) -> &mut u8 {
        &mut self.sixth(lane, byte / 16)[byte % 16]
    }

    /// A lane's candidates.
    #[inline(always)]
    pub fn read(&mut self, lane: Lane) -> Packed {
        Packed(three!(|band| [*self.sixth(lane, 2 * band), *self.sixth(lane, 2 * band + 1)]))
    }

    /// A lane's [`Packed::tag`].
    #[inline(always)]
    pub fn tag(&mut self, lane: Lane) -> usize {
        u16::from_le_bytes([*self.byte(lane, 32 + SPARE_AT), *self.byte(lane, 64 + SPARE_AT)])
            .into()
    }

    /// Replaces a lane's candidates.
    #[inline(always)]
    pub fn write(&mut self, lane: Lane, packed: &Packed) {
        for (sixth, bytes) in packed.0.as_flattened().iter().enumerate() {
            *self.sixth(lane, sixth) = *bytes;
        }
    }

    /// Gives a stalled lane's noted cell its lowest digit, and makes `other` the branch without it.
    #[inline(always)]
    pub fn branch(&mut self, lane: Lane, other: &mut Packed) {
        let [cell, nine, other_nines, _] = NOTED[usize::from(*self.byte(lane, SPARE_AT))];
        // A copy by value would go through the stack, in pieces that stall the loads after them.
        let other = other.0.as_flattened_mut();
        for (sixth, bytes) in other.iter_mut().enumerate() {
            *bytes = *self.sixth(lane, sixth);
        }
        // The cell has several digits, so its lowest is not the nine.
        let digits = self.byte(lane, cell.into());
        let lowest = *digits & digits.wrapping_neg();
        other.as_flattened_mut()[usize::from(cell)] = *digits ^ lowest;
        *digits = lowest;
        *self.byte(lane, nine.into()) &= other_nines;
    }
}

/// Leaves each lane of the first band, in the sliced form, a note for [`Planes::branch`]:
/// `16 * row + 4 * stack + column in the stack`.
#[inline(always)]
pub fn note<V: Bits>(band: &mut Band<V>, bits: [V; 8]) {
    eight!(|bit| band[SPARE_AT][bit] = bits[bit]);
}

/// Turns the packed form into the sliced form.
#[inline(always)]
pub fn slice<V: Bits>(band: &mut Band<V>) {
    transpose(band);
    for cell in 0..27 {
        band[cell][8] = band[NINES_AT + cell / 8][cell % 8];
    }
}

/// Turns the sliced form into the packed form.
#[inline(always)]
pub fn pack<V: Bits>(band: &mut Band<V>) {
    for cell in 0..27 {
        band[NINES_AT + cell / 8][cell % 8] = band[cell][8];
    }
    transpose(band);
}
