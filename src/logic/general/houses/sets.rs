//! Intersections, and cells of a house that share as many digits between them.

use super::{find_locked_set, picked};
use crate::logic::general::Position;
use crate::logic::general::atlas::HouseId;
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Argument, Pattern, Step, Subset, sorted};
use crate::rules::geometry::{Cell, Digit, MAX_SIZE, Mask, bits_of, digits_of, mask_of};

/// Pointing or claiming: a region, or another house, confines a digit to a second house.
pub fn locked(survey: &Survey, from_region: bool) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    let changed = position.digits_changed(survey.since);
    survey.houses().filter(|&base| atlas.is_region(base) == from_region).find_map(|base| {
        digits_of(position.missing(base) & changed & !position.lone(base)).find_map(|digit| {
            covers(position, base, digit).find_map(|(cover, outside)| {
                let cells = bits_of(outside).map(|slot| atlas.house(cover).cells[slot]);
                let pattern = || Pattern::Locked { digit, base, cover, single_in: None };
                survey.eliminate(position.candidates(cells, mask_of(digit)), pattern)
            })
        })
    })
}

/// The houses that have all of a digit's places in `base` and others too, with those as slots.
pub fn covers(
    position: &Position,
    base: HouseId,
    digit: Digit,
) -> impl Iterator<Item = (HouseId, u32)> {
    let slots = position.slots(base, digit);
    let crossings = position.atlas.crossings(base).iter();
    crossings.filter(move |crossing| slots != 0 && slots & !crossing.here == 0).filter_map(
        move |crossing| {
            let outside = position.slots(crossing.house, digit) & !crossing.there;
            (outside != 0).then_some((crossing.house, outside))
        },
    )
}

/// A digit leaves the cells that see all its places in a house, though those share no other house.
pub fn common_peers(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    (!atlas.is_plain).then_some(())?;
    let changed = position.digits_changed(survey.since);
    survey.houses().find_map(|house| {
        digits_of(position.missing(house) & changed & !position.lone(house)).find_map(|digit| {
            let is_locked = || covers(position, house, digit).next().is_some();
            (position.slots(house, digit).count_ones() <= 6 && !is_locked()).then_some(())?;
            let victims = position.seeing_all(position.places(house, digit), digit);
            survey.eliminate(victims, || Argument::CommonPeers(house, digit))
        })
    })
}

/// Cells of a house that have only `size` digits: each leaves the cells that see them all.
pub fn naked(survey: &Survey, size: u32) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    // With fewer open cells, the others form a hidden subset that a lower rung would have found.
    let room = if survey.is_easiest() && atlas.is_plain { 2 * size } else { 0 };
    survey.houses().filter(|&house| position.missing(house).count_ones() >= room).find_map(
        |house| {
            let (members, mut marks) = (&atlas.house(house).cells, [0; MAX_SIZE]);
            marks.iter_mut().zip(members).for_each(|(marks, &cell)| *marks = position.marks[cell]);
            find_locked_set(&marks[..members.len()], size, |slots, digits| {
                let cells = bits_of(slots).map(|slot| members[slot]);
                let victims =
                    digits_of(digits).flat_map(|digit| position.seeing_all(cells.clone(), digit));
                survey.eliminate(victims, || {
                    Pattern::Naked(Subset { house, cells: picked(members, slots), digits })
                })
            })
        },
    )
}

/// Digits that have only `size` cells in a house: other digits leave those cells.
pub fn hidden(survey: &Survey, size: u32) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    let room = if survey.is_easiest() { 2 * size + 1 } else { size + 1 };
    survey.houses().filter(|&house| position.missing(house).count_ones() >= room).find_map(
        |house| {
            let (members, mut places) = (&atlas.house(house).cells, [0; MAX_SIZE]);
            for digit in digits_of(position.missing(house)) {
                places[usize::from(digit - 1)] = position.slots(house, digit);
            }
            find_locked_set(&places[..members.len()], size, |digits, slots| {
                let victims =
                    position.candidates(bits_of(slots).map(|slot| members[slot]), !digits);
                survey.eliminate(victims, || {
                    Pattern::Hidden(Subset { house, cells: picked(members, slots), digits })
                })
            })
        },
    )
}

/// Gives `visit` each subset of the slots in `pool`, with its digits. `visit` returns whether the
/// subset is worth extending.
pub fn visit_subsets(
    position: &Position,
    members: &[Cell],
    (pool, slots, digits): (u32, u32, Mask),
    visit: &mut impl FnMut(u32, Mask) -> bool,
) {
    for slot in bits_of(pool) {
        let (slots, digits) = (slots | 1 << slot, digits | position.marks[members[slot]]);
        if visit(slots, digits) {
            visit_subsets(position, members, (pool & !1 << slot, slots, digits), visit);
        }
    }
}

/// The slots of the cells that have several candidates.
pub fn undecided(position: &Position, members: &[Cell]) -> u32 {
    let is_undecided = |&cell: &Cell| u32::from(position.marks[cell].count_ones() > 1);
    members.iter().rev().fold(0, |slots, cell| slots << 1 | is_undecided(cell))
}

/// Two or three cells where a line crosses a region, with more cells in each, have one digit for
/// each cell. So each digit is needed, and leaves the rest of its house.
pub fn sue_de_coq(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    atlas.houses().filter(|&house| atlas.is_region(house)).find_map(|region| {
        let members = &atlas.house(region).cells;
        atlas.crossings(region).iter().find_map(|crossing| {
            let houses = [crossing.house, region];
            houses.iter().find(|&&house| position.house_changed(house) > survey.since)?;
            let mut cores = Vec::new();
            let middle = crossing.here & undecided(position, members);
            visit_subsets(position, members, (middle, 0, 0), &mut |slots, digits| {
                let size = slots.count_ones();
                cores.extend((size > 1 && digits.count_ones() > size + 1).then_some(slots));
                size < 3
            });
            cores.into_iter().find_map(|core| share_out(survey, houses, picked(members, core)))
        })
    })
}

fn share_out(survey: &Survey, houses: [HouseId; 2], core: Vec<Cell>) -> Option<Step> {
    const LARGEST_SIDE: u32 = 4;
    let Survey { atlas, position, .. } = *survey;
    let digits = position.marks_of_any(&core);
    // Each side with how many of the core's digits it takes up.
    let [lines, regions] = houses.map(|house| {
        let (members, mut sides) = (&atlas.house(house).cells, Vec::new());
        let pool = undecided(position, members) & !atlas.slots_of(house, &core);
        visit_subsets(position, members, (pool, 0, 0), &mut |slots, own| {
            let leaves_enough = (digits & !own).count_ones() >= 2;
            let taken = slots.count_ones().saturating_sub((own & !digits).count_ones());
            if leaves_enough && taken > 0 {
                sides.push((taken, Subset { house, cells: picked(members, slots), digits: own }));
            }
            leaves_enough && slots.count_ones() < LARGEST_SIDE
        });
        sides
    });
    let surplus = digits.count_ones() - core.len() as u32;
    lines.iter().find_map(|(taken, line)| {
        regions.iter().filter(|(more, _)| taken + more == surplus).find_map(|(_, region)| {
            let is_apart = line.cells.iter().all(|cell| !region.cells.contains(cell));
            (line.digits & region.digits & digits == 0 && is_apart).then_some(())?;
            let rest = digits & !line.digits & !region.digits;
            let victims = [line, region].map(|side| {
                let own = sorted(core.iter().chain(&side.cells).copied());
                let others = atlas.house(side.house).cells.iter().filter(move |c| !own.contains(c));
                position.candidates(others.copied(), side.digits | rest)
            });
            survey.eliminate(victims.into_iter().flatten(), || Pattern::SueDeCoq {
                core: core.clone(),
                sides: [line.clone(), region.clone()],
            })
        })
    })
}
