//! The core of bitdoku: solving, generating, transforming and rating Sudoku puzzles.
//!
//! `docs/development.md` gives the order in which the modules may use one another.

pub mod batch;
pub mod board;
pub mod check;
pub mod chunk;
pub mod classic;
pub mod engine;
pub mod error;
pub mod general;
pub mod generate;
pub mod geometry;
pub mod logic;
pub mod lzstring;
#[cfg(feature = "python")]
mod python;
pub mod random;
pub mod rules;
pub mod scan;
pub mod schedule;
pub mod score;
pub mod shuffle;
pub mod simd;
pub mod small;
pub mod text;
