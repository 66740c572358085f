//! Every method against the corpus.

use bitdoku::batch::{Stopped, Unwatched, Watch};
use bitdoku::error::{Fault, check_givens};
use bitdoku::grid::{EMPTY, House, Puzzle};
use bitdoku::solve::{self, Outcome};
use bitdoku::text::{format_line, parse_line};
use crate::common::{corpus, solves, whole_corpus};

type Search = fn(Puzzle, u64, &dyn Watch) -> Result<Outcome, Stopped>;

const METHODS: [Search; 3] = [solve::search, solve::bitmask::search, solve::lists::search];

#[test]
fn counts_and_solutions_are_exact() {
    for case in whole_corpus() {
        let marks = Puzzle::Givens(&case.puzzle).marks();
        for search in METHODS {
            for puzzle in [Puzzle::Givens(&case.puzzle), Puzzle::Marks(&marks)] {
                let Outcome { count, solution } = search(puzzle, u64::MAX, &Unwatched).unwrap();
                assert_eq!(count, case.count, "{case:?}");
                assert!(solves(&solution, &case.puzzle) || (count == 0 && solution == EMPTY));
                assert!(case.solution.is_none_or(|expected| solution == expected));
            }
        }
    }
}

#[test]
fn counting_stops_at_the_limit() {
    for case in corpus("ambiguous") {
        for search in METHODS {
            for limit in [1, 2, 7] {
                let outcome = search(Puzzle::Givens(&case.puzzle), limit, &Unwatched).unwrap();
                assert_eq!(outcome.count, case.count.min(limit));
            }
        }
    }
}

#[test]
fn an_endless_search_can_be_stopped() {
    struct Stop;
    impl Watch for Stop {
        fn check(&self) -> Result<(), Stopped> {
            Err(Stopped)
        }
    }
    for search in METHODS {
        assert_eq!(search(Puzzle::Givens(&EMPTY), u64::MAX, &Stop), Err(Stopped));
    }
}

#[test]
fn a_clash_names_two_cells_of_a_house_that_hold_the_digit() {
    for case in corpus("invalid") {
        let Err(Fault::Clash(digit, house, cells)) = check_givens(Puzzle::Givens(&case.puzzle))
        else {
            panic!("no clash in {case:?}");
        };
        assert!(cells[0] < cells[1]);
        assert!(cells.iter().all(|&c| case.puzzle[c] == digit && House::of(c).contains(&house)));
    }
    for case in corpus("unsolvable") {
        assert_eq!(Fault::of_unsolved(Puzzle::Givens(&case.puzzle)), Fault::NoSolution);
    }
}

#[test]
fn a_line_holds_only_digits_and_blanks() {
    let mut line = [b'5'; 81];
    for character in 0..=u8::MAX {
        line[40] = character;
        let expected = match character {
            b'1'..=b'9' => Some(character - b'0'),
            _ => b".0_-*xX ".contains(&character).then_some(0),
        };
        assert_eq!(parse_line(&line).map(|grid| grid[40]), expected);
    }
    for case in whole_corpus() {
        assert_eq!(parse_line(&format_line(&case.puzzle)), Some(case.puzzle));
    }
}
