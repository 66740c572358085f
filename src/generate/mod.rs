//! New puzzles from a seed. What is drawn is a stored format: see `docs/internals/seeds.md`.
//!
//! [`classic`] makes 9x9 puzzles, and [`order`] searches for those that are too rare to draw.
//! [`general`] serves any other rules, and `variant` adds constraints of each puzzle's own.
//! [`shuffle`] and [`minlex`] make equivalent puzzles.

pub mod classic;
pub mod general;
pub mod minlex;
pub mod order;
pub mod shuffle;
mod symmetry;
mod variant;

pub use symmetry::Symmetry;
pub use variant::{Variant, Variants};
