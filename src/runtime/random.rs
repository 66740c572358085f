//! The random numbers behind every seed.
//!
//! **Everything here is a stored format** (see `docs/internals/seeds.md`): any change to what is
//! drawn, or in which order, changes the data sets that users have recorded as seeds. That is why
//! no crate does the sampling.
//!
//! The generator is Philox4x64-10 (Salmon, Moraes, Dror and Shaw, 2011), as in NumPy. It encrypts a
//! counter, so each result of a batch has a stream of its own that costs nothing to reach:
//!
//! ```text
//! key      the seed, low word first
//! counter  [block 1, 2, 3 ... | start + i | copy or attempt | purpose]
//! ```

/// A user's seed.
pub type Seed = u128;

const MULTIPLIERS: [u64; 2] = [0xD2E7_470E_E14C_6C93, 0xCA5A_8263_9512_1157];
const KEY_STEPS: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xBB67_AE85_84CA_A73B];
const ROUNDS: usize = 10;
const WORDS_PER_BLOCK: usize = 8;

/// What a stream is for. Two purposes never share a number, even under one seed.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The transform of one shuffled copy.
    Shuffle,
    /// The order in which a given puzzle loses its clues.
    Minimize,
    /// One attempt at a new puzzle, under the options with this code.
    Attempt(u32),
    /// The number of clues that a new puzzle aims for, under the options with this code.
    ClueCount(u32),
    /// An attempt under other rules or with variants, and the options with this code.
    GeneralAttempt(u64),
    /// The number of clues that such a puzzle aims for.
    GeneralClueCount(u64),
    /// The search for a puzzle to order, under the options with this code.
    Order(u32),
    /// An attempt at a band or a technique under other rules, and the options with this code.
    Graded(u64),
}

impl Purpose {
    fn word(self) -> u64 {
        match self {
            Self::Shuffle => 0,
            Self::Minimize => 1,
            Self::Attempt(options) => 2 | u64::from(options) << 8,
            Self::ClueCount(options) => 3 | u64::from(options) << 8,
            Self::GeneralAttempt(options) => 6 | options << 8,
            Self::GeneralClueCount(options) => 7 | options << 8,
            Self::Graded(options) => 8 | options << 8,
            Self::Order(options) => 4 | u64::from(options) << 8,
        }
    }
}

/// The random numbers of one result.
#[derive(Clone, Debug)]
pub struct Stream {
    seed: Seed,
    counter: [u64; 4],
    words: [u32; WORDS_PER_BLOCK],
    used: usize,
}

impl Stream {
    /// The stream for copy or attempt number `variant` of result `index`.
    #[inline]
    pub fn new(seed: Seed, purpose: Purpose, index: u64, variant: u64) -> Self {
        let counter = [1, index, variant, purpose.word()];
        Self { seed, counter, words: philox(seed, counter), used: 0 }
    }

    /// A number below `bound`, each equally likely, by Lemire's multiply-and-reject method.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.word()) * u64::from(bound);
            let fraction = product as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// Puts `items` in a random order, by Fisher and Yates's method, from the last item down.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }

    #[inline]
    fn word(&mut self) -> u32 {
        if self.used >= WORDS_PER_BLOCK {
            self.next_block();
        }
        self.used += 1;
        self.words[(self.used - 1) % WORDS_PER_BLOCK]
    }

    // Out of line, so that `below` is small enough to inline.
    #[inline(never)]
    fn next_block(&mut self) {
        self.counter[0] += 1;
        (self.words, self.used) = (philox(self.seed, self.counter), 0);
    }
}

/// One block: each of its four numbers as the low half, then the high half.
#[inline]
fn philox(seed: Seed, counter: [u64; 4]) -> [u32; WORDS_PER_BLOCK] {
    let halves = |wide: u128| [wide as u64, (wide >> 64) as u64];
    let (mut key, mut block) = (halves(seed), counter);
    for _ in 0..ROUNDS {
        let [low0, high0] = halves(u128::from(MULTIPLIERS[0]) * u128::from(block[0]));
        let [low1, high1] = halves(u128::from(MULTIPLIERS[1]) * u128::from(block[2]));
        block = [high1 ^ block[1] ^ key[0], low1, high0 ^ block[3] ^ key[1], low0];
        key = [key[0].wrapping_add(KEY_STEPS[0]), key[1].wrapping_add(KEY_STEPS[1])];
    }
    std::array::from_fn(|at| (block[at / 2] >> (at % 2 * 32)) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_equals_numpys() {
        // numpy.random.Philox(key=2**100 + 7, counter=[0, 5, 6, 1]).random_raw(4)
        let expected =
            [5466499765627384178, 4928658590502286041, 796415100467326986, 16061902809405121501];
        let mut stream = Stream::new((1 << 100) + 7, Purpose::Minimize, 5, 6);
        let block = [(); 4].map(|()| u64::from(stream.word()) | u64::from(stream.word()) << 32);
        assert_eq!(block, expected);
    }

    #[test]
    fn a_bound_that_does_not_divide_the_words_is_still_uniform() {
        // Without rejection, half of these would be multiples of 3.
        let mut stream = Stream::new(1, Purpose::Shuffle, 0, 0);
        let multiples = (0..30_000).filter(|_| stream.below(3 << 30).is_multiple_of(3)).count();
        assert!((9_700..10_300).contains(&multiples), "{multiples}");
    }
}
