//! The patterns that rely on a puzzle having one solution.

pub mod grave;
pub mod loops;
pub mod rectangles;
mod ring;
