//! Builds the tables with which Pionki solves toggle puzzles. All elimination happens here.
//!
//! ```
//! let bytes = pionki_build_tables::build("rows = 3\ncols = 3\nrule = 'plus'")?;
//!
//! let table = pionki::Table::from_bytes(&bytes)?;
//! let solution = table.solve(&[1; 9])?.expect("3x3 Lights Out is always solvable");
//! assert_eq!(solution.moves(), [1, 3, 5, 7, 9]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `cli` builds the `build-tables` program. A library user can turn it off.

#![warn(missing_docs)]
// The program is the only user of presets, flags and Flip IDs.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[cfg(feature = "cli")]
mod cli;
mod definition;
mod more_colours;
mod parts;
mod two_colours;

use pionki::internal::{Algebra, Progress, Puzzle, TableFile};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as internal_main;
pub use definition::Error;

/// Turns the text of a puzzle definition into the bytes of its table file.
///
/// The same definition gives the same bytes, on any number of rayon's threads. A definition
/// without a `name` is called `puzzle`.
///
/// # Errors
///
/// A mistake in the definition, or a size past the limits.
///
/// ```
/// let error = pionki_build_tables::build("rows = 3\ncols = 3\nrule = 'pus'").unwrap_err();
/// assert!(error.to_string().starts_with("line 3, column 8: \"pus\" is not a rule"));
/// ```
pub fn build(definition: &str) -> Result<Vec<u8>, Error> {
    let puzzle = definition::from_toml(definition.as_bytes(), "puzzle")?;
    Ok(table_of(puzzle, &Progress::default()).to_bytes())
}

fn table_of(puzzle: Puzzle, progress: &Progress) -> TableFile {
    pionki_base::parallel::prepare();
    let algebra = match puzzle.colours() {
        2 => Algebra::TwoColours(two_colours::build(&puzzle, progress)),
        _ => Algebra::MoreColours(more_colours::build(&puzzle, progress)),
    };
    TableFile { puzzle, algebra }
}
