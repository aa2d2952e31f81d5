//! From a puzzle to its table.

use pionki_core::algebra::Algebra;
use pionki_core::{Progress, Puzzle, Table};

use crate::{more_colours, two_colours};

/// Does a puzzle's linear algebra, and gives its table in memory.
///
/// The same puzzle gives the same table, on any number of rayon's threads.
pub fn table(puzzle: &Puzzle) -> Table {
    table_with_progress(puzzle, &Progress::default())
}

/// The same as [`table`], and reports how far it has come. The largest puzzles take a few
/// seconds, and are not cancelled.
pub fn table_with_progress(puzzle: &Puzzle, progress: &Progress) -> Table {
    pionki_base::parallel::prepare();
    let algebra = match puzzle.colours() {
        2 => Algebra::TwoColours(two_colours::build(puzzle, progress)),
        _ => Algebra::MoreColours(more_colours::build(puzzle, progress)),
    };
    algebra.into_table(puzzle.clone()).expect("the algebra was made for this puzzle")
}
