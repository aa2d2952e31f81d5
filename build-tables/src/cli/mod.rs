//! The `build-tables` program, and what the `pionki` program shares with it. No part of the library.

mod args;
mod building;
mod check;
mod files;
mod grid;
mod program;

pub use building::build;
pub use files::read_definition;
pub use grid::GridArgs;
pub use program::main;
