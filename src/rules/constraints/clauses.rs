//! Where each constraint applies: the groups of cells that are judged together.

use super::kinds::DOTS;
use super::{Constraint, Division, Kind, Value};
use crate::rules::geometry::{Cell, Offset};
use crate::rules::{HouseKind, Rules, Shape};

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
    pub values: &'a [Value],
    /// Its constraint.
    pub constraint: &'a Constraint,
    /// The words of the outermost constraint around it that has any.
    pub text: Option<&'a str>,
    /// The index in [`Rules::constraints`] of the outermost constraint around it.
    pub source: usize,
}

impl Rules {
    /// Visits the clauses of each constraint in turn. A choice of rules is one clause.
    pub fn for_each_clause(&self, mut visit: impl FnMut(Clause)) {
        for (source, constraint) in self.constraints().iter().enumerate() {
            self.for_each_clause_of(constraint, source, &mut visit);
        }
    }

    /// Visits the clauses of one constraint, which may lie within the one at `source`.
    pub fn for_each_clause_of(
        &self,
        constraint: &Constraint,
        source: usize,
        visit: &mut dyn FnMut(Clause),
    ) {
        let constraints = self.setting.as_deref().unwrap_or(self.constraints());
        Setting { shape: self.shape(), constraints }.divide(constraint, None, source, visit);
    }

    /// The constraints that must all hold, with each set of rules replaced by its children.
    pub fn stated(&self) -> impl Iterator<Item = &Constraint> {
        flattened(self.constraints())
    }
}

/// The cells, sorted, of every clause that some constraints can have.
pub(super) fn reach(shape: &Shape, constraints: &[Constraint]) -> Vec<Cell> {
    let (unmarked, mut cells) = (Setting { shape, constraints: &[] }, Vec::new());
    for constraint in constraints {
        unmarked.divide(constraint, None, 0, &mut |clause| cells.extend(clause.cells));
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn flattened(constraints: &[Constraint]) -> impl Iterator<Item = &Constraint> {
    let (mut inner, mut outer) = (constraints.iter(), Vec::new());
    std::iter::from_fn(move || {
        loop {
            match inner.next() {
                Some(set) if set.kind == Kind::AllOf => {
                    outer.push(std::mem::replace(&mut inner, set.children.iter()));
                }
                Some(constraint) => return Some(constraint),
                None => inner = outer.pop()?,
            }
        }
    })
}

/// What a constraint's clauses depend on: the shape, and the marks that exempt some neighbours.
struct Setting<'a> {
    shape: &'a Shape,
    constraints: &'a [Constraint],
}

impl Setting<'_> {
    fn divide(
        &self,
        constraint: &Constraint,
        text: Option<&str>,
        source: usize,
        visit_clause: &mut dyn FnMut(Clause),
    ) {
        let (shape, &Constraint { kind, ref cells, ref values, .. }) = (self.shape, constraint);
        let (half, text) = (cells.len() / 2, text.or(constraint.text.as_deref()));
        let mut visit = |cells: &[Cell], values: &[Value]| {
            visit_clause(Clause { kind, cells, values, constraint, text, source });
        };
        match kind.form().division {
            Division::Whole => visit(cells, values),
            Division::Unrepeated => {
                let is_new = |&at: &usize| !cells[..at].contains(&cells[at]);
                visit(&Vec::from_iter((0..cells.len()).filter(is_new).map(|at| cells[at])), values);
            }
            Division::WithGrid => {
                visit(&Vec::from_iter(cells.iter().copied().chain(shape.cells())), values);
            }
            Division::Children => {
                for child in &constraint.children {
                    self.divide(child, text, source, visit_clause);
                }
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
                let marks = self.of_kind(kind).chain([constraint]);
                let mut marked = Vec::from_iter(marks.flat_map(|same| &same.cells).copied());
                marked.sort_unstable();
                for &cell in cells {
                    let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| shape.step(cell, by));
                    let around = around.into_iter().flatten();
                    let unmarked = around.filter(|other| marked.binary_search(other).is_err());
                    unmarked.for_each(|other| visit(&[cell, other], values));
                }
            }
            Division::Places(house_kind) => {
                for &cell in cells {
                    let house = shape.house_through(cell, house_kind).unwrap_or_default();
                    let own = house.partition_point(|&other| other < cell) as Value + 1;
                    if shape.digits().lowest != 1 || !shape.is_full(house) {
                        visit(&[cell], &[house.len() as Value]);
                    }
                    for (place, &other) in (1..).zip(house).filter(|&(place, _)| place != own) {
                        visit(&[cell, other], &[place, own]);
                    }
                }
            }
            Division::Moves(offsets) => self.pairs(offsets).for_each(|pair| visit(&pair, values)),
            Division::SamePlaces => {
                let regions = shape.houses_of_kind(HouseKind::Region);
                for place in 0..regions.clone().next().map_or(0, <[Cell]>::len) {
                    visit(&Vec::from_iter(regions.clone().map(|cells| cells[place])), values);
                }
            }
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
        flattened(self.constraints).filter(move |constraint| constraint.kind == kind)
    }

    /// Every two cells of the grid that are one of these steps apart.
    fn pairs(&self, steps: &'static [Offset]) -> impl Iterator<Item = [Cell; 2]> {
        self.shape.cells().flat_map(move |cell| {
            steps.iter().filter_map(move |&step| Some([cell, self.shape.step(cell, step)?]))
        })
    }

    /// The neighbours that have no constraint of these kinds between them.
    fn edges_without(&self, kinds: &[Kind]) -> impl Iterator<Item = [Cell; 2]> {
        let marks = kinds.iter().flat_map(|&kind| self.of_kind(kind)).map(|mark| &mark.cells);
        let mut marked = Vec::from_iter(marks.flat_map(|on| [[on[0], on[1]], [on[1], on[0]]]));
        marked.sort_unstable();
        self.pairs(&[(0, 1), (1, 0)]).filter(move |pair| marked.binary_search(pair).is_err())
    }

    fn banned_ratios(&self) -> Vec<Value> {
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
