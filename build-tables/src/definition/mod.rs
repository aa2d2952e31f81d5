//! Puzzles as users write them down: presets and TOML files.

mod error;
mod file;
pub mod goal;
mod presets;

pub use error::Error;
pub use file::parse_definition;
pub use presets::{preset, preset_names};
