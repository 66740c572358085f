//! Simple coloring: the places of a digit that conjugate pairs connect fall into two colors, and
//! one color is true throughout.

use super::alternating::chain::conjugate_pairs;
use super::slots::seeing_any;
use super::step::{Pattern, Step};
use super::survey::Survey;
use crate::solve::classic::grid::{CELLS, Digit, House};
use crate::solve::classic::sets::{Cells, Digits};

/// A color that is twice in a house is false, and so is a place that sees both colors.
pub fn simple(survey: &Survey) -> Option<Step> {
    survey.changes.digits.iter().find_map(|digit| {
        let (mut partners, mut uncolored) = ([Cells::NONE; CELLS], Cells::NONE);
        for pair in conjugate_pairs(survey.position, digit).map(|link| link.cells()) {
            pair.iter().for_each(|cell| partners[cell] |= pair);
            uncolored |= pair;
        }
        let clusters = std::iter::from_fn(|| {
            let (mut colors, mut layer) = ([Cells::NONE; 2], Cells::only(uncolored.first()?));
            while !layer.is_empty() {
                colors = [colors[1] | layer, colors[0]];
                uncolored -= layer;
                layer = layer.iter().fold(Cells::NONE, |next, c| next | partners[c]) & uncolored;
            }
            Some(colors)
        });
        // Fewer cells show no more than a locked candidate.
        let mut clusters = clusters.filter(|&[one, other]| (one | other).len() >= 4);
        clusters.find_map(|colors| judge(survey, digit, colors))
    })
}

fn judge(survey: &Survey, digit: Digit, [one, other]: [Cells; 2]) -> Option<Step> {
    let remove = |cells, colors, clash| {
        let victims = survey.position.candidates(cells, Digits::only(digit));
        survey.eliminate(victims, Pattern::Coloring { digit, colors, clash })
    };
    let wrap = |right: Cells, wrong: Cells| {
        (seeing_any(wrong) & wrong).first()?;
        remove(wrong, [right, wrong], House::all().find(|house| (house.cells() & wrong).len() > 1))
    };
    let trap = || remove((seeing_any(one) & seeing_any(other)) - one - other, [one, other], None);
    wrap(one, other).or_else(|| wrap(other, one)).or_else(trap)
}
