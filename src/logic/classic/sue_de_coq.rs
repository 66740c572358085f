//! Sue de Coq: cells where a line crosses a box, with more cells in each that share out their digits.
//!
//! The digits of the line's cells can each occur once in the line, those of the box's once in the
//! box, and the rest once in the crossing. If that makes just one for each cell, all are needed.

use super::slots::{count, crossing};
use super::step::{Pattern, Step, Subset};
use super::survey::Survey;
use crate::solve::classic::grid::House;
use crate::solve::classic::sets::Cells;

/// Each set's digits leave the rest of its house, and the crossing's other digits leave both.
pub fn sue_de_coq(survey: &Survey) -> Option<Step> {
    let position = survey.position;
    let pool = position.open() - position.univalue();
    let mut sides = [Vec::new(), Vec::new()];
    let pairs = (0..9).map(House::r#box).flat_map(|b| crossing(b).iter().map(move |&l| [l, b]));
    let mut pairs =
        pairs.filter(|[l, b]| !((l.cells() | b.cells()) & survey.changes.cells).is_empty());
    pairs.find_map(|houses| {
        let middle = houses[0].cells() & houses[1].cells() & pool;
        let mut cores = [middle].into_iter().chain(middle.iter().map(|c| middle - Cells::only(c)));
        cores.find_map(|core| {
            let (size, digits) = (core.len(), position.marks_of_any(core));
            let surplus = count(digits).checked_sub(size).filter(|&more| more >= 2 && size >= 2)?;
            for (side, house) in sides.iter_mut().zip(houses) {
                side.clear();
                position.visit_subsets((house.cells() & pool) - core, &mut |cells, size, own| {
                    // The other side needs two of the core's digits too.
                    let leaves_enough = count(digits - own) >= 2;
                    let taken = size.saturating_sub(count(own - digits));
                    if leaves_enough && taken > 0 {
                        side.push((taken, Subset { house, cells, digits: own }));
                    }
                    leaves_enough
                });
                side.first()?;
                side.sort_by_key(|(_, set)| count(set.digits));
            }
            sides[0].iter().find_map(|&(taken, line)| {
                let fits = |&&(more, r#box): &&(usize, Subset)| {
                    taken + more == surplus
                        && (line.digits & r#box.digits & digits).is_empty()
                        && (line.cells & r#box.cells).is_empty()
                };
                sides[1]
                    .iter()
                    .filter(fits)
                    .find_map(|&(_, r#box)| report(survey, core, [line, r#box]))
            })
        })
    })
}

fn report(survey: &Survey, core: Cells, sides: [Subset; 2]) -> Option<Step> {
    let position = survey.position;
    let rest = position.marks_of_any(core) - sides[0].digits - sides[1].digits;
    let losses = |side: &Subset| {
        position.candidates(side.house.cells() - core - side.cells, side.digits | rest)
    };
    let mut victims = Vec::from_iter(sides.iter().flat_map(losses));
    victims.sort_unstable();
    victims.dedup();
    survey.eliminate(victims, Pattern::SueDeCoq { core, sides })
}
