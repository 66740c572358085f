//! Solving as a person would: hints, explanations, and ratings on Sudoku Explainer's scale.
//!
//! Each step is the first that a [`Ladder`] of techniques finds, and a puzzle's rating is that of
//! its hardest step. The [`classic`] engine knows the 9x9 grid by heart, and the [`general`] one
//! takes any rules. A [`Lesson`] puts a step of either into words.

pub mod classic;
pub mod general;
mod ladder;
mod lesson;
mod step;
mod technique;

pub use ladder::{Ladder, Scope, Tenths};
pub use lesson::{Arrow, Lesson, Part, Role};
pub use step::Candidate;
pub use technique::{Technique, Techniques};
