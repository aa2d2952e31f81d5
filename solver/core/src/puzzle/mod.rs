//! What a puzzle is: its squares, colours, moves and goals.
//!
//! Squares and moves are *numbered* from 1 wherever a user or a caller sees them. Inside the
//! library they count from 0, and a move's place is then called its *slot*.

mod builder;
mod definition;
pub mod effects;
mod error;
pub mod flip;
pub mod limits;
mod merge;
mod parts;
mod rule;

pub use builder::PuzzleBuilder;
pub use definition::{HOLE, Puzzle};
pub use error::{PuzzleError, PuzzleKey};
pub use parts::{Goal, Moves};
pub use rule::Rule;
