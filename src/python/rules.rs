//! The native half of `bitdoku.Rules`.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::rules::{Constraint, Kind, Rules, Shape};

/// A constraint crosses as `(kind, flat cell indices, values)`.
impl<'py> FromPyObject<'_, 'py> for Constraint {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (name, cells, values): (String, Bound<PyAny>, Bound<PyAny>) = object.extract()?;
        let kind = Kind::named(&name)
            .ok_or_else(|| PyValueError::new_err(format!("there is no constraint '{name}'")))?;
        let refusal = |cause| PyValueError::new_err(format!("the {kind} has {cause}"));
        let cells = cells.extract().map_err(|_| refusal("a cell off the grid"))?;
        let values = values.extract().map_err(|_| refusal("a value that is out of range"))?;
        Ok(Self { kind, cells, values })
    }
}

impl<'py> IntoPyObject<'py> for Constraint {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        (self.kind.name(), self.cells, self.values).into_pyobject(py)
    }
}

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
        constraints: Vec<Constraint>,
    ) -> PyResult<Self> {
        let shape = match (regions, r#box) {
            (Some(regions), _) => Shape::with_regions(size, regions.to_vec())?,
            (None, Some(boxes)) => Shape::with_boxes(size, boxes)?,
            (None, None) => Shape::without_regions(size)?,
        };
        Ok(Self(Arc::new(Rules::new(shape, constraints)?)))
    }

    #[getter]
    fn size(&self) -> usize {
        self.0.digit_count()
    }

    #[getter]
    fn is_classic(&self) -> bool {
        self.0.is_classic()
    }
}
