//! Refusing constraints that are malformed, or that no digits could keep.

use std::ops::RangeInclusive;

use super::{Constraint, Impossible, Kind, NO_REGION, Rules};
use crate::geometry::Cell;

/// How many cells the constraints of one puzzle may name in all.
const MAX_NAMED_CELLS: usize = 20_000;
/// How many digits an arrow's bulb may have.
const MAX_BULB: usize = 4;

type Verdict = Result<(), String>;

/// Fails on the first constraint that does not fit the grid of `rules`.
pub fn validate(rules: &Rules, constraints: &[Constraint]) -> Result<(), Impossible> {
    let named: usize = constraints.iter().map(|constraint| constraint.cells.len()).sum();
    if named > MAX_NAMED_CELLS {
        let cause = format!("constraints may name {MAX_NAMED_CELLS} cells in all, not {named}");
        return Err(Impossible(cause));
    }
    constraints.iter().try_for_each(|constraint| {
        let verdict = check_cells(rules, constraint).and_then(|()| check_values(rules, constraint));
        verdict.map_err(|cause| {
            let first = constraint.cells.first().filter(|&&cell| cell < rules.cell_count());
            let place = first.map_or(String::new(), |&at| format!(" at {}", rules.cell_name(at)));
            Impossible(format!("the {}{place} {cause}", constraint.kind))
        })
    })
}

fn check_cells(rules: &Rules, Constraint { kind, cells, .. }: &Constraint) -> Verdict {
    use Kind::*;
    let (size, cell_count) = (rules.size(), rules.cell_count());
    if cells.iter().any(|&cell| cell >= cell_count) {
        return Err(format!("has a cell off the {size}x{size} grid"));
    }
    let mut unique = cells.clone();
    unique.sort_unstable();
    let twice = unique.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
    unique.dedup();

    let longest = 2 * cell_count;
    let (count, allowed) = match kind {
        _ if kind.is_global() => (cells.len(), 0..=0),
        Diagonal | ExtraRegion | Cage | Thermo | Renban => (unique.len(), 1..=size),
        Nabner => (unique.len(), 1..=size.div_ceil(2)),
        Difference | Ratio | Xv => (cells.len(), 2..=2),
        Sandwich | XSum | Skyscraper => (cells.len(), size..=size),
        Arrow | Between | Lockout | Clone => (cells.len(), 2..=longest),
        DoubleArrow => (cells.len(), 3..=longest),
        _ => (cells.len(), 1..=longest),
    };
    within("cell count", count, allowed)?;

    match (kind, twice) {
        (Diagonal | ExtraRegion | Cage | Thermo | Difference | Ratio | Xv, Some(cell))
        | (Quadruple | Custom, Some(cell)) => Err(format!("has {} twice", rules.cell_name(cell))),
        (Clone, _) => demand(cells.len() % 2 == 0, "needs as many clones as cells"),
        (Sandwich | XSum | Skyscraper, _) => {
            demand(is_straight(rules, cells), "must run along a row or a column")
        }
        (Windoku, _) => demand(size.isqrt().pow(2) == size, "needs a size of 4, 9, 16 or 25"),
        (Disjoint | RegionSum, _) => {
            demand(rules.houses().len() > 2 * size, "needs a grid with boxes or regions")
        }
        (BoxIndexer, _) => demand(
            cells.iter().all(|&cell| rules.regions()[cell] != NO_REGION),
            "must lie in a box or region",
        ),
        _ => Ok(()),
    }
}

fn check_values(rules: &Rules, Constraint { kind, cells, values }: &Constraint) -> Verdict {
    use Kind::*;
    let (size, count) = (rules.size(), cells.len());
    let triangle = |top: usize| top * (top + 1) / 2;
    let (what, allowed) = match kind {
        Cage if !values.is_empty() => {
            ("sum", triangle(count)..=triangle(size) - triangle(size - count))
        }
        LittleKiller => ("sum", count..=count * size),
        Sandwich => ("sum", 0..=triangle(size - 1) - 1),
        XSum => ("sum", 1..=triangle(size)),
        Xv => {
            demand(matches!(values[..], [5] | [10]), "needs a sum of 5 or 10")?;
            ("sum", 2..=2 * size)
        }
        Skyscraper => ("count", 1..=size),
        Arrow => ("bulb length", 1..=MAX_BULB.min(count - 1)),
        Whispers | Lockout => ("gap", 0..=size - 1),
        Difference => ("difference", 1..=size - 1),
        Ratio => ("ratio", 2..=size),
        Quadruple | Custom => {
            match kind {
                Quadruple => within("digit count", values.len(), 0..=count)?,
                _ => demand(values.len() % count == 0, "needs a digit for each cell of a filling")?,
            }
            return values.iter().try_for_each(|&digit| within("digit", digit as usize, 1..=size));
        }
        _ => return demand(values.is_empty(), "takes no value"),
    };
    match values[..] {
        [value] => within(what, value as usize, allowed),
        _ => Err(format!("needs one {what}")),
    }
}

/// Whether as many cells as the size make a row or a column, from either end.
fn is_straight(rules: &Rules, cells: &[Cell]) -> bool {
    let mut lines = rules.houses_of(cells[0]).take(2).map(|house| rules.house(house));
    lines.any(|line| line == cells || line.iter().rev().eq(cells))
}

fn within(what: &str, found: usize, allowed: RangeInclusive<usize>) -> Verdict {
    match allowed.into_inner() {
        (least, most) if (least..=most).contains(&found) => Ok(()),
        (least, most) if least == most => Err(format!("needs a {what} of {least}, not {found}")),
        (least, most) => Err(format!("needs a {what} from {least} to {most}, not {found}")),
    }
}

fn demand(is_met: bool, cause: &str) -> Verdict {
    if is_met { Ok(()) } else { Err(cause.into()) }
}
