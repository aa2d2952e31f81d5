//! Proves a table against the definition inside it, by making moves and with no elimination.

mod more_colours;
mod two_colours;

use crate::progress::Progress;
use crate::table::{Algebra, TableFile};

/// Returns the first fault, as a sentence. A table without one gives only true minima.
pub fn verify(table: &TableFile, progress: &Progress) -> Result<(), String> {
    match &table.algebra {
        Algebra::TwoColours(rows) => two_colours::verify(&table.puzzle, rows, progress),
        Algebra::MoreColours(rows) => more_colours::verify(&table.puzzle, rows, progress),
    }
}

/// Runs a test for each of `0..count` in parallel, and returns the earliest fault.
fn for_each(
    count: usize,
    progress: &Progress,
    test: impl Fn(usize) -> Result<(), String> + Sync,
) -> Result<(), String> {
    progress.start(count as u64);
    let results = crate::parallel::map(0..count, |index| {
        progress.advance(1);
        test(index)
    });
    results.into_iter().collect()
}
