//! How the cases of a clue bear on what is around it.

use std::rc::Rc;
use std::sync::Arc;

use super::Clue;
use super::finding::Finding;
use super::reading::Reading;
use crate::logic::general::Position;
use crate::logic::general::atlas::HouseId;
use crate::logic::general::climb::Survey;
use crate::logic::general::houses::picked;
use crate::logic::general::step::{Argument, Step, sorted};
use crate::rules::geometry::{Cell, Digit, Mask, bits_of, digits_of, mask_of};

/// The most cases of a clue that are each held against its surroundings, or against another's.
const MOST_COMPARED: usize = 16;

/// A case that cannot hold.
#[derive(Clone, Debug)]
pub struct Drop {
    pub case: usize,
    pub cause: Cause,
}

/// What a case would leave with no way to be filled.
#[derive(Clone, Debug)]
pub enum Cause {
    Cell(Cell),
    House(HouseId, Digit),
    Clue(Arc<Clue>, Rc<Reading>),
}

/// The drops, if they are some of the cases but not all.
fn some_of(reading: &Reading, drops: Vec<Drop>) -> Option<Vec<Drop>> {
    (1..reading.len()).contains(&drops.len()).then_some(drops)
}

/// The cases that lack a digit which some house has only within the clue.
pub fn confined(position: &Position, clue: &Clue, reading: &Reading) -> Option<Vec<Drop>> {
    let (atlas, mut drops) = (position.atlas, Vec::<Drop>::new());
    (reading.len() > 1).then_some(())?;
    for house in sorted(reading.undecided().flat_map(|at| atlas.houses_of(clue.cells[at]))) {
        let outside = !atlas.slots_of(house, &clue.cells);
        for digit in digits_of(position.missing(house))
            .filter(|&digit| position.slots(house, digit) & outside == 0)
        {
            let inside = (0..clue.cells.len())
                .filter(|&at| atlas.slots_of(house, &clue.cells[at..=at]) != 0);
            for case in reading.cases() {
                let lacks = inside.clone().all(|at| reading.row(case)[at] & mask_of(digit) == 0);
                if lacks && drops.iter().all(|drop| drop.case != case) {
                    drops.push(Drop { case, cause: Cause::House(house, digit) });
                }
            }
        }
    }
    some_of(reading, drops)
}

/// The cases that would empty a cell, take a digit's last places in a house, or break another clue.
pub fn blocked(survey: &Survey, clue: &Clue, reading: &Reading) -> Option<Vec<Drop>> {
    let Survey { atlas, position, notebook, .. } = *survey;
    (2..=MOST_COMPARED).contains(&reading.len()).then_some(())?;
    let (finding, mut lost) = (Finding { position, clue, reading }, vec![0; position.marks.len()]);
    let (mut touched, mut neighbours) = (Vec::new(), Vec::new());
    let drops = reading.cases().filter_map(|case| {
        touched.drain(..).for_each(|cell| lost[cell] = 0);
        let sure = digits_of(reading.holds(case));
        let seen =
            sure.flat_map(|digit| position.seeing_all(finding.places(digit, case..=case), digit));
        for victim in finding.unsupported(case..=case).chain(seen) {
            touched.extend((lost[victim.cell] == 0).then_some(victim.cell));
            lost[victim.cell] |= mask_of(victim.digit);
        }
        let emptied = touched.iter().find(|&&cell| lost[cell] == position.marks[cell]);
        let starved = || {
            touched
                .iter()
                .flat_map(|&cell| atlas.houses_of(cell).map(move |house| (cell, house)))
                .find_map(|(cell, house)| {
                    let is_gone = |&digit: &Digit| {
                        position.places(house, digit).all(|place| lost[place] & mask_of(digit) != 0)
                    };
                    digits_of(lost[cell] & position.missing(house))
                        .find(is_gone)
                        .map(|digit| Cause::House(house, digit))
                })
        };
        let broken = || {
            neighbours.clear();
            touched.iter().flat_map(|&cell| atlas.clues_of(cell)).find_map(|&index| {
                let notes = &notebook.stated[index];
                (!neighbours.contains(&index) && !std::ptr::eq(&*notes.clue, clue))
                    .then(|| neighbours.push(index))?;
                let other = notes.closest(position).filter(|other| other.len() <= MOST_COMPARED)?;
                let is_broken = other.cases().all(|case| is_lost(&notes.clue, &other, case, &lost));
                is_broken.then(|| Cause::Clue(Arc::clone(&notes.clue), other))
            })
        };
        Some(Drop {
            case,
            cause: emptied.map(|&cell| Cause::Cell(cell)).or_else(starved).or_else(broken)?,
        })
    });
    some_of(reading, drops.collect())
}

/// Whether a case fails once each cell has lost some digits.
fn is_lost(clue: &Clue, reading: &Reading, case: usize, lost: &[Mask]) -> bool {
    let mut left =
        reading.row(case).iter().zip(&clue.cells).map(|(mask, &cell)| mask & !lost[cell]);
    reading.holds(case) & !left.clone().fold(0, |all, mask| all | mask) != 0
        || left.any(|mask| mask == 0)
}

/// Some cells of a house, with the digits that they are sure to have in each of their cases.
struct Share {
    slots: u32,
    sure: Vec<Mask>,
    clue: Option<(Arc<Clue>, Rc<Reading>)>,
}

/// In one house, `size` clues or cells each need one of as many digits, and so use those up.
pub fn used_up(survey: &Survey, size: u32) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    atlas.search_order.iter().filter(|_| !atlas.clues.is_empty()).find_map(|&house| {
        let members = &atlas.house(house).cells;
        let mut shares = shares_of_clues(survey, house);
        let offered = shares.iter().flat_map(|share| &share.sure).fold(0, |all, sure| all | sure);
        let small = members
            .iter()
            .enumerate()
            .filter(|&(_, &cell)| (2..=size).contains(&position.marks[cell].count_ones()));
        shares.first()?;
        shares.extend(small.map(|(slot, &cell)| Share {
            slots: 1 << slot,
            sure: digits_of(position.marks[cell]).map(mask_of).collect(),
            clue: None,
        }));
        (shares.len() >= size as usize).then_some(())?;
        let mut choices = vec![0];
        for _ in 0..size {
            let longer = |set: Mask| {
                bits_of(offered & !0 << (32 - set.leading_zeros())).map(move |bit| set | 1 << bit)
            };
            choices = choices.into_iter().flat_map(longer).collect();
        }
        choices.into_iter().find_map(|digits| {
            let mut slots = 0;
            let needy =
                shares.iter().filter(|share| share.sure.iter().all(|sure| sure & digits != 0));
            let chosen = Vec::from_iter(needy.filter(|share| {
                let is_apart = slots & share.slots == 0;
                slots |= if is_apart { share.slots } else { 0 };
                is_apart
            }));
            (chosen.len() == size as usize && chosen[0].clue.is_some()).then_some(())?;
            let others = picked(members, !slots & ((1 << members.len()) - 1));
            survey.eliminate(position.candidates(others, digits), || {
                let alone = chosen.iter().filter(|share| share.clue.is_none());
                let cells = alone.flat_map(|share| picked(members, share.slots)).collect();
                let clues = chosen.iter().filter_map(|share| share.clue.clone()).collect();
                Argument::UsedUp { house, digits, cells, clues }
            })
        })
    })
}

/// The parts that stated clues have in a house, where each case is sure to put some digit there.
fn shares_of_clues(survey: &Survey, house: HouseId) -> Vec<Share> {
    let Survey { atlas, position, notebook, .. } = *survey;
    let open = atlas.house(house).cells.iter().filter(|&&cell| position.marks[cell] != 0);
    let clues = sorted(open.flat_map(|&cell| atlas.clues_of(cell))).into_iter();
    let share = |&index: &usize| {
        let clue = &notebook.stated[index].clue;
        let reading = notebook.stated[index]
            .closest(position)
            .filter(|reading| (2..=MOST_COMPARED).contains(&reading.len()))?;
        let slot = |at: usize| atlas.slots_of(house, &clue.cells[at..=at]);
        let slots = reading.undecided().fold(0, |slots, at| slots | slot(at));
        let sure = Vec::from_iter(reading.cases().map(|case| {
            let (row, outside) =
                (reading.row(case), reading.undecided().filter(|&at| slot(at) == 0));
            outside.fold(reading.holds(case), |sure, at| sure & !row[at])
        }));
        (slots.count_ones() > 1 && !sure.contains(&0)).then(|| Share {
            slots,
            sure,
            clue: Some((Arc::clone(clue), reading)),
        })
    };
    clues.filter_map(share).collect()
}
