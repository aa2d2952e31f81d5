//! Solves a puzzle in which order matters, by walking downhill in its table.
//!
//! The table says how many moves a board needs, say 9. Some step then leads to a board that needs 8,
//! so the walk tries steps until it finds one, and goes on from there.

mod answers;
mod walker;

pub use answers::OrderedAnswers;
pub use walker::Walker;
