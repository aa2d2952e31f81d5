//! The library's errors as exceptions.

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pyo3::create_exception!(
    pionki._engine,
    BadBoard,
    PyValueError,
    "Holds a board's index in its batch, and what is wrong."
);

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}
