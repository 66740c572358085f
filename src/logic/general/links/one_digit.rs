//! The strong links of one digit, and the named patterns that are made of them.

use super::chains::report;
use super::ties::Weak;
use crate::logic::general::Position;
use crate::logic::general::atlas::{Atlas, HouseId};
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Bond, Chain, Node, Pattern, Step, Strong, sorted};
use crate::logic::{Candidate, Technique};
use crate::rules::HouseKind;
use crate::rules::geometry::{Cell, Digit, bits_of, mask_of};

/// A strong link in a house, with each end as slots of that house.
#[derive(Clone, Copy)]
pub struct Split {
    pub house: HouseId,
    pub ends: [u32; 2],
}

impl Split {
    pub fn cells(self, atlas: &Atlas, end: usize) -> impl Iterator<Item = Cell> + Clone {
        bits_of(self.ends[end]).map(move |slot| atlas.house(self.house).cells[slot])
    }

    pub fn both_ways(self) -> [Self; 2] {
        [self, Self { ends: [self.ends[1], self.ends[0]], ..self }]
    }

    pub fn link(self, atlas: &Atlas, digit: Digit) -> Strong {
        let [from, to] = [0, 1].map(|end| Node { digit, cells: self.cells(atlas, end).collect() });
        Strong { from, to, bond: Bond::House(self.house) }
    }

    /// The first cell of each end.
    fn tips(self, atlas: &Atlas) -> [Cell; 2] {
        self.ends.map(|slots| atlas.house(self.house).cells[slots.trailing_zeros() as usize])
    }
}

/// The houses with two places for a digit.
pub fn conjugate_pairs(position: &Position, digit: Digit) -> impl Iterator<Item = Split> {
    position.atlas.houses().filter_map(move |house| {
        let slots = position.slots(house, digit);
        let first = slots & slots.wrapping_neg();
        let is_pair = slots.count_ones() == 2 && position.missing(house) & mask_of(digit) != 0;
        is_pair.then_some(Split { house, ends: [first, slots ^ first] })
    })
}

/// The houses whose three or more places for a digit lie in two crossing houses.
pub fn grouped_pairs(position: &Position, digit: Digit) -> impl Iterator<Item = Split> {
    let atlas = position.atlas;
    let is_crowded = move |&house: &HouseId| {
        position.slots(house, digit).count_ones() > 2
            && position.missing(house) & mask_of(digit) != 0
    };
    atlas.search_order.iter().copied().filter(is_crowded).flat_map(move |house| {
        let (slots, crossings) = (position.slots(house, digit), atlas.crossings(house));
        crossings.iter().filter_map(move |crossing| {
            let ends @ [inside, rest] = [slots & crossing.here, slots & !crossing.here];
            let is_group =
                || rest.is_power_of_two() || crossings.iter().any(|other| rest & !other.here == 0);
            (inside.count_ones() > 1 && rest != 0 && is_group()).then_some(Split { house, ends })
        })
    })
}

/// A skyscraper, a two-string kite or another turbot fish: whichever the search is for.
pub fn turbot(survey: &Survey) -> Option<Step> {
    survey.digits().find_map(|digit| {
        let pairs = Vec::from_iter(conjugate_pairs(survey.position, digit));
        pairs.iter().enumerate().find_map(|(index, pair)| {
            pair.both_ways().into_iter().find_map(|first| {
                join(survey, digit, first, &pairs[index + 1..], |second| {
                    name(survey.atlas, first, second) == Some(survey.technique)
                })
            })
        })
    })
}

/// A region whose places lie in one row and one column, and a line with two places that crosses
/// one of those outside the region.
pub fn empty_rectangle(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    survey.digits().find_map(|digit| {
        let pairs = conjugate_pairs(position, digit);
        let lines = Vec::from_iter(pairs.filter(|pair| direction(atlas, pair.house).is_some()));
        lines.first()?;
        let bent =
            conjugate_pairs(position, digit).filter(|pair| !is_aligned(atlas, pair.tips(atlas)));
        let in_regions =
            bent.chain(grouped_pairs(position, digit)).filter(|split| atlas.is_region(split.house));
        in_regions.flat_map(Split::both_ways).find_map(|first| {
            join(survey, digit, first, &lines, |second| {
                let arm = Vec::from_iter(first.cells(atlas, 0));
                atlas
                    .shared_houses(&arm)
                    .any(|line| direction(atlas, line) == direction(atlas, second.house))
                    && atlas.slots_of(first.house, &atlas.house(second.house).cells) == 0
            })
        })
    })
}

/// The step from `first` and one of some conjugate pairs that `is_wanted`.
fn join(
    survey: &Survey,
    digit: Digit,
    first: Split,
    pairs: &[Split],
    is_wanted: impl Fn(Split) -> bool,
) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    pairs.iter().flat_map(|pair| pair.both_ways()).find_map(|second| {
        let [near, far] = second.tips(atlas);
        first.cells(atlas, 1).all(|cell| atlas.sees(cell, near) && cell != far).then_some(())?;
        first.cells(atlas, 0).all(|cell| cell != near && cell != far).then_some(())?;
        let mut victims = position.seeing_all(first.cells(atlas, 0).chain([far]), digit);
        victims.find(|victim| first.cells(atlas, 1).all(|cell| cell != victim.cell))?;
        let links =
            is_wanted(second).then(|| [first, second].map(|split| split.link(atlas, digit)))?;
        report(survey, Weak::plain(position), Chain::open(links))
    })
}

/// The name of two joined conjugate pairs, unless they are an X-Wing.
fn name(atlas: &Atlas, first: Split, second: Split) -> Option<Technique> {
    let ([start, one], [other, end]) = (first.tips(atlas), second.tips(atlas));
    match [first, second].map(|split| direction(atlas, split.house)) {
        [Some(a), Some(b)] if a != b => Some(Technique::TwoStringKite),
        [Some(_), Some(_)] if is_aligned(atlas, [one, other]) => {
            // The lines of two grids make no fish.
            let is_fish = is_aligned(atlas, [start, end]) && atlas.grids.len() == 1;
            (!is_fish).then_some(Technique::Skyscraper)
        }
        _ => Some(Technique::TurbotFish),
    }
}

fn direction(atlas: &Atlas, house: HouseId) -> Option<HouseKind> {
    atlas.house(house).kind.filter(|&kind| kind != HouseKind::Region)
}

fn is_aligned(atlas: &Atlas, cells: [Cell; 2]) -> bool {
    atlas.shared_houses(&cells).any(|house| direction(atlas, house).is_some())
}

/// The places that conjugate pairs connect fall into two colors, one of which is true. A color that
/// sees itself is false, and so is a place that sees both.
pub fn coloring(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    survey.digits().find_map(|digit| {
        let mut pairs =
            Vec::from_iter(conjugate_pairs(position, digit).map(|pair| pair.tips(atlas)));
        let clusters = std::iter::from_fn(|| {
            let mut colors = pairs.iter().min()?.map(|cell| vec![cell]);
            let color_of = |colors: &[Vec<Cell>; 2], cell| {
                colors.iter().position(|color| color.contains(&cell))
            };
            while let Some((at, color)) = (pairs.iter().enumerate()).find_map(|(at, pair)| {
                Some((at, pair.iter().find_map(|&cell| color_of(&colors, cell))?))
            }) {
                let uncolored = pairs
                    .swap_remove(at)
                    .into_iter()
                    .find(|&cell| color_of(&colors, cell).is_none());
                colors[1 - color].extend(uncolored);
            }
            Some(colors.map(sorted))
        });
        // Fewer cells show no more than a locked candidate.
        let mut clusters = clusters.filter(|[one, other]| one.len() + other.len() >= 4);
        clusters.find_map(|colors| judge(survey, digit, colors))
    })
}

fn judge(survey: &Survey, digit: Digit, [one, other]: [Vec<Cell>; 2]) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    let wrap = |right: &Vec<Cell>, wrong: &Vec<Cell>| {
        let mut houses = sorted(wrong.iter().flat_map(|&cell| atlas.houses_of(cell))).into_iter();
        let clash = Some(houses.find(|&house| atlas.slots_of(house, wrong).count_ones() > 1)?);
        let victims = position.candidates(wrong.iter().copied(), mask_of(digit));
        survey.eliminate(victims, || Pattern::Coloring {
            digit,
            colors: [right.clone(), wrong.clone()],
            clash,
        })
    };
    let trap = || {
        let near = one.iter().flat_map(|&cell| position.seeing_all([cell].into_iter(), digit));
        let is_trapped = |victim: &Candidate| {
            other.iter().any(|&cell| atlas.sees(cell, victim.cell))
                && !one.contains(&victim.cell)
                && !other.contains(&victim.cell)
        };
        let pattern =
            || Pattern::Coloring { digit, colors: [one.clone(), other.clone()], clash: None };
        survey.eliminate(near.filter(is_trapped), pattern)
    };
    wrap(&one, &other).or_else(|| wrap(&other, &one)).or_else(trap)
}
