//! The native half of `bitdoku.Rules`.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::rules::error::Fault;
use crate::rules::geometry::{Cell, Digits};
use crate::rules::{Constraint, Kind, Layout, Regions, Rules, Shape};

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

impl<'py> FromPyObject<'_, 'py> for Digits {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (lowest, count) = object.extract()?;
        Ok(Self::new(lowest, count)?)
    }
}

/// Rules that are known to be possible.
#[pyclass(name = "Rules", frozen, subclass, module = "bitdoku._native")]
pub struct PyRules(pub Arc<Rules>);

#[pymethods]
impl PyRules {
    /// The parts of a [`Layout`], and the constraints. Digits are their lowest and their count.
    #[new]
    #[pyo3(signature = (size, r#box, regions, constraints, digits=None, grids=None, hidden=vec![]))]
    fn new(
        size: (usize, usize),
        r#box: Option<(usize, usize)>,
        regions: Option<&[u8]>,
        constraints: Vec<Constraint>,
        digits: Option<Digits>,
        grids: Option<Vec<(usize, usize)>>,
        hidden: Vec<(String, (usize, usize), Digits)>,
    ) -> PyResult<Self> {
        let regions = match (regions, r#box) {
            (Some(regions), _) => Regions::Labelled(regions.to_vec()),
            (None, Some(boxes)) => Regions::Boxes(boxes),
            (None, None) => Regions::None,
        };
        let digits = digits.map_or_else(|| Digits::new(1, size.0.max(size.1)), Ok)?;
        let corners = grids.unwrap_or_else(|| vec![(0, 0)]);
        let shape = Shape::new(Layout { grid_size: size, digits, corners, regions, hidden })?;
        Ok(Self(Arc::new(Rules::new(shape, constraints)?)))
    }

    /// Says that a cell holds `shown`, which is neither a digit nor a blank.
    fn describe_stray(&self, cell: Cell, shown: String) -> String {
        let shape = self.0.shape();
        Fault::Stray(shape.cell_name(cell), shown, shape.digits()).to_string()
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
