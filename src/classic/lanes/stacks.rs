//! Each lane's branches that are still to search.

use super::planes::Planes;
use super::set::Lane;
use super::vector::LANES;
use crate::classic::packed::{NINES_AT, Packed, SPARE_AT};

/// A stack for each lane. A push places a digit, so none grows deeper than 81.
pub struct Stacks {
    /// `[depth][lane]`, so that shallow searches touch little memory.
    levels: Vec<[Packed; LANES]>,
    depths: [u8; LANES],
}

impl Stacks {
    pub fn new() -> Self {
        Self { levels: Vec::new(), depths: [0; LANES] }
    }

    /// Gives a stalled lane's noted cell its lowest digit, and pushes the branch without that digit.
    #[inline(always)]
    pub fn branch(&mut self, lane: Lane, planes: &mut Planes) {
        let depth = usize::from(self.depths[usize::from(lane)]);
        self.depths[usize::from(lane)] += 1;
        if depth == self.levels.len() {
            self.deepen();
        }
        let other = &mut self.levels[depth][usize::from(lane)];
        planes.read(lane, other);

        let note = usize::from(*planes.byte(lane, 0, SPARE_AT));
        let (band, cell) = (note >> 6, (note >> 4 & 3) * 9 + (note & 15));
        // The cell has several digits, so its lowest is not the nine.
        let digits = planes.byte(lane, band, cell);
        let lowest = *digits & digits.wrapping_neg();
        other.0[band].as_flattened_mut()[cell] = *digits ^ lowest;
        *digits = lowest;
        *planes.byte(lane, band, NINES_AT + cell / 8) &= !(1 << (cell % 8));
    }

    /// Moves a lane on to its latest pending branch, and tells whether it had one.
    #[inline(always)]
    pub fn backtrack(&mut self, lane: Lane, planes: &mut Planes) -> bool {
        let Some(depth) = self.depths[usize::from(lane)].checked_sub(1) else { return false };
        self.depths[usize::from(lane)] = depth;
        planes.write(lane, &self.levels[usize::from(depth)][usize::from(lane)]);
        true
    }

    /// A lane's pending branches, the oldest first.
    pub fn pending(&self, lane: Lane) -> impl Iterator<Item = Packed> {
        let depth = usize::from(self.depths[usize::from(lane)]);
        self.levels[..depth].iter().map(move |level| level[usize::from(lane)])
    }

    #[inline(always)]
    pub fn clear(&mut self, lane: Lane) {
        self.depths[usize::from(lane)] = 0;
    }

    #[cold]
    fn deepen(&mut self) {
        self.levels.push([Packed::default(); LANES]);
    }
}
