//! Digging under any rules, which works as it does for [classic puzzles](crate::generate::classic::dig).

use super::guess::has;
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Cell, Digit, Mask, mask_of};
use crate::rules::{HouseKind, Kind, Rules};
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::general::Searcher;
use crate::solve::small::{self, Lanes};
use crate::solve::small_lanes::search_all;

/// Above this size, proving a minimal puzzle unique can take minutes, whatever the rules.
pub const LARGEST_MINIMAL: usize = 16;

/// The number of clues that no dig goes below. It is 0, unless a minimal puzzle could take hours.
pub fn fewest_clues(rules: &Rules) -> usize {
    let constraints = || rules.constraints().iter();
    let is_plain = constraints().all(|each| each.kind == Kind::Diagonal)
        && (rules.shape().boxes().is_some()
            || rules.shape().houses_of_kind(HouseKind::Region).len() == 0);
    let cages = || constraints().filter(|each| each.kind == Kind::Cage);
    let is_killer = || rules.shape().cells().all(|at| cages().any(|cage| cage.cells.contains(&at)));
    let percent = match rules.digit_count() {
        size if size > LARGEST_MINIMAL && rules.shape().boxes().is_some() => 50,
        size if size > LARGEST_MINIMAL => 60,
        13.. if rules.shape().corners().len() > 1 => 40,
        13.. if !is_plain && !is_killer() => 35,
        10.. if has(rules, Kind::Nonconsecutive) && !is_killer() => 35,
        _ => 0,
    };
    (rules.shape().cells().count() * percent).div_ceil(100)
}

/// The kernel that suits some rules.
pub enum Prover {
    Small(Box<Lanes>),
    General(Box<Searcher>),
}

impl Prover {
    pub fn new(rules: &Rules) -> Self {
        match small::takes(rules) {
            true => Self::Small(Lanes::new()),
            false => Self::General(Box::new(Searcher::new(rules))),
        }
    }

    /// Calls `finish` with the index of each puzzle, its count and its first solution if it has any.
    pub fn search_all<'a>(
        &mut self,
        rules: &Rules,
        puzzles: impl Iterator<Item = Puzzle<'a>>,
        limit: u64,
        watch: &dyn Watch,
        mut finish: impl FnMut(usize, u64, &[Digit]),
    ) -> Result<(), Stopped> {
        watch.check()?;
        match self {
            Self::Small(lanes) => {
                search_all(lanes, rules, puzzles.enumerate(), limit, watch, finish)
            }
            Self::General(searcher) => {
                let solution = &mut vec![0; rules.cell_count()];
                puzzles.enumerate().try_for_each(|(index, puzzle)| {
                    let count = searcher.search(puzzle, limit, watch, solution)?;
                    finish(index, count, solution);
                    Ok(())
                })
            }
        }
    }

    /// Runs every dig to its end. They take turns, to keep lanes busy.
    pub fn dig_all(
        &mut self,
        rules: &Rules,
        digs: &mut [GeneralDig],
        watch: &dyn Watch,
    ) -> Result<(), Stopped> {
        if let (Self::General(searcher), [dig]) = (&mut *self, &*digs) {
            // A second solution tends to lie near the first.
            let puzzle = Puzzle::new(rules, &dig.givens);
            searcher.prefer(&Vec::from_iter((0..dig.givens.len()).map(|cell| puzzle.placed(cell))));
        }
        let mut is_forced = vec![false; digs.len()];
        let mut active = Vec::from_iter(digs);
        loop {
            active.retain_mut(|dig| dig.ask());
            if active.is_empty() {
                return Ok(());
            }
            let questions = active.iter().map(|dig| Puzzle {
                rules,
                givens: &dig.givens,
                marks: Some(&dig.marks),
            });
            self.search_all(rules, questions, 1, watch, |at, count, _| is_forced[at] = count == 0)?;
            active.iter_mut().zip(&is_forced).for_each(|(dig, &is_forced)| dig.settle(is_forced));
        }
    }
}

/// One puzzle being dug.
pub struct GeneralDig<'a> {
    /// The puzzle as it stands.
    pub givens: Vec<Digit>,
    /// How many givens there were before the group that is being tried.
    count: usize,
    /// The dig never goes below this many.
    floor: usize,
    /// They bar the cell in question from its own digit, and nothing else.
    marks: Vec<Mask>,
    /// The groups that are still to be tried, the present one last.
    groups: Vec<&'a [Cell]>,
    /// The digits that have left the present group.
    taken: Vec<Digit>,
}

impl<'a> GeneralDig<'a> {
    /// A dig that tries to remove each of `groups` in turn. They are disjoint sets of `givens`,
    /// which have one solution.
    pub fn new(givens: Vec<Digit>, mut groups: Vec<&'a [Cell]>, floor: usize) -> Self {
        groups.reverse();
        let count = givens.iter().filter(|&&given| given != 0).count();
        Self {
            marks: vec![Mask::MAX; givens.len()],
            givens,
            count,
            floor,
            groups,
            taken: Vec::new(),
        }
    }

    /// How many clues are left.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Asks whether the next cell can hold another digit, unless the dig is over.
    fn ask(&mut self) -> bool {
        while self.groups.pop_if(|group| self.count < self.floor + group.len()).is_some() {}
        let Some(group) = self.groups.last() else { return false };
        let cell = group[self.taken.len()];
        self.marks[cell] = !mask_of(self.givens[cell]);
        self.taken.push(std::mem::take(&mut self.givens[cell]));
        true
    }

    /// Leaves that cell blank if its digit is forced, and otherwise brings its whole group back.
    fn settle(&mut self, is_forced: bool) {
        let Some(&group) = self.groups.last() else { return };
        self.marks[group[self.taken.len() - 1]] = Mask::MAX;
        if !is_forced {
            group.iter().zip(&self.taken).for_each(|(&cell, &digit)| self.givens[cell] = digit);
        } else if self.taken.len() == group.len() {
            self.count -= group.len();
        } else {
            return;
        }
        self.taken.clear();
        self.groups.pop();
    }
}
