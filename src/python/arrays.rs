//! NumPy arrays as slices, in and out.

use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use super::calls::call;

/// A NumPy array, as bindings return it.
pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// A borrowed C-contiguous array, with a row of values for each puzzle.
pub struct Rows<'py, T: Element>(PyReadonlyArrayDyn<'py, T>);

impl<'py, T: Element + 'py> FromPyObject<'_, 'py> for Rows<'py, T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let array = object.cast::<PyArrayDyn<T>>()?.try_readonly()?;
        // `as_slice` alone would also accept Fortran order.
        if array.is_c_contiguous() && array.as_slice().is_ok() {
            Ok(Self(array))
        } else {
            Err(PyValueError::new_err("expected a C-contiguous array"))
        }
    }
}

impl<T: Element> Rows<'_, T> {
    /// All the values, in a form that may go to other threads.
    pub fn values(&self) -> &[T] {
        self.0.as_slice().unwrap_or_default()
    }

    /// How many values a row has, which is at least 1. The first axis counts the rows.
    pub fn width(&self) -> usize {
        self.0.shape().iter().skip(1).product::<usize>().max(1)
    }
}

/// A new array for a binding to fill and return.
pub struct NewArray<'py, T: Element>(PyReadwriteArrayDyn<'py, T>);

impl<'py, T: Element> NewArray<'py, T> {
    /// Has NumPy allocate: it asks for huge pages, and raises `MemoryError` where Rust would abort.
    pub fn zeros(py: Python<'py>, shape: &[usize]) -> PyResult<Self> {
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let zeros = ZEROS.import(py, "numpy", "zeros")?;
        let array = call(zeros, (PyTuple::new(py, shape)?, T::get_dtype(py)))?;
        Ok(Self(array.cast::<PyArrayDyn<T>>()?.try_readwrite()?))
    }

    /// All the values, in C order.
    pub fn values(&mut self) -> &mut [T] {
        self.0.as_slice_mut().unwrap_or_default()
    }

    /// The values in rows of `N`: `&mut [Grid]`, for one.
    pub fn rows<const N: usize>(&mut self) -> &mut [[T; N]] {
        self.values().as_chunks_mut().0
    }

    pub fn into_array(self) -> Array<'py, T> {
        Bound::clone(&self.0)
    }
}
