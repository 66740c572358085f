//! What has been worked out about each clue in one puzzle, kept for as long as its cells stay.

use std::cell::{Cell as Slot, Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use super::areas::{Class, TIERS};
use super::methods::Method;
use super::reading::Reading;
use super::{Clue, Logic};
use crate::logic::general::Position;
use crate::logic::general::atlas::Atlas;
use crate::logic::general::links::ties::{Demand, Ties};
use crate::logic::general::position::Stamp;
use crate::logic::general::step::Step;
use crate::logic::{Candidate, Tenths};
use crate::rules::geometry::{Cell, Mask, digits_of, mask_of};

/// The most cases, and cells, of a clue that may be a weak link.
const MOST_IN_A_TIE: usize = 12;

/// A value, and when what it depends on last changed.
pub struct Dated<T>(RefCell<(Stamp, T)>);

impl<T: Clone + Default> Dated<T> {
    fn new() -> Self {
        Self(RefCell::default())
    }

    pub fn get(&self, changed: Stamp, compute: impl FnOnce() -> T) -> T {
        if self.0.borrow().0 != changed {
            self.0.replace((changed, compute()));
        }
        self.0.borrow().1.clone()
    }
}

/// What is known of one clue.
pub struct Notes {
    pub clue: Arc<Clue>,
    natural: Dated<Option<Rc<Reading>>>,
    fillings: Dated<Option<Rc<Reading>>>,
    demands: Dated<Rc<Vec<Demand>>>,
    /// By method: when it was last tried, and the rating of its step if it had one.
    pub tried: [Slot<(Stamp, Option<Tenths>)>; Method::ALL.len()],
}

impl Notes {
    fn new(clue: Arc<Clue>) -> Self {
        let (natural, fillings) = (Dated::new(), Dated::new());
        Self { clue, natural, fillings, demands: Dated::new(), tried: Default::default() }
    }

    /// A reading by some means, unless it has too many cases.
    pub fn read(
        &self,
        position: &Position,
        is_blind: bool,
        means: fn(&mut Reading, &Atlas, &Clue) -> bool,
    ) -> Option<Rc<Reading>> {
        let mut reading = Reading::default();
        reading.look(position.atlas, position, &self.clue, is_blind);
        (means(&mut reading, position.atlas, &self.clue) && !reading.is_empty())
            .then(|| Rc::new(reading))
    }

    pub fn natural(&self, position: &Position) -> Option<Rc<Reading>> {
        self.natural.get(position.changed(&self.clue.cells), || {
            self.read(position, false, Reading::natural)
        })
    }

    /// The fillings, if they tell more than the natural cases.
    pub fn fillings(&self, position: &Position) -> Option<Rc<Reading>> {
        self.fillings.get(position.changed(&self.clue.cells), || {
            let is_needless =
                self.natural(position).is_some_and(|natural| natural.is_exact(&self.clue));
            (!is_needless).then(|| self.read(position, false, Reading::fillings))?
        })
    }

    /// The reading that tells most.
    pub fn closest(&self, position: &Position) -> Option<Rc<Reading>> {
        self.fillings(position).or_else(|| self.natural(position))
    }

    /// What each candidate of the clue demands of its other cells.
    fn demands(&self, position: &Position) -> Vec<Demand> {
        let (atlas, clue, mut demands) = (position.atlas, &*self.clue, Vec::new());
        let is_short =
            |reading: &Rc<Reading>| reading.len().max(reading.undecided().count()) <= MOST_IN_A_TIE;
        let (Some(before), Some(source)) =
            (self.natural(position).filter(is_short), clue.part().map(|part| part.source))
        else {
            return demands;
        };
        let mut reading = Reading::default();
        for at in before.undecided() {
            for digit in digits_of(before.options[at]) {
                reading.options.clone_from(&before.options);
                reading.options[at] = mask_of(digit);
                if !reading.quick(atlas, clue) || reading.is_empty() {
                    continue;
                }
                let from = Candidate { cell: clue.cells[at], digit };
                let demand = |other: usize| Demand {
                    from,
                    cell: clue.cells[other],
                    keep: reading.possible(other, reading.cases()),
                    source,
                };
                let all = before.undecided().map(demand);
                demands.extend(all.filter(|demand| {
                    demand.cell != from.cell && position.marks[demand.cell] & !demand.keep != 0
                }));
            }
        }
        demands
    }
}

/// The sums that one area leaves, and how many of its cells were filled then.
#[derive(Default)]
pub struct AreaNotes {
    filled: Option<usize>,
    pub sums: Vec<(Class, Notes)>,
}

/// The notes on every clue.
pub struct Notebook<'a> {
    atlas: &'a Atlas,
    /// As [`Atlas::clues`].
    pub stated: Vec<Notes>,
    /// By tier: how many cells were filled when it was last brought up to date, and its areas.
    derived: [RefCell<(Option<usize>, Vec<AreaNotes>)>; TIERS],
    ties: Dated<Rc<Ties>>,
    crowding: Dated<Tenths>,
    /// The first step of the longest search for chains.
    pub any_chain: Dated<Option<Step>>,
}

impl<'a> Notebook<'a> {
    pub fn new(atlas: &'a Atlas) -> Self {
        let stated = atlas.clues.iter().cloned().map(Notes::new).collect();
        Self {
            atlas,
            stated,
            derived: Default::default(),
            ties: Dated::new(),
            crowding: Dated::new(),
            any_chain: Dated::new(),
        }
    }

    /// The sums that the areas of a tier leave.
    pub fn derived(&self, position: &Position, tier: usize) -> Ref<'_, [AreaNotes]> {
        let filled = Some(position.placements);
        if self.derived[tier].borrow().0 != filled {
            let (areas, mut weights) = (self.atlas.areas(tier), vec![0; position.grid.len()]);
            let (seen, all) = &mut *self.derived[tier].borrow_mut();
            *seen = filled;
            all.resize_with(areas.len(), AreaNotes::default);
            for (notes, area) in all.iter_mut().zip(areas) {
                let filled = Some(area.filled(position));
                if std::mem::replace(&mut notes.filled, filled) != filled {
                    let sums = area.sums(self.atlas, position, tier, &mut weights).into_iter();
                    notes.sums =
                        sums.map(|(class, clue)| (class, Notes::new(Arc::new(clue)))).collect();
                }
            }
        }
        Ref::map(self.derived[tier].borrow(), |(_, all)| all.as_slice())
    }

    /// What it adds to a step on a cage that so many others might have had one. That is a tenth for
    /// each half percent by which the candidates in cages exceed 70% of all that a grid has room for.
    pub fn crowding(&self, position: &Position) -> Tenths {
        const MOST: usize = 30;
        self.crowding.get(position.now(), || {
            let is_caged = |&cell: &Cell| {
                self.atlas.clues_of(cell).iter().any(|&index| self.atlas.clues[index].is_cage())
            };
            let caged = position
                .open()
                .filter(is_caged)
                .map(|cell| position.marks[cell].count_ones() as usize);
            let room = self.atlas.shape().cells().count() * self.atlas.stride;
            (200 * caged.sum::<usize>() / room).saturating_sub(140).min(MOST) as Tenths
        })
    }

    /// What the pairs and the stated clues forbid.
    pub fn ties(&self, position: &Position) -> Rc<Ties> {
        self.ties.get(position.now(), || {
            let mut demands = Vec::new();
            for from in position.candidates(position.open(), Mask::MAX) {
                for side in self.atlas.pairs.of(from.cell) {
                    let (cell, source) = (side.other, side.source);
                    let keep =
                        self.atlas.pairs.partners(side, mask_of(from.digit)) & position.marks[cell];
                    demands.extend((keep != position.marks[cell]).then_some(Demand {
                        from,
                        cell,
                        keep,
                        source,
                    }));
                }
            }
            for notes in self.stated.iter().filter(|notes| !matches!(notes.clue.logic, Logic::Pair))
            {
                let changed = position.changed(&notes.clue.cells);
                demands
                    .extend(notes.demands.get(changed, || Rc::new(notes.demands(position))).iter());
            }
            Rc::new(Ties::new(position, demands))
        })
    }
}
