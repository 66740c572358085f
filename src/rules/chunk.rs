//! Puzzles as they travel: each with its rules, its givens and perhaps its pencil marks.

use std::sync::Arc;

use crate::rules::Rules;
use crate::rules::geometry::{Cell, Digit, Mask, mask_of};

/// Stands among givens for a value that is neither a digit nor a blank.
pub const MALFORMED: Digit = Digit::MAX;

/// One puzzle, with a value for each cell of its rules.
#[derive(Clone, Copy, Debug)]
pub struct Puzzle<'a> {
    /// What a solution must satisfy.
    pub rules: &'a Rules,
    /// The filled cells, with 0 for a blank. A value over the size makes the puzzle malformed.
    pub givens: &'a [Digit],
    /// The digits that each cell may hold, if not all.
    pub marks: Option<&'a [Mask]>,
}

impl<'a> Puzzle<'a> {
    /// A puzzle without pencil marks.
    #[inline]
    pub fn new(rules: &'a Rules, givens: &'a [Digit]) -> Self {
        Self { rules, givens, marks: None }
    }

    /// The digits that the puzzle itself allows in a cell, with no deduction.
    #[inline]
    pub fn allowed(&self, cell: Cell) -> Mask {
        let marks = self.marks.map_or(Mask::MAX, |marks| marks[cell]);
        // No branch, since the givens lie at random. A stray value shifts past the digits.
        let given = u32::from(self.givens[cell]);
        let placed = Mask::unbounded_shl(1, given) >> 1 | Mask::from(given == 0).wrapping_neg();
        marks & self.rules.shape().all_digits_at(cell) & placed
    }

    /// The mask of a cell's given, which is empty if it has none.
    #[inline]
    pub fn placed(&self, cell: Cell) -> Mask {
        let value = self.givens[cell];
        if (1..=self.rules.digit_count()).contains(&value.into()) { mask_of(value) } else { 0 }
    }
}

/// Puzzles in rows of one width. A smaller puzzle takes the start of its row.
#[derive(Clone, Copy, Debug)]
pub struct Chunk<'a> {
    /// One for all the rows, or one for each.
    rules: &'a [Arc<Rules>],
    width: usize,
    givens: &'a [Digit],
    marks: Option<&'a [Mask]>,
}

impl<'a> Chunk<'a> {
    /// The chunk, if its parts agree in shape.
    pub fn new(
        rules: &'a [Arc<Rules>],
        width: usize,
        givens: &'a [Digit],
        marks: Option<&'a [Mask]>,
    ) -> Option<Self> {
        let rows = givens.len().checked_div(width)?;
        let is_sound = rows * width == givens.len()
            && marks.is_none_or(|marks| marks.len() == givens.len())
            && (rules.len() == 1 || rules.len() == rows)
            && rules.iter().all(|rules| rules.cell_count() <= width);
        is_sound.then_some(Self { rules, width, givens, marks })
    }

    /// How many puzzles there are.
    pub fn len(&self) -> usize {
        self.givens.len() / self.width
    }

    /// Whether there are no puzzles.
    pub fn is_empty(&self) -> bool {
        self.givens.is_empty()
    }

    /// How many values a row has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The most digits that any puzzle's grid has.
    pub fn digit_count(&self) -> usize {
        self.rules.iter().map(|rules| rules.digit_count()).fold(1, usize::max)
    }

    /// The rules of all the puzzles, if they share them and fill their rows.
    pub fn shared_rules(&self) -> Option<&'a Rules> {
        self.rules
            .first()
            .filter(|&first| {
                first.cell_count() == self.width && self.rules.iter().all(|rules| rules == first)
            })
            .map(Arc::as_ref)
    }

    /// Every row's givens, one after another.
    pub fn givens(&self) -> &'a [Digit] {
        self.givens
    }

    /// Whether the puzzles come with pencil marks.
    pub fn has_marks(&self) -> bool {
        self.marks.is_some()
    }

    /// Puzzle `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Puzzle<'a> {
        let rules = &*self.rules[index.min(self.rules.len() - 1)];
        let cells = index * self.width..index * self.width + rules.cell_count();
        let marks = self.marks.map(|marks| &marks[cells.clone()]);
        Puzzle { rules, givens: &self.givens[cells], marks }
    }
}
