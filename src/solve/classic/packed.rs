//! A puzzle's candidates in 96 bytes: the form in which both kernels take them.

use fearless_simd::{prelude::*, u8x16, u8x32, u32x4, u32x8};

use crate::runtime::simd::{Backend, with_simd};
use crate::solve::classic::grid::{Grid, Input};
use crate::solve::classic::sets::Digits;

/// Where a band's mask of nines starts.
pub const NINES_AT: usize = 28;
/// A byte of each band that no candidate uses.
pub const SPARE_AT: usize = 27;

/// The candidates of one puzzle, as two 16-byte halves for each band of three rows.
///
/// ```text
/// byte  0 ......................... 26   27      28 ....... 31
///       a cell each: digits 1 to 8       spare   a bit per cell: digit 9
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Packed(pub [[[u8; 16]; 2]; 3]);

impl Packed {
    /// Packs a puzzle of either form.
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, puzzle: Input) -> Self {
        let mut packed = Self::default();
        for (band, halves) in packed.0.iter_mut().enumerate() {
            let (low, nines) = band_of(simd, puzzle, band);
            let (front, back) = low.split();
            let nines = u32x4::splat(simd, nines.to_le()).to_bytes();
            let back = back.slide::<12>(back).slide::<4>(nines);
            *halves = [front.to_array(), back.to_array()];
        }
        packed
    }

    /// Packs a puzzle from outside a kernel.
    pub fn on(backend: Backend, puzzle: Input) -> Self {
        with_simd!(backend, |simd| Self::new(simd, puzzle))
    }

    /// Packs each digit's places, as [`Packed::places`] gives them.
    pub fn from_places(places: impl Fn(usize, usize) -> u32) -> Self {
        /// Moves each of eight bits to the bottom of a byte.
        fn spread(bits: u8) -> u64 {
            (u64::from(bits).wrapping_mul(0x8040_2010_0804_0201) >> 7 & 0x0101_0101_0101_0101)
                .swap_bytes()
        }
        let mut packed = Self::default();
        for (band, halves) in packed.0.iter_mut().enumerate() {
            let bytes = halves.as_flattened_mut();
            for (eighth, cells) in bytes.as_chunks_mut().0.iter_mut().enumerate() {
                let digit_bits = |digit| spread(places(band, digit).to_le_bytes()[eighth]) << digit;
                *cells = (0..8).map(digit_bits).sum::<u64>().to_le_bytes();
            }
            bytes[NINES_AT..].copy_from_slice(&places(band, 8).to_le_bytes());
        }
        packed
    }

    /// A number in the spare bytes of the last two bands, which every branch inherits in the lanes.
    pub fn tag(&self) -> usize {
        u16::from_le_bytes([1, 2].map(|band| self.0[band].as_flattened()[SPARE_AT])).into()
    }

    /// The same candidates with another [`Packed::tag`].
    pub fn tagged(mut self, tag: u16) -> Self {
        for (band, byte) in self.0[1..].iter_mut().zip(tag.to_le_bytes()) {
            band.as_flattened_mut()[SPARE_AT] = byte;
        }
        self
    }

    /// The cells of a band where each digit may go, as 27-bit masks.
    #[inline(always)]
    pub fn places<S: Simd>(&self, simd: S, band: usize) -> [u32; 9] {
        let [front, back] = self.0[band];
        let cells = u8x16::load_array(simd, front).combine(u8x16::load_array(simd, back));
        let mut places = [u32::from_le(u32x8::from_bytes(cells)[NINES_AT / 4]); 9];
        for (digit, places) in places[..8].iter_mut().enumerate() {
            *places = (cells & 1 << digit).simd_eq(1 << digit).to_bitmask() as u32;
        }
        places.map(|places| places & ((1 << 27) - 1))
    }

    /// Writes the grid, given that every cell has one candidate.
    #[inline(always)]
    pub fn write_solution<S: Simd>(&self, simd: S, grid: &mut Grid) {
        const LOW: [u8; 16] = [9, 1, 2, 0, 3, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0];
        const HIGH: [u8; 16] = [9, 5, 6, 0, 7, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0];
        for (band, &[front, back]) in self.0.iter().enumerate() {
            let bits = u8x16::load_array(simd, front).combine(u8x16::load_array(simd, back));
            let digits = look_up(LOW, bits & 15).min(look_up(HIGH, bits >> 4));
            if band < 2 {
                // The next band overwrites what is past this one.
                digits.store_slice(&mut grid[27 * band..][..32]);
            } else {
                let (front, back) = digits.split();
                front.store_slice(&mut grid[54..70]);
                front.slide::<11>(back).store_slice(&mut grid[65..]);
            }
        }
    }
}

/// A band's cells, and five more that mean nothing: a byte each for digits 1 to 8, and a bit each
/// for digit 9.
#[inline(always)]
fn band_of<S: Simd>(simd: S, puzzle: Input, band: usize) -> (u8x32<S>, u32) {
    const CANDIDATES: [u8; 16] = [0xff, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    let (low, nines) = match puzzle {
        Input::Givens(grid) => {
            let values = if band < 2 {
                u8x32::from_slice(simd, &grid[27 * band..][..32])
            } else {
                let back = u8x16::from_slice(simd, &grid[65..]);
                u8x16::from_slice(simd, &grid[54..70]).combine(back.slide::<5>(back))
            };
            (look_up(CANDIDATES, values.min(10)), values.min(values ^ 9).simd_eq(0))
        }
        Input::Marks(marks) => {
            let (front, front_nines) = sixteen_marks(simd, &marks[27 * band..][..16]);
            let (back, back_nines) = sixteen_marks(simd, &marks[27 * band + 11..][..16]);
            let nines = front_nines.combine(back_nines.slide::<5>(back_nines));
            (front.combine(back.slide::<5>(back)), nines.simd_eq(1))
        }
    };
    (low, nines.to_bitmask() as u32)
}

/// The low and the high bytes of sixteen cells' marks.
#[inline(always)]
fn sixteen_marks<S: Simd>(simd: S, marks: &[Digits]) -> (u8x16<S>, u8x16<S>) {
    let (mut low, mut high) = ([0; 16], [0; 16]);
    for (i, digits) in marks.iter().enumerate() {
        [low[i], high[i]] = digits.bits().to_le_bytes();
    }
    (u8x16::load_array(simd, low), u8x16::load_array(simd, high))
}

#[inline(always)]
fn look_up<S: Simd>(table: [u8; 16], indices: u8x32<S>) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array(indices.simd, table)).swizzle_dyn_within_blocks(indices)
}
