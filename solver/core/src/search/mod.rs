//! Finds the lightest solution among all that differ by one part of the kernel.
//!
//! An exact search settles ties by the numbers of the kernel vectors, so its result
//! depends on neither the threads nor the backend.

mod beam;
mod bit_part;
mod bounded;
mod colour_part;
mod conditions;
mod part;
mod transform;

pub use bit_part::BitPart;
pub use colour_part::ColourPart;
pub use conditions::{LONG_WORK, Search};
pub use part::{Part, Scratch};
