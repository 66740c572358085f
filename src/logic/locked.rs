//! Locked candidates: a digit whose places in one house all lie in another.

use super::position::Candidate;
use super::search::Search;
use super::slots::{Slots, cell_at};
use super::step::{Pattern, Step};
use crate::classic::grid::{Digit, House, box_of};
use crate::classic::sets::Digits;

/// Which kind of house confines the digit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    /// A box confines it to a line.
    Box,
    /// A line confines it to a box.
    Line,
}

/// Pointing or claiming: the digit leaves the rest of the second house.
pub fn locked(search: &Search, kind: Base) -> Option<Step> {
    let position = search.position;
    find(search, kind, |digit, base, cover| {
        let victims = position.candidates(cover.cells() - base.cells(), Digits::only(digit));
        let pattern = Pattern::Locked { digit, base, cover, single_in: None };
        search.eliminate(victims, pattern)
    })
}

/// The same pattern, where it leaves the digit one place in a house parallel to the first.
pub fn direct(search: &Search, kind: Base) -> Option<Step> {
    find(search, kind, |digit, base, cover| {
        let places = search.position.places(digit);
        (places & (cover.cells() - base.cells())).iter().find_map(|victim| {
            let house = House::of(victim)[base.index() / 9];
            let cell = (places & (house.cells() - cover.cells())).single()?;
            let pattern = Pattern::Locked { digit, base, cover, single_in: Some(house) };
            search.place(Candidate { cell, digit }, pattern)
        })
    })
}

/// Offers `visit` each (digit, base, cover) whose cover has the digit to lose.
fn find(
    search: &Search,
    kind: Base,
    visit: impl Fn(Digit, House, House) -> Option<Step>,
) -> Option<Step> {
    let (position, digits) = (search.position, search.changes.digits);
    let shapes: &[fn(usize) -> House] = match kind {
        Base::Box => &[House::r#box],
        Base::Line => &[House::column, House::row],
    };
    shapes.iter().flat_map(|shape| (0..9).map(shape)).find_map(|base| {
        (position.missing(base) & digits).iter().find_map(|digit| {
            let slots_in = |house| position.slots(house)[usize::from(digit - 1)];
            let slots = slots_in(base);
            let cover = cover_of(base, slots, kind)?;
            (slots_in(cover).len() > slots.len()).then(|| visit(digit, base, cover))?
        })
    })
}

/// The other house that holds all of two or three slots of `base`.
fn cover_of(base: House, slots: Slots, kind: Base) -> Option<House> {
    let bits = slots.digits().bits();
    let first = bits.trailing_zeros() as usize;
    if slots.len() < 2 {
        return None;
    }
    let cell = || cell_at(base, first);
    let adjacent = bits & !(0o7 << (first / 3 * 3)) == 0;
    let stacked = bits & !(0o111 << (first % 3)) == 0;
    match kind {
        Base::Box if adjacent => Some(House::of(cell())[0]),
        Base::Box if stacked => Some(House::of(cell())[1]),
        Base::Line if adjacent => Some(House::r#box(box_of(cell()))),
        _ => None,
    }
}
