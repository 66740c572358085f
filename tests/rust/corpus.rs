//! Every method against the corpus.

use crate::common::{corpus, parse, solves, whole_corpus};
use bitdoku::rules::Rules;
use bitdoku::rules::check::{check_givens, check_unique};
use bitdoku::rules::chunk::Puzzle;
use bitdoku::rules::error::Fault;
use bitdoku::runtime::threads::{Stopped, Unwatched, Watch};
use bitdoku::solve::classic::grid::{EMPTY, House, Input};
use bitdoku::solve::classic::{self, Outcome};
use bitdoku::text::line::format_line;

type SearchFn = fn(Input, u64, &dyn Watch) -> Result<Outcome, Stopped>;

const METHODS: [SearchFn; 3] = [classic::search, classic::bitmask::search, classic::lists::search];

#[test]
fn counts_and_solutions_are_exact() {
    for case in whole_corpus() {
        let marks = Input::Givens(&case.puzzle).marks();
        for search in METHODS {
            for puzzle in [Input::Givens(&case.puzzle), Input::Marks(&marks)] {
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
                let outcome = search(Input::Givens(&case.puzzle), limit, &Unwatched).unwrap();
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
        assert_eq!(search(Input::Givens(&EMPTY), u64::MAX, &Stop), Err(Stopped));
    }
}

#[test]
fn a_clash_names_two_cells_of_a_house_that_hold_the_digit() {
    for case in corpus("invalid") {
        let Err(Fault::Clash(digit, house, cells)) =
            check_givens(Puzzle::new(Rules::classic(), &case.puzzle))
        else {
            panic!("no clash in {case:?}");
        };
        let cells = cells.map(|name| name.cell);
        let is_in_house =
            |cell| House::of(cell).iter().any(|of| of.to_string() == house.to_string());
        assert!(cells[0] < cells[1]);
        assert!(cells.iter().all(|&c| u32::from(case.puzzle[c]) == digit && is_in_house(c)));
    }
    for case in corpus("unsolvable") {
        assert_eq!(
            check_unique(Puzzle::new(Rules::classic(), &case.puzzle), 0),
            Err(Fault::NoSolution)
        );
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
        assert_eq!(parse(&line).map(|grid| grid[40]), expected);
    }
    for case in whole_corpus() {
        format_line(&case.puzzle, &mut line);
        assert_eq!(parse(&line), Some(case.puzzle));
    }
}
