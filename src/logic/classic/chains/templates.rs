//! The ways to place one digit in every house that lacks it, which tell where Nishio can succeed.

use crate::logic::classic::position::Position;
use crate::solve::classic::grid::{Digit, House, peers};
use crate::solve::classic::sets::Cells;

/// The places of a digit that every way uses, or that none does. No assumption about any other
/// place can lead to a contradiction on this digit alone.
pub fn decided(position: &Position, digit: Digit) -> Cells {
    let rows = (0..9).map(House::row).filter(|&row| position.missing(row).contains(digit));
    let rows = Vec::from_iter(rows.map(House::cells));
    let (places, mut tally) = (position.places(digit), (Cells::NONE, Cells::ALL));
    place(&rows, places, Cells::NONE, &mut tally);
    let (in_any, in_all) = tally;
    places - (in_any - in_all)
}

fn place(rows: &[Cells], free: Cells, chosen: Cells, tally: &mut (Cells, Cells)) {
    let Some((&row, rest)) = rows.split_first() else {
        *tally = (tally.0 | chosen, tally.1 & chosen);
        return;
    };
    for cell in (row & free).iter() {
        place(rest, free - peers(cell), chosen | Cells::only(cell), tally);
    }
}
