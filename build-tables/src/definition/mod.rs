//! Puzzles as users write them down: presets and TOML files.
//!
//! The library judges the keys. This folder ties each mistake to its place in the file, as in
//! `line 3, column 8: "pus" is not a rule`.

mod error;
mod file;
mod presets;

pub use error::Error;
pub use file::parse_definition;
pub use presets::{preset, preset_names};
