//! The shortest chain for each elimination.
//!
//! A chain removes a candidate if, with the candidate true, the chain's first node is false and so
//! its last is true, which the candidate contradicts. Every candidate is tried at once, one bit for
//! each, and one strong link further each round. The few chains that matter are then traced back.

use std::ops::Range;

use super::chain::{Chain, Strong};
pub use super::web::Links;
use super::web::{Id, Web};
use crate::classic::grid::CELLS;
use crate::classic::sets::{Cells, Digits};
use crate::logic::position::Candidate;
use crate::logic::search::Search;
use crate::logic::set::Set;
use crate::logic::step::Step;

/// The chains of two or more strong links, shortest first.
pub fn chains(search: &Search, links: Links) -> Option<Step> {
    let digits = if links == Links::OneDigit { search.changes.digits } else { Digits::ALL };
    let web = Web::new(search.position, links, digits);
    let suspects = search.position.candidates(Cells::ALL, digits);
    let suspects = Vec::from_iter(suspects.filter(|&suspect| !search.has_listed(suspect)));
    let find = match suspects.len() {
        ..=128 => find::<2>,
        129..=256 => find::<4>,
        257.. => find::<12>,
    };
    find(search, &web, links, &suspects)
}

fn find<const W: usize>(
    search: &Search,
    web: &Web,
    links: Links,
    suspects: &[Candidate],
) -> Option<Step> {
    let mut waves = Waves::<W>::new(web, links, suspects);
    // One strong link alone is a locked candidate.
    waves.advance();
    while waves.advance() {
        for end in 0..web.nodes.len() {
            for suspect in waves.refuted_by(end).iter() {
                if !search.has_listed(suspects[suspect])
                    && let Some(chain) = waves.trace(suspect, end)
                    && let Some(step) = chain.report(search)
                {
                    return Some(step);
                }
            }
        }
    }
    None
}

/// What follows from each suspect being true. Every set here is one of suspects.
struct Waves<'a, const W: usize> {
    web: &'a Web,
    /// By round and node: those that first make it false at the start of that round.
    off: Vec<Set<W>>,
    /// By round and node: those that first make it true in that round.
    on: Vec<Set<W>>,
    /// By node: those that have made it false, and true, in any round.
    ever: Vec<[Set<W>; 2]>,
}

impl<'a, const W: usize> Waves<'a, W> {
    fn new(web: &'a Web, links: Links, suspects: &[Candidate]) -> Self {
        let (mut by_cell, mut by_digit) = ([Set::NONE; CELLS], [Set::NONE; 9]);
        for (index, suspect) in suspects.iter().enumerate() {
            by_cell[suspect.cell].insert(index);
            by_digit[usize::from(suspect.digit - 1)].insert(index);
        }
        let mut off = Vec::with_capacity(8 * web.nodes.len());
        off.extend(web.nodes.iter().zip(&web.seen).map(|(node, seen)| {
            let same_digit = by_digit[usize::from(node.digit - 1)];
            let rivals = seen.iter().fold(Set::NONE, |all, cell| all | by_cell[cell]) & same_digit;
            let cell = node.cells.single().filter(|_| links.are_weak_in_cells());
            cell.map_or(rivals, |cell| rivals | (by_cell[cell] - same_digit))
        }));
        let ever = off.iter().map(|&rivals| [rivals, Set::NONE]).collect();
        Self { web, on: Vec::with_capacity(off.capacity()), off, ever }
    }

    /// Where a round's sets lie.
    fn range(&self, round: usize) -> Range<usize> {
        round * self.web.nodes.len()..(round + 1) * self.web.nodes.len()
    }

    /// Follows one more strong link and the weak ones after it. Returns whether anything was new.
    fn advance(&mut self) -> bool {
        let (start, end) = (self.on.len(), self.off.len());
        self.on.resize(end, Set::NONE);
        let (off, on) = (&self.off[start..], &mut self.on[start..]);
        for (_, members) in self.web.bonds() {
            for (index, &one) in members.iter().enumerate() {
                for &other in &members[..index] {
                    on[one as Id] |= off[other as Id];
                    on[other as Id] |= off[one as Id];
                }
            }
        }
        let news = keep_new(on, self.ever.iter_mut().map(|ever| &mut ever[1]));
        self.off.resize(2 * end - start, Set::NONE);
        let off = &mut self.off[end..];
        for &[one, other] in &self.web.weak {
            off[one as Id] |= on[other as Id];
            off[other as Id] |= on[one as Id];
        }
        keep_new(off, self.ever.iter_mut().map(|ever| &mut ever[0]));
        !news.is_empty()
    }

    /// The rivals of a node that made it true in the last round.
    fn refuted_by(&self, end: Id) -> Set<W> {
        self.on[self.on.len() - self.web.nodes.len() + end] & self.off[end]
    }

    /// The chain by which a suspect made `end` true in the last round, unless it crosses itself.
    fn trace(&self, suspect: usize, end: Id) -> Option<Chain> {
        let nodes = &self.web.nodes;
        let (mut links, mut used, mut to) = (Vec::new(), Vec::new(), end);
        for round in (0..self.on.len() / nodes.len()).rev() {
            let off = &self.off[self.range(round)];
            // A chain may end where it starts, which proves that node.
            let is_free = |id: Id| id != to && !used.contains(&id) && (id != end || round == 0);
            let bonds = self.web.bonds().filter(|(_, members)| members.contains(&(to as u32)));
            let (&bond, from) = bonds
                .flat_map(|(bond, members)| members.iter().map(move |&id| (bond, id as Id)))
                .find(|&(_, id)| off[id].contains(suspect) && is_free(id))?;
            links.push(Strong { from: nodes[from], to: nodes[to], bond });
            used.push(from);
            if round > 0 {
                let on = &self.on[self.range(round - 1)];
                let mut partners = self.web.weak_partners(from);
                to = partners.find(|id| on[*id].contains(suspect) && !used.contains(id))?;
                used.push(to);
            }
        }
        links.reverse();
        let is_loop = nodes[end].excludes(links[0].from);
        Some(Chain { links, is_loop })
    }
}

/// Leaves each of `sets` only what its record lacks, and adds that to the record. Returns all that is left.
fn keep_new<'a, const W: usize>(
    sets: &mut [Set<W>],
    records: impl Iterator<Item = &'a mut Set<W>>,
) -> Set<W> {
    sets.iter_mut().zip(records).fold(Set::NONE, |news, (set, record)| {
        *set -= *record;
        *record |= *set;
        news | *set
    })
}
