//! What the tests, the fuzzers and the benchmarks measure Pionki against.
//!
//! `game`, `gf2`, `ordered`, `prices` and `plain_reader` share no code with the product, and are written to be plainly
//! right rather than fast.

pub mod game;
pub mod gf2;
pub mod inputs;
pub mod ordered;
pub mod plain_reader;
pub mod prices;
pub mod properties;
pub mod toy;

/// Runs the examples on the library's page.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct LibraryPage;
