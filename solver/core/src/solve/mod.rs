//! Answers boards by lookup and search. It knows nothing of text.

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
