//! The native half of `bitdoku.Rules`.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBytes, PyDict, PyTuple};

use crate::rules::constraints::Machine;
use crate::rules::error::Fault;
use crate::rules::geometry::{Cell, Digits};
use crate::rules::{Constraint, Kind, Layout, Regions, Rules, Shape, Value};

/// Python's own limit on nesting is lower. This one only guards the stack.
const MAX_DEPTH: usize = 100;

/// Reads constraints. One crosses as `(kind, flat cell indices, values)`, and then as far as it has
/// them its text, its children and its packed machine.
struct WireReader<'py> {
    /// The lines that have one machine share it.
    machines: Vec<Arc<Machine>>,
    /// The index of each by its bytes, whose hash Python has at hand.
    indices: Bound<'py, PyDict>,
}

impl<'py> WireReader<'py> {
    fn new(py: Python<'py>) -> Self {
        Self { machines: Vec::new(), indices: PyDict::new(py) }
    }

    fn read_all(&mut self, wires: &Bound<PyAny>, depth: usize) -> PyResult<Vec<Constraint>> {
        wires.try_iter()?.map(|wire| self.read(wire?.cast()?, depth)).collect()
    }

    fn read(&mut self, wire: &Bound<PyTuple>, depth: usize) -> PyResult<Constraint> {
        let name: PyBackedStr = wire.get_item(0)?.extract()?;
        let kind = Kind::named(&name)
            .ok_or_else(|| PyValueError::new_err(format!("there is no constraint '{name}'")))?;
        let refusal = |cause| PyValueError::new_err(format!("the {kind} has {cause}"));
        let cells: Vec<Cell> =
            numbers(&wire.get_item(1)?).ok_or_else(|| refusal("a cell off the grid"))?;
        let values: Vec<Value> =
            numbers(&wire.get_item(2)?).ok_or_else(|| refusal("a value that is out of range"))?;
        let (mut constraint, mut rest) =
            (Constraint::new(kind, cells, values), wire.iter().skip(3));
        if let Some(text) = rest.next() {
            let text: PyBackedStr = text.extract()?;
            constraint.text = (!text.is_empty()).then(|| Arc::from(&*text));
        }
        if let Some(children) = rest.next() {
            if depth == MAX_DEPTH {
                return Err(refusal("rules nested too deep"));
            }
            constraint.children = self.read_all(&children, depth + 1)?;
        }
        if let Some(packed) = rest.next() {
            let machine = self.read_machine(packed.cast_exact()?)?;
            constraint.machine = Some(machine.ok_or_else(|| refusal("a malformed machine"))?);
        }
        Ok(constraint)
    }

    fn read_machine(&mut self, packed: &Bound<PyBytes>) -> PyResult<Option<Arc<Machine>>> {
        if let Some(index) = self.indices.get_item(packed)? {
            return Ok(Some(Arc::clone(&self.machines[index.extract::<usize>()?])));
        }
        let numbers = packed.as_bytes().as_chunks().0.iter().map(|&it| Value::from_ne_bytes(it));
        let Some(machine) = Machine::unpack(&Vec::from_iter(numbers)) else { return Ok(None) };
        self.indices.set_item(packed, self.machines.len())?;
        self.machines.push(Arc::new(machine));
        Ok(self.machines.last().cloned())
    }
}

/// Reads a tuple of numbers, without the iterator that any sequence would need.
fn numbers<T: TryFrom<i64>>(tuple: &Bound<PyAny>) -> Option<Vec<T>> {
    let items = tuple.cast::<PyTuple>().ok()?.iter_borrowed();
    let mut numbers = Vec::with_capacity(items.len());
    for item in items {
        numbers.push(item.extract::<i64>().ok()?.try_into().ok()?);
    }
    Some(numbers)
}

/// The generator makes only constraints that need no more than their kind, cells and values.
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
        constraints: &Bound<PyAny>,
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
        let constraints = WireReader::new(constraints.py()).read_all(constraints, 0)?;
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
