//! The lane kernel: one puzzle in each bit of a vector.
//!
//! Rounds of vector work alternate with serving each lane from its own stack.
//! `docs/internals/solver.md` explains the design.

/// An array of an expression for indices 0, 1 and 2. Unlike `array::from_fn` it is sure to be
/// unrolled and inlined, so that vectors stay in registers.
macro_rules! three {
    (|$index:ident| $item:expr) => {
        unrolled!($index in [0, 1, 2], $item)
    };
}

macro_rules! eight {
    (|$index:ident| $item:expr) => {
        unrolled!($index in [0, 1, 2, 3, 4, 5, 6, 7], $item)
    };
}

macro_rules! unrolled {
    ($index:ident in [$($value:literal),*], $item:expr) => {
        [$({ let $index: usize = $value; $item }),*]
    };
}

/// Evaluates an expression with a new [`Engine`], as wide as a backend's vectors.
macro_rules! with_engine {
    ($backend:expr, |$engine:ident| $body:expr) => {
        $crate::runtime::simd::with_widest!($backend, |simd| {
            let $engine = $crate::solve::classic::lanes::round::widest_engine($backend, simd);
            $body
        })
    };
}

mod batch;
mod bits;
mod choose;
mod desk;
mod logic;
mod long;
mod pace;
mod planes;
mod pool;
mod propagate;
mod round;
mod set;
mod spread;
mod stacks;
#[cfg(test)]
mod tests;
mod transpose;

pub use self::batch::search_all_on;
pub(super) use self::long::search_long;

/// An array on the heap, made without a copy on the stack.
fn boxed<T: Clone, const N: usize>(item: T) -> Box<[T; N]> {
    vec![item; N].try_into().unwrap_or_else(|_| unreachable!("the lengths are equal"))
}
