//! What problem setters and level designers need besides answers.

#[cfg(feature = "cli")]
pub mod check;
#[cfg(feature = "cli")]
pub mod depths;
#[cfg(feature = "cli")]
pub mod difficulty;
#[cfg(feature = "cli")]
pub mod random;
#[cfg(feature = "cli")]
pub mod summary;
pub mod verify;
