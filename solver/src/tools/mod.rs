//! What problem setters and level designers need besides answers.

pub mod depths;
pub mod difficulty;
pub mod judge;
pub mod random;
pub mod summary;
