//! Turns solutions and boards into bytes.

mod answers;
mod boards;
mod buffer;
mod jsonl;
mod move_list;

pub use answers::{Format, Printer};
pub use boards::BoardPrinter;
pub use buffer::Buffer;
