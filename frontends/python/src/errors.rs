//! The library's errors as exceptions.

use pionki::PuzzleError;
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

pyo3::create_exception!(
    pionki._engine,
    BadBoard,
    PyValueError,
    "Holds a board's index in its batch, and what is wrong."
);

pyo3::create_exception!(
    pionki._engine,
    BadDefinition,
    PyValueError,
    "Holds the whole message, and then its parts: the `PuzzleKey`, the path and the cause."
);

pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn bad_definition(error: PuzzleError) -> PyErr {
    let part = format!("{:?}", error.key());
    BadDefinition::new_err((
        error.to_string(),
        part,
        error.path().to_vec(),
        error.message().to_owned(),
    ))
}
