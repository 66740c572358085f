//! Calling Python from a binding, in a way that the interpreter's exit cannot turn into an abort.
//!
//! Before 3.14, Python ends a daemon thread that asks for the GIL during shutdown, by unwinding its
//! stack. That is fatal once it reaches Rust. So whatever may run Python code or release the GIL
//! goes through [`call`], which parks such a thread for good, as later Pythons do.

use std::hint::black_box;
use std::{mem, ptr, thread};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

type Call = unsafe extern "C" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> *mut PyObject;
type UnwindingCall =
    unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> *mut PyObject;

struct ParkOnUnwind;

impl Drop for ParkOnUnwind {
    fn drop(&mut self) {
        loop {
            thread::park();
        }
    }
}

/// Returns `function(*arguments)`.
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    arguments: impl IntoPyObject<'py, Output = Bound<'py, PyTuple>, Error = PyErr>,
) -> PyResult<Bound<'py, PyAny>> {
    let arguments = arguments.into_pyobject(function.py())?;
    let guard = ParkOnUnwind;
    // SAFETY: the two ABIs differ only in whether the function may unwind, which this one can;
    // `black_box` keeps the compiler from recalling PyO3's declaration that it cannot. We are
    // attached, both objects are alive, and the result is a new reference or an exception.
    unsafe {
        let call = black_box(mem::transmute::<Call, UnwindingCall>(ffi::PyObject_Call));
        let result = call(function.as_ptr(), arguments.as_ptr(), ptr::null_mut());
        mem::forget(guard);
        Bound::from_owned_ptr_or_err(function.py(), result)
    }
}
