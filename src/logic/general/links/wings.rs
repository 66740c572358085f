//! Short patterns through cells with two candidates.

use super::chains::report;
use super::one_digit::{Split, conjugate_pairs};
use super::ties::Weak;
use crate::logic::general::Position;
use crate::logic::general::climb::Survey;
use crate::logic::general::step::{Chain, Pattern, Step, Strong};
use crate::rules::geometry::{Cell, Digit, digits_of, lone_digit};

/// A pivot `xy` or `xyz` with pincers `xz` and `yz`: `z` leaves the cells that see all its places.
pub fn wing(survey: &Survey, pivot_size: u32) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    position.cells_with(pivot_size).find_map(|pivot| {
        let center = position.marks[pivot];
        let is_pincer = |&cell: &Cell| {
            let marks = position.marks[cell];
            marks.count_ones() == 2 && (marks | center).count_ones() == 3
        };
        let pincers = atlas.peers(pivot).iter().copied().filter(is_pincer);
        pincers.clone().find_map(|first| {
            pincers.clone().filter(|&second| second > first).find_map(|second| {
                let (xz, yz) = (position.marks[first], position.marks[second]);
                let digit = lone_digit(xz & yz).filter(|_| center | (xz & yz) == xz | yz)?;
                let places =
                    [first, second, pivot].into_iter().filter(|&cell| position.has(cell, digit));
                let pattern = || Pattern::Wing { pivot, pincers: [first, second], digit };
                survey.eliminate(position.seeing_all(places, digit), pattern)
            })
        })
    })
}

/// Two cells `xy` that each see one end of a strong link on `x`: one of them is `y`.
pub fn w_wing(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    find_twins(position, |first, twins, pair| {
        let mut seconds =
            twins.iter().filter(|&&second| second > first && !atlas.sees(first, second));
        seconds.find_map(|&second| {
            [pair, [pair[1], pair[0]]].into_iter().find_map(|[x, y]| {
                position.seeing_all([first, second].into_iter(), y).next()?;
                conjugate_pairs(position, x).flat_map(Split::both_ways).find_map(|split| {
                    let sees =
                        |end, twin| split.cells(atlas, end).all(|cell| atlas.sees(cell, twin));
                    (sees(0, first) && sees(1, second)).then_some(())?;
                    let links = [
                        Strong::in_cell(first, y, x),
                        split.link(atlas, x),
                        Strong::in_cell(second, x, y),
                    ];
                    report(survey, Weak::plain(position), Chain::open(links))
                })
            })
        })
    })
}

/// Four, six or more cells `xy`, each seeing the next. They alternate, so a cell that sees one of
/// each kind is neither `x` nor `y`.
pub fn remote_pair(survey: &Survey) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    find_twins(position, |first, twins, pair| {
        (twins.len() >= 3).then_some(())?;
        // The shortest path to each twin that can be reached.
        let mut paths = vec![vec![first]];
        for next in 0.. {
            let path = paths.get(next)?.clone();
            let last = path[path.len() - 1];
            let is_exposed = |digit| {
                position
                    .seeing_all([first, last].into_iter(), digit)
                    .any(|each| !twins.contains(&each.cell))
            };
            if path.len() >= 4
                && path.len() % 2 == 0
                && last > first
                && pair.into_iter().any(is_exposed)
                && let Some(step) = alternate(survey, &path, pair)
            {
                return Some(step);
            }
            for &twin in twins.iter().filter(|&&twin| atlas.sees(last, twin)) {
                if paths.iter().all(|known| known.last() != Some(&twin)) {
                    paths.push([&path[..], &[twin]].concat());
                }
            }
        }
        None
    })
}

fn alternate(survey: &Survey, path: &[Cell], pair: [Digit; 2]) -> Option<Step> {
    let Survey { atlas, position, .. } = *survey;
    let near = path.iter().step_by(2).flat_map(|&cell| atlas.peers(cell)).copied();
    let between =
        near.filter(|&cell| path[1..].iter().step_by(2).any(|&odd| atlas.sees(cell, odd)));
    let link = |(index, &cell)| Strong::in_cell(cell, pair[index % 2], pair[1 - index % 2]);
    survey.eliminate(position.candidates(between, position.marks[path[0]]), || {
        Pattern::Alternating(Chain::open(Vec::from_iter(path.iter().enumerate().map(link))))
    })
}

/// Offers `visit` each bivalue cell, with the other cells that have just its digits.
fn find_twins(
    position: &Position,
    visit: impl Fn(Cell, &[Cell], [Digit; 2]) -> Option<Step>,
) -> Option<Step> {
    let (bivalue, mut twins) = (Vec::from_iter(position.cells_with(2)), Vec::new());
    bivalue.iter().find_map(|&cell| {
        twins.clear();
        twins.extend(
            bivalue
                .iter()
                .filter(|&&twin| twin != cell && position.marks[twin] == position.marks[cell]),
        );
        let mut digits = digits_of(position.marks[cell]);
        visit(cell, &twins, [digits.next()?, digits.next()?])
    })
}
