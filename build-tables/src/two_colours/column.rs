//! A kernel basis, seen from one move.

/// A move, and the set of its part's basis vectors that make it.
pub type Column = (usize, Vec<u64>);
