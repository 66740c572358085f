//! The candidates of every lane, by puzzle or by plane.

use fearless_simd::prelude::*;

use super::set::{Lane, LaneSet};
use super::transpose::transpose;
use super::vector::{Bits, ByteVector, LANES};
use crate::classic::packed::{NINES_AT, Packed, SPARE_AT};

/// One bit for each lane, in memory.
#[derive(Clone, Copy)]
#[cfg_attr(target_arch = "x86_64", repr(align(32)))]
pub struct Plane([u8; LANES / 8]);

impl Plane {
    pub const NONE: Self = Self([0; _]);
    pub const ALL: Self = Self([0xff; _]);

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Bits<S> {
        ByteVector::load_array_ref(simd, &self.0).bitcast()
    }

    #[inline(always)]
    pub fn of<S: Simd>(bits: Bits<S>) -> Self {
        Self(bits.to_bytes().to_array())
    }

    #[inline(always)]
    pub fn lanes(&self) -> LaneSet {
        LaneSet(std::array::from_fn(|word| u64::from_le_bytes(self.0.as_chunks().0[word])))
    }
}

/// One band of every lane, in one of two forms.
///
/// *Sliced*, `[digit][cell]` is the plane of that candidate. *Packed*, the first eight rows hold
/// the 32 bytes of each lane's [`Packed`] band. The two forms are transposes of each
/// other, so one routine converts either way, in place.
pub type Band = [[Plane; 32]; 9];

/// The three bands. With 256 lanes the candidates take 23 KB, which fits the L1 cache.
#[repr(align(64))]
pub struct Planes(pub [Band; 3]);

impl Planes {
    pub const EMPTY: Self = Self([[[Plane::NONE; 32]; 9]; 3]);

    /// Half of a lane's packed band. It lies where the transposition needs no step across
    /// 128-bit blocks, which is slow on some CPUs.
    #[inline(always)]
    fn half(&mut self, lane: Lane, band: usize, half: usize) -> &mut [u8; 16] {
        let lane = usize::from(lane);
        &mut self.0[band][lane % 8][16 * half + lane / 8 % 16].0.as_chunks_mut().0[lane / 128]
    }

    /// A byte of a lane's packed band.
    #[inline(always)]
    pub fn byte(&mut self, lane: Lane, band: usize, byte: usize) -> &mut u8 {
        &mut self.half(lane, band, byte / 16 % 2)[byte % 16]
    }

    /// Copies out a lane's packed candidates.
    #[inline(always)]
    pub fn read(&mut self, lane: Lane, packed: &mut Packed) {
        three!(|band| {
            packed.0[band][0] = *self.half(lane, band, 0);
            packed.0[band][1] = *self.half(lane, band, 1);
        });
    }

    /// Replaces a lane's packed candidates.
    #[inline(always)]
    pub fn write(&mut self, lane: Lane, packed: &Packed) {
        three!(|band| {
            *self.half(lane, band, 0) = packed.0[band][0];
            *self.half(lane, band, 1) = packed.0[band][1];
        });
    }

    /// Turns the packed form into the sliced form.
    #[inline(always)]
    pub fn slice<S: Simd>(&mut self, simd: S) {
        for band in &mut self.0 {
            transpose(simd, band);
            for cell in 0..27 {
                band[8][cell] = band[cell % 8][NINES_AT + cell / 8];
            }
        }
    }

    /// Turns the sliced form into the packed form, with `note` in each lane's first spare byte.
    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, simd: S, note: [Bits<S>; 8]) {
        for (row, bit) in self.0[0].iter_mut().zip(note) {
            row[SPARE_AT] = Plane::of(bit);
        }
        for band in &mut self.0 {
            for cell in 0..27 {
                band[cell % 8][NINES_AT + cell / 8] = band[8][cell];
            }
            transpose(simd, band);
        }
    }
}
