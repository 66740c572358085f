//! Where to guess: at the open candidate that took part in the most recent conflicts.

use super::network::{Literal, Network, Variable};
use super::trail::Trail;

/// The low bits of a key, which hold its variable.
const VARIABLE_BITS: u32 = (1 << 14) - 1;

#[derive(Clone, Debug)]
pub struct Order {
    activity: Vec<f32>,
    /// What the next conflict adds. It grows, so that older ones fade.
    step: f32,
    /// By variable: its last value, as the trail holds it.
    phases: Vec<u8>,
}

impl Order {
    /// Until there are conflicts, the members of the smallest groups come first.
    pub fn new(network: &Network) -> Self {
        let rivals = |variable| {
            network
                .seats(variable)
                .iter()
                .map(|seat| network.groups[usize::from(seat.group)].count_ones())
                .min()
        };
        let activity = (0..network.variable_count())
            .map(|variable| 0.01 / rivals(variable).unwrap_or(1) as f32);
        Self { activity: activity.collect(), step: 1.0, phases: vec![0; network.variable_count()] }
    }

    /// Remembers the values on the trail, before some are taken back.
    #[inline(always)]
    pub fn save_phases(&mut self, trail: &Trail) {
        for (phase, &value) in self.phases.iter_mut().zip(&trail.values) {
            *phase = if value == 0 { *phase } else { value };
        }
    }

    #[inline(always)]
    pub fn bump(&mut self, variables: &[Variable]) {
        variables.iter().for_each(|&variable| self.activity[variable] += self.step);
        self.step /= 0.97;
        if self.step > 1e20 {
            self.activity
                .iter_mut()
                .for_each(|activity| *activity = (*activity / self.step).max(1e-15));
            self.step = 1.0;
        }
    }

    /// The next guess, unless nothing is open. A vector scan costs less than keeping a heap.
    #[inline(always)]
    pub fn choose(&self, trail: &Trail) -> Option<Literal> {
        let mut best = 0;
        for ((variable, activity), &value) in (0..).zip(&self.activity).zip(&trail.values) {
            // Positive floats order as their bits do.
            let key = activity.to_bits() & !VARIABLE_BITS | variable;
            best = best.max(if value == 0 { key } else { 0 });
        }
        let variable = (best & VARIABLE_BITS) as usize;
        let was_eliminated = || self.phases[variable] == 2;
        (best != 0).then(|| {
            if was_eliminated() { Literal::eliminated(variable) } else { Literal::placed(variable) }
        })
    }
}
