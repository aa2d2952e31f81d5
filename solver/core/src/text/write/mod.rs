//! Turns solutions and boards into bytes.

mod answers;
mod boards;
mod buffer;
mod csv;
mod jsonl;
mod lines;
mod listing;
mod ordered;
mod plain_objects;
mod rising;
mod turns;

pub use answers::{AnswerWriter, Format};
pub use boards::BoardWriter;
pub use buffer::Buffer;
