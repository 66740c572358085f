//! Wings: a pivot cell that sees two bivalue cells, its pincers, on three digits in all.

use super::step::{Pattern, Step};
use super::survey::Survey;
use crate::solve::classic::grid::peers;
use crate::solve::classic::sets::Cells;

/// Pivot `xy` with pincers `xz` and `yz`: `z` leaves the cells that see both pincers.
pub fn xy(survey: &Survey) -> Option<Step> {
    find(survey, survey.position.bivalue())
}

/// Pivot `xyz` with the same pincers: `z` leaves the cells that see all three.
pub fn xyz(survey: &Survey) -> Option<Step> {
    find(survey, survey.position.trivalue())
}

fn find(survey: &Survey, pivots: Cells) -> Option<Step> {
    let position = survey.position;
    let bivalue = position.bivalue();
    pivots.iter().find_map(|pivot| {
        let center = position.marks(pivot);
        let mut pincers = bivalue & peers(pivot) & position.places_of_any(center);
        pincers.iter().find_map(|first| {
            pincers.remove(first);
            let xz = position.marks(first);
            let y = (center - xz).single()?;
            (pincers & position.places(y)).iter().find_map(|second| {
                let yz = position.marks(second);
                let digit = (xz & yz).single()?;
                let mut seen = peers(first) & peers(second);
                if center.contains(digit) {
                    seen &= peers(pivot);
                }
                // A pivot with `z` must have `x` too, or the second pincer only repeats it.
                ((center | (xz & yz)) == (xz | yz)).then_some(())?;
                let pattern = Pattern::Wing { pivot, pincers: [first, second], digit };
                survey.eliminate(position.candidates(seen, xz & yz), pattern)
            })
        })
    })
}
