//! What the package lends to the bindings, so that they need import none of it.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Package {
    /// Answers the calls of `solve` that have no direct way.
    pub solve_any: Py<PyAny>,
    /// The class `Grid`.
    pub grid: Py<PyAny>,
    /// Makes one from its puzzle and its cells.
    pub make_grid: Py<PyAny>,
    /// Opens a progress bar.
    pub open_bar: Py<PyAny>,
}

static PACKAGE: PyOnceLock<Package> = PyOnceLock::new();

/// Takes the fields of [`Package`] as a dictionary.
#[pyfunction]
pub fn lend(py: Python, package: Package) {
    PACKAGE.get_or_init(py, || package);
}

pub fn package(py: Python) -> PyResult<&'static Package> {
    PACKAGE.get(py).ok_or_else(|| PyRuntimeError::new_err("import bitdoku first"))
}
