//! What rectangles and loops share: the deductions of types 1 to 5.
//!
//! A ring is a set of cells with two in every house that it touches. Filled with two digits alone,
//! it could swap them for a second solution. So one of its *guards*, the cells with extra
//! candidates, must take an extra.

use crate::logic::classic::position::Position;
use crate::logic::classic::slots::{common_peers, shared_houses, subsets_of};
use crate::logic::classic::step::{Escape, Pattern, Step, Subset};
use crate::logic::classic::survey::Survey;
use crate::solve::classic::grid::House;
use crate::solve::classic::sets::{Cells, Digits};

#[derive(Clone, Copy)]
pub struct Ring {
    pub cells: Cells,
    pub pair: Digits,
    pub guards: Cells,
    pub extras: Digits,
}

/// That `digits` leave `cells`, and why.
#[derive(Clone, Copy)]
pub struct Deduction {
    pub escape: Escape,
    pub cells: Cells,
    pub digits: Digits,
}

impl Deduction {
    pub fn removes_any(&self, position: &Position) -> bool {
        !(self.cells & position.places_of_any(self.digits)).is_empty()
    }
}

impl Ring {
    pub fn report(&self, survey: &Survey, deduction: Deduction) -> Option<Step> {
        let Deduction { escape, cells, digits } = deduction;
        let pattern = Pattern::Loop { cells: self.cells, digits: self.pair, escape };
        survey.eliminate(survey.position.candidates(cells, digits), pattern)
    }

    /// Offers `visit` each deduction, in the order of their types, until it accepts one.
    pub fn deduce<T>(
        &self,
        survey: &Survey,
        visit: &mut impl FnMut(Deduction) -> Option<T>,
    ) -> Option<T> {
        let (position, Self { pair, guards, extras, .. }) = (survey.position, *self);
        let mut offer = |escape, cells, digits| visit(Deduction { escape, cells, digits });
        if guards.single().is_some() {
            return offer(Escape::OneCell, guards, pair);
        }
        if let Some(digit) = extras.single() {
            let is_type_5 =
                survey.is_modern && self.cells.len() == 4 && shared_houses(guards).next().is_none();
            let escape = if is_type_5 { Escape::Scattered(digit) } else { Escape::OneDigit(digit) };
            if let Some(found) = offer(escape, common_peers(guards), extras) {
                return Some(found);
            }
        }
        (guards.len() == 2).then_some(())?;
        // Sudoku Explainer takes the smaller of a naked subset and the hidden one that it implies.
        let largest = if survey.is_modern { 6 } else { 4 };
        let subset = (extras.len()..=largest).filter(|_| extras.len() > 1).find_map(|size| {
            shared_houses(guards).find_map(|house| {
                self.naked(survey, house, size, &mut offer).or_else(|| {
                    (!survey.is_modern).then(|| self.hidden(position, house, size, &mut offer))?
                })
            })
        });
        subset.or_else(|| {
            pair.iter().find_map(|digit| {
                let is_locked = |house: &House| position.places(digit) & house.cells() == guards;
                let house = shared_houses(guards).find(is_locked)?;
                offer(Escape::Locked { house, digit }, guards, pair - Digits::only(digit))
            })
        })
    }

    /// Type 3: the two guards act as one cell of a naked subset.
    fn naked<T>(
        &self,
        survey: &Survey,
        house: House,
        size: usize,
        offer: &mut impl FnMut(Escape, Cells, Digits) -> Option<T>,
    ) -> Option<T> {
        let position = survey.position;
        let (missing, others) = (position.missing(house), house.cells() - self.guards);
        (survey.is_modern || 2 * size <= missing.len()).then_some(())?;
        let in_both = self.guards.iter().fold(self.extras, |both, c| both & position.marks(c));
        let optional = if survey.is_modern { self.extras } else { in_both };
        subsets_of(missing - self.extras, size - self.extras.len()).find_map(|more| {
            let digits = more | self.extras;
            let cells = position.confined_to(others, digits);
            (cells.len() == size - 1 && position.marks_of_any(cells) | optional == digits).then(
                || offer(Escape::Naked(Subset { house, cells, digits }), others - cells, digits),
            )?
        })
    }

    /// Type 3: they act as one cell of a hidden subset.
    fn hidden<T>(
        &self,
        position: &Position,
        house: House,
        size: usize,
        offer: &mut impl FnMut(Escape, Cells, Digits) -> Option<T>,
    ) -> Option<T> {
        let missing = position.missing(house);
        (2 * size < missing.len()).then_some(())?;
        subsets_of(missing - self.pair - self.extras, size - 2).find_map(|more| {
            let digits = more | self.pair;
            let cells = position.places_of_any(digits) & (house.cells() - self.guards);
            let escape = Escape::Hidden(Subset { house, cells, digits });
            (cells.len() == size - 1).then(|| offer(escape, cells, Digits::ALL - digits))?
        })
    }
}
