//! The loops that use vector instructions, each in a file with its portable twin.

pub mod combine;
#[cfg(feature = "cli")]
pub mod format_moves;
pub mod hadamard;
pub mod lookup;
#[cfg(feature = "cli")]
pub mod parse_numbers;
#[cfg(feature = "cli")]
pub mod scan;
pub mod sums;

pub use pionki_base::backend::Backend;
