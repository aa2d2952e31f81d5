//! The loops that use vector instructions, each in a file with its portable twin.

pub mod combine;
pub mod format_moves;
pub mod hadamard;
pub mod lookup;
pub mod parse_numbers;
pub mod scan;
pub mod sums;

pub use pionki_base::backend::Backend;
