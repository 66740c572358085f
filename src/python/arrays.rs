//! NumPy arrays as slices of grids, in and out.

use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use crate::grid::{CELLS, Grid, Marks, Puzzle};
use crate::sets::Digits;
use crate::text::MALFORMED;

/// A NumPy array, as bindings return it.
pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// An argument that is a chunk of grids: C-contiguous `uint8` cells, borrowed and unchecked.
pub type Grids<'py> = Rows<'py, u8>;

/// A borrowed C-contiguous array with 81 values for each puzzle.
pub struct Rows<'py, T: Element>(PyReadonlyArrayDyn<'py, T>);

impl<'py, T: Element + 'py> FromPyObject<'_, 'py> for Rows<'py, T> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let array = object.cast::<PyArrayDyn<T>>()?.try_readonly()?;
        // `as_slice` alone would also accept Fortran order.
        if array.is_c_contiguous() && array.as_slice()?.len().is_multiple_of(CELLS) {
            Ok(Self(array))
        } else {
            Err(PyValueError::new_err("expected a C-contiguous array of 81 cells a puzzle"))
        }
    }
}

impl<T: Element> Rows<'_, T> {
    /// The rows, in a form that may go to other threads.
    pub fn as_slice(&self) -> &[[T; CELLS]] {
        self.0.as_slice().unwrap_or_default().as_chunks().0
    }
}

/// An argument that is a chunk of puzzles: `uint8` givens or `uint16` pencil marks.
pub enum Puzzles<'py> {
    Givens(Grids<'py>),
    /// A malformed puzzle, which Python marks with bits above the ninth, is `None`.
    Marks(Vec<Option<Marks>>),
}

impl<'py> FromPyObject<'_, 'py> for Puzzles<'py> {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if !object.is_instance_of::<PyArrayDyn<u16>>() {
            return object.extract().map(Self::Givens);
        }
        let to_marks = |row: &[u16; CELLS]| {
            row.iter().all(|&bits| bits <= Digits::ALL.bits()).then(|| row.map(Digits::from_bits))
        };
        Ok(Self::Marks(object.extract::<Rows<u16>>()?.as_slice().iter().map(to_marks).collect()))
    }
}

impl Puzzles<'_> {
    /// The puzzles, in a form that may go to other threads.
    pub fn as_slice(&self) -> PuzzleSlice<'_> {
        match self {
            Self::Givens(grids) => PuzzleSlice::Givens(grids.as_slice()),
            Self::Marks(marks) => PuzzleSlice::Marks(marks),
        }
    }
}

/// A view of [`Puzzles`].
#[derive(Clone, Copy)]
pub enum PuzzleSlice<'a> {
    Givens(&'a [Grid]),
    Marks(&'a [Option<Marks>]),
}

impl<'a> PuzzleSlice<'a> {
    pub fn len(self) -> usize {
        match self {
            Self::Givens(grids) => grids.len(),
            Self::Marks(marks) => marks.len(),
        }
    }

    /// Puzzle `index`. A malformed one is always givens with a value over 9.
    #[inline]
    pub fn get(self, index: usize) -> Puzzle<'a> {
        match self {
            Self::Givens(grids) => Puzzle::Givens(&grids[index]),
            Self::Marks(marks) => {
                marks[index].as_ref().map_or(Puzzle::Givens(&[MALFORMED; CELLS]), Puzzle::Marks)
            }
        }
    }
}

/// A new array for a binding to fill and return.
pub struct Output<'py, T: Element>(PyReadwriteArrayDyn<'py, T>);

impl<'py> Output<'py, u8> {
    /// Arbitrary bytes, for a binding that writes them all: clearing costs a tenth of an easy solve.
    pub fn to_overwrite(py: Python<'py>, shape: &[usize]) -> PyResult<Self> {
        static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        Self::made_by(EMPTY.import(py, "numpy", "empty")?, shape)
    }
}

impl<'py, T: Element> Output<'py, T> {
    /// Has NumPy allocate: it asks for huge pages, and raises `MemoryError` where Rust would abort.
    pub fn zeros(py: Python<'py>, shape: &[usize]) -> PyResult<Self> {
        static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        Self::made_by(ZEROS.import(py, "numpy", "zeros")?, shape)
    }

    fn made_by(maker: &Bound<'py, PyAny>, shape: &[usize]) -> PyResult<Self> {
        let array = maker.call1((PyTuple::new(maker.py(), shape)?, T::get_dtype(maker.py())))?;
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
