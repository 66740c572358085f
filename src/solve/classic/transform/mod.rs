//! The transforms that turn a puzzle into an equivalent one: relabelling the digits, reordering
//! bands, stacks, the rows of a band and the columns of a stack, and transposing.

mod shuffle;
#[cfg(test)]
mod tests;

pub use shuffle::Transform;

/// The six orders of three things, in lexicographic order.
const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
