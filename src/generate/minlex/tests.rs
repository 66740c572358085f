use std::array;

use super::Minlexer;
use crate::generate::classic::full_grid;
use crate::runtime::random::{Purpose, Stream};
use crate::solve::classic::check::is_solved;
use crate::solve::classic::grid::{CELLS, EMPTY, Grid, box_of, column_of, row_of};
use crate::solve::classic::transform::Transform;

const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

fn minlex(grid: &Grid) -> Grid {
    let mut form = EMPTY;
    Minlexer::default().minlex((3, 3), grid, &mut form);
    form
}

fn stream(index: usize) -> Stream {
    Stream::new(2024, Purpose::Shuffle, index as u64, 0)
}

fn shuffled(grid: &Grid, stream: &mut Stream) -> Grid {
    let mut out = EMPTY;
    Transform::draw(stream).apply(grid, &mut out);
    out
}

fn keeping(grid: &Grid, mut keep: impl FnMut(usize) -> bool) -> Grid {
    array::from_fn(|cell| if keep(cell) { grid[cell] } else { 0 })
}

/// The least of all 3,359,232 arrangements, each relabelled in order of appearance.
fn exhaustive_minlex(grid: &Grid) -> Grid {
    let line_orders: Vec<[usize; 9]> = (0..1296)
        .map(|code| {
            let orders = [1, 6, 36, 216].map(|place| ORDERS[code / place % 6]);
            array::from_fn(|at| usize::from(3 * orders[3][at / 3] + orders[at / 3][at % 3]))
        })
        .collect();
    let mut least = [u8::MAX; CELLS];
    for source in [*grid, array::from_fn(|cell| grid[9 * column_of(cell) + row_of(cell)])] {
        for rows in &line_orders {
            for columns in &line_orders {
                let (mut labels, mut used) = ([0; 10], 0);
                let cells = (0..CELLS).map(move |cell| {
                    let digit = usize::from(source[9 * rows[cell / 9] + columns[cell % 9]]);
                    if digit != 0 && labels[digit] == 0 {
                        used += 1;
                        labels[digit] = used;
                    }
                    labels[digit]
                });
                if cells.clone().lt(least) {
                    least = cells.collect::<Vec<_>>().try_into().unwrap();
                }
            }
        }
    }
    least
}

/// A grid with 648 automorphisms, the most there are, so that many branches tie to the end.
fn most_symmetric_grid() -> Grid {
    array::from_fn(|cell| {
        let (row, column) = (row_of(cell), column_of(cell));
        ((row + column / 3) % 3 * 3 + (row / 3 + column) % 3 + 1) as u8
    })
}

/// Grids of every density, and regular patterns that make many ties.
fn sample() -> Vec<Grid> {
    let mut grids = Vec::new();
    for (index, percent) in [4, 8, 12, 20, 30, 30, 45, 60, 80, 95, 100, 100].into_iter().enumerate()
    {
        let stream = &mut stream(index);
        grids.push(keeping(&full_grid(stream), |_| stream.below(100) < percent));
    }
    for grid in [full_grid(&mut stream(99)), most_symmetric_grid()] {
        assert!(is_solved(&grid));
        grids.extend([
            grid,
            keeping(&grid, |cell| grid[cell] != 1),
            keeping(&grid, |cell| grid[cell] <= 2),
            keeping(&grid, |cell| box_of(cell).is_multiple_of(4)),
            keeping(&grid, |cell| row_of(cell) > 0),
        ]);
    }
    grids
}

#[test]
fn minlex_agrees_with_an_exhaustive_search() {
    for grid in sample() {
        assert_eq!(minlex(&grid), exhaustive_minlex(&grid), "{grid:?}");
    }
}

#[test]
fn equivalent_grids_share_one_form_that_is_below_them_all() {
    for index in 0..3000 {
        let stream = &mut stream(index);
        let grid = keeping(&full_grid(stream), |_| stream.below(99) < index as u32 % 100);
        let (form, copy) = (minlex(&grid), shuffled(&grid, stream));
        assert_eq!(minlex(&copy), form, "{grid:?}");
        assert_eq!(minlex(&form), form, "{grid:?}");
        assert!(form <= grid && form <= copy);
    }
}
