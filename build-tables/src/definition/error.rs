//! A mistake in a definition file.

use std::fmt;

/// A mistake in a definition. It displays as its line, its column and its cause.
#[derive(Debug)]
pub struct Error {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) cause: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for Error {}

impl Error {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong there.
    pub fn message(&self) -> &str {
        &self.cause
    }
}
