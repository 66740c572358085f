//! Which cells must differ, by any rule.

use super::builder::is_aligned;
use super::cells::BITS;
use crate::rules::Rules;
use crate::rules::geometry::Cell;

/// For each cell, a bit for every other that it *sees*: that cannot hold the same digit.
#[derive(Clone, Debug)]
pub struct Peers {
    /// How many words a cell has.
    width: usize,
    words: Vec<u128>,
}

impl Peers {
    pub fn of(rules: &Rules) -> Self {
        let cell_count = rules.shape().total_cell_count();
        let width = cell_count.div_ceil(128);
        let mut peers = Self { width, words: vec![0; cell_count * width] };
        rules.shape().houses().for_each(|house| peers.link(house));
        rules.for_each_clause(|clause| {
            if clause.kind.is_distinct() && is_aligned(rules, clause.cells) {
                peers.link(clause.cells);
            }
        });
        for cell in 0..cell_count {
            peers.words[cell * width + cell / 128] &= !BITS[cell % 128];
        }
        peers
    }

    /// Has some cells see one another, and themselves.
    fn link(&mut self, cells: &[Cell]) {
        if self.width == 1 {
            let all = cells.iter().fold(0, |all, &cell| all | BITS[cell % 128]);
            return cells.iter().for_each(|&cell| self.words[cell] |= all);
        }
        for word in 0..self.width {
            let bit = |cell: Cell| if cell / 128 == word { BITS[cell % 128] } else { 0 };
            let all = cells.iter().fold(0, |all, &cell| all | bit(cell));
            cells.iter().for_each(|&cell| self.words[cell * self.width + word] |= all);
        }
    }

    pub fn sees(&self, cell: Cell, other: Cell) -> bool {
        self.words[cell * self.width + other / 128] & BITS[other % 128] != 0
    }

    pub fn all_see_each_other(&self, cells: &[Cell]) -> bool {
        (1..cells.len()).all(|at| cells[..at].iter().all(|&other| self.sees(cells[at], other)))
    }

    /// Moves to the front as many cells as it can find that all see one another, and counts them.
    pub fn gather(&self, cells: &mut [Cell]) -> usize {
        // Those from `count` to `end` see all the gathered. The one that sees most of them is next.
        let (mut count, mut end) = (0, cells.len());
        while count < end {
            let reach = |at: &usize| {
                cells[count..end].iter().filter(|&&other| self.sees(cells[*at], other)).count()
            };
            let next = (count..end).max_by_key(reach).unwrap_or(count);
            cells.swap(count, next);
            for at in (count + 1..end).rev() {
                if !self.sees(cells[count], cells[at]) {
                    end -= 1;
                    cells.swap(at, end);
                }
            }
            count += 1;
        }
        count
    }

    /// Visits the cells that see all the flagged ones, of which there must be one.
    #[inline(always)]
    pub fn try_for_each_common<E>(
        &self,
        cells: impl Iterator<Item = (Cell, bool)> + Clone,
        visit: impl FnMut(Cell) -> Result<(), E>,
    ) -> Result<(), E> {
        // With a constant for the commonest width, the loop goes.
        if self.width == 1 {
            self.visit_common(1, cells, visit)
        } else {
            self.visit_common(self.width, cells, visit)
        }
    }

    #[inline(always)]
    fn visit_common<E>(
        &self,
        width: usize,
        cells: impl Iterator<Item = (Cell, bool)> + Clone,
        mut visit: impl FnMut(Cell) -> Result<(), E>,
    ) -> Result<(), E> {
        for word in 0..width {
            let mut common = u128::MAX;
            for (cell, is_flagged) in cells.clone() {
                // A mask, since a branch would be mispredicted.
                common &= self.words[cell * width + word] | u128::from(is_flagged).wrapping_sub(1);
            }
            while common != 0 {
                visit(128 * word + common.trailing_zeros() as usize)?;
                common &= common - 1;
            }
        }
        Ok(())
    }
}
