//! Fish: some houses of one family confine a digit to as many houses of another.

use super::families::Family;
use super::{find_choice, find_locked_set, picked};
use crate::logic::Candidate;
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Fish, Pattern, Step};
use crate::rules::geometry::{Cell, Digit, MAX_SIZE, bits_of, mask_of};

/// A fish on `size` lines: the digit leaves the rest of the lines that cross them.
pub fn plain(survey: &Survey, size: u32) -> Option<Step> {
    find_pond(survey, lines(survey), |pond| pond.plain(size))
}

/// Two jigsaw regions confine a digit to two lines, or the other way round.
pub fn of_regions(survey: &Survey, from_regions: bool) -> Option<Step> {
    survey.atlas.shape().boxes().is_none().then_some(())?;
    let pairs = survey.atlas.grids.iter().flat_map(|grid| {
        let sides = [[&grid.regions, &grid.rows], [&grid.regions, &grid.columns]];
        sides.map(|[regions, lines]| if from_regions { [regions, lines] } else { [lines, regions] })
    });
    find_pond(survey, pairs, |pond| pond.plain(2))
}

/// A fish but for its *fins*. Either a fin is true or the fish is, so the digit leaves those cells
/// of the crossing lines that see every fin.
pub fn finned(survey: &Survey, size: u32) -> Option<Step> {
    find_pond(survey, lines(survey), |pond| {
        (pond.open.count_ones() > size).then_some(())?;
        let houses = bits_of(pond.open).map(|base| pond.bases.houses[base]);
        let mut places = houses.flat_map(|house| survey.position.places(house, pond.digit));
        places.find_map(|victim| pond.finned(size, victim))
    })
}

fn lines<'a>(survey: &Survey<'a>) -> impl Iterator<Item = [&'a Family; 2]> {
    let grids = survey.atlas.grids.iter();
    grids.flat_map(|grid| [[&grid.columns, &grid.rows], [&grid.rows, &grid.columns]])
}

fn find_pond<'a>(
    survey: &'a Survey,
    mut families: impl Iterator<Item = [&'a Family; 2]>,
    visit: impl Fn(&Pond) -> Option<Step>,
) -> Option<Step> {
    let position = survey.position;
    families.find_map(|[bases, covers]| {
        bases.houses.iter().find(|&&house| position.house_changed(house) > survey.since)?;
        survey.digits().find_map(|digit| {
            let mut pond = Pond { survey, digit, bases, covers, open: 0, spreads: [0; MAX_SIZE] };
            for (index, &house) in bases.houses.iter().enumerate() {
                let spread =
                    position.places(house, digit).fold(0, |all, cell| all | covers.bit(cell));
                if position.missing(house) & mask_of(digit) != 0 && spread & Family::OUTSIDE == 0 {
                    pond.open |= 1 << index;
                    pond.spreads[index] = spread;
                }
            }
            visit(&pond)
        })
    })
}

/// The places of one digit in one family of houses.
struct Pond<'a> {
    survey: &'a Survey<'a>,
    digit: Digit,
    bases: &'a Family,
    covers: &'a Family,
    /// The bases that need the digit.
    open: u32,
    /// By base: the covers in which it has the digit.
    spreads: [u32; MAX_SIZE],
}

impl Pond<'_> {
    fn plain(&self, size: u32) -> Option<Step> {
        (self.open.count_ones() >= size).then_some(())?;
        let spreads = &self.spreads[..self.bases.houses.len()];
        find_locked_set(spreads, size, |bases, covers| self.report(bases, covers, &[]))
    }

    /// A fish that removes `victim`. Without the places that it sees, the bases lack a cover.
    fn finned(&self, size: u32, victim: Cell) -> Option<Step> {
        let Survey { atlas, position, .. } = *self.survey;
        let (own, mut bodies, mut with_fins) = (self.covers.bit(victim), self.spreads, 0);
        for &peer in atlas.peers(victim).iter().filter(|&&peer| position.has(peer, self.digit)) {
            let (base, cover) = (self.bases.bit(peer) & self.open, self.covers.bit(peer));
            bits_of(base).for_each(|base| bodies[base] &= !cover);
            with_fins |= if cover == own { 0 } else { base };
        }
        let others = self.open & !self.bases.bit(victim);
        (with_fins & others != 0).then_some(())?;
        let fits =
            |&base: &usize| self.spreads[base].count_ones() > 1 && bodies[base].count_ones() < size;
        let pool = bits_of(others).filter(fits).fold(0, |pool, base| pool | 1 << base);
        find_choice(&bodies, pool, (size, size - 1), &mut |bases, body| {
            let (covers, spreads) = (body | own, bits_of(bases).map(|base| self.spreads[base]));
            let spread = spreads.clone().fold(0, |all, spread| all | spread);
            let has_body = spreads.clone().all(|spread| spread & covers != 0);
            (spread & own != 0 && spread != covers && has_body).then_some(())?;
            let places = bits_of(bases)
                .flat_map(|base| position.places(self.bases.houses[base], self.digit));
            let fins = Vec::from_iter(places.filter(|&cell| self.covers.bit(cell) & covers == 0));
            self.report(bases, covers, &fins)
        })
    }

    /// Removes the digit from the cells of the covers that are not in the bases, and see the fins.
    fn report(&self, bases: u32, covers: u32, fins: &[Cell]) -> Option<Step> {
        let (Survey { atlas, position, .. }, digit) = (*self.survey, self.digit);
        let places =
            bits_of(covers).flat_map(|cover| position.places(self.covers.houses[cover], digit));
        let is_exposed = |&cell: &Cell| {
            self.bases.bit(cell) & bases == 0 && fins.iter().all(|&fin| atlas.sees(fin, cell))
        };
        self.survey.eliminate(
            places.filter(is_exposed).map(|cell| Candidate { cell, digit }),
            || {
                let (bases, covers) =
                    (picked(&self.bases.houses, bases), picked(&self.covers.houses, covers));
                Pattern::Fish(Fish { digit, bases, covers })
            },
        )
    }
}
