//! Alternatives: each narrows a copy of the masks, and a digit stays if any keeps it.

use super::builder::Parts;
use super::filter::{Filter, Filters, Scratch};
use super::pairs::{Link, Relations};
use crate::rules::geometry::{Cell, Mask};
use crate::runtime::simd::Backend;
use crate::solve::general::domains::Contradiction;

/// One way to keep a [`Choice`]. Once within that, its cells are places among the choice's.
#[derive(Clone, Debug)]
pub struct Alternative {
    allowed: Vec<(Cell, Mask)>,
    filters: Filters,
}

impl Alternative {
    pub fn new(Parts { allowed, links, mut filters, .. }: Parts, relations: &Relations) -> Self {
        for Link { cells, tables: [table, _] } in links {
            filters.push(Filter::Pair(Box::new(*relations.table(table))), &cells);
        }
        filters.sort_from(0);
        Self { allowed, filters }
    }

    /// Whether it demands nothing.
    pub fn is_empty(&self) -> bool {
        self.allowed.is_empty() && self.filters.list.is_empty()
    }

    fn cells(&mut self) -> impl Iterator<Item = &mut Cell> {
        self.allowed.iter_mut().map(|(cell, _)| cell).chain(&mut self.filters.cells)
    }

    /// Runs each filter once, and tells whether another round could find more.
    fn narrow(&self, backend: Backend, masks: &mut [Mask]) -> Result<bool, Contradiction> {
        let (mut scratch, mut is_unsettled) = (Scratch::<Mask, 16>::new(), false);
        for (index, (filter, places)) in self.filters.list.iter().enumerate() {
            let places = &self.filters.cells[places.clone()];
            let own = scratch.take(places.len());
            own.iter_mut().zip(places).for_each(|(mask, &place)| *mask = masks[place]);
            let is_final = filter.apply(backend, own, 0)?.is_final;
            for (&narrowed, &place) in own.iter().zip(places) {
                is_unsettled |= masks[place] & !narrowed != 0 && (index > 0 || !is_final);
                keep(&mut masks[place], narrowed)?;
            }
        }
        Ok(is_unsettled)
    }
}

#[derive(Clone, Debug)]
pub struct Choice {
    alternatives: Vec<Alternative>,
    /// Within another choice, an alternative has one round. More would multiply with the depth.
    is_inner: bool,
}

impl Choice {
    /// The choice, and its cells.
    pub fn new(mut alternatives: Vec<Alternative>, is_inner: bool) -> (Self, Vec<Cell>) {
        let named = alternatives.iter_mut().flat_map(Alternative::cells);
        let mut cells = Vec::from_iter(named.map(|cell| *cell));
        cells.sort_unstable();
        cells.dedup();
        for cell in alternatives.iter_mut().flat_map(Alternative::cells) {
            *cell = cells.partition_point(|other| other < cell);
        }
        (Self { alternatives, is_inner }, cells)
    }

    pub fn narrow(&self, backend: Backend, masks: &mut [Mask]) {
        let mut scratch = Scratch::<Mask, 64>::new();
        let (kept, case) = scratch.take(2 * masks.len()).split_at_mut(masks.len());
        for alternative in &self.alternatives {
            if alternative.allowed.iter().any(|&(place, digits)| masks[place] & digits == 0) {
                continue;
            }
            case.copy_from_slice(masks);
            if self.settle(alternative, backend, case).is_ok() {
                kept.iter_mut().zip(&*case).for_each(|(kept, mask)| *kept |= mask);
                if kept == masks {
                    return;
                }
            }
        }
        masks.copy_from_slice(kept);
    }

    fn settle(
        &self,
        alternative: &Alternative,
        backend: Backend,
        masks: &mut [Mask],
    ) -> Result<(), Contradiction> {
        alternative
            .allowed
            .iter()
            .try_for_each(|&(place, digits)| keep(&mut masks[place], digits))?;
        while alternative.narrow(backend, masks)? && !self.is_inner {}
        Ok(())
    }
}

fn keep(mask: &mut Mask, allowed: Mask) -> Result<(), Contradiction> {
    *mask &= allowed;
    if *mask == 0 { Err(Contradiction) } else { Ok(()) }
}
