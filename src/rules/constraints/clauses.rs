//! Where each constraint applies: the groups of cells that are judged together.

use super::kinds::DOTS;
use super::{Constraint, Division, Kind};
use crate::rules::geometry::{Cell, Offset};
use crate::rules::{HouseKind, Rules};

/// The part of a constraint that some cells keep or break by themselves.
///
/// Most constraints are one clause, with the same cells and values. A [`Division`] says how the
/// others come apart.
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
        let (shape, Constraint { kind, cells, values }) = (self.shape(), constraint);
        let half = cells.len() / 2;
        match kind.form().division {
            Division::Whole => visit(cells, values),
            Division::Unrepeated => {
                let is_new = |&at: &usize| !cells[..at].contains(&cells[at]);
                visit(&Vec::from_iter((0..cells.len()).filter(is_new).map(|at| cells[at])), values);
            }
            Division::EachCell => cells.iter().for_each(|&cell| visit(&[cell], values)),
            Division::Successive => cells.windows(2).for_each(|pair| visit(pair, values)),
            Division::Mirrored => {
                (0..half).for_each(|at| visit(&[cells[at], cells[cells.len() - 1 - at]], values));
            }
            Division::Halves => {
                (0..half).for_each(|at| visit(&[cells[at], cells[half + at]], values));
            }
            Division::Neighbours => {
                let is_marked = |cell| self.of_kind(*kind).any(|same| same.cells.contains(&cell));
                for &cell in cells {
                    let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| shape.step(cell, by));
                    let unmarked = around.into_iter().flatten().filter(|&other| !is_marked(other));
                    unmarked.for_each(|other| visit(&[cell, other], values));
                }
            }
            Division::Places(house_kind) => {
                for &cell in cells {
                    let house = shape.house_through(cell, house_kind).unwrap_or_default();
                    let own = house.partition_point(|&other| other < cell) as u32 + 1;
                    for (place, &other) in (1..).zip(house).filter(|&(place, _)| place != own) {
                        visit(&[cell, other], &[place, own]);
                    }
                }
            }
            Division::Moves(offsets) => self.pairs(offsets).for_each(|pair| visit(&pair, values)),
            Division::SamePlaces => (0..shape.digit_count()).for_each(|place| {
                let regions = shape.houses_of_kind(HouseKind::Region);
                visit(&Vec::from_iter(regions.map(|cells| cells[place])), values);
            }),
            Division::Windows => windows(shape.width()).for_each(|window| visit(&window, values)),
            Division::Unmarked(marks, banned) => {
                self.edges_without(marks).for_each(|pair| visit(&pair, banned));
            }
            Division::Undotted => {
                let ratios = self.banned_ratios();
                self.edges_without(&DOTS).for_each(|pair| visit(&pair, &ratios));
            }
        }
    }

    fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Constraint> {
        self.constraints().iter().filter(move |constraint| constraint.kind == kind)
    }

    /// Every two cells that are one of these steps apart.
    fn pairs(&self, steps: &'static [Offset]) -> impl Iterator<Item = [Cell; 2]> {
        (0..self.cell_count()).flat_map(move |cell| {
            steps.iter().filter_map(move |&step| Some([cell, self.shape().step(cell, step)?]))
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
