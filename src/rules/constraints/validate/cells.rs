//! Whether a constraint's cells lie as its kind needs.

use super::{Fit, Misfit, demand, strictly, within};
use crate::rules::constraints::{
    Arithmetic, Clue, Constraint, Division, Form, Kind, Placement, Repeats, window,
};
use crate::rules::geometry::{Cell, MAX_SIZE};
use crate::rules::{HouseKind, Shape};

/// How many places the grid or the hidden group of a connected area may have.
const MAX_AREA: usize = 1536;

pub fn check(shape: &Shape, &Constraint { kind, ref cells, .. }: &Constraint) -> Fit {
    let Form { placement, repeats, .. } = *kind.form();
    demand(
        cells.iter().all(|&cell| shape.is_cell(cell)),
        format_args!("has a cell off the {}x{} grid", shape.height(), shape.width()),
    )?;
    let (unique, twice) = count_unique(cells);

    let longest = 2 * shape.total_cell_count();
    let (allowed, may_come_back) = match placement {
        Placement::Global | Placement::Nested => (0..=0, false),
        Placement::Lone => (1..=1, false),
        Placement::Pair => (2..=2, false),
        Placement::Area | Placement::Path | Placement::Flat => (1..=longest, false),
        Placement::Partition => (2 * shape.cell_count()..=2 * shape.cell_count(), false),
        Placement::Listed | Placement::Runs | Placement::Straight => (1..=longest, true),
        Placement::Endless => (1..=super::MAX_NAMED_CELLS, true),
        Placement::Twins | Placement::Led => (2..=longest, true),
        Placement::Line(shortest) => (shortest..=longest, true),
    };
    let digits = usize::from(window(shape, cells).count);
    match repeats {
        Repeats::Distinct if !kind.is_global() => within("cell count", unique, 1..=digits)?,
        Repeats::Spaced => within("cell count", unique, 1..=digits.div_ceil(2))?,
        Repeats::Distinct | Repeats::Free => {}
    }
    strictly(within("cell count", cells.len(), allowed))?;
    if let Some(cell) = twice.filter(|_| !may_come_back) {
        return Err(Misfit::Malformed(format!("has {} twice", shape.cell_name(cell))));
    }
    let compared = usize::from(window(shape, compared(kind, cells)).count);
    demand(
        compared <= MAX_SIZE,
        format_args!("compares cells with {compared} digits between them, and may have {MAX_SIZE}"),
    )?;
    check_placement(shape, placement, cells)?;
    check_division(shape, kind, cells)
}

/// How many different cells there are, and the lowest that comes twice.
fn count_unique(cells: &[Cell]) -> (usize, Option<Cell>) {
    if cells.is_sorted_by(|a, b| a < b) {
        return (cells.len(), None);
    }
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    let twice = sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    sorted.dedup();
    (sorted.len(), twice)
}

/// The cells whose digits must fit one mask.
fn compared(kind: Kind, cells: &[Cell]) -> &[Cell] {
    match *kind.form() {
        Form { placement: Placement::Led, .. } => &cells[1..],
        Form { placement: Placement::Partition, .. }
        | Form { clue: Clue::Fillings | Clue::Breaks, .. } => &[],
        Form { arithmetic: Arithmetic::NoSum, .. } | Form { repeats: Repeats::Distinct, .. } => {
            cells
        }
        _ => &[],
    }
}

fn check_placement(shape: &Shape, placement: Placement, cells: &[Cell]) -> Fit {
    match placement {
        Placement::Twins => demand(cells.len().is_multiple_of(2), "needs as many clones as cells"),
        Placement::Straight => {
            demand(is_straight(shape, cells), "must run along a row or a column")
        }
        Placement::Flat => {
            let group = shape.group_of(cells[0]);
            demand(
                cells.iter().all(|&cell| shape.group_of(cell) == group),
                "must lie in the grid, or in one group of hidden cells",
            )?;
            let area = group.map_or(shape.cell_count(), |group| group.cells().len());
            demand(area <= MAX_AREA, format_args!("may lie among {MAX_AREA} cells, not {area}"))
        }
        Placement::Partition => {
            let labels = shape.group_of(cells[shape.cell_count()]).map(|group| group.cells());
            let expected = (0..shape.cell_count()).chain(labels.unwrap_or_default());
            demand(
                shape.corners().len() <= 1 && expected.eq(cells.iter().copied()),
                "needs one grid, and a hidden cell for each of its cells",
            )
        }
        _ => Ok(()),
    }
}

fn check_division(shape: &Shape, kind: Kind, cells: &[Cell]) -> Fit {
    let (side, regions) = (shape.width(), shape.houses_of_kind(HouseKind::Region));
    let is_one_grid = shape.corners().len() <= 1;
    if let Division::Places(house_kind) = kind.form().division {
        let homes = |&cell| shape.houses_of(cell).filter(|&it| shape.house_kind(it) == house_kind);
        let home = ["row", "column", "box or region"][house_kind as usize];
        demand(cells.iter().all(|it| homes(it).count() > 0), format_args!("must lie in a {home}"))?;
        let is_plain = cells.iter().all(|cell| homes(cell).count() == 1);
        return demand(is_plain, format_args!("lies in more than one {home}, where grids overlap"));
    }
    demand(!kind.needs_regions() || regions.len() > 0, "needs a grid with boxes or regions")?;
    match kind.form().division {
        Division::Windows => {
            demand(is_one_grid && shape.height() == side, "needs one square grid")?;
            demand(side > 1 && side.isqrt().pow(2) == side, "needs a size of 4, 9, 16 or 25")?;
            within("window size", side, 1..=shape.digit_count())
        }
        Division::SamePlaces => {
            let lengths = regions.clone().map(<[Cell]>::len);
            let is_even = lengths.clone().min() == lengths.max();
            demand(is_one_grid && is_even, "needs one grid, with regions of one size")?;
            within("region count", regions.len(), 1..=shape.digit_count())
        }
        Division::WithGrid => {
            demand(shape.is_square() && side > 1, "needs a square grid whose rows hold every digit")
        }
        _ => Ok(()),
    }
}

/// Whether the cells make a row or a column, from either end.
fn is_straight(shape: &Shape, cells: &[Cell]) -> bool {
    let lines = shape.houses_of(cells[0]).filter(|&it| shape.house_kind(it) != HouseKind::Region);
    lines.map(|it| shape.house(it)).any(|line| line == cells || line.iter().rev().eq(cells))
}
