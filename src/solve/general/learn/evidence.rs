//! Rebuilding the reason for a literal from the trail.

use super::clauses::Clauses;
use super::network::{Literal, Network, Variable};
use super::trail::{Antecedent, Trail};
use crate::rules::geometry::{Cell, Mask, bits_of};
use crate::solve::general::model::Model;

/// Everything that a reason is rebuilt from.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub network: &'a Network,
    pub model: &'a Model,
    pub clauses: &'a Clauses,
    pub trail: &'a Trail,
}

impl Evidence<'_> {
    /// Whether `test` passes each true literal on which `reason` rests, for the literal it proves.
    #[inline(always)]
    pub fn all_causes(
        &self,
        reason: Antecedent,
        proved: Option<Variable>,
        mut test: impl FnMut(Literal) -> bool,
    ) -> bool {
        let Self { network, trail, .. } = *self;
        let mut all_gone = |group: u16, spared: u32| {
            let members = bits_of(trail.left_at_root(group.into()) & !spared);
            members
                .map(|bit| network.member(group.into(), bit))
                .all(|member| Some(member) == proved || test(Literal::eliminated(member)))
        };
        match reason {
            Antecedent::Assumed => true,
            Antecedent::LastPlace(group) => all_gone(group, 0),
            Antecedent::Locked(group, inside) => all_gone(group, inside),
            Antecedent::Rival(placed) => test(Literal::placed(placed.into())),
            Antecedent::Clause(clause) => {
                self.clauses.literals(clause)[1..].iter().all(|&other| test(!other))
            }
            Antecedent::Propagator(index) => {
                let (index, time) = (index as usize, self.time_of(proved));
                self.model.cells(index).iter().all(|&cell| {
                    let mask = self.mask_at(cell, time);
                    match proved.filter(|_| self.model.is_pair(index)) {
                        Some(proved) => {
                            let (partner, digit) = network.candidate(proved);
                            let lost = self.model.supports(index, mask, partner, digit);
                            self.all_losses(cell, lost, time, &mut test)
                        }
                        None => self.all_eliminations(cell, !mask, &mut test),
                    }
                })
            }
        }
    }

    /// Where on the trail a reason was given. That of a conflict comes after all.
    #[inline(always)]
    pub fn time_of(&self, proved: Option<Variable>) -> u16 {
        let proved = proved.filter(|&proved| self.trail.is_true(Literal::eliminated(proved)));
        proved.map_or(u16::MAX, |proved| self.trail.entries[proved].position)
    }

    /// The candidates that a cell had before some place on the trail.
    #[inline(always)]
    pub fn mask_at(&self, cell: Cell, time: u16) -> Mask {
        let Self { network, trail, .. } = *self;
        let gone = bits_of(trail.left_at_root(cell) & !trail.groups[cell]);
        let was_there = |bit| trail.entries[network.member(cell, bit)].position >= time;
        gone.fold(trail.left(cell), |mask, bit| mask | Mask::from(was_there(bit)) << bit)
    }

    /// Whether `test` passes the literals which say that a cell had lost some digits by then. One
    /// placement can say it for many.
    #[inline(always)]
    pub fn all_losses(
        &self,
        cell: Cell,
        digits: Mask,
        time: u16,
        mut test: impl FnMut(Literal) -> bool,
    ) -> bool {
        let Self { network, trail, .. } = *self;
        let lost = digits & trail.left_at_root(cell);
        if lost.count_ones() > 1 && trail.left(cell).is_power_of_two() {
            let placed = Literal::placed(network.member(cell, trail.left(cell).ilog2() as usize));
            if trail.is_true(placed) && trail.entries[placed.variable()].position < time {
                return test(placed);
            }
        }
        self.all_eliminations(cell, lost, test)
    }

    #[inline(always)]
    fn all_eliminations(
        &self,
        cell: Cell,
        digits: Mask,
        mut test: impl FnMut(Literal) -> bool,
    ) -> bool {
        let lost = digits & self.trail.left_at_root(cell);
        bits_of(lost).all(|bit| test(Literal::eliminated(self.network.member(cell, bit))))
    }
}
