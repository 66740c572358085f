//! The core of bitdoku: solving, generating, transforming and rating Sudoku puzzles.

pub mod batch;
pub mod grid;
pub mod sets;
pub mod solve;
