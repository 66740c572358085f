//! Where to guess: at the open candidate that took part in the most recent conflicts.

use super::network::{Literal, Network, Variable};
use super::trail::Trail;
use crate::solve::general::decay::Increment;

#[derive(Clone, Debug)]
pub struct Activity {
    activity: Vec<f32>,
    step: Increment,
}

impl Activity {
    /// Until there are conflicts, the members of the smallest groups come first.
    pub fn new(network: &Network) -> Self {
        let promise = |variable| {
            let sizes = network
                .seats(variable)
                .map(|seat| network.groups[usize::from(seat.group)].count_ones());
            1.0 / sizes.iter().product::<u32>() as f32
        };
        Self {
            activity: (0..network.variable_count()).map(promise).collect(),
            step: Increment::new(1.03),
        }
    }

    #[inline(always)]
    pub fn bump(&mut self, variables: &[Variable]) {
        variables.iter().for_each(|&variable| self.activity[variable] += self.step.size);
        self.step.fade(&mut self.activity);
    }

    /// The next guess, unless nothing is open. A vector scan costs less than keeping a heap.
    #[inline(always)]
    pub fn choose(&self, trail: &Trail) -> Option<Literal> {
        // The low bits of a key hold its variable.
        let variable_bits = self.activity.len().next_power_of_two().max(1 << 14) as u32 - 1;
        let mut best = 0;
        for (variable, (activity, &value)) in self.activity.iter().zip(&trail.values).enumerate() {
            // Positive floats order as their bits do.
            let key = activity.to_bits() & !variable_bits | variable as u32;
            best = best.max(if value == 0 { key } else { 0 });
        }
        (best != 0).then(|| Literal::placed((best & variable_bits) as usize))
    }
}
