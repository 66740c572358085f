//! Which passes a round makes.
//!
//! Too few waste rounds on unsettled lanes, and too many waste passes on settled ones. The choice
//! never changes a result, since lanes branch only at their fixpoint.

use std::ops::Range;

use super::bits::Bits;
use super::propagate::{Pass, goes_by_box};

/// The passes of a round. Some pass must look for naked singles, and the last must write.
struct Plan {
    passes: &'static [Pass],
    /// The plan suits while it leaves this many in a hundred busy lanes unsettled.
    unsettled: Range<usize>,
}

const NAKED: Pass = Pass { naked: true, writes: false };
const NAKED_WRITING: Pass = Pass { naked: true, writes: true };
const PLAIN: Pass = Pass { naked: false, writes: false };
const WRITING: Pass = Pass { naked: false, writes: true };

const BY_BOX: [Plan; 3] = [
    Plan { passes: &[NAKED, WRITING], unsettled: 0..50 },
    Plan { passes: &[NAKED, WRITING, NAKED, WRITING], unsettled: 8..50 },
    Plan { passes: &[NAKED, WRITING, NAKED, WRITING, NAKED, WRITING], unsettled: 8..101 },
];

const BY_BAND: [Plan; 3] = [
    Plan { passes: &[NAKED, WRITING], unsettled: 0..30 },
    Plan { passes: &[NAKED_WRITING, NAKED, WRITING], unsettled: 4..46 },
    Plan { passes: &[NAKED, WRITING, NAKED, PLAIN, WRITING], unsettled: 21..101 },
];

/// The plan in use, which follows how the rounds turn out.
pub struct Pace {
    plans: &'static [Plan; 3],
    plan: usize,
    /// For so many rounds, no shorter plan is tried.
    rounds_to_hold: u8,
}

impl Pace {
    pub fn new<V: Bits>() -> Self {
        let plans = if goes_by_box::<V>() { &BY_BOX } else { &BY_BAND };
        Self { plans, plan: 1, rounds_to_hold: 4 }
    }

    pub fn passes(&self) -> &'static [Pass] {
        self.plans[self.plan].passes
    }

    /// Takes note of a round that left so many of the busy lanes unsettled.
    pub fn adapt(&mut self, unsettled: usize, busy: usize) {
        let (share, suits) = (100 * unsettled / busy.max(1), &self.plans[self.plan].unsettled);
        self.rounds_to_hold = self.rounds_to_hold.saturating_sub(1);
        if share >= suits.end {
            (self.plan, self.rounds_to_hold) = (self.plan + 1, 32);
        } else if share < suits.start && self.rounds_to_hold == 0 {
            self.plan -= 1;
        }
    }
}
