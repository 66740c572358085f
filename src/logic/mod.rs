//! Solving as a person would: hints, explanations, and ratings on Sudoku Explainer's scale.
//!
//! Each step is the first that a [`Ladder`] of techniques finds, and a puzzle's rating is that of
//! its hardest step. A [`Lesson`] puts a step into words.

pub mod classic;
mod ladder;
mod lesson;
mod technique;

pub use ladder::{Ladder, Tenths};
pub use lesson::{Arrow, Lesson, Part, Role};
pub use technique::{Technique, Techniques};
