//! Grading an answer: finding its grid in free text, and judging that against the puzzle.

mod find;
mod prose;
mod rows;
mod tokens;

use memchr::memrchr_iter;

pub use self::find::Grids;
pub use self::rows::Found;
use crate::chunk::{MALFORMED, Puzzle};
use crate::engine::judge::solves;
use crate::geometry::Digit;

/// What an answer amounts to. The first that applies counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is no grid of the puzzle's size.
    NoAnswer = 0,
    /// A given is missing, or has another value.
    ChangedGivens = 1,
    /// A cell is blank.
    Incomplete = 2,
    /// The grid is full, but breaks a rule.
    Wrong = 3,
    /// The grid solves the puzzle.
    Correct = 4,
}

impl Verdict {
    /// Judges an answer, which is none if all its cells are [`MALFORMED`].
    pub fn of(answer: &[Digit], puzzle: Puzzle) -> Self {
        let is_changed = |(&given, &digit): (&Digit, &Digit)| given != 0 && given != digit;
        if answer.len() != puzzle.givens.len() || answer.iter().all(|&cell| cell == MALFORMED) {
            Self::NoAnswer
        } else if puzzle.givens.iter().zip(answer).any(is_changed) {
            Self::ChangedGivens
        } else if answer.contains(&0) {
            Self::Incomplete
        } else if solves(answer, puzzle) {
            Self::Correct
        } else {
            Self::Wrong
        }
    }
}

/// The grid that a text gives as its answer: the last in its last `<answer>` element, or if it has
/// none, the last after any `</think>`.
pub fn answer_in(text: &[u8], size: usize) -> Option<Vec<Digit>> {
    let element = last_tag(text, b"</answer>")
        .and_then(|end| Some(&text[last_tag(&text[..end], b"<answer>")?..end]));
    let part = element.unwrap_or_else(|| &text[last_tag(text, b"</think>").unwrap_or(0)..]);
    Grids::new(part, size).next().map(|grid| grid.digits)
}

/// Where a tag last starts, in either case.
fn last_tag(text: &[u8], tag: &[u8]) -> Option<usize> {
    memrchr_iter(b'<', text)
        .find(|&at| text.get(at..at + tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag)))
}
