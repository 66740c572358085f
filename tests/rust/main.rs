//! The tests of the Rust core, as one program so that they link once.

mod common;
mod corpus;
mod driver;
mod kernels;
mod rating;
mod techniques;
