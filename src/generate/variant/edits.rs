//! Small changes to what variants have drawn, which make a puzzle harder or easier.
//!
//! `base` is the rules of the request. Its constraints come first in a puzzle's rules, and stay.

use std::cmp::Ordering;

use super::{Variant, Variants, cages, neighbours, pick};
use crate::rules::check::solves;
use crate::rules::chunk::Puzzle;
use crate::rules::constraints::Placement;
use crate::rules::geometry::{Cell, Digit};
use crate::rules::{Constraint, Impossible, Kind, Rules};
use crate::runtime::random::Stream;

/// The fewest lines or marks of a kind that thinning leaves.
const FEWEST_OF_A_KIND: usize = 2;

/// The rules with the cages around some cell grown again: smaller ones around one of the `stuck`
/// cells, or with none of those larger ones anywhere. Fails if that leaves more cells alone.
pub fn recage(
    rules: &Rules,
    base: &Rules,
    grid: &[Digit],
    stuck: &[Cell],
    stream: &mut Stream,
) -> Result<Option<Rules>, Impossible> {
    let anywhere = Vec::from_iter(rules.shape().cells());
    let centre = pick(if stuck.is_empty() { &anywhere } else { stuck }, stream).unwrap_or(0);
    let side = pick(&Vec::from_iter(neighbours(rules, centre)), stream).unwrap_or(centre);
    let mut constraints = rules.constraints().to_vec();
    let own = constraints.extract_if(base.constraints().len().., |own| own.kind == Kind::Cage);
    let mut areas = Vec::from_iter(own.map(|cage| cage.cells));
    let loners = |areas: &[Vec<Cell>]| areas.iter().filter(|cells| cells.len() == 1).count();
    let (loners_before, mut is_free) = (loners(&areas), vec![false; grid.len()]);
    let freed = areas.extract_if(.., |cells| cells.contains(&centre) || cells.contains(&side));
    freed.flatten().for_each(|cell| is_free[cell] = true);
    let sizes: &[usize] = if stuck.is_empty() { &[3, 4, 5, 5] } else { &[2, 2, 3] };
    cages::grow(rules, grid, &mut is_free, &mut areas, sizes, stream);
    constraints.extend(areas.iter().map(|cells| cages::summed(rules, cells, grid)));
    (loners(&areas) <= loners_before).then(|| rules.with_constraints(constraints)).transpose()
}

/// The rules without one of their own lines or marks, if one can go.
pub fn thin(
    rules: &Rules,
    base: &Rules,
    grid: &[Digit],
    stream: &mut Stream,
) -> Result<Option<Rules>, Impossible> {
    let (all, first_own) = (rules.constraints(), base.constraints().len());
    let count = |kind| all[first_own..].iter().filter(|own| own.kind == kind).count();
    let is_spare =
        |&at: &usize| all[at].kind != Kind::Cage && count(all[at].kind) > FEWEST_OF_A_KIND;
    let spare = Vec::from_iter((first_own..all.len()).filter(is_spare));
    let Some(at) = pick(&spare, stream) else { return Ok(None) };
    let thinned = rules.with_constraints([&all[..at], &all[at + 1..]].concat())?;
    // A negative rule may need the dot.
    Ok(solves(grid, Puzzle::new(&thinned, &vec![0; grid.len()])).then_some(thinned))
}

/// A puzzle's rules as Python's `Rules` will state them: regions numbered as they first appear, and
/// constraints and their cells in order.
pub fn in_standard_order(rules: &Rules, variants: Variants) -> Result<Rules, Impossible> {
    let (mut shape, mut constraints) = (rules.shape().clone(), rules.constraints().to_vec());
    if variants.is_empty() {
        return Ok(rules.clone());
    }
    if variants.contains(Variant::Jigsaw) {
        let mut labels = Vec::new();
        let regions = shape.regions().iter().map(|label| {
            labels.extend((!labels.contains(label)).then_some(*label));
            labels.iter().take_while(|&other| other != label).count() as u8
        });
        shape = shape.with_regions(regions.collect())?;
    }
    for Constraint { kind, cells, .. } in &mut constraints {
        match kind {
            Kind::Cage => cells.sort_unstable(),
            Kind::Renban | Kind::Whispers if cells.iter().rev().lt(&*cells) => cells.reverse(),
            _ => {}
        }
    }
    constraints.sort_by(|one, other| {
        one.kind.name().cmp(other.kind.name()).then_with(|| match one.kind.form().placement {
            Placement::Nested => Ordering::Equal,
            _ => (&one.cells, &one.values).cmp(&(&other.cells, &other.values)),
        })
    });
    Rules::new(shape, constraints)
}
