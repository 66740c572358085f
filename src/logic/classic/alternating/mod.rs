//! Alternating inference chains, and the named patterns that are short ones.
//!
//! A *node* says that a digit is in one of some cells. Two nodes are *strongly* linked if one of
//! them must be true, and *weakly* if one must be false. Where strong and weak links alternate,
//! with a strong one at either end, one of the two end nodes is true.

pub mod almost;
pub mod chain;
pub mod pairs;
pub mod shortest;
mod tracer;
pub mod turbots;
mod web;
