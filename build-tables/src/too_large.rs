//! The error for a puzzle that is found to be past a limit while its table is built.

use std::fmt;

/// Why a puzzle can have no table. It displays as the limit that the puzzle is past.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge(pub(crate) String);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the puzzle is too large: {}", self.0)
    }
}

impl std::error::Error for TooLarge {}
