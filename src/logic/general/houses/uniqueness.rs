//! Patterns that would allow a second solution, so that one of their *extra* candidates is true.
//!
//! They are sound only on cells that no clue and no pair concerns, and must suit every house of
//! those cells. With pencil marks that are clues, the swapped digits must be candidates too.

use super::picked;
use super::sets::{undecided, visit_subsets};
use crate::logic::general::atlas::HouseId;
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Escape, Pattern, Step, Subset, sorted};
use crate::logic::{Candidate, Technique};
use crate::rules::HouseKind;
use crate::rules::geometry::{Cell, Digit, Mask, digits_of, lone_digit, mask_of};

/// How many cells a search for loops may try from one start.
const PATIENCE: usize = 2000;

/// A unique rectangle of type 1 to 6, or a hidden one: whichever the search is for.
pub fn rectangle(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    let shape = atlas.shape();
    position.cells_with(2).filter(|&cell| atlas.is_free[cell]).find_map(|start| {
        let pair = position.marks[start];
        let fits =
            |cell: Cell| position.marks[cell] & pair != 0 && atlas.is_free[cell] && cell != start;
        let [row, column] =
            [HouseKind::Row, HouseKind::Column].map(|kind| shape.house_through(start, kind));
        row?.iter().filter(|&&cell| fits(cell)).find_map(|&beside| {
            column?.iter().filter(|&&cell| fits(cell)).find_map(|&below| {
                let corner = below + beside - start;
                let sides = [[start, corner], [beside, below]];
                let houses =
                    |side: [Cell; 2]| side.into_iter().flat_map(|cell| atlas.houses_of(cell));
                let is_matched = |[one, other]: [[Cell; 2]; 2]| {
                    houses(one).all(|house| houses(other).any(|each| each == house))
                };
                (fits(corner) && is_matched(sides) && is_matched([sides[1], sides[0]]))
                    .then_some(())?;
                sides.iter().all(|&[one, other]| !atlas.sees(one, other)).then_some(())?;
                let cells = sorted(sides.into_iter().flatten());
                let can_fill = |digit: Digit| {
                    let bits = [mask_of(digit), pair ^ mask_of(digit)];
                    (0..2).all(|side| {
                        sides[side].iter().all(|&cell| position.marks[cell] & bits[side] != 0)
                    })
                };
                let fillings = digits_of(pair).filter(|&digit| can_fill(digit)).count();
                (fillings > usize::from(position.marks_are_clues)).then_some(())?;
                let ring = Ring::new(survey, cells, pair);
                match survey.technique {
                    Technique::HiddenRectangle => ring.hidden(corner),
                    _ => ring.deduce().or_else(|| ring.crossed()),
                }
            })
        })
    })
}

/// A loop of six or more cells that all have both digits.
pub fn long_loop(survey: &Survey) -> Option<Step> {
    let starts = survey.position.cells_with(2);
    starts.filter(|&cell| survey.atlas.is_free[cell]).find_map(|start| {
        let pair = survey.position.marks[start];
        let mut path =
            Path { survey, pair, cells: Vec::new(), houses: Vec::new(), patience: PATIENCE };
        path.extend(start, false)
    })
}

/// The bivalue universal grave: but for its extras, every cell and house offers two choices.
pub fn grave(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    position.open().all(|cell| atlas.is_free[cell]).then_some(())?;
    let is_crowded = |&cell: &Cell| position.marks[cell].count_ones() != 2;
    let digits = |house| digits_of(position.marks_of_any(&atlas.house(house).cells));
    let units = || atlas.houses().flat_map(|house| digits(house).map(move |digit| (house, digit)));
    let mut extras = Vec::new();
    for (house, digit) in
        units().filter(|&(house, digit)| position.slots(house, digit).count_ones() != 2)
    {
        let mut suspects = position.places(house, digit).filter(is_crowded);
        let cell = suspects.next()?;
        extras.extend(suspects.next().is_none().then_some(Candidate { cell, digit }));
    }
    let (extras, mut grave) = (sorted(extras), position.clone());
    extras.iter().for_each(|extra| grave.remove(extra.cell, mask_of(extra.digit)));
    let is_paired = |(house, digit)| matches!(grave.slots(house, digit).count_ones(), 0 | 2);
    let is_grave =
        position.open().all(|cell| grave.marks[cell].count_ones() == 2) && units().all(is_paired);
    is_grave.then_some(())?;
    let guards = sorted(extras.iter().map(|extra| extra.cell));
    let pattern = |escape| Pattern::Grave { extras: extras.clone(), escape };
    let danger = Danger { survey, guards: &guards, extras: &extras, pattern: &pattern };
    let in_both = guards.iter().fold(!danger.digits(), |both, &cell| both & position.marks[cell]);
    danger
        .one_cell()
        .or_else(|| danger.one_digit(false))
        .or_else(|| danger.locked(lone_digit(in_both)?))
        .or_else(|| danger.naked())
}

/// Cells of which one must take an extra candidate, and what follows from that.
struct Danger<'a> {
    survey: &'a Survey<'a>,
    guards: &'a [Cell],
    extras: &'a [Candidate],
    pattern: &'a dyn Fn(Escape) -> Pattern,
}

impl Danger<'_> {
    fn digits(&self) -> Mask {
        self.extras.iter().fold(0, |digits, extra| digits | mask_of(extra.digit))
    }

    /// Removes those of `digits` from the guards that are no extras.
    fn thin(&self, digits: Mask, escape: Escape) -> Option<Step> {
        let all = self.survey.position.candidates(self.guards.iter().copied(), digits);
        self.survey
            .eliminate(all.filter(|each| !self.extras.contains(each)), || (self.pattern)(escape))
    }

    /// Type 1: the extras are in one cell.
    fn one_cell(&self) -> Option<Step> {
        (self.guards.len() == 1).then(|| self.thin(Mask::MAX, Escape::OneCell))?
    }

    /// Types 2 and 5: they are one digit.
    fn one_digit(&self, may_scatter: bool) -> Option<Step> {
        let Survey { atlas, position, .. } = *self.survey;
        let digit = lone_digit(self.digits())?;
        self.survey.eliminate(position.seeing_all(self.guards.iter().copied(), digit), || {
            let is_scattered = may_scatter && atlas.shared_houses(self.guards).next().is_none();
            (self.pattern)(if is_scattered {
                Escape::Scattered(digit)
            } else {
                Escape::OneDigit(digit)
            })
        })
    }

    /// Type 3: the guards act as one cell of a naked subset.
    fn naked(&self) -> Option<Step> {
        const LARGEST: u32 = 6;
        let (Survey { atlas, position, .. }, extras) = (*self.survey, self.digits());
        (extras.count_ones() > 1).then_some(())?;
        atlas.shared_houses(self.guards).find_map(|house| {
            let (members, mut sets) = (&atlas.house(house).cells, Vec::new());
            let others = !atlas.slots_of(house, self.guards);
            let pool = undecided(position, members) & others;
            visit_subsets(position, members, (pool, 0, extras), &mut |slots, digits| {
                sets.extend(
                    (digits.count_ones() == slots.count_ones() + 1).then_some((slots, digits)),
                );
                digits.count_ones() <= LARGEST
            });
            sets.sort_by_key(|(slots, _)| slots.count_ones());
            sets.into_iter().find_map(|(slots, digits)| {
                let rest = picked(members, others & !slots & ((1 << members.len()) - 1));
                self.survey.eliminate(position.candidates(rest, digits), || {
                    (self.pattern)(Escape::Naked(Subset {
                        house,
                        cells: picked(members, slots),
                        digits,
                    }))
                })
            })
        })
    }

    /// Type 4: one of two guards must take this digit, and so the other takes an extra.
    fn locked(&self, digit: Digit) -> Option<Step> {
        let Survey { atlas, position, .. } = *self.survey;
        let is_locked = |&house: &HouseId| {
            position.missing(house) & mask_of(digit) != 0
                && position.places(house, digit).eq(self.guards.iter().copied())
        };
        let house =
            atlas.shared_houses(self.guards).find(is_locked).filter(|_| self.guards.len() == 2)?;
        self.thin(!mask_of(digit), Escape::Locked { house, digit })
    }
}

/// Cells with two in every house that they touch, which could swap a pair of digits.
struct Ring<'a> {
    survey: &'a Survey<'a>,
    cells: Vec<Cell>,
    pair: Mask,
    guards: Vec<Cell>,
}

impl<'a> Ring<'a> {
    fn new(survey: &'a Survey<'a>, cells: Vec<Cell>, pair: Mask) -> Self {
        let guards = cells.iter().copied().filter(|&cell| survey.position.marks[cell] & !pair != 0);
        Self { survey, guards: guards.collect(), cells, pair }
    }

    fn pattern(&self, escape: Escape) -> Pattern {
        Pattern::Loop { cells: self.cells.clone(), digits: self.pair, escape }
    }

    /// Types 1 to 5.
    fn deduce(&self) -> Option<Step> {
        let Self { survey, guards, .. } = self;
        let extras =
            &Vec::from_iter(survey.position.candidates(guards.iter().copied(), !self.pair));
        let danger = Danger { survey, guards, extras, pattern: &|escape| self.pattern(escape) };
        if guards.len() == 1 {
            return danger.one_cell();
        }
        danger.one_digit(self.cells.len() == 4).or_else(|| {
            (guards.len() == 2).then_some(())?;
            danger.naked().or_else(|| digits_of(self.pair).find_map(|digit| danger.locked(digit)))
        })
    }

    /// A line of this kind through a cell that needs the digit, and has it only in the ring.
    fn confining(&self, cell: Cell, kind: HouseKind, digit: Digit) -> Option<HouseId> {
        let Survey { atlas, position, .. } = *self.survey;
        atlas.houses_of(cell).find(|&line| {
            atlas.house(line).kind == Some(kind)
                && position.missing(line) & mask_of(digit) != 0
                && position.places(line, digit).all(|place| self.cells.contains(&place))
        })
    }

    /// Type 6: the guards are opposite, and two parallel lines confine a digit to the rectangle.
    fn crossed(&self) -> Option<Step> {
        let [first, second] = *self.guards.as_slice() else { return None };
        (first + second == self.cells[0] + self.cells[3]).then_some(())?;
        digits_of(self.pair).find_map(|digit| {
            let lines = [HouseKind::Row, HouseKind::Column].into_iter().find_map(|kind| {
                Some([self.confining(first, kind, digit)?, self.confining(second, kind, digit)?])
            })?;
            let victims = self.survey.position.candidates([first, second], mask_of(digit));
            self.survey.eliminate(victims, || self.pattern(Escape::Crossed { digit, lines }))
        })
    }

    /// Both lines of the corner opposite a bivalue cell confine a digit to the rectangle.
    fn hidden(&self, corner: Cell) -> Option<Step> {
        digits_of(self.pair).find_map(|digit| {
            let lines =
                [HouseKind::Row, HouseKind::Column].map(|kind| self.confining(corner, kind, digit));
            let escape = Escape::Corner { digit, lines: [lines[0]?, lines[1]?] };
            let victims = self.survey.position.candidates([corner], self.pair ^ mask_of(digit));
            self.survey.eliminate(victims, || self.pattern(escape))
        })
    }
}

/// A ring in the making. Its cells alternate between two sides, one for each digit.
struct Path<'a> {
    survey: &'a Survey<'a>,
    pair: Mask,
    cells: Vec<Cell>,
    /// The houses of each cell, with its side.
    houses: Vec<(HouseId, bool)>,
    patience: usize,
}

impl Path<'_> {
    /// Adds `cell` to one side, and tries each way to match a house that has only one cell yet.
    fn extend(&mut self, cell: Cell, side: bool) -> Option<Step> {
        let Survey { atlas, position, .. } = *self.survey;
        let fits = position.marks[cell] & self.pair == self.pair && atlas.is_free[cell];
        let is_taken = || atlas.houses_of(cell).any(|house| self.houses.contains(&(house, side)));
        (fits && !self.cells.contains(&cell) && !is_taken()).then_some(())?;
        self.patience = self.patience.checked_sub(1)?;
        let depth = self.houses.len();
        self.cells.push(cell);
        self.houses.extend(atlas.houses_of(cell).map(|house| (house, side)));
        let found = self.go_on();
        self.cells.pop();
        self.houses.truncate(depth);
        found
    }

    fn go_on(&mut self) -> Option<Step> {
        let Survey { atlas, position, .. } = *self.survey;
        let extras = position.marks_of_any(&self.cells) & !self.pair;
        let guards = self.cells.iter().filter(|&&cell| position.marks[cell] != self.pair).count();
        (guards <= 2 || extras.is_power_of_two()).then_some(())?;
        let unmatched =
            self.houses.iter().filter(|&&(house, side)| !self.houses.contains(&(house, !side)));
        // Regions have the highest numbers, and the fewest ways to go on.
        match unmatched.max().copied() {
            Some((house, side)) => {
                atlas.house(house).cells.iter().find_map(|&next| self.extend(next, !side))
            }
            None if self.cells.len() > 4 => {
                Ring::new(self.survey, sorted(self.cells.clone()), self.pair).deduce()
            }
            None => None,
        }
    }
}
