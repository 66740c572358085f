//! A step as the dictionary that `bitdoku.Step` holds. Its keys are a stored format.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::logic::general::{Atlas, Sheet, Step};
use crate::logic::{Candidate, Lesson, Tenths};
use crate::rules::geometry::{Cell, digits_of};

type Pairs = Vec<Coordinates>;
type Triples = Vec<Coordinates>;

/// A row, a column and perhaps a digit, as a tuple.
struct Coordinates(usize, usize, Option<i32>);

impl Coordinates {
    fn new_tuple(self, py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
        match self {
            Self(row, column, Some(digit)) => (row, column, digit).into_pyobject(py),
            Self(row, column, None) => (row, column).into_pyobject(py),
        }
    }
}

impl<'py> IntoPyObject<'py> for Coordinates {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    /// Steps share the tuples of a 9x9 grid, or the garbage collector takes a sixth of their time.
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static SHARED: PyOnceLock<Vec<Py<PyTuple>>> = PyOnceLock::new();
        let Self(row @ ..9, column @ ..9, digit @ (None | Some(1..=9))) = self else {
            return self.new_tuple(py);
        };
        let shared = SHARED.get_or_try_init(py, || {
            let nth =
                |at: usize| Self(at / 90, at / 10 % 9, Some(at as i32 % 10).filter(|&it| it > 0));
            (0..810).map(|at| nth(at).new_tuple(py).map(Bound::unbind)).collect()
        })?;
        Ok(shared[90 * row + 10 * column + digit.unwrap_or(0) as usize].bind(py).clone())
    }
}

#[derive(IntoPyObject)]
pub struct StepState {
    technique: &'static str,
    rating: f64,
    placements: Triples,
    eliminations: Triples,
    cells: Pairs,
    title: String,
    text: String,
    links: Vec<String>,
    notation: String,
    focus: Pairs,
    pattern: Triples,
    digits: Vec<i32>,
    houses: Vec<(&'static str, usize)>,
    covers: Vec<(&'static str, usize)>,
    parts: Vec<(&'static str, Triples)>,
    arrows: Vec<(Triples, Triples, bool)>,
    grid: Vec<u8>,
    /// Each cell's candidates, as a little-endian mask of 16 bits, or 32 for over 16 digits.
    candidates: Vec<u8>,
}

/// What a step has besides, under other rules than classic.
#[derive(IntoPyObject)]
pub struct VariantState {
    /// Their indices.
    constraints: Vec<usize>,
    /// The cells of each house, and then of each cover.
    outlines: Vec<Pairs>,
    /// Its placements and eliminations in hidden cells, as whether it places, the cell and the digit.
    hidden: Vec<(bool, Cell, i32)>,
}

/// A step as Python takes it.
pub type Told = (StepState, Option<VariantState>);

pub fn tell(atlas: &Atlas, sheet: &Sheet, step: &Step) -> Told {
    let (shape, lesson) = (atlas.shape(), Lesson::new(atlas, sheet, step));
    let (width, shown) = (shape.width(), shape.cell_count());
    let pairs = |cells: &[Cell]| -> Pairs {
        cells
            .iter()
            .filter(|&&cell| cell < shown)
            .map(|cell| Coordinates(cell / width, cell % width, None))
            .collect()
    };
    let triples = |candidates: &[Candidate]| -> Triples {
        let on_grid = candidates.iter().filter(|each| each.cell < shown);
        on_grid
            .map(|&Candidate { cell, digit }| {
                Coordinates(cell / width, cell % width, Some(atlas.written(cell, digit)))
            })
            .collect()
    };
    let variant = (!atlas.rules().is_classic()).then(|| {
        let effects = step
            .placement
            .iter()
            .map(|each| (true, each))
            .chain(step.eliminations.iter().map(|each| (false, each)));
        let hidden = effects.filter(|(_, each)| each.cell >= shown);
        VariantState {
            constraints: lesson.constraints,
            outlines: lesson
                .houses
                .iter()
                .chain(&lesson.covers)
                .map(|&house| pairs(atlas.cells_of(house)))
                .collect(),
            hidden: hidden
                .map(|(places, each)| (places, each.cell, atlas.written(each.cell, each.digit)))
                .collect(),
        }
    });
    let arrows =
        lesson.arrows.iter().map(|arrow| (triples(&arrow.from), triples(&arrow.to), arrow.strong));
    let marks = sheet.marks[..shown].iter();
    let state = StepState {
        technique: step.technique.name(),
        rating: decimal(step.rating),
        placements: triples(step.placement.as_slice()),
        eliminations: triples(&step.eliminations),
        cells: pairs(&lesson.cells),
        title: lesson.title,
        text: lesson.text,
        links: lesson.links,
        notation: lesson.notation,
        focus: pairs(&lesson.focus),
        pattern: triples(&lesson.pattern),
        digits: digits_of(lesson.digits & shape.all_digits())
            .map(|digit| shape.digits().written(digit) as i32)
            .collect(),
        houses: lesson.houses.iter().map(|&house| atlas.label(house)).collect(),
        covers: lesson.covers.iter().map(|&house| atlas.label(house)).collect(),
        parts: lesson
            .parts
            .iter()
            .map(|part| (part.role.name(), triples(&part.candidates)))
            .collect(),
        arrows: arrows.filter(|(from, to, _)| !from.is_empty() && !to.is_empty()).collect(),
        grid: sheet.grid[..shown].to_vec(),
        candidates: match shape.digit_count() {
            ..=16 => marks.flat_map(|&marks| (marks as u16).to_le_bytes()).collect(),
            _ => marks.flat_map(|marks| marks.to_le_bytes()).collect(),
        },
    };
    (state, variant)
}

pub fn decimal(rating: Tenths) -> f64 {
    f64::from(rating) / 10.0
}
