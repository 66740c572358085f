//! The one argument in which puzzles reach a binding.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use super::arrays::Rows;
use super::rules::PyRules;
use crate::rules::Rules;
use crate::rules::chunk::{Chunk, Puzzle};
use crate::rules::geometry::{Digit, Mask};

/// A [`Chunk`] as Python passes it: `(rules or a list of them, givens, marks or None, ...)`.
pub struct PyChunk<'py> {
    rules: Vec<Arc<Rules>>,
    givens: Rows<'py, Digit>,
    marks: Option<Rows<'py, Mask>>,
}

impl<'py> FromPyObject<'_, 'py> for PyChunk<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let parts = object.cast::<PyTuple>()?;
        let (rules, givens) = (parts.get_item(0)?, parts.get_item(1)?.extract()?);
        let marks = parts.get_item(2)?.extract()?;
        let shared = |rules: &Bound<PyAny>| Ok(Arc::clone(&rules.cast::<PyRules>()?.get().0));
        let rules = match rules.cast::<PyList>() {
            Ok(each) => each.iter().map(|rules| shared(&rules)).collect::<PyResult<_>>()?,
            Err(_) => vec![shared(&rules)?],
        };
        Ok(Self { rules, givens, marks })
    }
}

impl PyChunk<'_> {
    /// The puzzles, in a form that may go to other threads.
    pub fn view(&self) -> PyResult<Chunk<'_>> {
        let marks = self.marks.as_ref().map(Rows::values);
        Chunk::new(&self.rules, self.givens.width(), self.givens.values(), marks)
            .ok_or_else(|| PyValueError::new_err("the parts of a chunk differ in shape"))
    }

    /// The same, for a binding that takes only classic puzzles.
    pub fn classic(&self) -> PyResult<Chunk<'_>> {
        let chunk = self.view()?;
        let is_classic = chunk.is_empty() || chunk.shared_rules().is_some_and(Rules::is_classic);
        is_classic.then_some(chunk).ok_or_else(|| PyValueError::new_err("expected classic puzzles"))
    }

    /// The puzzle of a chunk of one.
    pub fn single(&self) -> PyResult<Puzzle<'_>> {
        let chunk = self.view()?;
        (chunk.len() == 1)
            .then(|| chunk.get(0))
            .ok_or_else(|| PyValueError::new_err("expected one puzzle"))
    }
}
