//! The bivalue universal grave (BUG).
//!
//! If every open cell has two candidates and every digit two places in each house, then the
//! candidates that one solution leaves unused form another. So where a position is such a grave
//! but for a few *extra* candidates, one of the extras is true.

use crate::logic::Tenths;
use crate::logic::classic::position::{Candidate, Position};
use crate::logic::classic::slots::{common_peers, houses, shared_houses, subsets_of};
use crate::logic::classic::step::{Escape, Pattern, Step, Subset};
use crate::logic::classic::survey::Survey;
use crate::solve::classic::grid::House;
use crate::solve::classic::sets::{Cells, Digits};

/// A step of type 1, 2, 4 or 3, tried in that order.
pub fn bug(survey: &Survey) -> Option<Step> {
    let position = survey.position;
    let extras = extras(position)?;
    let guards: Cells = extras.iter().map(|extra| extra.cell).collect();
    let digits: Digits = extras.iter().map(|extra| extra.digit).collect();
    let step = |surcharge: Tenths, escape, victims: &mut dyn Iterator<Item = Candidate>| {
        let pattern = Pattern::Grave { extras: extras.clone(), escape };
        let rating = survey.rating + if survey.is_modern { 0 } else { surcharge };
        Survey { rating, ..*survey }.eliminate(victims, pattern)
    };
    let ordinary = |digits| position.candidates(guards, digits).filter(|c| !extras.contains(c));

    let one_cell = || {
        guards.single()?;
        step(0, Escape::OneCell, &mut ordinary(Digits::ALL))
    };
    let one_digit = || {
        let escape = Escape::OneDigit(digits.single()?);
        step(1, escape, &mut position.candidates(common_peers(guards), digits))
    };
    let locked = || {
        let house = shared_houses(guards).next().filter(|_| guards.len() == 2)?;
        let in_both = guards.iter().fold(Digits::ALL - digits, |both, c| both & position.marks(c));
        let escape = Escape::Locked { house, digit: in_both.single()? };
        step(1, escape, &mut ordinary(Digits::ALL - in_both))
    };
    let naked = |house: House, size: usize| {
        let others = house.cells() - guards;
        subsets_of(position.missing(house), size).find_map(|subset| {
            let cells = position.confined_to(others, subset);
            let is_complete = cells.len() == size - 1 && position.marks_of_any(cells) == subset;
            (is_complete && digits.len() > 1 && (digits - subset).is_empty()).then_some(())?;
            let escape = Escape::Naked(Subset { house, cells, digits: subset });
            step(size as Tenths, escape, &mut position.candidates(others - cells, subset))
        })
    };
    one_cell().or_else(one_digit).or_else(locked).or_else(|| {
        shared_houses(guards).find_map(|house| (2..=6).find_map(|size| naked(house, size)))
    })
}

/// The candidates without which the position would be a grave.
fn extras(position: &Position) -> Option<Vec<Candidate>> {
    let crowded = position.open() - position.bivalue();
    let mut extras = Vec::new();
    // The extras must all be seen by one cell, so there is no room for many.
    if crowded.len() > 20 {
        return None;
    }
    for house in houses() {
        for digit in position.missing(house).iter() {
            if position.slots(house)[usize::from(digit - 1)].len() != 2 {
                let suspects = position.places(digit) & house.cells() & crowded;
                suspects.first()?;
                extras.extend(suspects.single().map(|cell| Candidate { cell, digit }));
            }
        }
    }
    extras.sort_unstable();
    extras.dedup();

    let mut grave = position.clone();
    extras.iter().for_each(|&extra| grave.eliminate(extra));
    let is_paired = |house| grave.slots(house).iter().all(|slots| matches!(slots.len(), 0 | 2));
    (grave.bivalue() == grave.open() && houses().all(is_paired)).then_some(extras)
}
