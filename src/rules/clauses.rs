//! Where each constraint applies: the groups of cells that are judged together.

use super::{Constraint, Kind, Rules};
use crate::geometry::Cell;

/// The part of a constraint that some cells keep or break by themselves.
///
/// Most constraints are one clause, with the same cells and values. The others come apart:
///
/// | Kind | Cells | Values |
/// | --- | --- | --- |
/// | disjoint, windoku | a group | |
/// | other global kinds | a pair that is not exempt | the banned ratios or sums |
/// | palindrome, clone, whispers | a pair | as given |
/// | odd, even | one cell | |
/// | minimum, maximum | the marked cell, a neighbour | |
/// | indexers | the marked cell, another of its house | the other's place, its own place |
#[derive(Clone, Copy, Debug)]
pub struct Clause<'a> {
    /// The kind of its constraint.
    pub kind: Kind,
    /// The cells that it judges.
    pub cells: &'a [Cell],
    /// The numbers that it judges them by.
    pub values: &'a [u32],
}

impl Rules {
    /// Visits the clauses of each constraint in turn.
    pub fn for_each_clause(&self, mut visit: impl FnMut(Clause)) {
        for constraint in self.constraints() {
            let kind = constraint.kind;
            self.divide(constraint, &mut |cells, values| visit(Clause { kind, cells, values }));
        }
    }

    fn divide(&self, constraint: &Constraint, visit: &mut dyn FnMut(&[Cell], &[u32])) {
        let (size, Constraint { kind, cells, values }) = (self.size(), constraint);
        let (half, dots) = (cells.len() / 2, [Kind::Difference, Kind::Ratio]);
        match kind {
            Kind::Antiknight => {
                self.pairs(&[(1, -2), (1, 2), (2, -1), (2, 1)]).for_each(|pair| visit(&pair, &[]));
            }
            Kind::Antiking => self.pairs(&[(1, -1), (1, 1)]).for_each(|pair| visit(&pair, &[])),
            Kind::Disjoint => (0..size).for_each(|place| {
                visit(&Vec::from_iter(self.houses().skip(2 * size).map(|cells| cells[place])), &[]);
            }),
            Kind::Windoku => windows(size).for_each(|window| visit(&window, &[])),
            Kind::Nonconsecutive => self.edges_without(&dots).for_each(|pair| visit(&pair, &[])),
            Kind::NegativeRatio => {
                let ratios = self.banned_ratios();
                self.edges_without(&dots).for_each(|pair| visit(&pair, &ratios));
            }
            Kind::NegativeXv => {
                self.edges_without(&[Kind::Xv]).for_each(|pair| visit(&pair, &[5, 10]));
            }
            Kind::Palindrome => {
                (0..half).for_each(|at| visit(&[cells[at], cells[cells.len() - 1 - at]], &[]));
            }
            Kind::Clone => (0..half).for_each(|at| visit(&[cells[at], cells[half + at]], &[])),
            Kind::Whispers => cells.windows(2).for_each(|pair| visit(pair, values)),
            Kind::Odd | Kind::Even => cells.iter().for_each(|&cell| visit(&[cell], &[])),
            Kind::Renban | Kind::Nabner => {
                let is_new = |&at: &usize| !cells[..at].contains(&cells[at]);
                visit(&Vec::from_iter((0..cells.len()).filter(is_new).map(|at| cells[at])), &[]);
            }
            Kind::Minimum | Kind::Maximum => {
                let is_marked = |cell| self.of_kind(*kind).any(|same| same.cells.contains(&cell));
                for &cell in cells {
                    let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| self.step(cell, by));
                    let unmarked = around.into_iter().flatten().filter(|&other| !is_marked(other));
                    unmarked.for_each(|other| visit(&[cell, other], &[]));
                }
            }
            Kind::RowIndexer | Kind::ColumnIndexer | Kind::BoxIndexer => {
                for &cell in cells {
                    let house = self.house(match kind {
                        Kind::ColumnIndexer => cell / size,
                        Kind::RowIndexer => size + cell % size,
                        _ => 2 * size + usize::from(self.regions()[cell]),
                    });
                    let own = house.partition_point(|&other| other < cell) as u32 + 1;
                    for (place, &other) in (1..).zip(house).filter(|&(place, _)| place != own) {
                        visit(&[cell, other], &[place, own]);
                    }
                }
            }
            _ => visit(cells, values),
        }
    }

    /// The stretches of a line that lie within one region, or outside them all.
    pub fn runs<'a>(&'a self, line: &'a [Cell]) -> impl Iterator<Item = &'a [Cell]> + Clone {
        line.chunk_by(|&a, &b| self.regions()[a] == self.regions()[b])
    }

    /// The cell so many rows down and columns right, if it is on the grid.
    pub fn step(&self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let size = self.size();
        let row = (cell / size).checked_add_signed(down)?;
        let column = (cell % size).checked_add_signed(right)?;
        (row < size && column < size).then_some(row * size + column)
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Constraint> {
        self.constraints().iter().filter(move |constraint| constraint.kind == kind)
    }

    /// Every two cells that are one of these steps apart.
    fn pairs(&self, steps: &'static [(isize, isize)]) -> impl Iterator<Item = [Cell; 2]> {
        (0..self.cell_count()).flat_map(move |cell| {
            steps.iter().filter_map(move |&step| Some([cell, self.step(cell, step)?]))
        })
    }

    /// The neighbours that have no constraint of these kinds between them.
    fn edges_without(&self, kinds: &[Kind]) -> impl Iterator<Item = [Cell; 2]> {
        let marks = kinds.iter().flat_map(|&kind| self.of_kind(kind)).map(|mark| &mark.cells);
        let mut marked = Vec::from_iter(marks.flat_map(|on| [[on[0], on[1]], [on[1], on[0]]]));
        marked.sort_unstable();
        self.pairs(&[(0, 1), (1, 0)]).filter(move |pair| marked.binary_search(pair).is_err())
    }

    fn banned_ratios(&self) -> Vec<u32> {
        let mut ratios = Vec::from_iter(self.of_kind(Kind::Ratio).map(|dot| dot.values[0]));
        ratios.sort_unstable();
        ratios.dedup();
        if ratios.is_empty() { vec![2] } else { ratios }
    }
}

/// The cells of each window, at a size that is a square.
fn windows(size: usize) -> impl Iterator<Item = Vec<Cell>> {
    let side = size.isqrt();
    let starts = move || (1..size - side).step_by(side + 1);
    let corners = starts().flat_map(move |row| starts().map(move |column| row * size + column));
    corners.map(move |corner| (0..size).map(|at| corner + at / side * size + at % side).collect())
}
