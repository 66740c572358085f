//! A rule that lists the fillings that it allows.

use crate::rules::geometry::{Mask, bits_of};

/// The fillings in blocks of 64. A block has a word for each cell and digit, with a bit for each
/// filling that has the digit there.
#[derive(Clone, Debug)]
pub struct Table {
    size: usize,
    words: Vec<u64>,
}

impl Table {
    /// The table of some fillings of `count` cells, one after another, as bits of masks.
    pub fn new(size: usize, count: usize, fillings: &[u8]) -> Self {
        let mut words = vec![0; (fillings.len() / count).div_ceil(64) * count * size];
        for (index, filling) in fillings.chunks_exact(count).enumerate() {
            for (at, &bit) in filling.iter().enumerate() {
                words[(index / 64 * count + at) * size + usize::from(bit)] |= 1 << (index % 64);
            }
        }
        Self { size, words }
    }

    /// Keeps the digits of the fillings that are still possible.
    #[inline(always)]
    pub fn narrow(&self, masks: &mut [Mask]) {
        let mut unseen = masks.to_vec();
        for block in self.words.chunks_exact(masks.len() * self.size) {
            let cells = || block.chunks_exact(self.size);
            let live = cells().zip(&*masks).try_fold(u64::MAX, |live, (words, &mask)| {
                let live = live & bits_of(mask).fold(0, |any, bit| any | words[bit]);
                (live != 0).then_some(live)
            });
            let Some(live) = live else { continue };
            for (words, unseen) in cells().zip(&mut unseen) {
                bits_of(*unseen)
                    .for_each(|bit| *unseen ^= Mask::from(words[bit] & live != 0) << bit);
            }
            if unseen.iter().all(|&digits| digits == 0) {
                return;
            }
        }
        masks.iter_mut().zip(unseen).for_each(|(mask, unseen)| *mask &= !unseen);
    }
}
