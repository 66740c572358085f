//! Drawing consequences: singles, learnt clauses, locked candidates and then propagators.

use fearless_simd::Simd;

use super::clauses::Clauses;
use super::network::{ExactlyOne, Literal, Network, SETTLED, Seat};
use super::trail::{Antecedent, Conflict, Queue, Trail};
use crate::rules::geometry::{Cell, Mask, bits_of};
use crate::solve::general::agenda::Agenda;
use crate::solve::general::domains::{Contradiction, Domains};
use crate::solve::general::model::{Model, Sight};

/// The work that is waiting.
#[derive(Clone, Debug)]
pub struct Deducer {
    /// How much of the trail has been put to the clauses, and how much to the slower deductions.
    pub heads: [usize; 2],
    /// Groups that may have come down to a lock.
    locked: Queue,
    agenda: Agenda,
}

impl Deducer {
    /// With every group and propagator yet to be looked at.
    pub fn new(network: &Network, trail: &mut Trail, mut agenda: Agenda) -> Self {
        agenda.wake_all();
        let mut locked = Queue::new(network.groups.len());
        for group in network.house_groups() {
            trail.narrow.push_if(group as u16, network.groups[group] == 1);
            locked.push_if(group as u16, true);
        }
        Self { heads: [0; 2], locked, agenda }
    }

    /// Extends the trail until nothing more follows.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        model: &Model,
        clauses: &mut Clauses,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let result = self.run_queues(simd, network, model, clauses, trail);
        trail.narrow.clear();
        self.locked.clear();
        self.agenda.clear();
        result
    }

    #[inline(always)]
    fn run_queues<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        model: &Model,
        clauses: &mut Clauses,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        loop {
            while let Some(&literal) = trail.literals.get(self.heads[0]) {
                self.heads[0] += 1;
                if literal.is_placed() {
                    let reason = Antecedent::Rival(literal.variable() as u16);
                    for seat in network.seats(literal.variable()) {
                        eliminate_rivals(network, trail, seat, reason)?;
                    }
                    for seat in network.more_seats(literal.variable()) {
                        eliminate_rivals(network, trail, seat, reason)?;
                    }
                }
                clauses.propagate(network, trail, !literal)?;
            }
            while let Some(group) = trail.narrow.pop() {
                let (left, reason) = (trail.groups[group], Antecedent::LastPlace(group as u16));
                if left == 0 {
                    return Err((reason, None));
                } else if left & SETTLED == 0 {
                    trail.push(
                        network,
                        Literal::placed(network.member(group, left.trailing_zeros() as usize)),
                        reason,
                    );
                }
            }
            while self.heads[0] == trail.literals.len() {
                if let Some(group) = self.locked.pop() {
                    apply_locks(network, trail, group)?;
                } else if let Some(&literal) = trail.literals.get(self.heads[1]) {
                    self.heads[1] += 1;
                    let [cell, houses @ ..] = network.seats(literal.variable());
                    self.agenda.wake(cell.group.into());
                    for seat in houses {
                        self.locked.push_if(
                            seat.group,
                            trail.groups[usize::from(seat.group)] & SETTLED == 0,
                        );
                    }
                } else if let Some(index) = self.agenda.pop() {
                    let reason = Antecedent::Propagator(index as u32);
                    let mut domains = Recorded { network, trail, reason, conflict: (reason, None) };
                    model
                        .narrow(simd, index, Sight::OwnCells, &mut domains)
                        .map_err(|Contradiction| domains.conflict)?;
                } else {
                    return Ok(());
                }
            }
        }
    }
}

#[inline(always)]
fn apply_locks(network: &Network, trail: &mut Trail, group: ExactlyOne) -> Result<(), Conflict> {
    let left = trail.groups[group];
    for lock in network.locks_at(network.first(group) + left.trailing_zeros() as usize) {
        if left & !lock.inside == 0 {
            let other = usize::from(lock.other);
            let reason = Antecedent::Locked(group as u16, lock.inside);
            eliminate(
                network,
                trail,
                network.first(other),
                trail.groups[other] & lock.outside,
                reason,
            )?;
        }
    }
    Ok(())
}

#[inline(always)]
fn eliminate_rivals(
    network: &Network,
    trail: &mut Trail,
    seat: &Seat,
    reason: Antecedent,
) -> Result<(), Conflict> {
    let rivals = trail.left(seat.group.into()) & !(1 << seat.bit);
    eliminate(network, trail, seat.first as usize, rivals, reason)
}

/// Eliminates some remaining `members` of the group that starts at `first`.
#[inline(always)]
fn eliminate(
    network: &Network,
    trail: &mut Trail,
    first: usize,
    members: u32,
    reason: Antecedent,
) -> Result<(), Conflict> {
    for bit in bits_of(members) {
        let literal = Literal::eliminated(network.member_at(first + bit));
        if !trail.is_open(literal.variable()) {
            return Err((reason, Some(literal)));
        }
        trail.push(network, literal, reason);
    }
    Ok(())
}

/// The trail as a propagator sees it.
struct Recorded<'a> {
    network: &'a Network,
    trail: &'a mut Trail,
    reason: Antecedent,
    /// What a contradiction would mean.
    conflict: Conflict,
}

impl Domains for Recorded<'_> {
    #[inline]
    fn get(&self, cell: Cell) -> Mask {
        self.trail.left(cell)
    }

    #[inline]
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Result<(), Contradiction> {
        let mask = self.get(cell);
        // A cell that had one candidate from the start has no variables.
        if mask & !allowed != 0 && !self.network.groups[cell].is_power_of_two() {
            let first = self.network.first(cell);
            match eliminate(self.network, self.trail, first, mask & !allowed, self.reason) {
                Err(conflict) => self.conflict = conflict,
                Ok(()) if mask & allowed == 0 => {
                    self.conflict = (Antecedent::LastPlace(cell as u16), None)
                }
                Ok(()) => return Ok(()),
            }
            return Err(Contradiction);
        }
        if mask & allowed == 0 { Err(Contradiction) } else { Ok(()) }
    }
}
