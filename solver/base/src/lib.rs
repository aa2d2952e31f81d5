//! The building blocks that Pionki's library, table builder and programs share.
//!
//! Nothing here knows about puzzles. To solve them, use the crate `pionki`.

pub mod backend;
pub mod bits;
pub mod parallel;
pub mod parts;
#[cfg(feature = "threads")]
mod pool;
pub mod residues;
pub mod rng;
pub mod wording;
