//! Builds the tables with which Pionki solves toggle puzzles. All elimination happens here.
//!
//! ```
//! use pionki::{Puzzle, Rule};
//!
//! let puzzle = Puzzle::builder(3, 3).rule(Rule::Plus).build()?;
//! let table = pionki_build_tables::table(&puzzle);
//!
//! let solution = table.solve(&[1; 9])?.expect("3x3 Lights Out is always solvable");
//! assert_eq!(solution.moves(), [1, 3, 5, 7, 9]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `cli` builds the `build-tables` program. A library user can turn it off.

#![warn(missing_docs)]

mod aids;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod definition;
mod more_colours;
mod ordered;
mod sweep;
mod tables;
mod too_large;
mod two_colours;

pub use definition::{Error, parse_definition, preset, preset_names};
#[cfg(feature = "test-switches")]
pub use tables::{dense_table, swept_table, table_with_every_aid};
pub use tables::{table, table_with_progress, try_table};
pub use too_large::TooLarge;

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
    let puzzle = parse_definition(definition.as_bytes(), "puzzle")?;
    let too_large = |error: TooLarge| Error { line: 1, column: 1, cause: error.to_string() };
    Ok(try_table(&puzzle, &Default::default()).map_err(too_large)?.to_bytes())
}
