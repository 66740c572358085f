//! What every long call runs on: threads, a schedule, vector instructions and seeded randomness.

pub mod random;
pub mod ration;
pub mod schedule;
pub mod simd;
pub mod threads;
