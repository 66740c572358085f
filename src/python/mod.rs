//! The `bitdoku._native` module: thin bindings over contiguous cells.
//!
//! The Python package turns every kind of input into chunks of cells and back. A binding takes a
//! [`job::Job`] and one chunk ([`arrays::Grids`] or [`arrays::Puzzles`]), and returns new arrays.

mod arrays;
mod board;
mod datasets;
mod direct;
mod errors;
mod files;
mod job;
mod logic;
mod solutions;
mod solve;
mod text;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::board::Lists;
    #[pymodule_export]
    use super::datasets::{
        candidates, canonical, check_answers, conflicts, generate_puzzles, minimize, shuffle,
    };
    #[pymodule_export]
    use super::direct::{search_line, solve};
    #[pymodule_export]
    use super::errors::check_values;
    #[pymodule_export]
    use super::files::{format_text, scan_lines};
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::logic::{explain, hint, rate};
    #[pymodule_export]
    use super::solutions::Solutions;
    #[pymodule_export]
    use super::solve::{Solver, analyze, backend, count_solutions};
    #[pymodule_export]
    use super::text::{format_lines, parse_cells, parse_lines};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
