//! Chains between cells that have the same two candidates.

use super::chain::{Chain, Strong, conjugate_pairs};
use crate::logic::classic::slots::seeing_any;
use crate::logic::classic::step::{Pattern, Step};
use crate::logic::classic::survey::Survey;
use crate::solve::classic::grid::{Cell, Digit, peers};
use crate::solve::classic::sets::{Cells, Digits};

/// Two cells `xy` that each see one end of a strong link on `x`: one of them is `y`.
pub fn w_wing(survey: &Survey) -> Option<Step> {
    let position = survey.position;
    find_twins(survey, |first, twins, pair| {
        (twins - peers(first)).iter().filter(|&second| second > first).find_map(|second| {
            [pair, [pair[1], pair[0]]].into_iter().find_map(|[x, y]| {
                (peers(first) & peers(second) & position.places(y)).first()?;
                conjugate_pairs(position, x).flat_map(Strong::both_ways).find_map(|link| {
                    (link.from.cells & peers(first)).first()?;
                    (link.to.cells & peers(second)).first()?;
                    let links = [Strong::in_cell(first, y, x), link, Strong::in_cell(second, x, y)];
                    Chain::open(links).report(survey)
                })
            })
        })
    })
}

/// Four, six or more cells `xy`, each seeing the next. They alternate, so a cell that sees one of
/// each kind is neither `x` nor `y`.
pub fn remote_pair(survey: &Survey) -> Option<Step> {
    let position = survey.position;
    find_twins(survey, |first, twins, pair| {
        let digits = Digits::from_iter(pair);
        let exposed = (peers(first) & position.places_of_any(digits)) - twins;
        (twins.len() >= 3 && !exposed.is_empty()).then_some(())?;
        // By distance from the first cell.
        let (mut layers, mut unreached) = (vec![Cells::only(first)], twins);
        loop {
            let layer = seeing_any(*layers.last()?) & unreached;
            layer.first()?;
            unreached -= layer;
            let is_remote = layers.len() >= 3 && layers.len() % 2 == 1;
            let is_end = |&last: &Cell| is_remote && !(peers(last) & exposed).is_empty();
            let found = layer.iter().filter(|&last| last > first).filter(is_end).find_map(|last| {
                let mut path = vec![last];
                for &layer in layers.iter().rev() {
                    path.push((layer & peers(*path.last()?)).first()?);
                }
                path.reverse();
                alternate(survey, &path, pair)
            });
            if found.is_some() {
                return found;
            }
            layers.push(layer);
        }
    })
}

fn alternate(survey: &Survey, path: &[Cell], pair: [Digit; 2]) -> Option<Step> {
    let [even, odd] =
        [0, 1].map(|start| seeing_any(path[start..].iter().copied().step_by(2).collect()));
    let link = |(index, &cell)| Strong::in_cell(cell, pair[index % 2], pair[1 - index % 2]);
    let chain = Chain::open(Vec::from_iter(path.iter().enumerate().map(link)));
    let victims = survey.position.candidates(even & odd, Digits::from_iter(pair));
    survey.eliminate(victims, Pattern::Alternating(chain))
}

/// Offers `visit` each bivalue cell, with the other cells that have just its digits.
fn find_twins(
    survey: &Survey,
    visit: impl Fn(Cell, Cells, [Digit; 2]) -> Option<Step>,
) -> Option<Step> {
    let (position, bivalue) = (survey.position, survey.position.bivalue());
    bivalue.iter().find_map(|cell| {
        let [x, y] = position.pair(cell)?;
        let twins = (bivalue & position.places(x) & position.places(y)) - Cells::only(cell);
        twins.first()?;
        visit(cell, twins, [x, y])
    })
}
