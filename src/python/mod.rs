//! The `bitdoku._native` module: thin bindings over contiguous cells.
//!
//! The Python package turns every kind of input into chunks of cells and back. A binding takes a
//! [`job::Job`] and one chunk ([`chunk::PyChunk`]), and returns new arrays.

mod arrays;
mod board;
mod calls;
mod checks;
mod chunk;
mod datasets;
mod diagnose;
mod direct;
mod errors;
mod files;
mod job;
mod links;
mod logic;
mod order;
mod package;
mod rules;
mod score;
mod solutions;
mod solve;
mod step;
mod text;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::board::PyBoard;
    #[pymodule_export]
    use super::checks::{candidates, check, conflicts};
    #[pymodule_export]
    use super::datasets::{canonical, generate_general, minimize, shuffle};
    #[pymodule_export]
    use super::diagnose::diagnose;
    #[pymodule_export]
    use super::direct::{search_one, solve};
    #[pymodule_export]
    use super::errors::{check_values, describe_stray};
    #[pymodule_export]
    use super::files::{PyFrame, format_text, nesting, scan_frames, scan_lines};
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::links::{pack_link, unpack_link};
    #[pymodule_export]
    use super::logic::{explain, hint, hints, rate, solving_order};
    #[pymodule_export]
    use super::order::generate_classic;
    #[pymodule_export]
    use super::package::lend;
    #[pymodule_export]
    use super::rules::PyRules;
    #[pymodule_export]
    use super::score::{find_answers, find_grids, grade, has_rival_grids};
    #[pymodule_export]
    use super::solutions::Solutions;
    #[pymodule_export]
    use super::solve::{
        PySolver, analyze, backend, count_solutions, exact_candidates, hidden_values,
    };
    #[pymodule_export]
    use super::text::{
        format_lines, pack_marks, parse_cells, parse_lines, parse_marks, parse_packed,
    };

    #[pymodule_export]
    const BLANKS: &str = crate::text::line::BLANKS;
    #[pymodule_export]
    const SYMBOLS: &str = crate::text::line::SYMBOLS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
