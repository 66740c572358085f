//! Which cells must differ, by any rule.

use crate::rules::geometry::Cell;

/// For each cell, a bit for every other that it *sees*: that cannot hold the same digit.
#[derive(Clone, Debug)]
pub struct Peers {
    /// How many words a cell has.
    width: usize,
    words: Vec<u128>,
}

impl Peers {
    /// So many cells, of which none sees another.
    pub fn new(cell_count: usize) -> Self {
        let width = cell_count.div_ceil(128);
        Self { width, words: vec![0; cell_count * width] }
    }

    /// Has some cells see one another.
    pub fn link(&mut self, cells: &[Cell]) {
        for word in 0..self.width {
            let bit = |cell: Cell| u128::from(cell / 128 == word) << (cell % 128);
            let all = cells.iter().fold(0, |all, &cell| all | bit(cell));
            cells.iter().for_each(|&cell| self.words[cell * self.width + word] |= all & !bit(cell));
        }
    }

    pub fn sees(&self, cell: Cell, other: Cell) -> bool {
        self.words[cell * self.width + other / 128] >> (other % 128) & 1 != 0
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
