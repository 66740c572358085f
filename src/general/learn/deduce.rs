//! Drawing consequences: singles, learnt clauses, locked candidates and then propagators.

use super::clauses::Clauses;
use super::network::{Group, Literal, Network};
use super::trail::{Conflict, Reason, Trail};
use crate::general::agenda::Agenda;
use crate::general::domains::{Contradiction, Domains};
use crate::general::model::Model;
use crate::geometry::{Cell, Mask, bits_of};

/// The work that is waiting.
#[derive(Clone, Debug)]
pub struct Deducer {
    /// How much of the trail has been followed up.
    pub head: usize,
    /// Groups that may have come down to a lock.
    locked: Vec<u16>,
    agenda: Agenda,
}

impl Deducer {
    /// With every group and propagator yet to be looked at.
    pub fn new(network: &Network, trail: &mut Trail, mut agenda: Agenda) -> Self {
        (0..network.cell_count).for_each(|cell| agenda.wake(cell));
        let houses = network.cell_count..network.groups.len();
        for group in houses.clone().filter(|&group| network.groups[group] == 1) {
            if trail.is_open(network.member(group, 0)) {
                trail.push(network, Literal::placed(network.member(group, 0)), Reason::Assumed);
            }
        }
        Self { head: 0, locked: houses.map(|group| group as u16).collect(), agenda }
    }

    /// Extends the trail until nothing more follows.
    #[inline(always)]
    pub fn run(
        &mut self,
        network: &Network,
        model: &Model,
        clauses: &mut Clauses,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let result = self.run_queues(network, model, clauses, trail);
        self.locked.clear();
        self.agenda.clear();
        result
    }

    #[inline(always)]
    fn run_queues(
        &mut self,
        network: &Network,
        model: &Model,
        clauses: &mut Clauses,
        trail: &mut Trail,
    ) -> Result<(), Conflict> {
        let mut next_locked = 0;
        loop {
            if let Some(&literal) = trail.literals.get(self.head) {
                self.head += 1;
                self.follow(network, trail, literal)?;
                clauses.propagate(network, trail, !literal)?;
            } else if let Some(&group) = self.locked.get(next_locked) {
                next_locked += 1;
                apply_locks(network, trail, group.into())?;
            } else if let Some(index) = self.agenda.pop() {
                let reason = Reason::Propagator(index as u32);
                let mut domains = Recorded { network, trail, reason, conflict: (reason, None) };
                model.narrow(index, &mut domains).map_err(|Contradiction| domains.conflict)?;
            } else {
                return Ok(());
            }
        }
    }

    /// Draws the consequences of a literal for its groups.
    #[inline(always)]
    fn follow(
        &mut self,
        network: &Network,
        trail: &mut Trail,
        literal: Literal,
    ) -> Result<(), Conflict> {
        let seats = network.seats(literal.variable());
        if literal.is_placed() {
            for seat in seats {
                let rivals = trail.groups[usize::from(seat.group)] & !(1 << seat.bit);
                eliminate(
                    network,
                    trail,
                    seat.first as usize,
                    rivals,
                    Reason::Rival(literal.variable() as u16),
                )?;
            }
            return Ok(());
        }
        if self.agenda.has_propagators() {
            self.agenda.wake(seats[0].group.into());
        }
        for (at, seat) in seats.iter().enumerate() {
            let left = trail.groups[usize::from(seat.group)];
            if left == 0 {
                return Err((Reason::LastPlace(seat.group), None));
            }
            let lowest = seat.first as usize + left.trailing_zeros() as usize;
            if left & (left - 1) == 0 {
                if trail.is_open(network.member_at(lowest)) {
                    trail.push(
                        network,
                        Literal::placed(network.member_at(lowest)),
                        Reason::LastPlace(seat.group),
                    );
                }
            } else if at > 0 {
                let [a, b] = network.locks_at(lowest);
                if (left & !a.inside == 0) | (left & !b.inside == 0) {
                    self.locked.push(seat.group);
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn apply_locks(network: &Network, trail: &mut Trail, group: Group) -> Result<(), Conflict> {
    let left = trail.groups[group];
    if left & left.wrapping_sub(1) == 0 {
        return Ok(());
    }
    for lock in network.locks_at(network.first(group) + left.trailing_zeros() as usize) {
        if left & !lock.inside == 0 {
            let other = usize::from(lock.other);
            let reason = Reason::Locked(group as u16, lock.inside);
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

/// Eliminates some remaining `members` of the group that starts at `first`.
#[inline(always)]
fn eliminate(
    network: &Network,
    trail: &mut Trail,
    first: usize,
    members: u32,
    reason: Reason,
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
    reason: Reason,
    /// What a contradiction would mean.
    conflict: Conflict,
}

impl Domains for Recorded<'_> {
    #[inline]
    fn get(&self, cell: Cell) -> Mask {
        self.trail.groups[cell]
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
                    self.conflict = (Reason::LastPlace(cell as u16), None)
                }
                Ok(()) => return Ok(()),
            }
            return Err(Contradiction);
        }
        if mask & allowed == 0 { Err(Contradiction) } else { Ok(()) }
    }
}
