//! The law of leftovers. A run of lines holds each digit as often as the same number of regions
//! does. So the cells that are only in the lines hold the same digits as those only in the regions.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::families::Family;
use crate::logic::Candidate;
use crate::logic::general::atlas::{Atlas, HouseId};
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Argument, Step, sorted};
use crate::rules::geometry::{Cell, Digit, digits_of, mask_of};

const LARGEST: usize = 8;

/// Some lines and as many regions, and the cells that each has and the other lacks.
#[derive(Clone, Debug)]
pub struct Leftovers {
    pub houses: [Vec<HouseId>; 2],
    pub sides: [Vec<Cell>; 2],
}

impl Leftovers {
    /// Those of every run of lines, with the regions that lie in it most. The smallest come first.
    pub fn all(atlas: &Atlas) -> Vec<Self> {
        let full = |family: &Family| {
            Vec::from_iter(
                family.houses.iter().copied().filter(|&house| atlas.house(house).needs != 0),
            )
        };
        let mut all: Vec<Self> = Vec::new();
        for grid in atlas.grids.iter().filter(|_| atlas.shape().boxes().is_none()) {
            let regions = full(&grid.regions);
            for lines in [&grid.rows, &grid.columns].map(full) {
                let runs =
                    (1..=regions.len().min(lines.len())).flat_map(|count| lines.windows(count));
                for found in runs.filter_map(|run| Self::of(atlas, run, &regions)) {
                    // The other lines and regions have the same leftovers.
                    if all.iter().all(|known| {
                        known.sides[0] != found.sides[1] || known.sides[1] != found.sides[0]
                    }) {
                        all.push(found);
                    }
                }
            }
        }
        all.sort_by_key(|leftovers| leftovers.sides[0].len());
        all
    }

    fn of(atlas: &Atlas, lines: &[HouseId], regions: &[HouseId]) -> Option<Self> {
        let overlap = |region: HouseId| -> u32 {
            let crossings =
                atlas.house(region).cells.iter().flat_map(|&cell| atlas.houses_of(cell));
            crossings.filter(|house| (lines[0]..=lines[lines.len() - 1]).contains(house)).count()
                as u32
        };
        let mut ranked =
            Vec::from_iter(regions.iter().map(|&region| (Reverse(overlap(region)), region)));
        ranked.sort_unstable();
        ranked.truncate(lines.len());
        let shared: u32 = ranked.iter().map(|(overlap, _)| overlap.0).sum();
        let size = lines.len() * atlas.shape().digit_count() - shared as usize;
        (1..=LARGEST).contains(&size).then_some(())?;
        let houses = [lines.to_vec(), sorted(ranked.iter().map(|&(_, region)| region))];
        let sides = [0, 1].map(|side| {
            let cells =
                houses[side].iter().flat_map(|&house| atlas.house(house).cells.iter().copied());
            sorted(cells.filter(|&cell| {
                atlas.houses_of(cell).all(|house| !houses[1 - side].contains(&house))
            }))
        });
        Some(Self { houses, sides })
    }
}

/// A step from leftovers with so many cells on each side.
pub fn find(survey: &Survey, sizes: RangeInclusive<usize>) -> Option<Step> {
    let all = survey.atlas.leftovers().iter().filter(|each| sizes.contains(&each.sides[0].len()));
    let mut changed = all
        .filter(|each| each.sides.iter().any(|side| survey.position.changed(side) > survey.since));
    changed.find_map(|leftovers| {
        let digits =
            leftovers.sides.iter().fold(0, |all, side| all | survey.position.marks_of_any(side));
        digits_of(digits)
            .find_map(|digit| (0..2).find_map(|side| balance(survey, leftovers, digit, side)))
    })
}

/// One side can have no more of a digit than the other has room for, and needs as many as that has.
fn balance(survey: &Survey, leftovers: &Leftovers, digit: Digit, side: usize) -> Option<Step> {
    let position = survey.position;
    let [own, other] = [side, 1 - side].map(|side| &leftovers.sides[side]);
    let placed =
        |cells: &[Cell]| cells.iter().filter(|&&cell| position.grid[cell] == digit).count();
    let places = own.iter().copied().filter(|&cell| position.has(cell, digit));
    let (count, owed) = (places.clone().count(), placed(other).checked_sub(placed(own))?);
    let argument = || Argument::Leftovers(leftovers.clone(), digit, side);
    match owed {
        0 if position.marks_of_any(other) & mask_of(digit) == 0 => {
            survey.eliminate(position.candidates(places, mask_of(digit)), argument)
        }
        0 => None,
        _ if count == owed => {
            survey.place(Candidate { cell: places.clone().next()?, digit }, argument())
        }
        _ => survey.eliminate(position.seeing_all(places, digit), argument),
    }
}
