//! Refusing constraints that are malformed, or that no digits could keep.

use std::ops::RangeInclusive;

use super::{Clue, Constraint, Division, Form, Placement, Repeats};
use crate::rules::geometry::Cell;
use crate::rules::{HouseKind, Impossible, Shape};

/// How many cells the constraints of one puzzle may name in all.
const MAX_NAMED_CELLS: usize = 20_000;
/// How many digits an arrow's bulb may have.
const MAX_BULB: usize = 4;

/// Fails with the cause, in words that follow the name of the constraint.
type Fit = Result<(), String>;

/// Fails on the first constraint that does not fit the shape.
pub fn validate(shape: &Shape, constraints: &[Constraint]) -> Result<(), Impossible> {
    let named: usize = constraints.iter().map(|constraint| constraint.cells.len()).sum();
    if named > MAX_NAMED_CELLS {
        let cause = format!("constraints may name {MAX_NAMED_CELLS} cells in all, not {named}");
        return Err(Impossible(cause));
    }
    constraints.iter().try_for_each(|constraint| {
        let fit = check_cells(shape, constraint).and_then(|()| check_values(shape, constraint));
        fit.map_err(|cause| {
            let first = constraint.cells.first().filter(|&&cell| cell < shape.cell_count());
            let place = first.map_or(String::new(), |&at| format!(" at {}", shape.cell_name(at)));
            Impossible(format!("the {}{place} {cause}", constraint.kind))
        })
    })
}

fn check_cells(shape: &Shape, Constraint { kind, cells, .. }: &Constraint) -> Fit {
    let Form { placement, division, repeats, .. } = *kind.form();
    let (digits, cell_count) = (shape.digit_count(), shape.cell_count());
    if cells.iter().any(|&cell| cell >= cell_count) {
        return Err(format!("has a cell off the {}x{} grid", shape.height(), shape.width()));
    }
    let mut unique = cells.clone();
    unique.sort_unstable();
    let twice = unique.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    unique.dedup();

    let longest = 2 * cell_count;
    let (allowed, may_come_back) = match placement {
        Placement::Global => (0..=0, false),
        Placement::Pair => (2..=2, false),
        Placement::Area | Placement::Path => (1..=longest, false),
        Placement::Listed | Placement::Runs => (1..=longest, true),
        Placement::Twins => (2..=longest, true),
        Placement::Line(shortest) => (shortest..=longest, true),
        Placement::Straight => (shape.width()..=shape.width(), true),
    };
    match repeats {
        Repeats::Distinct if !kind.is_global() => within("cell count", unique.len(), 1..=digits)?,
        Repeats::Spaced => within("cell count", unique.len(), 1..=digits.div_ceil(2))?,
        Repeats::Distinct | Repeats::Free => within("cell count", cells.len(), allowed)?,
    }
    if let Some(cell) = twice.filter(|_| !may_come_back) {
        return Err(format!("has {} twice", shape.cell_name(cell)));
    }

    match (placement, division) {
        (Placement::Twins, _) => demand(cells.len() % 2 == 0, "needs as many clones as cells"),
        (Placement::Straight, _) => {
            demand(is_straight(shape, cells), "must run along a row or a column")
        }
        (_, Division::Windows) => {
            demand(digits.isqrt().pow(2) == digits, "needs a size of 4, 9, 16 or 25")
        }
        (_, Division::Places(house_kind)) => demand(
            cells.iter().all(|&cell| shape.house_through(cell, house_kind).is_some()),
            "must lie in a box or region",
        ),
        _ => demand(
            !kind.needs_regions() || shape.houses_of_kind(HouseKind::Region).len() > 0,
            "needs a grid with boxes or regions",
        ),
    }
}

fn check_values(shape: &Shape, Constraint { kind, cells, values }: &Constraint) -> Fit {
    let (top, count) = (shape.digit_count(), cells.len());
    let triangle = |top: usize| top * (top + 1) / 2;
    let all_digits = || values.iter().try_for_each(|&each| within("digit", each as usize, 1..=top));
    let (what, allowed) = match kind.form().clue {
        Clue::Unclued => return demand(values.is_empty(), "takes no value"),
        Clue::CageSum if values.is_empty() => return Ok(()),
        Clue::CageSum => ("sum", triangle(count)..=triangle(top) - triangle(top - count)),
        Clue::CellSum => ("sum", count..=count * top),
        Clue::InnerSum => ("sum", 0..=triangle(top - 1) - 1),
        Clue::PrefixSum => ("sum", 1..=triangle(top)),
        Clue::FiveOrTen => {
            demand(matches!(values[..], [5] | [10]), "needs a sum of 5 or 10")?;
            ("sum", 2..=2 * top)
        }
        Clue::Count => ("count", 1..=top),
        Clue::BulbLength => ("bulb length", 1..=MAX_BULB.min(count - 1)),
        Clue::Gap => ("gap", 0..=top - 1),
        Clue::Distance => ("difference", 1..=top - 1),
        Clue::Factor => ("ratio", 2..=top),
        Clue::Digits => return within("digit count", values.len(), 0..=count).and(all_digits()),
        Clue::Fillings => {
            demand(values.len() % count == 0, "needs a digit for each cell of a filling")?;
            return all_digits();
        }
    };
    match values[..] {
        [value] => within(what, value as usize, allowed),
        _ => Err(format!("needs one {what}")),
    }
}

/// Whether the cells make a row or a column, from either end.
fn is_straight(shape: &Shape, cells: &[Cell]) -> bool {
    let lines = [HouseKind::Row, HouseKind::Column].map(|kind| shape.house_through(cells[0], kind));
    lines.into_iter().flatten().any(|line| line == cells || line.iter().rev().eq(cells))
}

fn within(what: &str, found: usize, allowed: RangeInclusive<usize>) -> Fit {
    match allowed.into_inner() {
        (least, most) if (least..=most).contains(&found) => Ok(()),
        (least, most) if least == most => Err(format!("needs a {what} of {least}, not {found}")),
        (least, most) => Err(format!("needs a {what} from {least} to {most}, not {found}")),
    }
}

fn demand(is_met: bool, cause: &str) -> Fit {
    if is_met { Ok(()) } else { Err(cause.into()) }
}
