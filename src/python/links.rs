//! The payloads of links.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::text::lzstring::{BadPayload, pack, unpack};

/// Packs text into a link's payload.
#[pyfunction]
pub fn pack_link(text: &str) -> String {
    pack(text)
}

/// Unpacks a link's payload to at most `limit` characters.
#[pyfunction]
pub fn unpack_link(py: Python<'_>, payload: &str, limit: usize) -> PyResult<String> {
    py.detach(|| unpack(payload, limit)).map_err(|fault| {
        PyValueError::new_err(match fault {
            BadPayload::TooLong => format!("the link unpacks to more than {limit} characters"),
            BadPayload::Damaged(at) => {
                format!("the link is damaged or cut short, by character {} of its data", at + 1)
            }
        })
    })
}
