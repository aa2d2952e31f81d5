//! Building a table while somebody watches.

use pionki_cli::console;
use pionki_core::{Progress, Puzzle, Table};

use crate::tables::table_with_progress;

/// Builds a table, and shows its progress.
pub fn build(puzzle: &Puzzle) -> Table {
    let progress = Progress::default();
    console::with_progress(puzzle.name(), &progress, || table_with_progress(puzzle, &progress))
}
