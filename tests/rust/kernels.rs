//! Every backend of both kernels, held against the classic solvers and against each other.

use std::cell::Cell;
use std::num::NonZeroUsize;

use crate::common::{corpus, solves, whole_corpus};
use bitdoku::runtime::random::{Purpose, Stream};
use bitdoku::runtime::schedule::Schedule;
use bitdoku::runtime::simd::Backend;
use bitdoku::runtime::threads::{Stopped, Unwatched, Watch};
use bitdoku::solve::classic::grid::{CELLS, EMPTY, Grid, Input, Marks, peers};
use bitdoku::solve::classic::sets::Digits;
use bitdoku::solve::classic::transform::Transform;
use bitdoku::solve::classic::{
    Feed, OrderedSearch, Outcome, bitmask, lists, next_solution, search, search_all_on,
};

/// The usual guesses take millions on a trap. This many take a few milliseconds.
const MOST_GUESSES: u64 = 1000;

/// Hands out puzzles, at most `window` at a time.
struct Batch<'a> {
    puzzles: &'a [Input<'a>],
    window: usize,
    started: usize,
    finished: usize,
    outcomes: Vec<Option<Outcome>>,
}

impl Feed for Batch<'_> {
    type Ticket = usize;

    fn next(&mut self) -> Option<(usize, Input<'_>)> {
        let index = Some(self.started).filter(|started| started - self.finished < self.window)?;
        let puzzle = *self.puzzles.get(index)?;
        self.started += 1;
        Some((index, puzzle))
    }

    fn finish(&mut self, index: usize, outcome: &Outcome) {
        assert!(self.outcomes[index].replace(*outcome).is_none(), "{index} finished twice");
        self.finished += 1;
    }
}

fn in_lanes(backend: Backend, puzzles: &[Input], limit: u64, window: usize) -> Vec<Outcome> {
    let outcomes = vec![None; puzzles.len()];
    let mut batch = Batch { puzzles, window, started: 0, finished: 0, outcomes };
    search_all_on(backend, &mut batch, limit, &Unwatched).unwrap();
    batch.outcomes.into_iter().map(|outcome| outcome.expect("an outcome")).collect()
}

/// The outcome, and the guesses it took.
fn alone(backend: Backend, puzzle: Input, limit: u64) -> (Outcome, u64) {
    let (mut search, mut outcome) = (OrderedSearch::on(backend, puzzle), Outcome::NONE);
    search.count(&mut outcome, limit, &Unwatched).unwrap();
    (outcome, search.guesses())
}

/// The outcomes, after checking that they are the same alone and in lanes on every backend.
fn everywhere(puzzles: &[Input], limit: u64) -> Vec<Outcome> {
    let backends = Backend::available();
    let expected: Vec<_> = puzzles.iter().map(|&p| alone(backends[0], p, limit).0).collect();
    for backend in backends {
        let together = in_lanes(backend, puzzles, limit, usize::MAX);
        for ((&puzzle, expected), together) in puzzles.iter().zip(&expected).zip(&together) {
            assert_eq!(together, expected, "{} lanes on {puzzle:?}", backend.name());
            assert_eq!(&alone(backend, puzzle, limit).0, expected, "{puzzle:?}");
        }
    }
    for (puzzle, outcome) in puzzles.iter().zip(&expected) {
        assert_eq!(search(*puzzle, limit, &Unwatched).as_ref(), Ok(outcome), "{puzzle:?}");
        if outcome.count == 0 {
            assert_eq!(outcome.solution, EMPTY);
        } else {
            assert!(solves(&outcome.solution, &EMPTY), "{puzzle:?}");
            let mut cells = puzzle.marks().into_iter().zip(outcome.solution);
            assert!(cells.all(|(marks, digit)| marks.contains(digit)), "{puzzle:?}");
        }
    }
    expected
}

fn assert_classic_counts(puzzles: &[Input], limit: u64) {
    let outcomes = everywhere(puzzles, limit);
    for (index, (&puzzle, outcome)) in puzzles.iter().zip(&outcomes).enumerate() {
        let classic = [bitmask::search, lists::search][index % 2];
        assert_eq!(outcome.count, classic(puzzle, limit, &Unwatched).unwrap().count, "{puzzle:?}");
    }
    for count in [0, 1, limit] {
        assert!(outcomes.iter().any(|outcome| outcome.count == count), "no case of {count}");
    }
}

/// A long search looks at its watch after each round of the lanes.
fn assert_bounded_work(puzzle: Input) {
    struct Rounds(Cell<u64>);
    impl Watch for Rounds {
        fn check(&self) -> Result<(), Stopped> {
            self.0.set(self.0.get() + 1);
            if self.0.get() < MOST_GUESSES { Ok(()) } else { Err(Stopped) }
        }
    }

    let guesses = alone(Backend::current(), puzzle, 2).1;
    assert!(guesses < MOST_GUESSES, "{guesses} guesses for {puzzle:?}");
    assert!(search(puzzle, 2, &Rounds(0.into())).is_ok(), "too many rounds for {puzzle:?}");
}

fn stream(seed: u128) -> Stream {
    Stream::new(seed, Purpose::Shuffle, 0, 0)
}

fn shuffled(grid: &Grid, random: &mut Stream) -> Grid {
    let mut copy = EMPTY;
    Transform::draw(random).apply(grid, &mut copy);
    copy
}

fn full_grids(count: usize, seed: u128) -> Vec<Grid> {
    let mut random = stream(seed);
    let known: Vec<_> = whole_corpus().iter().filter_map(|case| case.solution).collect();
    known.iter().cycle().take(count).map(|grid| shuffled(grid, &mut random)).collect()
}

/// Random givens that do not clash.
fn sparse_grid(random: &mut Stream) -> Grid {
    let mut grid = EMPTY;
    let mut missing = 11 + random.below(12);
    while missing > 0 {
        let (cell, digit) = (random.below(81) as usize, 1 + random.below(9) as u8);
        if grid[cell] == 0 && peers(cell).iter().all(|peer| grid[peer] != digit) {
            grid[cell] = digit;
            missing -= 1;
        }
    }
    grid
}

fn givens(grids: &[Grid]) -> Vec<Input<'_>> {
    grids.iter().map(Input::Givens).collect()
}

#[test]
fn the_corpus_has_its_counts_and_solutions() {
    let cases = whole_corpus();
    let puzzles: Vec<_> = cases.iter().map(|case| Input::Givens(&case.puzzle)).collect();
    for (case, outcome) in cases.iter().zip(everywhere(&puzzles, u64::MAX)) {
        assert_eq!(outcome.count, case.count, "{case:?}");
        assert!(case.solution.is_none_or(|solution| solution == outcome.solution), "{case:?}");
    }
}

#[test]
fn random_givens_count_as_the_classic_solvers_do() {
    let mut random = stream(1);
    let mut grids = full_grids(4000, 2);
    for grid in &mut grids {
        let kept = 28 + random.below(54);
        grid.iter_mut().for_each(|cell| *cell *= u8::from(random.below(81) < kept));
        // A stray value may clash, leave no solution, or be no digit at all.
        if random.below(3) == 0 {
            let bound = [10, 10, 20, 256][random.below(4) as usize];
            grid[random.below(81) as usize] = random.below(bound) as u8;
        }
    }
    assert_classic_counts(&givens(&grids), 20);
}

#[test]
fn random_pencil_marks_count_as_the_classic_solvers_do() {
    let mut random = stream(3);
    let mut marked = |grid: &Grid| -> Marks {
        let extras = 1 + random.below(4);
        grid.map(|digit| {
            let right = (random.below(200) != 0).then_some(digit);
            (0..extras).map(|_| 1 + random.below(9) as u8).chain(right).collect()
        })
    };
    let mut marks: Vec<_> = full_grids(2000, 4).iter().map(&mut marked).collect();
    marks.extend([Digits::NONE, Digits::ALL, Digits::only(9)].map(|digits| [digits; CELLS]));
    assert_classic_counts(&marks.iter().map(Input::Marks).collect::<Vec<_>>(), 2);
}

#[test]
fn an_ambiguous_puzzle_gets_one_answer_whatever_its_company() {
    let mut random = stream(5);
    let grids: Vec<_> = (0..600).map(|_| sparse_grid(&mut random)).collect();
    let puzzles = givens(&grids);
    let expected = everywhere(&puzzles, 1);
    for backend in Backend::available() {
        for window in [1, 48, 64, 257, 513] {
            assert!(in_lanes(backend, &puzzles, 1, window) == expected, "window of {window}");
        }
        for size in [0, 1, 65, 512] {
            assert!(in_lanes(backend, &puzzles[..size], 1, size) == expected[..size], "{size}");
        }
    }
}

#[test]
fn traps_take_bounded_work_in_any_orientation() {
    let mut random = stream(6);
    let traps = corpus("traps");
    let cases: Vec<_> = traps.iter().cycle().take(20 * traps.len()).collect();
    let copies = cases.iter().skip(traps.len()).map(|case| shuffled(&case.puzzle, &mut random));
    let grids: Vec<_> = traps.iter().map(|case| case.puzzle).chain(copies).collect();
    let puzzles = givens(&grids);
    for ((case, &puzzle), outcome) in cases.iter().zip(&puzzles).zip(everywhere(&puzzles, 2)) {
        assert_eq!(outcome.count, case.count, "{puzzle:?}");
        assert_bounded_work(puzzle);
    }
}

#[test]
fn contradictions_hidden_in_open_pencil_marks_take_bounded_work() {
    let mut random = stream(7);
    // Each rule says whether a cell may hold a digit.
    let rules: [fn(usize, usize, u8) -> bool; 3] = [
        // Five cells of a row share four digits.
        |row, column, digit| row != 8 || column % 2 == 1 || digit <= 4,
        // Five digits share four cells of a column.
        |row, column, digit| column != 4 || row % 2 == 1 || digit <= 4,
        // Five rows have a digit in only four columns.
        |row, column, digit| {
            digit != 1 || row % 3 == 2 || row == 7 || [0, 3, 4, 7].contains(&column)
        },
    ];
    let mut grids: Vec<Marks> = Vec::new();
    for allows in rules.into_iter().cycle().take(99) {
        let [rows, columns] = [(); 2].map(|()| random.below(3) as usize * 3);
        let mut labels = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        random.shuffle(&mut labels);
        grids.push(std::array::from_fn(|cell| {
            let (row, column) = ((cell / 9 + rows) % 9, (cell + columns) % 9);
            (1..=9).filter(|&digit| allows(row, column, labels[usize::from(digit) - 1])).collect()
        }));
    }
    let puzzles: Vec<_> = grids.iter().map(Input::Marks).collect();
    for (&puzzle, outcome) in puzzles.iter().zip(everywhere(&puzzles, 2)) {
        assert_eq!(outcome.count, 0);
        assert_bounded_work(puzzle);
    }
}

/// Pencil marks that need thousands of guesses, with no solution, one or several.
fn long_pencil_marks() -> Vec<Marks> {
    let mut random = stream(8);
    let mut marks = Vec::new();
    for grid in full_grids(40, 9) {
        // Digits are added until the search is long, which is near where it gains a second solution.
        let mut puzzle = grid.map(Digits::only);
        let mut guesses = 0;
        for _ in 0..150 {
            let mut wider = puzzle;
            for _ in 0..6 {
                wider[random.below(81) as usize].insert(1 + random.below(9) as u8);
            }
            let outcome;
            (outcome, guesses) = alone(Backend::current(), Input::Marks(&wider), 2);
            if outcome.count == 1 {
                puzzle = wider;
            }
            if guesses > 600 {
                marks.push(wider);
                break;
            }
        }
        if guesses > 600 {
            let cell = random.below(81) as usize;
            puzzle[cell].remove(grid[cell]);
            marks.push(puzzle);
        }
    }
    marks
}

#[test]
fn a_long_search_ends_as_it_would_in_order() {
    let marks = long_pencil_marks();
    let puzzles: Vec<_> = marks.iter().map(Input::Marks).collect();
    for limit in [1, 2] {
        let outcomes = everywhere(&puzzles, limit);
        assert!((0..=limit).all(|count| outcomes.iter().any(|outcome| outcome.count == count)));
    }
    for puzzle in puzzles {
        let (mut in_order, mut in_lanes) = (OrderedSearch::new(puzzle), OrderedSearch::new(puzzle));
        for _ in 0..3 {
            assert_eq!(
                next_solution(&mut in_lanes, &Unwatched),
                in_order.next_solution(&Unwatched)
            );
        }
    }
}

#[test]
fn threads_share_one_count_without_losing_or_repeating_a_branch() {
    let grid = crate::common::grid(
        ".............4.8..5......6..5.96.....8......92.....4......3....1....4..5.75.9..2.",
    );
    let puzzle = Input::Givens(&grid);
    for limit in [1000, 300_000, u64::MAX] {
        let expected = alone(Backend::current(), puzzle, limit).0;
        for threads in 1..5 {
            let schedule = Schedule::new(NonZeroUsize::new(threads), None, &|_| Ok(()));
            assert_eq!(schedule.once(|watch| search(puzzle, limit, watch)), Ok(expected));
        }
    }
}

#[test]
fn a_stopped_search_carries_on_without_losing_or_repeating_a_solution() {
    struct StopAtOnce(Cell<u32>);
    impl Watch for StopAtOnce {
        fn check(&self) -> Result<(), Stopped> {
            self.0.set(self.0.get() + 1);
            Err(Stopped)
        }
    }

    let case = corpus("ambiguous").into_iter().max_by_key(|case| case.count).unwrap();
    let (mut search, stops) =
        (OrderedSearch::new(Input::Givens(&case.puzzle)), StopAtOnce(0.into()));
    let mut found = std::collections::HashSet::new();
    loop {
        match search.next_solution(&stops) {
            Ok(Some(grid)) => assert!(solves(&grid, &case.puzzle) && found.insert(grid)),
            Ok(None) => break,
            Err(Stopped) => {}
        }
    }
    assert_eq!(found.len() as u64, case.count);
    assert!(stops.0.get() > 0);
}
