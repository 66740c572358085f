//! The candidates of every lane, by puzzle or by plane.

use super::bits::Bits;
use super::set::Lane;
use super::transpose::transpose;
use crate::classic::packed::{NINES_AT, Packed, SPARE_AT};

/// One band of every lane, in one of two forms.
///
/// *Sliced*, `[cell][digit]` is the plane of that candidate. *Packed*, the first eight digits hold
/// the 32 bytes of each lane's [`Packed`] band. The two forms are transposes of each other, so one
/// routine converts either way, in place.
pub type Band<V> = [[V; 9]; 32];

/// The three bands, which are packed between rounds.
pub struct Planes<V>(pub Box<[Band<V>; 3]>);

impl<V: Bits> Planes<V> {
    /// Half of a lane's packed band. It lies where the transposition needs no step across
    /// 128-bit blocks, which is slow on some CPUs.
    #[inline(always)]
    fn half(&mut self, lane: Lane, band: usize, half: usize) -> &mut [u8; 16] {
        let plane = &mut self.0[band][16 * half + lane / 8 % 16][lane % 8];
        &mut plane.as_mut_slice().as_chunks_mut().0[lane % V::LANES / 128]
    }

    /// A byte of a lane's packed band.
    #[inline(always)]
    fn byte(&mut self, lane: Lane, band: usize, byte: usize) -> &mut u8 {
        &mut self.half(lane, band, byte / 16 % 2)[byte % 16]
    }

    /// A lane's candidates.
    #[inline(always)]
    pub fn read(&mut self, lane: Lane) -> Packed {
        Packed(three!(|band| [*self.half(lane, band, 0), *self.half(lane, band, 1)]))
    }

    /// A lane's [`Packed::tag`].
    #[inline(always)]
    pub fn tag(&mut self, lane: Lane) -> usize {
        u16::from_le_bytes([*self.byte(lane, 1, SPARE_AT), *self.byte(lane, 2, SPARE_AT)]).into()
    }

    /// Replaces a lane's candidates.
    #[inline(always)]
    pub fn write(&mut self, lane: Lane, packed: &Packed) {
        three!(|band| {
            *self.half(lane, band, 0) = packed.0[band][0];
            *self.half(lane, band, 1) = packed.0[band][1];
        });
    }

    /// Gives a stalled lane's noted cell its lowest digit, and makes `other` the branch without it.
    #[inline(always)]
    pub fn branch(&mut self, lane: Lane, other: &mut Packed) {
        // A copy by value would go through the stack, in pieces that stall the loads after them.
        three!(|band| other.0[band][0] = *self.half(lane, band, 0));
        three!(|band| other.0[band][1] = *self.half(lane, band, 1));
        let note = usize::from(*self.byte(lane, 0, SPARE_AT));
        let (band, cell) = (note / 32, note % 32);
        // The cell has several digits, so its lowest is not the nine.
        let digits = self.byte(lane, band, cell);
        let lowest = *digits & digits.wrapping_neg();
        other.0[band].as_flattened_mut()[cell] = *digits ^ lowest;
        *digits = lowest;
        *self.byte(lane, band, NINES_AT + cell / 8) &= !(1 << (cell % 8));
    }

    /// Leaves each lane of the sliced form a note for [`Planes::branch`]: `32 * band + cell`.
    #[inline(always)]
    pub fn note(&mut self, bits: [V; 8]) {
        eight!(|bit| self.0[0][SPARE_AT][bit] = bits[bit]);
    }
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
