//! Rules on where digits lie in the whole of a grid.

use std::collections::BTreeSet;

use super::Entry;
use crate::rules::constraints::Value;
use crate::rules::geometry::Cell;
use crate::rules::{HouseKind, Shape};

/// Whether the cells that hold one of `inside` can make one area of `size` cells, or of any if 0.
pub fn is_connected(
    shape: &Shape,
    cells: &[Cell],
    digits: &[Entry],
    inside: &[Value],
    size: Value,
) -> bool {
    let those = |blank: bool| -> BTreeSet<Cell> {
        let is_in = |digit: &Entry| digit.map_or(blank, |digit| inside.contains(&digit));
        cells.iter().zip(digits).filter(|(_, digit)| is_in(digit)).map(|(&cell, _)| cell).collect()
    };
    let (sure, possible) = (those(false), those(true));
    let piece = sure.first().map_or(possible.clone(), |&first| piece(shape, first, possible));
    sure.is_subset(&piece)
        && !piece.is_empty()
        && (size == 0 || (sure.len()..=piece.len()).contains(&(size as usize)))
}

/// Whether the labels, which follow the grid's digits, divide it into regions of this size.
pub fn is_divided(shape: &Shape, entries: &[Entry], size: Value) -> bool {
    let (digits, labels) = entries.split_at(shape.cell_count());
    if labels.contains(&None) {
        return true;
    }
    let region = |label| (0..labels.len()).filter(move |&cell| labels[cell] == Some(label));
    let regions = (1..=labels.len() as Value / size).map(|it| BTreeSet::from_iter(region(it)));
    let is_region = |cells: BTreeSet<Cell>| {
        let held = Vec::from_iter(cells.iter().filter_map(|&cell| digits[cell]));
        BTreeSet::from_iter(&held).len() == held.len()
            && cells.len() == size as usize
            && cells.first().is_some_and(|&first| piece(shape, first, cells.clone()) == cells)
    };
    regions.clone().is_sorted_by_key(|cells| cells.first().copied()) && { regions }.all(is_region)
}

/// Whether a line, which the grid's digits follow, has this rank among the readings.
pub fn has_rank(shape: &Shape, entries: &[Entry], rank: Value, may_tie: bool) -> bool {
    let (line, grid) = entries.split_at(shape.width());
    if grid.contains(&None) {
        // Each digit starts four readings.
        return line[0]
            .is_none_or(|first| first - Value::from(shape.digits().lowest) == (rank - 1) / 4);
    }
    let readings = readings(shape, grid);
    readings.iter().filter(|other| other[..] < *line).count() + 1 == rank as usize
        && (may_tie || readings.iter().filter(|other| other[..] == *line).count() == 1)
}

/// Whether the readings that are complete all differ.
pub fn has_no_ties(shape: &Shape, grid: &[Entry]) -> bool {
    let mut seen = BTreeSet::new();
    readings(shape, grid).into_iter().all(|line| line.contains(&None) || seen.insert(line))
}

/// Each row and column, in both directions.
fn readings(shape: &Shape, grid: &[Entry]) -> Vec<Vec<Entry>> {
    let lines = shape.houses_of_kind(HouseKind::Row).chain(shape.houses_of_kind(HouseKind::Column));
    let forwards = lines.map(|cells| Vec::from_iter(cells.iter().map(|&cell| grid[cell])));
    forwards.flat_map(|line| [line.iter().rev().copied().collect(), line]).collect()
}

/// The cells that can be reached from `first`, by steps across an edge to one of `rest`.
fn piece(shape: &Shape, first: Cell, mut rest: BTreeSet<Cell>) -> BTreeSet<Cell> {
    let (mut piece, mut pending) = (BTreeSet::new(), vec![first]);
    while let Some(cell) = pending.pop() {
        if rest.remove(&cell) {
            piece.insert(cell);
            let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| shape.step(cell, by));
            pending.extend(around.into_iter().flatten());
        }
    }
    piece
}
