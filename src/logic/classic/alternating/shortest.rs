//! The shortest chain for each elimination.
//!
//! A chain removes a candidate if, with the candidate true, the chain's first node is false and so
//! its last is true, which the candidate contradicts. Every candidate is tried at once, one bit for
//! each, and one strong link further each round. The few chains that matter are then traced back.

use super::tracer::Tracer;
pub use super::web::Links;
use super::web::{NodeId, Web};
use crate::logic::classic::position::Candidate;
use crate::logic::classic::set::Set;
use crate::logic::classic::step::Step;
use crate::logic::classic::survey::Survey;
use crate::solve::classic::grid::CELLS;
use crate::solve::classic::sets::{Cells, Digits};

/// The shortest way to a contradiction may pass a node twice, and then is no chain. A chain for the
/// same candidate is sought this many links beyond the last news, among this many partial chains.
/// The shortest way of all never passes a node twice, so only a list of hints depends on either.
const SPARE_ROUNDS: usize = 3;
const PATIENCE: usize = 400;

/// The chains of two or more strong links, shortest first.
pub fn chains(survey: &Survey, links: Links) -> Option<Step> {
    let digits = if links == Links::OneDigit { survey.changes.digits } else { Digits::ALL };
    let web = Web::new(survey.position, links, digits);
    let suspects = survey.position.candidates(Cells::ALL, digits);
    let suspects = Vec::from_iter(suspects.filter(|&suspect| !survey.has_listed(suspect)));
    let find = match suspects.len() {
        ..=128 => find::<2>,
        129..=256 => find::<4>,
        257.. => find::<12>,
    };
    find(survey, &web, links, &suspects)
}

fn find<const W: usize>(
    survey: &Survey,
    web: &Web,
    links: Links,
    suspects: &[Candidate],
) -> Option<Step> {
    let mut waves = Waves::<W>::new(web, links, suspects);
    let mut tracer = None;
    let mut patience = vec![PATIENCE; suspects.len()];
    // One strong link alone is a locked candidate.
    waves.advance();
    let mut spare_rounds = if survey.list.is_some() { SPARE_ROUNDS } else { 0 };
    loop {
        if !waves.advance() {
            spare_rounds = spare_rounds.checked_sub(1)?;
        }
        for end in 0..web.nodes.len() {
            for suspect in waves.refuted_by(end).iter() {
                if patience[suspect] == 0 || survey.has_listed(suspects[suspect]) {
                    continue;
                }
                let tracer = tracer.get_or_insert_with(|| Tracer::new(web));
                let is_off = |round: usize, id: NodeId| {
                    waves.off[round * web.nodes.len() + id].contains(suspect)
                };
                let chain = tracer.trace(end, waves.rounds(), &is_off, &mut patience[suspect]);
                if let Some(step) = chain.and_then(|chain| chain.report(survey)) {
                    return Some(step);
                }
            }
        }
    }
}

/// What follows from each suspect being true. Every set here is one of suspects.
struct Waves<'a, const W: usize> {
    web: &'a Web,
    /// By number of strong links, and node: those that make it false with at most so many.
    off: Vec<Set<W>>,
    /// By node: those that make it true so far.
    on: Vec<Set<W>>,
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
        Self { web, on: vec![Set::NONE; off.len()], off }
    }

    fn rounds(&self) -> usize {
        self.off.len() / self.on.len() - 1
    }

    /// Follows one more strong link and the weak ones after it. Returns whether anything was new.
    fn advance(&mut self) -> bool {
        let start = self.off.len() - self.on.len();
        self.off.extend_from_within(start..);
        let (off, on) = (&mut self.off[start + self.on.len()..], &mut self.on);
        let mut news = Set::NONE;
        for (_, members) in self.web.bonds() {
            for (index, &one) in members.iter().enumerate() {
                for &other in &members[..index] {
                    news |= (off[other] - on[one]) | (off[one] - on[other]);
                    on[one] |= off[other];
                    on[other] |= off[one];
                }
            }
        }
        for &[one, other] in &self.web.weak {
            off[one] |= on[other];
            off[other] |= on[one];
        }
        !news.is_empty()
    }

    /// The rivals of a node that make it true.
    fn refuted_by(&self, end: NodeId) -> Set<W> {
        self.on[end] & self.off[end]
    }
}
