//! What a solution must satisfy, and what can be said of a grid with no search.

pub mod board;
pub mod check;
pub mod chunk;
pub mod constraints;
pub mod error;
pub mod geometry;
mod shape;

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, LazyLock};

pub use self::constraints::{Clause, Constraint, Kind, Value};
use self::geometry::Mask;
pub use self::shape::{HiddenGroup, HouseKind, Layout, NO_REGION, Regions, Shape};

/// The rules of a puzzle: a [`Shape`], and the constraints beyond its houses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    shape: Shape,
    constraints: Vec<Constraint>,
    /// The constraints whose marks exempt cells from the negative rules, if not those above.
    setting: Option<Arc<[Constraint]>>,
}

/// Why there are no such rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Impossible(pub String);

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Impossible {}

impl From<Shape> for Rules {
    /// The houses alone.
    fn from(shape: Shape) -> Self {
        Self { shape, constraints: Vec::new(), setting: None }
    }
}

impl Rules {
    /// The rules of ordinary 9x9 Sudoku.
    pub fn classic() -> &'static Arc<Self> {
        static CLASSIC: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            Arc::new(Shape::with_boxes(9, (3, 3)).expect("3x3 boxes tile a 9x9 grid").into())
        });
        &CLASSIC
    }

    /// A shape with these constraints. A global one is kept once.
    pub fn new(shape: Shape, mut constraints: Vec<Constraint>) -> Result<Self, Impossible> {
        constraints::admit(&shape, &mut constraints)?;
        let mut globals = HashSet::new();
        constraints.retain(|each| !each.kind.is_global() || globals.insert(each.kind));
        Ok(Self { shape, constraints, setting: None })
    }

    /// The same shape, with these constraints in place of its own.
    pub fn with_constraints(&self, constraints: Vec<Constraint>) -> Result<Self, Impossible> {
        Self::new(self.shape.clone(), constraints)
    }

    /// The same shape with constraints that are known to fit it, such as some of its own. Each means
    /// what it would beside these rules: a dot that is left out still exempts its cells.
    pub fn in_setting(&self, constraints: Vec<Constraint>) -> Self {
        let setting = Some(self.setting.clone().unwrap_or_else(|| self.constraints[..].into()));
        Self { shape: self.shape.clone(), constraints, setting }
    }

    /// The same rules, where only their own marks exempt cells.
    pub fn without_setting(self) -> Self {
        Self { setting: None, ..self }
    }

    /// The digits, cells and houses.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The rules beyond the houses.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// How many digits there are.
    #[inline]
    pub fn digit_count(&self) -> usize {
        self.shape.digit_count()
    }

    /// How many cells and holes the rectangle has: the length of a grid.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.shape.cell_count()
    }

    /// The mask of every digit.
    #[inline]
    pub fn all_digits(&self) -> Mask {
        self.shape.all_digits()
    }

    /// Whether there is nothing but the houses of a square shape, whatever its digits start at.
    #[inline]
    pub fn is_bare_square(&self) -> bool {
        self.shape.is_square() && self.shape.hidden().is_empty() && self.constraints.is_empty()
    }

    /// Whether ranks keep these rules just as digits keep the classic ones.
    #[inline]
    pub fn has_classic_ranks(&self) -> bool {
        self.is_bare_square() && self.shape.boxes() == Some((3, 3))
    }

    /// Whether these are the rules of ordinary 9x9 Sudoku.
    #[inline]
    pub fn is_classic(&self) -> bool {
        self.shape.ordinary_boxes() == Some((3, 3)) && self.constraints.is_empty()
    }
}
