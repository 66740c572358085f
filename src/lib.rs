//! The core of bitdoku: solving, generating, transforming and rating Sudoku puzzles.
//!
//! `docs/development.md` gives the order in which the modules may use one another.

pub mod generate;
pub mod logic;
#[cfg(feature = "python")]
mod python;
pub mod rules;
pub mod runtime;
pub mod score;
pub mod solve;
pub mod text;
