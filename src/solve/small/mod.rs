//! The lane kernel for grids up to 8x8 without constraints: one puzzle in each byte of a vector.
//!
//! Sweeps of vector work alternate with serving the lanes that have come to rest. No lane looks at
//! another, so a puzzle's search is the same in any company and on any backend.

mod sweep;

use self::sweep::{CELLS, Candidates, LANES, LARGEST, LaneBits};
use crate::rules::Rules;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Digit, SIZES, bits_of};
use crate::runtime::simd::Backend;
use crate::runtime::threads::{Stopped, Watch};

/// After this many guesses a lane gives up: a long search is better off with more than singles.
const PATIENCE: u32 = 200;
const SWEEPS_PER_CHECK: u32 = 1024;

/// Whether the kernel can search under these rules.
pub fn takes(rules: &Rules) -> bool {
    (*SIZES.start()..=LARGEST).contains(&rules.digit_count()) && rules.is_bare_square()
}

/// What a lane found.
#[derive(Clone, Copy, Debug)]
pub struct LaneResult<'a> {
    /// The solutions, up to the limit.
    pub count: u64,
    /// The first of them, or the empty grid.
    pub solution: &'a [Digit],
    /// Whether the lane ran out of patience, so that there may be more.
    pub gave_up: bool,
}

/// The kernel's memory, which serves any number of searches.
pub struct Lanes {
    backend: Backend,
    candidates: Candidates,
    searches: [LaneState; LANES],
}

/// Where one lane's search stands.
struct LaneState {
    /// The candidates of the branches that are still to come, the next one last.
    branches: Vec<[u8; CELLS]>,
    guesses: u32,
    count: u64,
    solution: [Digit; CELLS],
}

impl Lanes {
    /// Idle lanes.
    pub fn new() -> Box<Self> {
        Self::on(Backend::current())
    }

    /// The same on a particular backend.
    pub fn on(backend: Backend) -> Box<Self> {
        let idle = |_| LaneState { branches: Vec::new(), guesses: 0, count: 0, solution: [0; _] };
        let candidates = Candidates([[0; _]; _]);
        Box::new(Self { backend, candidates, searches: std::array::from_fn(idle) })
    }

    /// Searches puzzles that all have these `rules`, which the kernel [`takes`], and hands each to
    /// `finish` with its ticket, in no particular order.
    pub fn search_all<'a, Ticket>(
        &mut self,
        rules: &Rules,
        puzzles: impl Iterator<Item = (Ticket, Puzzle<'a>)>,
        limit: u64,
        watch: &dyn Watch,
        mut finish: impl FnMut(Ticket, Puzzle<'a>, LaneResult) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let (mut puzzles, cells) = (puzzles.fuse(), rules.cell_count().min(CELLS));
        let mut tickets = [const { None }; LANES];
        let (mut busy, mut sweeps): (LaneBits, u32) = (0, 0);
        loop {
            for (lane, (ticket, puzzle)) in bits_of(!busy).zip(&mut puzzles) {
                self.start(lane, puzzle);
                tickets[lane] = Some((ticket, puzzle));
                busy |= 1 << lane;
            }
            if busy == 0 {
                return Ok(());
            }
            sweeps = (sweeps + 1) % SWEEPS_PER_CHECK;
            if sweeps == 0 {
                watch.check()?;
            }

            let verdicts = self.candidates.sweep(self.backend, rules);
            let mut ended = 0;
            for lane in bits_of(verdicts.stalled & busy) {
                ended |= LaneBits::from(!self.guess(lane, cells)) << lane;
            }
            for lane in bits_of(verdicts.solved & busy) {
                self.record(lane, cells, limit);
            }
            for lane in bits_of((verdicts.solved | verdicts.dead) & busy) {
                ended |= LaneBits::from(!self.backtrack(lane, cells)) << lane;
            }
            for lane in bits_of(ended) {
                let LaneState { guesses, count, ref solution, .. } = self.searches[lane];
                let solution = &if count == 0 { &[0; _] } else { solution }[..cells];
                if let Some((ticket, puzzle)) = tickets[lane].take() {
                    finish(
                        ticket,
                        puzzle,
                        LaneResult { count, solution, gave_up: guesses > PATIENCE },
                    )?;
                }
            }
            busy &= !ended;
        }
    }

    #[inline]
    fn start(&mut self, lane: usize, puzzle: Puzzle) {
        /// The candidates of each value, once cut down to the size.
        static MASKS: [u8; 256] = {
            let mut masks = [0; _];
            masks.split_at_mut(9).0.copy_from_slice(&[u8::MAX, 1, 2, 4, 8, 16, 32, 64, 128]);
            masks
        };
        let all = puzzle.rules.all_digits() as u8;
        for (cell, &given) in self.candidates.0.iter_mut().zip(puzzle.givens) {
            cell[lane] = MASKS[usize::from(given)] & all;
        }
        for (cell, &marks) in self.candidates.0.iter_mut().zip(puzzle.marks.unwrap_or_default()) {
            cell[lane] &= marks as u8;
        }
        let search = &mut self.searches[lane];
        search.branches.clear();
        (search.guesses, search.count) = (0, 0);
    }

    /// Tries the lowest digit of the first open cell with the fewest, unless patience has run out.
    fn guess(&mut self, lane: usize, cells: usize) -> bool {
        /// How many candidates a mask has, with a lone one last in line.
        static RANKS: [u16; 256] = {
            let (mut ranks, mut mask) = ([0; 256], 0usize);
            while mask < 256 {
                ranks[mask] = (mask.count_ones().wrapping_sub(2) as u16) << 8;
                mask += 1;
            }
            ranks
        };
        let (mut others, mut best) = ([0; CELLS], u16::MAX);
        for (at, cell) in self.candidates.0[..cells].iter().enumerate() {
            others[at] = cell[lane];
            best = best.min(RANKS[usize::from(cell[lane])] | at as u16);
        }
        let cell = usize::from(best) % CELLS;
        others[cell] &= others[cell] - 1;
        self.candidates.0[cell][lane] ^= others[cell];
        let search = &mut self.searches[lane];
        search.branches.push(others);
        search.guesses += 1;
        search.guesses <= PATIENCE
    }

    #[inline]
    fn record(&mut self, lane: usize, cells: usize, limit: u64) {
        let search = &mut self.searches[lane];
        if search.count == 0 {
            for (digit, cell) in search.solution.iter_mut().zip(&self.candidates.0[..cells]) {
                *digit = cell[lane].trailing_zeros() as Digit + 1;
            }
        }
        search.count += 1;
        if search.count >= limit {
            search.branches.clear();
        }
    }

    /// Goes on to the next branch, if there is one.
    #[inline]
    fn backtrack(&mut self, lane: usize, cells: usize) -> bool {
        let Some(branch) = self.searches[lane].branches.pop() else { return false };
        for (cell, &mask) in self.candidates.0[..cells].iter_mut().zip(&branch) {
            cell[lane] = mask;
        }
        true
    }
}
