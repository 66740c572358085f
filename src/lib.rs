//! The core of bitdoku: solving, generating, transforming and rating Sudoku puzzles.

pub mod batch;
pub mod board;
pub mod check;
pub mod error;
pub mod generate;
pub mod grid;
pub mod logic;
#[cfg(feature = "python")]
mod python;
pub mod random;
pub mod scan;
pub mod sets;
pub mod solve;
pub mod text;
pub mod transform;
