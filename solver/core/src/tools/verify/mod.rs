//! Proves a table against the definition inside it, by making moves and with no elimination.

mod error;
mod more_colours;
mod two_colours;

use crate::progress::Progress;
use crate::solve::Table;
use crate::table::Algebra;
pub use error::VerifyError;

impl Table {
    /// Proves the table against its puzzle's definition. A table that passes gives only true minima.
    ///
    /// # Errors
    ///
    /// The first fault.
    pub fn verify(&self, progress: &Progress) -> Result<(), VerifyError> {
        match Algebra::of(self) {
            Algebra::TwoColours(rows) => two_colours::verify(self.puzzle(), rows, progress),
            Algebra::MoreColours(rows) => more_colours::verify(self.puzzle(), rows, progress),
        }
    }
}
