//! Answers boards by lookup and search. It knows nothing of text.
//!
//! A `Table` holds what was built, and a `Solver` the options and working memory. For a board of 5x5
//! Lights Out, the lookup gives two checks and a first solution. If a check fails, the `Outcome` is
//! impossible. Otherwise the two kernel vectors give four solutions, and the shortest is the answer.

mod answers;
mod arithmetic;
mod batches;
mod building;
mod counter;
mod counts;
mod engine;
mod general;
mod linear_answers;
mod more_colours;
mod ordered;
mod outcome;
mod repair;
mod repairer;
mod replay;
mod shortest;
mod solver;
mod swept;
mod table;
mod two_colours;

pub use answers::Answers;
pub use arithmetic::Arithmetic;
pub use building::SparsePart;
pub use engine::Engine;
pub use general::Scratch;
pub use linear_answers::LinearAnswers;
pub use ordered::{OrderedAnswers, Walker};
pub use outcome::{Outcome, Proof, Solution};
pub use repair::Repair;
pub use shortest::Shortest;
pub use solver::Solver;
pub use table::Table;
pub use two_colours::TwoColours;
