//! The labels of chaos regions, where the rules treat them all alike.
//!
//! Numbering the regions in reading order would have the search try each shape of a region under
//! every number that it might get. Here it tries just one of the labels that are not yet in use, and
//! a solution is renumbered at the end.

use std::ops::Range;

use super::groups::lone;
use crate::rules::geometry::{Cell, Digit, MAX_SIZE, Mask};
use crate::rules::{Clause, Kind, Rules};
use crate::solve::general::backtrack;

#[derive(Clone, Debug)]
pub struct Labels {
    cells: Range<Cell>,
}

impl Labels {
    /// The labels of these rules, if swapping two turns any solution into another. Only the
    /// backtracker knows what to do with them.
    pub fn of(rules: &Rules) -> Option<Self> {
        let chaos = rules.stated().find(|constraint| constraint.kind == Kind::Chaos)?;
        let labels = Self { cells: rules.shape().group_of(*chaos.cells.last()?)?.cells() };
        let mut are_alike = rules.shape().most_digits() <= backtrack::MAX_SIZE;
        rules.for_each_clause(|clause| are_alike &= labels.are_alike_in(rules, clause));
        are_alike.then_some(labels)
    }

    /// The labels that no cell is down to.
    #[inline(always)]
    fn unused(&self, masks: &[u16]) -> u16 {
        !masks[self.cells.clone()]
            .iter()
            .fold(0, |used, &mask| used | lone(Mask::from(mask)) as u16)
    }

    /// The labels that a cell need not try, once it has tried this one.
    #[inline(always)]
    pub fn twins(&self, masks: &[u16], cell: Cell, label: Digit) -> u16 {
        let unused = if self.cells.contains(&cell) { self.unused(masks) } else { 0 };
        if unused >> (label - 1) & 1 != 0 { unused } else { 0 }
    }

    /// Leaves each cell just one of its unused labels. Gives a cell that has no others, if there is
    /// one: it starts a new region, which is no guess at all.
    pub fn merge(&self, masks: &mut [u16]) -> Option<Cell> {
        let unused = self.unused(masks);
        for mask in &mut masks[self.cells.clone()] {
            *mask &= !(*mask & unused & (*mask & unused).wrapping_sub(1));
        }
        self.cells.clone().find(|&cell| masks[cell] & unused == masks[cell])
    }

    /// Numbers the regions of a solution in the order of their first cells.
    pub fn renumber(&self, solution: &mut [Digit]) {
        let (mut numbers, mut count) = ([0; MAX_SIZE + 1], 0);
        for label in solution.iter_mut().take(self.cells.end).skip(self.cells.start) {
            if let Some(number) = numbers.get_mut(usize::from(*label)) {
                if *number == 0 {
                    count += 1;
                    *number = count;
                }
                *label = *number;
            }
        }
    }

    /// Whether a clause asks only which labels are equal. Any other kind is taken to ask more.
    fn are_alike_in(&self, rules: &Rules, clause: Clause) -> bool {
        use Kind::*;
        let Clause { kind, cells, values, constraint, source, .. } = clause;
        let is_label = |cell| self.cells.contains(cell);
        match kind {
            _ if !cells.iter().any(is_label) => true,
            Chaos => true,
            ChaosCount | ChaosArrow | CountDistinct => {
                !is_label(&cells[0]) && cells[1..].iter().all(is_label)
            }
            SameDigits | Clone | Palindrome | ExtraRegion => cells.iter().all(is_label),
            Cage => values.is_empty() && cells.iter().all(is_label),
            AnyOf => constraint.children.iter().all(|child| {
                let mut are_alike = true;
                let mut visit = |clause: Clause| are_alike &= self.are_alike_in(rules, clause);
                rules.for_each_clause_of(child, source, &mut visit);
                are_alike
            }),
            _ => false,
        }
    }
}
