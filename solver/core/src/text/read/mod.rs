//! Turns bytes into data sets. It knows nothing of solving.
//!
//! A reader takes its input in pieces of any size, and gives the same data sets however it is cut.

mod answer_lines;
mod answers;
mod classifier;
mod decode;
mod flip;
mod grammar;
mod hint;
mod label;
mod label_lines;
mod lines;
mod opening;
mod packed;
mod parser;
mod reader;
mod sets;
mod template;
mod text;

pub use answers::{Answer, AnswerReader};
pub use reader::{InputFormat, Reader};
