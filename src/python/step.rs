//! A step as the dictionary that `bitdoku.Step` holds and pickles: see `docs/rating.md`.

use pyo3::prelude::*;

use crate::logic::Tenths;
use crate::logic::classic::{Candidate, Position, Step};
use crate::solve::classic::grid::{CELLS, Grid, House, column_of, row_of};
use crate::solve::classic::sets::Cells;

type Triples = Vec<(usize, usize, u8)>;

#[derive(IntoPyObject)]
pub struct StepState {
    technique: &'static str,
    rating: f64,
    placements: Triples,
    eliminations: Triples,
    cells: Vec<(usize, usize)>,
    title: String,
    text: String,
    links: Vec<String>,
    notation: String,
    focus: Vec<(usize, usize)>,
    pattern: Triples,
    digits: Vec<usize>,
    houses: Vec<(&'static str, usize)>,
    covers: Vec<(&'static str, usize)>,
    parts: Vec<(&'static str, Triples)>,
    arrows: Vec<(Triples, Triples, bool)>,
    grid: Grid,
    /// Each cell's candidates, as a little-endian 16-bit mask.
    candidates: Vec<u8>,
}

impl StepState {
    pub fn new(position: &Position, step: &Step) -> Self {
        let lesson = step.lesson(position);
        let arrows = lesson.arrows.iter();
        Self {
            technique: step.technique.name(),
            rating: decimal(step.rating),
            placements: triples(step.placement.as_slice()),
            eliminations: triples(&step.eliminations),
            cells: pairs(lesson.cells),
            title: lesson.title,
            text: lesson.text,
            links: lesson.links,
            notation: lesson.notation,
            focus: pairs(lesson.focus),
            pattern: triples(&lesson.pattern),
            digits: lesson.digits.iter().map(usize::from).collect(),
            houses: lesson.houses.into_iter().map(house).collect(),
            covers: lesson.covers.into_iter().map(house).collect(),
            parts: lesson.parts.iter().map(|p| (p.role.name(), triples(&p.candidates))).collect(),
            arrows: arrows.map(|a| (triples(&a.from), triples(&a.to), a.strong)).collect(),
            grid: *position.grid(),
            candidates: (0..CELLS)
                .flat_map(|cell| position.marks(cell).bits().to_le_bytes())
                .collect(),
        }
    }
}

pub fn decimal(rating: Tenths) -> f64 {
    f64::from(rating) / 10.0
}

fn triples(candidates: &[Candidate]) -> Triples {
    candidates.iter().map(|c| (row_of(c.cell), column_of(c.cell), c.digit)).collect()
}

fn pairs(cells: Cells) -> Vec<(usize, usize)> {
    cells.iter().map(|cell| (row_of(cell), column_of(cell))).collect()
}

fn house(house: House) -> (&'static str, usize) {
    (["row", "column", "box"][house.index() / 9], house.index() % 9)
}
