//! Alternating inference chains: strong and weak links in turn, so that one of the ends is true.

use std::ops::RangeInclusive;

use super::ties::Weak;
use super::waves::BATCH;
use super::web::{self, Links, Web};
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Argument, Bond, Chain, Node, Pattern, Step, Strong, Subset};
use crate::rules::geometry::{Digit, Mask, digits_of, mask_of};

/// Among so many of the shortest chains, the one with the fewest cells is taken.
const SHORTLIST: usize = 12;

/// Reports all that a chain rules out.
pub fn report(survey: &Survey, weak: Weak, chain: Chain) -> Option<Step> {
    survey.eliminate(weak.victims(&chain), || match weak.ties_of(&chain) {
        ties if ties.is_empty() => Pattern::Alternating(chain),
        ties => Argument::Tied(chain, ties).into(),
    })
}

/// The chains of two or more strong links, shortest first.
pub fn shortest(survey: &Survey, links: Links) -> Option<Step> {
    match foresee(survey) {
        Some(step) if step.is_none() || links == Links::All => {
            step.map(|step| Step { technique: survey.technique, rating: survey.rating, ..step })
        }
        _ => among(survey, links),
    }
}

/// The step that the search with all links will have. Once a puzzle has needed a trial there is
/// seldom any, and then no other search for chains need be made.
fn foresee(survey: &Survey) -> Option<Option<Step>> {
    let any = || among(survey, Links::All);
    (survey.needed_trial && survey.is_easiest())
        .then(|| survey.notebook.any_chain.get(survey.position.now(), any))
}

fn among(survey: &Survey, links: Links) -> Option<Step> {
    let position = survey.position;
    let ties = matches!(links, Links::Grouped | Links::All).then(|| survey.notebook.ties(position));
    let weak = Weak { position, in_cells: ties.is_some(), ties: ties.as_deref() };
    let digits = position.digits_changed(if links == Links::OneDigit { survey.since } else { 0 });
    search(survey, &Web::new(weak, links, digits), 2..=usize::MAX, |links| {
        let (weak, mut chain) = (Weak { in_cells: true, ..weak }, Chain::open(links));
        let [first, last] = chain.ends();
        chain.is_loop = weak.excludes(last, first);
        report(survey, weak, chain)
    })
}

/// Two or three almost locked sets, each with a digit that cannot also be in the next.
pub fn almost_locked(survey: &Survey, count: usize) -> Option<Step> {
    foresee(survey).is_none_or(|step| step.is_some()).then_some(())?;
    let weak = Weak { in_cells: false, ..Weak::plain(survey.position) };
    search(survey, &Web::new(weak, Links::Sets, 0), count..=count, |links| {
        through_sets(survey, links)
    })
}

/// Three cells of a house with four digits, and a bivalue cell elsewhere that has two of them.
pub fn wxyz_wing(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    let sets = web::almost_locked(position, 3);
    let (ones, others) = sets.split_at(sets.partition_point(|set| set.cells.len() == 1));
    others.iter().filter(|three| three.cells.len() == 3).find_map(|three| {
        ones.iter().filter(|one| one.digits & !three.digits == 0).find_map(|one| {
            let sees_all = |&digit: &Digit| {
                three
                    .cells
                    .iter()
                    .all(|&cell| !position.has(cell, digit) || atlas.sees(cell, one.cells[0]))
            };
            let x = digits_of(one.digits).find(sees_all)?;
            let z = digits_of(one.digits ^ mask_of(x)).next()?;
            (atlas.slots_of(three.house, &one.cells) == 0).then_some(())?;
            through_sets(survey, vec![link(survey, three, z, x), link(survey, one, x, z)])
        })
    })
}

/// Offers `finish` a shortest chain for each suspect, until it makes a step of one.
fn search(
    survey: &Survey,
    web: &Web,
    mut lengths: RangeInclusive<usize>,
    finish: impl Fn(Vec<Strong>) -> Option<Step>,
) -> Option<Step> {
    let (position, wants_all) = (survey.position, survey.list.is_some());
    let suspects = Vec::from_iter(position.candidates(position.open(), Mask::MAX));
    let mut refuted = Vec::new();
    for batch in
        suspects.chunks(BATCH).take_while(|_| !web.nodes.is_empty() && !survey.is_stopped())
    {
        refuted.extend(web.refuted(batch, lengths.clone(), wants_all));
        if let Some(&(length, _)) = refuted.last().filter(|_| !wants_all) {
            lengths = *lengths.start()..=length;
        }
    }
    refuted.sort_by_key(|&(length, _)| length);
    refuted
        .chunks(if wants_all { 1 } else { SHORTLIST })
        .take_while(|_| !survey.is_stopped())
        .find_map(|some| {
            let unlisted = some.iter().filter(|&&(_, suspect)| !survey.has_listed(suspect));
            let mut chains = Vec::from_iter(
                unlisted.filter_map(|&(length, suspect)| web.trace(suspect, length)),
            );
            chains.sort_by_cached_key(|links| {
                (links.len(), links.iter().map(|link| link.cells().len()).sum::<usize>())
            });
            chains.into_iter().find_map(&finish)
        })
}

/// The step from the sets of a chain: with every digit that both ends have, or as a loop of two.
fn through_sets(survey: &Survey, links: Vec<Strong>) -> Option<Step> {
    let weak = Weak { in_cells: false, ..Weak::plain(survey.position) };
    let (head, tail) = (links.first()?, links.last()?);
    let (Bond::Set(first), Bond::Set(last)) = (&head.bond, &tail.bond) else { return None };
    let (x, y) = (head.to.digit, tail.from.digit);
    let ends = digits_of(first.digits & last.digits & !mask_of(x) & !mask_of(y));
    let mut chains = Vec::from_iter(ends.map(|z| {
        let middle = links[1..links.len() - 1].iter().cloned();
        let all =
            [link(survey, first, z, x)].into_iter().chain(middle).chain([link(survey, last, y, z)]);
        Chain::open(Vec::from_iter(all))
    }));
    let closes =
        |chain: &&Chain| links.len() == 2 && weak.excludes(chain.ends()[0], chain.ends()[1]);
    if let Some(chain) = chains.iter().find(closes) {
        chains = vec![Chain { is_loop: true, ..chain.clone() }];
    }
    let weak = Weak { in_cells: true, ..weak };
    chains.retain(|chain| !weak.victims(chain).is_empty());
    let victims = Vec::from_iter(chains.iter().flat_map(|chain| weak.victims(chain)));
    survey.eliminate(victims, || Pattern::Sets(chains))
}

fn link(survey: &Survey, set: &Subset, from: Digit, to: Digit) -> Strong {
    let [from, to] =
        [from, to].map(|digit| Node { digit, cells: survey.position.having(&set.cells, digit) });
    Strong { from, to, bond: Bond::Set(set.clone()) }
}
