//! The native half of `bitdoku.Rules`.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::geometry::Cell;
use crate::rules::Rules;

/// Rules that are known to be possible.
#[pyclass(name = "Rules", frozen, subclass, module = "bitdoku._native")]
pub struct PyRules(pub Arc<Rules>);

#[pymethods]
impl PyRules {
    /// With neither `box` nor `regions`, there are only rows and columns.
    #[new]
    fn new(
        size: usize,
        r#box: Option<(usize, usize)>,
        regions: Option<&[u8]>,
        constraints: Vec<(String, Vec<Cell>, Vec<u32>)>,
    ) -> PyResult<Self> {
        if let Some((kind, ..)) = constraints.first() {
            return Err(PyValueError::new_err(format!("there is no constraint '{kind}'")));
        }
        Ok(Self(Arc::new(match (regions, r#box) {
            (Some(regions), _) => Rules::with_regions(size, regions.to_vec())?,
            (None, Some(shape)) => Rules::with_boxes(size, shape)?,
            (None, None) => Rules::without_regions(size)?,
        })))
    }

    #[getter]
    fn size(&self) -> usize {
        self.0.size()
    }

    #[getter]
    fn is_classic(&self) -> bool {
        self.0.is_classic()
    }
}
