//! How likely each open candidate is to be placed, by belief propagation over the groups.

use super::network::{Network, SETTLED};
use super::trail::Trail;

/// More rounds than this give no better guesses.
const ROUNDS: usize = 20;
/// No group says that a candidate is more than this many times as likely as not, or as unlikely.
const SUREST: f32 = 1e4;

/// Each variable's chance. In a round, every group tells each member the odds that it is the one,
/// from what the other members hear from their other groups.
#[inline(always)]
pub fn chances(network: &Network, trail: &Trail) -> Vec<f32> {
    let (count, values) = (trail.values.len(), &trail.values[..]);
    // By seat and then variable: its group, and the odds that this gives it.
    let groups: [Vec<u16>; 4] =
        std::array::from_fn(|seat| (0..count).map(|at| network.seats(at)[seat].group).collect());
    let mut odds = [(); 4].map(|()| vec![1.0f32; count]);
    let (mut heard, mut sums) = (vec![0.0f32; count], vec![0.0f32; trail.groups.len()]);
    for seat in (0..4).cycle().take(4 * ROUNDS) {
        let [a, b, c] = [1, 2, 3].map(|by| &odds[(seat + by) % 4][..count]);
        for (at, heard) in heard[..count].iter_mut().enumerate() {
            *heard = if values[at] == 0 { a[at] * b[at] * c[at] } else { 0.0 };
        }
        sums.fill(0.0);
        for (&group, heard) in groups[seat].iter().zip(&heard) {
            sums[usize::from(group)] += heard;
        }
        for ((odds, &group), heard) in odds[seat].iter_mut().zip(&groups[seat]).zip(&heard) {
            let is_needed = trail.groups[usize::from(group)] & SETTLED == 0;
            let rivals = if is_needed { sums[usize::from(group)] - heard } else { 1.0 };
            *odds = 1.0 / rivals.clamp(1.0 / SUREST, SUREST);
        }
    }
    let all = (0..count).map(|at| odds.iter().map(|odds| odds[at]).product::<f32>());
    all.map(|odds| (odds / (1.0 + odds)).max(1.0 / SUREST)).collect()
}
