//! The shortest chains: two strong links on one digit.

use super::chain::{Chain, Strong, conjugate_pairs, grouped_pairs};
use crate::logic::classic::slots::{common_peers, direction, shared_houses};
use crate::logic::classic::step::Step;
use crate::logic::classic::survey::Survey;
use crate::logic::technique::Technique;
use crate::solve::classic::sets::Cells;

/// A skyscraper, a two-string kite or another turbot fish: whichever the search is for.
pub fn turbot(survey: &Survey) -> Option<Step> {
    survey.changes.digits.iter().find_map(|digit| {
        let links = Vec::from_iter(conjugate_pairs(survey.position, digit));
        links.iter().enumerate().find_map(|(index, link)| {
            link.both_ways().into_iter().find_map(|first| {
                let mut seconds = joined(survey, first, &links[index + 1..]);
                seconds.find_map(|second| {
                    (shape(first, second)? == survey.technique).then_some(())?;
                    Chain::open([first, second]).report(survey)
                })
            })
        })
    })
}

/// A box whose places lie in one row and one column, and a line with two places that crosses one
/// of those outside the box.
pub fn empty_rectangle(survey: &Survey) -> Option<Step> {
    survey.changes.digits.iter().find_map(|digit| {
        let in_line = |link: &Strong| link.house().and_then(direction).is_some();
        let (lines, mut boxes): (Vec<_>, Vec<_>) =
            conjugate_pairs(survey.position, digit).partition(in_line);
        lines.first()?;
        boxes.retain(|link| !is_aligned(link.cells()));
        boxes.extend(grouped_pairs(survey.position, digit).into_iter().filter(|l| !in_line(l)));
        boxes.into_iter().flat_map(Strong::both_ways).find_map(|first| {
            joined(survey, first, &lines).find_map(|second| {
                let (r#box, line) = (first.house()?, second.house()?);
                let is_parallel = |house| direction(house) == direction(line);
                let is_cross = shared_houses(first.from.cells).any(is_parallel);
                (is_cross && (r#box.cells() & line.cells()).is_empty()).then_some(())?;
                Chain::open([first, second]).report(survey)
            })
        })
    })
}

/// Those of `links`, either way round, that follow `first` to a chain with something to remove.
fn joined(survey: &Survey, first: Strong, links: &[Strong]) -> impl Iterator<Item = Strong> {
    let next = common_peers(first.to.cells);
    let places = survey.position.places(first.from.digit);
    let exposed = (common_peers(first.from.cells) & places) - first.to.cells;
    let links = if exposed.is_empty() { &[] } else { links };
    links
        .iter()
        .filter(move |link| !(link.cells() & next).is_empty())
        .flat_map(|link| link.both_ways())
        .filter(move |second| {
            (second.from.cells - next).is_empty()
                && (first.cells() & second.cells()).is_empty()
                && !(exposed & common_peers(second.to.cells)).is_empty()
        })
}

/// The name of two joined conjugate pairs, unless they are an X-Wing.
pub fn shape(first: Strong, second: Strong) -> Option<Technique> {
    let directions = [first.house()?, second.house()?].map(direction);
    match directions {
        [Some(one), Some(other)] if one != other => Some(Technique::TwoStringKite),
        [Some(_), Some(_)] if is_aligned(first.to.cells | second.from.cells) => {
            (!is_aligned(first.from.cells | second.to.cells)).then_some(Technique::Skyscraper)
        }
        _ => Some(Technique::TurbotFish),
    }
}

/// Whether the cells share a line.
fn is_aligned(cells: Cells) -> bool {
    shared_houses(cells).any(|house| direction(house).is_some())
}
