//! Boards and answers as bytes.

pub mod draw;
pub mod read;
pub mod write;
