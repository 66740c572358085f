//! A *reading* is a clue looked at as a player would: a list of cases, of which one must hold.

use std::ops::Range;

use super::{Clue, Logic, fillings, lines, sets, walk};
use crate::logic::general::Sheet;
use crate::logic::general::atlas::Atlas;
use crate::rules::geometry::Mask;

/// The most cases that a reading may have. Nobody would look through more.
pub const MOST_CASES: usize = 256;

/// What the cases of a reading are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// One for each set of digits that the undecided cells may hold.
    Sets,
    /// One for each way to fill the cells.
    Fillings,
    /// Those that are natural to the rule, such as the places of a sandwich's ends.
    Ways,
    /// One, with what is left between the lowest and the highest that each cell may be.
    Bounds,
    /// One, with what is on some way along a line. The ways come to at most so many states at once.
    Walk { states: usize },
    /// One, without the digits that break the rule as soon as they are written.
    #[default]
    Direct,
}

/// The cases of a clue. Each has a mask for each of the clue's cells.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub form: Form,
    /// Whether it goes by the filled cells alone.
    pub is_blind: bool,
    /// What the cells could hold beforehand. One with a single option is *decided*.
    pub options: Vec<Mask>,
    rows: Vec<Mask>,
    /// By case: the digits that it is sure to have in the undecided cells.
    holds: Vec<Mask>,
}

impl Reading {
    /// Starts afresh from a sheet: from its candidates, or if `is_blind` from its digits alone.
    pub fn look(&mut self, atlas: &Atlas, sheet: &Sheet, clue: &Clue, is_blind: bool) {
        let option = |&cell| match sheet.grid[cell] {
            0 if is_blind => atlas.shape().all_digits_at(cell),
            _ => sheet.options(cell),
        };
        self.is_blind = is_blind;
        self.options.clear();
        self.options.extend(clue.cells.iter().map(option));
    }

    /// Reads the cases that are natural to the clue. Returns whether they are few enough.
    pub fn natural(&mut self, atlas: &Atlas, clue: &Clue) -> bool {
        self.prepare(atlas, clue);
        if self.options.contains(&0) {
            return true;
        }
        match &clue.logic {
            Logic::Sum(sum) => sum.read(atlas, clue, self),
            Logic::Run => sets::runs(self),
            Logic::Spaced => return sets::spaced(self),
            Logic::Pair => return self.fillings(atlas, clue),
            &Logic::Rising(step) => lines::rising(self, step),
            Logic::Between => lines::between(self),
            &Logic::Lockout(gap) => lines::lockout(self, gap),
            Logic::Classes(classes) => lines::classes(self, classes),
            &Logic::Sandwich(sum) => return lines::sandwich(self, sum),
            &Logic::XSum(sum) => return lines::x_sum(self, sum),
            &Logic::Skyscraper(seen) => lines::skyscraper(self, seen),
            Logic::Holds(digits) => lines::holds(self, digits),
            Logic::Machine(machine) if walk::along(atlas, clue, machine, self).is_some() => {}
            Logic::Machine(_) | Logic::Other => fillings::direct(atlas, clue, self),
        }
        true
    }

    /// Reads every filling. Returns whether they are few enough.
    pub fn fillings(&mut self, atlas: &Atlas, clue: &Clue) -> bool {
        self.prepare(atlas, clue);
        self.form = Form::Fillings;
        fillings::list(atlas, clue, self)
    }

    /// Reads as closely as can be done in a microsecond or two. That is exact for decided cells.
    pub fn quick(&mut self, atlas: &Atlas, clue: &Clue) -> bool {
        let is_read = self.natural(atlas, clue);
        let is_walked =
            |form| matches!((&clue.logic, form), (Logic::Rising(_), _) | (_, Form::Walk { .. }));
        if is_read && (self.is_exact(clue) || self.is_empty() || is_walked(self.form)) {
            return true;
        }
        let counts = self.options.iter().map(|options| u64::from(options.count_ones()));
        let space = counts.clone().fold(1, u64::saturating_mul);
        let most = match clue.logic {
            // The last cell of a sum has no choice.
            Logic::Sum(_) => 36 * counts.max().unwrap_or(1),
            _ if clue.is_distinct => 2048,
            _ => 256,
        };
        if space > most { is_read } else { self.fillings(atlas, clue) || self.natural(atlas, clue) }
    }

    /// Whether a list of the fillings would tell little more.
    pub fn is_exact(&self, clue: &Clue) -> bool {
        matches!(self.form, Form::Sets | Form::Fillings)
            || matches!(clue.logic, Logic::Sandwich(_) | Logic::XSum(_))
    }

    /// Drops any cases, and takes the digit of each decided cell from those that see it.
    fn prepare(&mut self, atlas: &Atlas, clue: &Clue) {
        self.start(Form::Direct);
        let (cells, options) = (&clue.cells, &mut self.options);
        let mut decided = 0;
        loop {
            let count = options.iter().filter(|options| options.is_power_of_two()).count();
            if !clue.has_peers || count <= std::mem::replace(&mut decided, count) {
                break;
            }
            for at in 0..cells.len() {
                let digit = options[at];
                for other in
                    (0..cells.len()).filter(|&other| digit.is_power_of_two() && other != at)
                {
                    if clue.is_distinct || atlas.sees(cells[at], cells[other]) {
                        options[other] &= !digit;
                    }
                }
            }
        }
    }

    pub(super) fn start(&mut self, form: Form) {
        self.form = form;
        self.rows.clear();
        self.holds.clear();
    }

    /// Adds a case, made by narrowing the options. `narrow` returns the digits that it is sure to
    /// have, or `None` if it is impossible.
    #[inline]
    pub(super) fn add(&mut self, narrow: impl FnOnce(&mut [Mask]) -> Option<Mask>) {
        let start = self.rows.len();
        self.rows.extend_from_slice(&self.options);
        match narrow(&mut self.rows[start..]).filter(|_| !self.rows[start..].contains(&0)) {
            Some(holds) => self.holds.push(holds),
            None => self.rows.truncate(start),
        }
    }

    pub fn len(&self) -> usize {
        self.holds.len()
    }

    /// Whether the clue cannot be kept.
    pub fn is_empty(&self) -> bool {
        self.holds.is_empty()
    }

    pub fn cases(&self) -> Range<usize> {
        0..self.len()
    }

    /// What each cell may hold in a case.
    #[inline]
    pub fn row(&self, case: usize) -> &[Mask] {
        &self.rows[case * self.options.len()..][..self.options.len()]
    }

    #[inline]
    pub fn holds(&self, case: usize) -> Mask {
        self.holds[case]
    }

    /// The indices of the cells that have several options.
    pub fn undecided(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.options.len()).filter(|&at| self.options[at].count_ones() > 1)
    }

    /// What a cell may hold in any of some cases.
    #[inline]
    pub fn possible(&self, at: usize, cases: impl Iterator<Item = usize>) -> Mask {
        cases.fold(0, |digits, case| digits | self.rows[case * self.options.len() + at])
    }

    /// The digits that all of some cases are sure to have.
    pub fn required(&self, cases: impl Iterator<Item = usize>) -> Mask {
        cases.map(|case| self.holds[case]).reduce(|all, holds| all & holds).unwrap_or(0)
    }
}
