//! Irregular regions that are sure to have a solution.
//!
//! Many random layouts have none, and at large sizes none can be found. So regions start as boxes
//! over a full grid, and trade cells two at a time, as long as the grid can be mended to suit.

use super::{SIDES, first_piece, neighbours, pick};
use crate::generate::general::Attempted;
use crate::generate::general::fill::Filler;
use crate::rules::geometry::{Cell, Digit};
use crate::rules::{HouseKind, Impossible, Kind, NO_REGION, Rules};
use crate::runtime::random::Stream;
use crate::runtime::threads::Watch;

/// How long to look for trades. It is enough for all but the tightest rules.
const OFFERS_PER_CELL: usize = 40;
/// The [`likeness`] to stop at, and the most that will do, in percent of the cells.
const AIM: usize = 65;
const TOLERANCE: usize = 80;

/// The rules with the regions that the trades start from: boxes, or else pieces of bands.
pub fn first_rules(rules: &Rules) -> Result<Rules, Impossible> {
    if let Some(kind) =
        rules.constraints().iter().find_map(|old| old.find_kind(Kind::needs_regions))
    {
        return Err(Impossible(format!(
            "variant 'jigsaw' moves the regions that the {kind} needs"
        )));
    }
    if rules.shape().boxes().is_some() {
        return Ok(rules.clone());
    }
    if rules.shape().regions().iter().any(|&region| region != NO_REGION) {
        return Err(Impossible("variant 'jigsaw' makes regions, but the rules have theirs".into()));
    }
    let (size, mut regions) = (rules.digit_count(), vec![0; rules.cell_count()]);
    // On the largest grids, no solution is found for thick bands.
    let bands = size / if size > 17 { 2 } else { size.isqrt() };
    for band in 0..bands {
        let rows = band * size / bands..(band + 1) * size / bands;
        let cells = (0..size).flat_map(|column| rows.clone().map(move |row| row * size + column));
        cells.enumerate().for_each(|(at, cell)| regions[cell] = (rows.start + at / size) as u8);
    }
    with_regions(rules, regions)
}

/// The rules with rows for regions. They allow every grid that any regions do, but trade poorly.
pub fn loosest_rules(rules: &Rules) -> Result<Rules, Impossible> {
    with_regions(
        rules,
        (0..rules.cell_count()).map(|cell| (cell / rules.shape().width()) as u8).collect(),
    )
}

fn with_regions(rules: &Rules, regions: Vec<u8>) -> Result<Rules, Impossible> {
    Rules::new(rules.shape().with_regions(regions)?, rules.constraints().to_vec())
}

/// Changes the regions of `first`, and its solution `grid`. Fails if they stay too much the same.
pub fn draw(
    first: &Rules,
    grid: &mut Vec<Digit>,
    stream: &mut Stream,
    watch: &dyn Watch,
) -> Attempted<Option<Rules>> {
    let (mut rules, cells) = (first.clone(), grid.len());
    let is_within = |rules: &Rules, percent| {
        likeness(first, rules).is_some_and(|kept| 100 * kept <= percent * cells)
    };
    for _ in 0..OFFERS_PER_CELL * cells {
        let Some((pair, regions)) = offer(first, &rules, stream) else { continue };
        watch.check()?;
        let (traded, digits) = (with_regions(first, regions)?, pair.map(|cell| grid[cell]));
        if digits[0] == digits[1] || Filler::new(&traded).vary(grid, &digits, stream, watch)? {
            rules = traded;
            if is_within(&rules, AIM) {
                break;
            }
        }
    }
    Ok(is_within(&rules, TOLERANCE).then_some(rules))
}

/// Two random cells on the border of two regions, and all the regions once those have traded them.
/// Fails if that spoils a shape, or takes the regions back towards the `first` ones.
fn offer(first: &Rules, rules: &Rules, stream: &mut Stream) -> Option<([Cell; 2], Vec<u8>)> {
    let region_of = |cell: Cell| rules.shape().regions()[cell];
    let members =
        |cell: Cell| rules.shape().house_through(cell, HouseKind::Region).unwrap_or_default();
    let ours = stream.below(rules.cell_count() as u32) as Cell;
    let across = rules
        .shape()
        .step(ours, pick(&SIDES, stream)?)
        .filter(|&at| region_of(at) != region_of(ours))?;
    let borders = |&cell: &Cell| {
        neighbours(rules, cell).any(|at| at != ours && region_of(at) == region_of(ours))
    };
    let theirs = pick(&Vec::from_iter(members(across).iter().copied().filter(borders)), stream)?;

    let at_home =
        |cell: Cell, like: Cell| u8::from(first.shape().regions()[cell] == region_of(like));
    let is_good = |out: Cell, into: Cell| {
        let swapped = members(out).iter().map(|&cell| if cell == out { into } else { cell });
        has_good_shape(rules, &Vec::from_iter(swapped))
    };
    let (before, after) = (
        at_home(ours, ours) + at_home(theirs, theirs),
        at_home(ours, theirs) + at_home(theirs, ours),
    );
    // A trade that gains nothing may open the way for one that does.
    let is_fair = after < before || after == before && stream.below(4) == 0;
    (is_fair && is_good(ours, theirs) && is_good(theirs, ours)).then(|| {
        let mut regions = rules.shape().regions().to_vec();
        regions.swap(ours, theirs);
        ([ours, theirs], regions)
    })
}

/// Whether a region is in one piece, and has more body than a snake.
fn has_good_shape(rules: &Rules, cells: &[Cell]) -> bool {
    let around = cells.iter().flat_map(|&cell| neighbours(rules, cell));
    let inner_edges = around.filter(|cell| cells.contains(cell)).count() / 2;
    inner_edges >= cells.len() - 1 + (cells.len() - 4) / 4
        && first_piece(rules, cells).len() == cells.len()
}

/// How many cells lie in the first region that their own region overlaps most, unless some region
/// is still a first one, or has become a row or a column.
fn likeness(first: &Rules, rules: &Rules) -> Option<usize> {
    let size = rules.digit_count();
    let overlap = |region: &[Cell]| {
        let mut shared = vec![0; 3 * size];
        region
            .iter()
            .flat_map(|&cell| first.shape().houses_of(cell))
            .for_each(|house| shared[house] += 1);
        shared[2 * size..].iter().copied().max().filter(|_| !shared.contains(&size))
    };
    rules.shape().houses_of_kind(HouseKind::Region).map(overlap).sum()
}
