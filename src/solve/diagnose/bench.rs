//! Searching under some of a puzzle's parts, and remembering the solutions.

use super::{holding, masks_of, solution_of};
use crate::rules::chunk::Puzzle;
use crate::rules::constraints::{Division, Entry};
use crate::rules::geometry::{Cell, Digit, Mask, mask_of};
use crate::rules::{Constraint, Kind, Rules, Value};
use crate::runtime::ration::within;
use crate::runtime::threads::{Stopped, Watch};
use crate::solve::general::Searcher;

/// Something that a setter can take out of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The constraint at this index.
    Constraint(usize),
    /// One cell of a constraint that gathers all the marks of a kind.
    Mark(usize, Cell),
    /// A given, or pencil marks that rule something out.
    Digits(Cell, Mask),
}

/// A part's place among those of its puzzle. A list of them is in ascending order.
pub type PartId = usize;

/// What some parts mean without the others. A dot exempts its cells from a negative rule, and a
/// minimum its neighbouring minimum, so the two can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    /// What they do in the whole puzzle. Fewer parts are then never stricter.
    InPuzzle,
    /// What they do as a puzzle of their own.
    Alone,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Solved,
    Refuted,
    /// Its ration of work ran out.
    Undecided,
}

/// A puzzle in parts.
pub struct Bench<'a> {
    watch: &'a dyn Watch,
    parts: Vec<Part>,
    /// The rules, with a constraint for each of the first parts.
    pub whole: Rules,
    /// The puzzle's solution, which no search counts.
    known: Option<&'a [Digit]>,
    /// For each solution that has been found, the parts that it breaks.
    witnesses: Vec<Vec<PartId>>,
    /// The digits to try first: those of the known solution, or else of the last.
    wishes: Vec<Mask>,
    /// The searcher for the last constraints, which serves again if only digits change.
    searcher: Option<((Vec<PartId>, Meaning), Rules, Searcher)>,
}

impl<'a> Bench<'a> {
    pub fn new(puzzle: Puzzle, known: Option<&'a [Digit]>, watch: &'a dyn Watch) -> Self {
        let (rules, mut parts, mut constraints) = (puzzle.rules, Vec::new(), Vec::new());
        for (index, constraint) in rules.constraints().iter().enumerate() {
            if let Division::EachCell | Division::Neighbours | Division::Places(_) =
                constraint.kind.form().division
            {
                for &cell in &constraint.cells {
                    parts.push(Part::Mark(index, cell));
                    constraints.push(Constraint::new(constraint.kind, [cell], []));
                }
            } else {
                parts.push(Part::Constraint(index));
                constraints.push(constraint.clone());
            }
        }
        for cell in rules.shape().cells() {
            let (given, all) = (puzzle.placed(cell), rules.all_digits());
            let marks = puzzle.marks.map_or(all, |marks| marks[cell] & all);
            parts.extend((given != 0).then_some(Part::Digits(cell, given)));
            parts.extend((marks != all && marks & given == 0).then_some(Part::Digits(cell, marks)));
        }
        let (whole, wishes) = (rules.in_setting(constraints), masks_of(known.unwrap_or_default()));
        Self { watch, parts, whole, known, witnesses: Vec::new(), wishes, searcher: None }
    }

    pub fn all(&self) -> Vec<PartId> {
        (0..self.parts.len()).collect()
    }

    pub fn part(&self, id: PartId) -> Part {
        self.parts[id]
    }

    pub fn parts(&self, ids: &[PartId]) -> Vec<Part> {
        ids.iter().map(|&id| self.parts[id]).collect()
    }

    /// The cells that a part names.
    pub fn cells(&self, id: PartId) -> &[Cell] {
        match &self.parts[id] {
            Part::Digits(cell, _) => std::slice::from_ref(cell),
            _ => &self.whole.constraints()[id].cells,
        }
    }

    fn constraints(&self, ids: &[PartId]) -> impl Iterator<Item = &Constraint> + Clone {
        ids.iter().map_while(|&id| self.whole.constraints().get(id))
    }

    /// Whether the meaning of any of these parts depends on others.
    pub fn has_exemptions(&self, ids: &[PartId]) -> bool {
        fn is_exempting(constraint: &Constraint) -> bool {
            use Division::{Neighbours, Undotted, Unmarked};
            matches!(constraint.kind.form().division, Neighbours | Undotted | Unmarked(..))
                || constraint.children.iter().any(is_exempting)
        }
        self.constraints(ids).any(is_exempting)
    }

    /// Whether a part brings hidden cells, which others may name.
    pub fn declares_cells(&self, id: PartId) -> bool {
        self.constraints(&[id]).any(|constraint| constraint.kind == Kind::Chaos)
    }

    /// The labels of the puzzle's chaos regions, if these parts lack the rule that declares them.
    fn lost_labels(&self, ids: &[PartId]) -> &[Cell] {
        let is_chaos = |constraint: &&Constraint| constraint.kind == Kind::Chaos;
        let lost = self.whole.constraints().iter().find(is_chaos);
        let lost = lost.filter(|_| !self.constraints(ids).any(|it| is_chaos(&it)));
        lost.map_or(&[], |chaos| &chaos.cells[chaos.cells.len() / 2..])
    }

    /// Whether these parts name only cells that they have.
    pub fn is_complete(&self, ids: &[PartId]) -> bool {
        fn names(constraint: &Constraint, cells: &[Cell]) -> bool {
            constraint.cells.iter().any(|cell| cells.binary_search(cell).is_ok())
                || constraint.children.iter().any(|child| names(child, cells))
        }
        let lost = self.lost_labels(ids);
        lost.is_empty() || !self.constraints(ids).any(|constraint| names(constraint, lost))
    }

    fn rules(&self, ids: &[PartId], meaning: Meaning) -> Rules {
        // Labels that have lost their rule are no cells at all, and must not add to the solutions.
        let label = |cell: Cell| self.known.map_or(1, |known| mask_of(known[cell]));
        let pins =
            self.lost_labels(ids).iter().map(|&cell| holding(&self.whole, cell, label(cell)));
        let rules = self.whole.in_setting(self.constraints(ids).cloned().chain(pins).collect());
        if meaning == Meaning::Alone { rules.without_setting() } else { rules }
    }

    /// Whether these parts make a puzzle that the known solution solves.
    pub fn keeps_solution(&self, ids: &[PartId], meaning: Meaning) -> bool {
        let is_kept = |known| broken_constraints(&self.rules(ids, meaning), known).is_empty();
        self.is_complete(ids) && (meaning == Meaning::InPuzzle || self.known.is_none_or(is_kept))
    }

    /// Searches under these parts for a solution besides the known one, unless it has met one.
    pub fn search(
        &mut self,
        ids: &[PartId],
        meaning: Meaning,
        ration: u64,
    ) -> Result<Finding, Stopped> {
        self.watch.check()?;
        let is_left_out = |id: &PartId| ids.binary_search(id).is_err();
        let fits = |broken: &Vec<PartId>| broken.iter().all(is_left_out);
        if meaning == Meaning::InPuzzle && self.witnesses.iter().any(fits) {
            return Ok(Finding::Solved);
        }
        let key = (ids[..self.constraints(ids).count()].to_vec(), meaning);
        let (key, rules, mut searcher) =
            self.searcher.take().filter(|last| last.0 == key).unwrap_or_else(|| {
                let rules = self.rules(ids, meaning);
                let searcher = Searcher::new(&rules);
                (key, rules, searcher)
            });
        let (givens, mut marks) = (vec![0; rules.cell_count()], vec![!0; rules.cell_count()]);
        for &id in ids {
            if let Part::Digits(cell, digits) = self.parts[id] {
                marks[cell] &= digits;
            }
        }
        searcher.prefer(&self.wishes);
        searcher.start(Puzzle { rules: &rules, givens: &givens, marks: Some(&marks) });
        let found = within(ration, self.watch, |watch| {
            while searcher.advance(&rules, watch)? {
                let solution = solution_of(&searcher, &rules);
                if self.known != Some(&solution) {
                    return Ok(Some(solution));
                }
            }
            Ok(None)
        })?;
        self.searcher = Some((key, rules, searcher));
        let Some(found) = found else { return Ok(Finding::Undecided) };
        let Some(solution) = found else { return Ok(Finding::Refuted) };
        self.remember(&solution);
        Ok(Finding::Solved)
    }

    fn remember(&mut self, solution: &[Digit]) {
        let mut broken = broken_constraints(&self.whole, solution);
        broken.extend((0..self.parts.len()).filter(|&id| {
            matches!(self.parts[id], Part::Digits(cell, digits) if digits & mask_of(solution[cell]) == 0)
        }));
        self.witnesses.push(broken);
        if self.known.is_none() {
            self.wishes = masks_of(solution);
        }
    }
}

/// The indices of the constraints that a full grid, with its hidden cells, breaks.
fn broken_constraints(rules: &Rules, solution: &[Digit]) -> Vec<usize> {
    let entry = |&cell: &Cell| Some(rules.shape().digits_at(cell).written(solution[cell]) as Value);
    let (mut broken, mut digits) = (Vec::new(), Vec::<Entry>::new());
    rules.for_each_clause(|clause| {
        digits.clear();
        digits.extend(clause.cells.iter().map(entry));
        if broken.last() != Some(&clause.source) && !clause.holds(rules, &digits) {
            broken.push(clause.source);
        }
    });
    broken
}
