//! A few parts that have no solution, and from which none can go.
//!
//! A broken puzzle has many such sets. The search starts from the smallest neighbourhood that fails
//! quickly, and drops parts from the outside in, so that it ends at one that a person can follow.

use super::bench::{Bench, Finding, Meaning, Part, PartId};
use super::{GROWTH, rations};
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::Cell;
use crate::runtime::ration::UNRATIONED;
use crate::runtime::threads::{Stopped, Watch};

/// How many cells are tried as the centre of a neighbourhood.
const MOST_CENTRES: usize = 100;

/// The [cause and the conflict](super::Diagnosis) of a puzzle that has no solution.
pub fn find(puzzle: Puzzle, watch: &dyn Watch) -> Result<(Vec<Part>, Vec<Part>), Stopped> {
    let bench = &mut Bench::new(puzzle, None, watch);
    let near = neighbourhood(bench)?.unwrap_or_else(|| bench.all());
    let cause = shrink(bench, near, Meaning::InPuzzle)?;
    if !bench.has_exemptions(&cause) {
        return Ok((bench.parts(&cause), bench.parts(&cause)));
    }
    // The ratios that a negative rule bans are those of the dots, so it may also be looser alone.
    let fails_alone = bench.search(&cause, Meaning::Alone, UNRATIONED)? == Finding::Refuted;
    let start = if fails_alone { cause.clone() } else { bench.all() };
    let conflict = shrink(bench, start, Meaning::Alone)?;
    Ok((bench.parts(if fails_alone { &cause } else { &conflict }), bench.parts(&conflict)))
}

/// The fewest parts that touch one house, or else the houses of one cell, and are quickly refuted.
fn neighbourhood(bench: &mut Bench) -> Result<Option<Vec<PartId>>, Stopped> {
    let shape = bench.whole.shape().clone();
    let around =
        |cell: Cell| shape.houses_of(cell).flat_map(|it| shape.house(it)).copied().collect();
    let centres = shape.cells().step_by(shape.cells().count().div_ceil(MOST_CENTRES));
    let houses = shape.houses().map(<[Cell]>::to_vec);
    let tiers: [Vec<Vec<Cell>>; 2] = [houses.collect(), centres.map(around).collect()];
    for areas in tiers {
        let mut sets = Vec::from_iter(areas.iter().map(|area| {
            let mut is_inside = vec![false; shape.total_cell_count()];
            area.iter().for_each(|&cell| is_inside[cell] = true);
            let touches = |&id: &PartId| {
                bench.cells(id).is_empty() || bench.cells(id).iter().any(|&cell| is_inside[cell])
            };
            Vec::from_iter(bench.all().into_iter().filter(touches))
        }));
        sets.sort_by_key(Vec::len);
        sets.dedup();
        for set in sets {
            if bench.is_complete(&set)
                && bench.search(&set, Meaning::InPuzzle, 0)? == Finding::Refuted
            {
                return Ok(Some(set));
            }
        }
    }
    Ok(None)
}

/// Drops parts from some that have no solution, for as long as the rest has none.
///
/// They go in runs, which grow while that succeeds. A part that cannot be decided within the ration
/// stays until the next round, so the set is always one of the easier to refute. Starting afresh in
/// other orders, for a set that is easier still, costs more than it saves.
fn shrink(
    bench: &mut Bench,
    mut kept: Vec<PartId>,
    meaning: Meaning,
) -> Result<Vec<PartId>, Stopped> {
    let mut needed = Vec::new();
    for ration in rations() {
        let mut queue = Vec::from_iter(kept.iter().copied().filter(|id| !needed.contains(id)));
        if queue.is_empty() {
            break;
        }
        let (mut anchors, mut length) = (needed.clone(), if ration == 0 { queue.len() } else { 1 });
        sort_nearest_first(bench, &mut queue, &anchors);
        while !queue.is_empty() {
            length = length.min(queue.len());
            let mut run = queue[queue.len() - length..].to_vec();
            run.sort_unstable();
            let stays = |id: &PartId| run.binary_search(id).is_err();
            let rest = Vec::from_iter(kept.iter().copied().filter(stays));
            let share = if length == 1 { ration } else { ration / GROWTH };
            let finding = match bench.is_complete(&rest) {
                true => bench.search(&rest, meaning, share)?,
                false => Finding::Solved,
            };
            if finding == Finding::Refuted {
                queue.truncate(queue.len() - length);
                (kept, length) = (rest, 2 * length);
                // What was needed stays so, unless its meaning or its cells were the reason.
                needed.retain(|&id| meaning == Meaning::InPuzzle && !bench.declares_cells(id));
            } else if length > 1 {
                length /= 2;
            } else {
                needed.extend(queue.pop().filter(|_| finding == Finding::Solved));
                anchors.extend(run);
                sort_nearest_first(bench, &mut queue, &anchors);
            }
        }
    }
    Ok(kept)
}

/// Sorts parts by how often their cells share a house with those of the `anchors`. Pencil marks come
/// last, since the givens often say the same.
fn sort_nearest_first(bench: &Bench, parts: &mut [PartId], anchors: &[PartId]) {
    let shape = bench.whole.shape();
    let houses = |id: PartId| bench.cells(id).iter().flat_map(|&cell| shape.houses_of(cell));
    let mut visits = vec![0; shape.houses().len()];
    anchors.iter().flat_map(|&id| houses(id)).for_each(|house| visits[house] += 1);
    parts.sort_by_cached_key(|&id| {
        let nearness = 16 * houses(id).map(|house| visits[house]).sum::<usize>();
        let is_marks = matches!(bench.part(id), Part::Digits(_, digits) if digits.count_ones() > 1);
        (is_marks, std::cmp::Reverse(nearness / bench.cells(id).len().max(1)))
    });
}
