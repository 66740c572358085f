//! Wings and chains, whose weak links may be what a constraint forbids.
//!
//! A *node* says that a digit is in one of some cells. Two nodes are *strongly* linked if one of
//! them must be true, and *weakly* if one must be false.

pub mod chains;
pub mod exclusion;
pub mod one_digit;
pub mod ties;
mod waves;
pub mod web;
pub mod wings;
