//! Killer cages that cover the grid, and leave it one solution with no givens.

use super::{first_piece, neighbours, pick, written};
use crate::generate::general::Attempted;
use crate::generate::general::dig::{GeneralDig, LARGEST_MINIMAL, Prover};
use crate::rules::chunk::Puzzle;
use crate::rules::geometry::{Cell, Digit};
use crate::rules::{Constraint, Kind, Rules};
use crate::runtime::random::Stream;
use crate::runtime::threads::{Stopped, Watch};

/// The sizes that cages aim for, each as often as it is listed.
const SIZES: [usize; 10] = [2, 2, 2, 2, 3, 3, 3, 4, 4, 5];

/// How often cages are grown again around an ambiguity, before it is cut out as a cage of one cell.
const REGROWTHS: usize = 6;

/// The most cells among which cages have their usual sizes, if some house lacks a digit.
const MOST_LOOSE_CELLS: usize = 64;

/// The most digits with which overlapping grids do without givens.
const LARGEST_OVERLAPPING: usize = 12;

/// Whether a killer of this shape can be proved to need no givens in a bearable time.
pub fn can_be_bare(rules: &Rules) -> bool {
    let is_overlapping = rules.shape().corners().len() > 1;
    rules.digit_count() <= if is_overlapping { LARGEST_OVERLAPPING } else { LARGEST_MINIMAL }
}

/// The rules with cages over every cell that has none.
pub fn add(
    rules: &Rules,
    grid: &[Digit],
    stream: &mut Stream,
    watch: &dyn Watch,
) -> Attempted<Rules> {
    let mut is_free = vec![true; grid.len()];
    let old = rules.stated().filter(|old| old.kind == Kind::Cage);
    old.flat_map(|old| &old.cells).for_each(|&cell| is_free[cell] = false);
    let (mut cages, mut regrowths) = (Vec::new(), 0..REGROWTHS);
    loop {
        grow(rules, grid, &mut is_free, &mut cages, &SIZES, stream);
        let added = cages.iter().map(|cage| summed(rules, cage, grid));
        let killer =
            rules.with_constraints(rules.constraints().iter().cloned().chain(added).collect())?;
        let needed = needed_givens(&killer, grid, &cages, watch)?;
        if needed.is_empty() {
            return Ok(killer);
        }
        if regrowths.next().is_some() {
            let is_near =
                |&cell: &Cell| neighbours(rules, cell).chain([cell]).any(|at| needed.contains(&at));
            let freed = cages.extract_if(.., |cage| cage.iter().any(is_near));
            freed.flatten().for_each(|cell| is_free[cell] = true);
        } else {
            cages = cages.into_iter().flat_map(|cage| cut(rules, cage, &needed)).collect();
        }
    }
}

/// The cage over some cells of a full grid.
pub fn summed(rules: &Rules, cells: &[Cell], grid: &[Digit]) -> Constraint {
    Constraint::new(Kind::Cage, cells, [cells.iter().map(|&cell| written(rules, grid, cell)).sum()])
}

/// Grows a cage from each free cell, in a random order, to one of `sizes`. One that stays alone
/// joins a neighbour.
pub fn grow(
    rules: &Rules,
    grid: &[Digit],
    is_free: &mut [bool],
    cages: &mut Vec<Vec<Cell>>,
    sizes: &[usize],
    stream: &mut Stream,
) {
    // Large cages take too long to prove on a large grid, or without the totals of full houses.
    // One with every digit says nothing.
    let shape = rules.shape();
    let is_loose =
        shape.cell_count() > MOST_LOOSE_CELLS && !shape.houses().all(|it| shape.is_full(it));
    let (sizes, largest): (&[usize], _) = match rules.digit_count() {
        count if count > 12 || is_loose => (&[2], 3),
        count => (sizes, 5.min(count - 1)),
    };
    let takes = |cage: &[Cell], cell: Cell| {
        cage.len() < largest && cage.iter().all(|&member| grid[member] != grid[cell])
    };
    let mut starts = Vec::from_iter(rules.shape().cells().filter(|&cell| is_free[cell]));
    stream.shuffle(&mut starts);
    for first in starts {
        if !std::mem::take(&mut is_free[first]) {
            continue;
        }
        let mut cage = vec![first];
        for _ in 1..pick(sizes, stream).unwrap_or(1) {
            // A cell counts once for each edge that it shares, which keeps cages compact.
            let around = cage.iter().flat_map(|&cell| neighbours(rules, cell));
            let around = Vec::from_iter(around.filter(|&cell| is_free[cell] && takes(&cage, cell)));
            let Some(cell) = pick(&around, stream) else { break };
            is_free[cell] = false;
            cage.push(cell);
        }
        let hosts = cages.iter_mut().filter(|host| {
            cage.len() == 1
                && takes(host, first)
                && neighbours(rules, first).any(|at| host.contains(&at))
        });
        match hosts.min_by_key(|host| host.len()) {
            Some(host) => host.push(first),
            None => cages.push(cage),
        }
    }
}

/// The cells of the cages that keep their givens, when they are dug in turn from the full grid.
fn needed_givens(
    killer: &Rules,
    grid: &[Digit],
    cages: &[Vec<Cell>],
    watch: &dyn Watch,
) -> Result<Vec<Cell>, Stopped> {
    if !can_be_bare(killer) {
        return Ok(Vec::new());
    }
    let (mut prover, mut bare, mut count) = (Prover::new(killer), grid.to_vec(), 0);
    // Often none does, and one search tells.
    cages.iter().flatten().for_each(|&cell| bare[cell] = 0);
    prover.search_all(
        killer,
        [Puzzle::new(killer, &bare)].into_iter(),
        2,
        watch,
        |_, found, _| count = found,
    )?;
    if count == 1 {
        return Ok(Vec::new());
    }
    let mut digs =
        [GeneralDig::new(grid.to_vec(), cages.iter().flat_map(|cage| cage.chunks(1)).collect(), 0)];
    prover.dig_all(killer, &mut digs, watch)?;
    Ok(cages.iter().flatten().copied().filter(|&cell| digs[0].givens[cell] != 0).collect())
}

/// The cages that come of cutting out each `needed` cell, as a cage of its own.
fn cut(rules: &Rules, cage: Vec<Cell>, needed: &[Cell]) -> Vec<Vec<Cell>> {
    let (givens, mut rest): (Vec<_>, Vec<_>) = cage.iter().partition(|cell| needed.contains(cell));
    let mut pieces = Vec::from_iter(givens.into_iter().map(|cell| vec![cell]));
    while !rest.is_empty() {
        let piece = first_piece(rules, &rest);
        rest.retain(|cell| !piece.contains(cell));
        pieces.push(piece);
    }
    pieces
}
