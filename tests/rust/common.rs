//! The test corpus, and a checker that knows nothing about any solver.

use std::fs;

use bitdoku::solve::classic::grid::Grid;
use bitdoku::text::line::parse_line;

/// The files of proper puzzles, easiest first.
pub const PROPER: [&str; 4] = ["easy", "medium", "hard", "very_hard"];

/// A line of the corpus.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub puzzle: Grid,
    pub count: u64,
    /// Present where the count is 1.
    pub solution: Option<Grid>,
}

pub fn grid(line: &str) -> Grid {
    parse(line.as_bytes()).expect("81 cells")
}

pub fn parse(line: &[u8]) -> Option<Grid> {
    let mut grid = [0; 81];
    parse_line(line, 9, &mut grid).then_some(grid)
}

/// The cases in `tests/data/corpus/{name}.txt`.
pub fn corpus(name: &str) -> Vec<Case> {
    let path = format!("{}/tests/data/corpus/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let parse = |line: &str| {
        let fields: Vec<_> = line.split(' ').collect();
        let count = fields[1].parse().expect("a count");
        Case { puzzle: grid(fields[0]), count, solution: fields.get(2).copied().map(grid) }
    };
    fs::read_to_string(path).expect("a corpus file").lines().map(parse).collect()
}

/// Every case that has an exact count.
pub fn whole_corpus() -> Vec<Case> {
    PROPER.into_iter().chain(["ambiguous", "unsolvable", "invalid"]).flat_map(corpus).collect()
}

/// Whether `answer` is complete, legal and keeps the givens.
pub fn solves(answer: &Grid, puzzle: &Grid) -> bool {
    let has_all = |cell: &dyn Fn(usize) -> usize| {
        (1..=9).all(|digit| (0..9).any(|place| answer[cell(place)] == digit))
    };
    let legal = (0..9).all(|i| {
        has_all(&|j| 9 * i + j)
            && has_all(&|j| 9 * j + i)
            && has_all(&|j| i / 3 * 27 + i % 3 * 3 + j / 3 * 9 + j % 3)
    });
    legal && puzzle.iter().zip(answer).all(|(&given, &digit)| given == 0 || given == digit)
}
