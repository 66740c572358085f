//! Both searches, and the change from one to the other, against the textbook search.

use std::collections::HashSet;

use super::*;
use crate::rules::board::{Board, Move};
use crate::rules::check::solves;
use crate::rules::geometry::{Digits, digits_of, lone_digit};
use crate::rules::{Constraint, Kind, Layout, Regions, Shape};
use crate::runtime::random::{Purpose, Stream};
use crate::runtime::threads::Unwatched;

/// Every solution, by trying each candidate of a board.
fn plain_solutions(board: &mut Board, found: &mut HashSet<Vec<Digit>>) {
    let Some(cell) = board.tightest_cell() else {
        found.insert(board.grid().to_vec());
        return;
    };
    for digit in digits_of(board.candidates(cell)) {
        board.play(Move::Place(cell, digit)).unwrap();
        plain_solutions(board, found);
        board.undo();
    }
}

/// Rules of each sort, with how many blanks leave a puzzle some tens of solutions.
fn all_rules() -> Vec<(Rules, usize)> {
    let boxed = |size, shape| Rules::from(Shape::with_boxes(size, shape).unwrap());
    let jigsaw = b"000011020111222313242333444535445555".map(|label| label - b'0');
    let constraints = vec![
        Constraint::new(Kind::Cage, vec![0, 1, 7], vec![9]),
        Constraint::new(Kind::Thermo, vec![14, 15, 16], vec![]),
        Constraint::new(Kind::Antiking, vec![], vec![]),
    ];
    let cages =
        [([1, 2, 3, 9], 10), ([6, 7, 12, 13], 14), ([15, 16, 21, 22], 16), ([19, 20, 25, 26], 13)]
            .map(|(cells, sum)| Constraint::new(Kind::Cage, cells, [sum]));
    let shaped = |grid_size, digits, corners: &[_], boxes| {
        let (digits, regions) = (Digits::new(1, digits).unwrap(), Regions::Boxes(boxes));
        let layout =
            Layout { grid_size, digits, corners: corners.to_vec(), regions, hidden: vec![] };
        Rules::from(Shape::new(layout).unwrap())
    };
    vec![
        (shaped((4, 4), 4, &[(0, 0), (2, 2)], (2, 2)), 22),
        (shaped((9, 9), 9, &[(0, 0), (6, 6)], (3, 3)), 85),
        (shaped((4, 6), 6, &[(0, 0)], (2, 3)), 16),
        (shaped((4, 4), 5, &[(0, 0), (1, 2)], (2, 2)), 10),
        (shaped((4, 4), 4, &[], (2, 2)), 8),
        (boxed(4, (2, 2)), 15),
        (Rules::from(Shape::without_regions(5).unwrap()), 20),
        (boxed(6, (3, 2)), 28),
        (Rules::from(boxed(6, (2, 3)).shape().with_regions(jigsaw.to_vec()).unwrap()), 30),
        (boxed(6, (2, 3)).with_constraints(constraints).unwrap(), 32),
        (boxed(6, (2, 3)).with_constraints(cages.to_vec()).unwrap(), 33),
        (boxed(9, (3, 3)), 52),
        (boxed(10, (2, 5)), 60),
        (boxed(16, (4, 4)), 120),
    ]
}

/// Calls `test` with random puzzles, some with a digit changed, and their solutions.
fn for_each_puzzle(test: impl Fn(Puzzle, &HashSet<Vec<Digit>>)) {
    for (rules, blanks) in all_rules() {
        let (empty, mut full) = (vec![0; rules.cell_count()], vec![0; rules.cell_count()]);
        let count =
            Searcher::new(&rules).search(Puzzle::new(&rules, &empty), 1, &Unwatched, &mut full);
        assert!(count == Ok(1) && solves(&full, Puzzle::new(&rules, &empty)), "{rules:?}");
        for index in 0..12 {
            let mut stream = Stream::new(3, Purpose::Minimize, index, 0);
            let (mut givens, mut cells) = (full.clone(), Vec::from_iter(rules.shape().cells()));
            stream.shuffle(&mut cells);
            cells[..blanks].iter().for_each(|&cell| givens[cell] = 0);
            if index % 3 == 0 {
                givens[cells[0]] = 1 + stream.below(rules.digit_count() as u32) as Digit;
            }
            let (puzzle, mut expected) = (Puzzle::new(&rules, &givens), HashSet::new());
            if let Ok(mut board) = Board::new(puzzle) {
                plain_solutions(&mut board, &mut expected);
            }
            test(puzzle, &expected);
        }
    }
}

fn grid_of(rules: &Rules, masks: impl Iterator<Item = Mask>) -> Vec<Digit> {
    let mut grid = Vec::from_iter(masks.map(|mask| lone_digit(mask).unwrap()));
    rules.shape().holes().for_each(|hole| grid[hole] = 0);
    grid
}

fn listed(searcher: &mut Searcher, puzzle: Puzzle) -> Vec<Vec<Digit>> {
    searcher.start(puzzle);
    Vec::from_iter(std::iter::from_fn(|| {
        let mut solution = vec![0; puzzle.givens.len()];
        let is_found = searcher.advance(puzzle.rules, &Unwatched).unwrap();
        searcher.write_solution(&mut solution);
        is_found.then_some(solution)
    }))
}

#[test]
fn the_order_of_solutions_owes_nothing_to_earlier_puzzles() {
    for_each_puzzle(|puzzle, _| {
        let (empty, mut used) = (vec![0; puzzle.givens.len()], Searcher::new(puzzle.rules));
        assert_eq!(used.search(Puzzle::new(puzzle.rules, &empty), 5, &Unwatched, &mut []), Ok(5));
        assert_eq!(listed(&mut used, puzzle), listed(&mut Searcher::new(puzzle.rules), puzzle));
    });
}

#[test]
fn every_backend_lists_the_same_solutions_in_the_same_order() {
    for_each_puzzle(|puzzle, expected| {
        let list_on = |backend| listed(&mut Searcher::on(backend, puzzle.rules), puzzle);
        let lists = Vec::from_iter(Backend::available().into_iter().map(list_on));
        assert_eq!(lists[0].len(), expected.len());
        assert_eq!(&HashSet::from_iter(lists[0].clone()), expected);
        assert!(lists.iter().all(|list| list == &lists[0]));
    });
}

/// The solutions of an engine that is split, or turned into a learner, after so many steps.
fn divided_solutions(ground: &Ground, engine: Engine, steps: u32) -> Vec<Vec<Digit>> {
    let (mut engines, mut found) = (vec![engine], Vec::new());
    for turn in 1.. {
        let Some(mut engine) = engines.pop() else { break };
        let (mut left, mut progress) = (steps, Progress::Solved);
        while progress == Progress::Solved {
            progress = engine.advance(ground, &mut left);
            if progress == Progress::Solved {
                found.push(grid_of(&ground.rules, engine.solution().into_iter()));
            }
        }
        if progress == Progress::Paused {
            match turn % 4 {
                0 => engine.start_learning(&ground.rules),
                _ => engines.extend(engine.split_off()),
            }
            engines.push(engine);
        }
    }
    found
}

#[test]
fn strands_find_each_solution_once_however_they_split_and_learn() {
    for_each_puzzle(|puzzle, expected| {
        let mut searcher = Searcher::new(puzzle.rules);
        searcher.start(puzzle);
        let ground = searcher.ground(puzzle.rules);
        let search = (*searcher.backtracker.unwrap(), ground.agenda.clone());
        for engine in [Engine::Backtracker(Box::new(search)), Engine::learner(&ground)] {
            for steps in [1, 3, 10] {
                let found = divided_solutions(&ground, engine.clone(), steps);
                assert_eq!(found.len(), expected.len(), "{puzzle:?} in turns of {steps}");
                assert_eq!(&HashSet::from_iter(found), expected);
            }
        }
    });
}

#[test]
fn the_learner_counts_the_latin_squares_of_order_6_in_reduced_form() {
    let rules = Rules::from(Shape::without_regions(6).unwrap());
    let border =
        |cell: Cell| if cell < 6 || cell.is_multiple_of(6) { cell / 6 + cell % 6 + 1 } else { 0 };
    let givens = Vec::from_iter((0..36).map(|cell| border(cell) as Digit));
    let mut searcher = Searcher::new(&rules);
    searcher.backtracker = None;
    let count = searcher.search(Puzzle::new(&rules, &givens), u64::MAX, &Unwatched, &mut []);
    assert_eq!(count, Ok(9408));
}
