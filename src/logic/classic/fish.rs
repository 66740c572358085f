//! Fish: in some rows a digit lies within as many columns, or the other way round.

use std::array;

use super::slots::{Slots, find_locked_set, subsets_of};
use super::step::{Fish, Pattern, Step};
use super::survey::Survey;
use crate::solve::classic::grid::{Digit, House};
use crate::solve::classic::sets::{Cells, Digits};

type LineAt = fn(usize) -> House;

/// A fish on `size` lines: the digit leaves the rest of the lines that cross them.
pub fn fish(survey: &Survey, size: usize) -> Option<Step> {
    // With fewer open lines, the others form a smaller fish that a lower rung would have found.
    let room = if survey.is_easiest { 2 * size } else { size + 1 };
    find_pond(survey, room, |pond| {
        find_locked_set(&pond.lines, size, |bases, covers| pond.report(bases, covers, Cells::ALL))
    })
}

/// A fish but for its *fins*, which are all in one box. Either a fin is true or the fish is, so the
/// digit leaves the crossing lines within that box.
pub fn finned(survey: &Survey, size: usize) -> Option<Step> {
    find_pond(survey, size + 1, |pond| {
        // The fins can add two lines to the cover.
        let fits = |&line: &usize| (2..=size + 2).contains(&pond.lines[line].len());
        let pool = Slots::from_iter((0..9).filter(fits));
        subsets_of(pool.digits(), size).map(Slots::of_digits).find_map(|bases| {
            (size + 1..=size + 2).contains(&pond.spread(bases).len()).then_some(())?;
            let mut boxes = Slots::THIRDS.into_iter().filter(|&band| band.meets(bases));
            boxes.find_map(|band| {
                Slots::THIRDS.into_iter().find_map(|stack| pond.finned(bases, band, stack))
            })
        })
    })
}

/// Offers `visit` each changed digit that `room` or more lines lack, by columns and then by rows.
fn find_pond(survey: &Survey, room: usize, visit: impl Fn(&Pond) -> Option<Step>) -> Option<Step> {
    let is_roomy = |&digit: &Digit| survey.position.lacking(digit) >= room;
    let digits = Digits::from_iter(survey.changes.digits.iter().filter(is_roomy));
    let find = |base: LineAt, cover: LineAt| {
        digits.iter().find_map(|digit| {
            let slots = |line| survey.position.slots(base(line))[usize::from(digit - 1)];
            visit(&Pond { survey, digit, base, cover, lines: array::from_fn(slots) })
        })
    };
    find(House::column, House::row).or_else(|| find(House::row, House::column))
}

/// The places of one digit, by lines of one direction.
struct Pond<'a> {
    survey: &'a Survey<'a>,
    digit: Digit,
    base: LineAt,
    cover: LineAt,
    lines: [Slots; 9],
}

impl Pond<'_> {
    /// The crossing lines in which some bases have the digit.
    fn spread(&self, bases: Slots) -> Slots {
        bases.iter().fold(Slots::NONE, |spread, base| spread.with(self.lines[base]))
    }

    /// The fish on `bases` with its fins where a third of the bases crosses a third of the covers.
    fn finned(&self, bases: Slots, band: Slots, stack: Slots) -> Option<Step> {
        let spread = self.spread(bases);
        let body = self.spread(bases.without(band)).with(spread.without(stack));
        let report = |covers: Slots| {
            let has_body = bases.iter().all(|base| self.lines[base].meets(covers));
            let r#box = area(band, self.base) & area(stack, self.cover);
            has_body.then(|| self.report(bases, covers, r#box))?
        };
        match bases.len().checked_sub(body.len())? {
            0 => report(body),
            // The last cover has the digit only in the box, where any line of the fins may be it.
            1 => spread.without(body).iter().find_map(|last| report(body.with(Slots::only(last)))),
            _ => None,
        }
    }

    /// Removes the digit from those cells of the covers that are `exposed`, and not in the bases.
    fn report(&self, bases: Slots, covers: Slots, exposed: Cells) -> Option<Step> {
        let Self { survey, digit, base, cover, .. } = *self;
        let victims = (area(covers, cover) - area(bases, base)) & exposed;
        (victims & survey.position.places(digit)).first()?;
        let (bases, covers) =
            (bases.iter().map(base).collect(), covers.iter().map(cover).collect());
        let victims = survey.position.candidates(victims, Digits::only(digit));
        survey.eliminate(victims, Pattern::Fish(Fish { digit, bases, covers }))
    }
}

fn area(lines: Slots, line: LineAt) -> Cells {
    lines.iter().fold(Cells::NONE, |area, index| area | line(index).cells())
}
