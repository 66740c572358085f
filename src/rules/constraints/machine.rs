//! The states of an automaton, and the steps between them.

use super::Value;

/// What a machine reads in place of a digit, between two parts of its line.
pub const BREAK: Value = -1;
/// How many states a machine may have.
const MAX_STATES: usize = 100_000;

/// A state's number.
pub type State = u32;

/// An automaton over digits as they are written. A digit may lead to several states, or to none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Machine {
    starts: Vec<State>,
    is_end: Vec<bool>,
    /// Where each state's stretch of `steps` starts, and where the last ends.
    firsts: Vec<u32>,
    steps: Vec<(Value, State)>,
}

impl Machine {
    /// Reads the counts of starts and of ends, those states, and then a state, a digit and the next
    /// state for each step. Fails unless that is all there is, and within the limit.
    pub fn unpack(numbers: &[Value]) -> Option<Self> {
        let ([starts, ends], mut rest) = numbers.split_first_chunk()?;
        let starts = rest.split_off(..usize::try_from(*starts).ok()?)?;
        let ends = rest.split_off(..usize::try_from(*ends).ok()?)?;
        let (steps, []) = rest.as_chunks::<3>() else { return None };
        let named = steps.iter().flat_map(|[from, _, to]| [from, to]).chain(starts).chain(ends);
        let last = named.map(|&state| state as State as usize).max().unwrap_or(0);
        if last >= MAX_STATES || !steps.is_sorted_by_key(|[from, ..]| from) {
            return None;
        }
        let mut is_end = vec![false; last + 1];
        ends.iter().for_each(|&end| is_end[end as usize] = true);
        let mut firsts = Vec::with_capacity(last + 2);
        for (at, &[from, ..]) in (0..).zip(steps) {
            firsts.resize(from as usize + 1, at);
        }
        firsts.resize(last + 2, steps.len() as u32);
        Some(Self {
            starts: starts.iter().map(|&start| start as State).collect(),
            is_end,
            firsts,
            steps: steps.iter().map(|&[_, digit, to]| (digit, to as State)).collect(),
        })
    }

    /// How many states there are.
    pub fn state_count(&self) -> usize {
        self.is_end.len()
    }

    /// How many steps there are.
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// The states before the line.
    pub fn starts(&self) -> &[State] {
        &self.starts
    }

    /// Whether the line may end in a state.
    pub fn is_end(&self, state: State) -> bool {
        self.is_end[state as usize]
    }

    /// Each digit that a state can read, with a state to which it leads.
    pub fn steps(&self, state: State) -> &[(Value, State)] {
        let state = state as usize;
        &self.steps[self.firsts[state] as usize..self.firsts[state + 1] as usize]
    }

    /// The states, in order, to which the digits that pass a test lead from any of `states`.
    pub fn after(&self, states: &[State], test: impl Fn(Value) -> bool) -> Vec<State> {
        let mut is_reached = vec![0u64; self.state_count().div_ceil(64)];
        let mut reached = Vec::new();
        for &state in states {
            for &(digit, to) in self.steps(state) {
                let (word, bit) = (&mut is_reached[to as usize / 64], 1 << (to % 64));
                if *word & bit == 0 && test(digit) {
                    *word |= bit;
                    reached.push(to);
                }
            }
        }
        reached.sort_unstable();
        reached
    }
}
