//! An exact solver for toggle puzzles.

pub use pionki_core::*;
