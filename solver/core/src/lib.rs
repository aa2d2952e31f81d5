//! The library behind the crate `pionki`, which re-exports it and has the introduction.
//!
//! Depend on this crate directly only to leave out its default features:
//!
//! - `mmap`: [`Table::open`] maps the file. Without it, the file is read.
//! - `threads`: long work is shared among rayon's threads.

#![warn(missing_docs)]

// Each of these imports only those above it.
mod error;
mod kind;
mod packing;
mod progress;
mod verdict;

mod arch;
mod boards;
mod switches;

mod puzzle;

mod table;

mod search;

mod solve;

mod tools;

pub mod text;

pub use num_bigint::BigUint;
use pionki_base::{bits, parallel, parts, residues, rng, wording};

pub use boards::Boards;
pub use error::{Error, ErrorKind};
pub use progress::Progress;
pub use puzzle::{
    Forbidden, Goal, HOLE, Puzzle, PuzzleBuilder, PuzzleError, PuzzleKey, Rule, Turns, keys,
};
pub use solve::{Answers, Outcome, Proof, Repair, Shortest, Solution, Solver, Table};
#[cfg(feature = "test-switches")]
pub use switches::{MethodKind, Switches};
pub use tools::{
    Checker, Claim, DepthsError, Explanation, Finding, GenerateError, Generator, Malformed, Pack,
    Summary, Turn, VerifyError,
};
pub use verdict::Verdict;

/// What a table builder hands over. [`Algebra::into_table`](algebra::Algebra::into_table) is the
/// one way to make a table, and [`Aids`](algebra::Aids) may then be added to it.
///
/// These types follow the newest table format, so `pionki` does not re-export them.
pub mod algebra {
    pub use crate::puzzle::limits::max_dense_size;
    pub use crate::puzzle::{Half, MoveMatrix, Numbering};
    pub use crate::solve::SparsePart;
    pub use crate::table::{
        Aids, Algebra, Band, Basis, BitRows, Chase, ColourRows, Columns, CoreMap, Distances,
        Echelon, Fork, Generators, Join, Level, NO_GROUP, PartAids, PartShape, Role, Run, Section,
        Split, Sweep, Tree, View,
    };
}
