//! Reads boards as text, in one pass.
//!
//! ```text
//! line --> spreadsheet ------------------------------------------> sets
//!      \-> brackets --> class --> tables --> roles --> machine -->
//! ```
//!
//! Each line gets its `class` by itself: blank, comment, row, whole board or text. Lists in
//! `brackets` become a line for each board, and `tables` lose their heading and index. `roles` then
//! says what a line does where it stands, by looking at most one board ahead, and the `machine`
//! acts on that. So in `L01`, `010`, `111`, `010`, the first line is text by itself, and a label
//! because a whole board follows it.
//!
//! A data set is a board or a fault. Where a file has no single reading, the machine stops.
//!
//! The `fast_path` repeats what the machine has just done, for bytes that are laid out alike.
//! `wide_rows` does the same within a large board.

mod advice;
mod board;
mod brackets;
mod cells;
mod class;
mod fast_path;
mod first_record;
mod gaps;
mod labels;
mod layout;
mod line;
mod machine;
mod numbers;
mod parser;
mod pipeline;
mod prose;
mod roles;
mod sets;
mod shape;
mod spreadsheet;
mod tables;
mod value;
mod wide_rows;

pub use parser::TextParser;
pub use value::ValueReader;
