//! Where to guess: at the open candidate that took part in the most recent conflicts.
//!
//! At first, candidates also count by how likely they are to be part of a solution.

use super::network::{Literal, Network, Variable};
use super::trail::Trail;
use crate::rules::geometry::bits_of;
use crate::solve::general::decay::Increment;

#[derive(Clone, Debug)]
pub struct Activity {
    activity: Vec<f32>,
    step: Increment,
    /// By variable, or all 1.
    pub chances: Vec<f32>,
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
            chances: vec![1.0; network.variable_count()],
        }
    }

    #[inline(always)]
    pub fn bump(&mut self, variables: &[Variable]) {
        variables.iter().for_each(|&variable| self.activity[variable] += self.step.size);
        self.step.fade(&mut self.activity);
    }

    /// The next guess, unless nothing is open. A vector scan costs less than keeping a heap.
    #[inline(always)]
    pub fn choose(&self, network: &Network, trail: &Trail) -> Option<Literal> {
        // The low bits of a key hold its variable.
        let variable_bits = self.activity.len().next_power_of_two().max(1 << 14) as u32 - 1;
        let mut best = 0;
        let scores =
            self.activity.iter().zip(&self.chances).map(|(active, likely)| active * likely);
        for (variable, (score, &value)) in scores.zip(&trail.values).enumerate() {
            // Positive floats order as their bits do.
            let key = score.to_bits() & !variable_bits | variable as u32;
            best = best.max(if value == 0 { key } else { 0 });
        }
        let best = (best != 0).then_some((best & variable_bits) as usize)?;
        // Its cell gets its likeliest digit.
        let (cell, _) = network.candidate(best);
        let members = bits_of(trail.left(cell)).map(|bit| network.member(cell, bit));
        members.max_by_key(|&at| (self.chances[at].to_bits(), at == best)).map(Literal::placed)
    }
}
