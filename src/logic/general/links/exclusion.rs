//! Candidates that every way to fill a few cells rules out.

use super::ties::{Weak, listed};
use crate::logic::Candidate;
use crate::logic::general::atlas::HouseId;
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Argument, Pattern, Step, sorted};
use crate::rules::geometry::{Cell, Mask, digits_of, mask_of};

/// How many reasons a step may have: one for each option and victim.
const MOST_REASONS: usize = 8;

/// Each candidate of a cell, or each place of a digit in a house, rules out the same candidate,
/// and some do so through a constraint. There are at most so many options.
pub fn shared(survey: &Survey, most: u32) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    let ties = survey.notebook.ties(position);
    (!ties.is_empty()).then_some(())?;
    let weak = Weak { ties: Some(&ties), ..Weak::plain(position) };
    let judge = |house: Option<HouseId>, options: &mut dyn Iterator<Item = Candidate>| {
        let options = Vec::from_iter(options);
        options.iter().find(|&&option| !ties.of(position, option).is_empty())?;
        let rivals = weak.common_rivals(options.iter().copied());
        let victims = Vec::from_iter(listed(&rivals).take(MOST_REASONS / options.len()));
        let pairs =
            victims.iter().flat_map(|&victim| options.iter().map(move |&option| (option, victim)));
        let ties = Vec::from_iter(
            pairs.filter_map(|(option, victim)| ties.between(position, option, victim)),
        );
        ties.first()?;
        survey.eliminate(victims, || Argument::Exclusion { house, options, ties })
    };
    let in_cell = |count| {
        position
            .cells_with(count)
            .find_map(|cell| judge(None, &mut position.candidates([cell], Mask::MAX)))
    };
    let in_house = |count| {
        atlas.search_order.iter().find_map(|&house| {
            let digits = digits_of(position.missing(house));
            digits.filter(|&digit| position.slots(house, digit).count_ones() == count).find_map(
                |digit| {
                    judge(
                        Some(house),
                        &mut position.candidates(position.places(house, digit), mask_of(digit)),
                    )
                },
            )
        })
    };
    (2..=most).find_map(|count| in_cell(count).or_else(|| in_house(count)))
}

/// Two cells cannot take both digits of a bivalue cell that sees them, an *excluder*.
pub fn aligned_pair(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    position.open().find_map(|second| {
        let is_near = |&cell: &Cell| position.marks[cell].count_ones() == 2;
        let near = Vec::from_iter(atlas.peers(second).iter().copied().filter(is_near));
        // With a single excluder at stake, this is a subset, a wing or a short chain.
        let firsts = near.iter().skip(1).flat_map(|&excluder| atlas.peers(excluder));
        let firsts = firsts.copied().filter(|&first| first < second && position.marks[first] != 0);
        sorted(firsts).into_iter().find_map(|first| {
            let (cells, offered) = ([first, second], position.marks_of_any(&[first, second]));
            let excluders = near
                .iter()
                .copied()
                .filter(|&cell| atlas.sees(cell, first) && position.marks[cell] & !offered == 0);
            excluders.clone().nth(1)?;
            let mut used = [0; 2];
            for bit in digits_of(position.marks[first]).map(mask_of) {
                let threatened = excluders
                    .clone()
                    .map(|cell| position.marks[cell])
                    .filter(|marks| marks & bit != 0);
                let fatal = threatened
                    .fold(if atlas.sees(first, second) { bit } else { 0 }, |all, marks| {
                        all | marks ^ bit
                    });
                let free = position.marks[second] & !fatal;
                used = [used[0] | if free == 0 { 0 } else { bit }, used[1] | free];
            }
            let victims = (0..2).flat_map(|at| position.candidates([cells[at]], !used[at]));
            survey.eliminate(victims, || Pattern::Aligned {
                cells: cells.into(),
                excluders: excluders.collect(),
            })
        })
    })
}
