//! Finds the lightest solution among all that differ by the kernel.
//!
//! Small parts of the kernel are searched through. For the others, a driver lets several methods
//! take turns at one pair of bounds. It counts work and not time, and every method settles ties
//! in a fixed order, so the result depends on neither the threads nor the backend.
//!
//! For example, 39x39 Lights Out has 32 kernel vectors. The lookup gives one solution, and adding each
//! sum of those vectors gives all 2^32. The *weight* of a solution is what its moves cost.

mod along_tree;
mod beam;
mod bit_part;
mod bounds;
mod branching;
mod colour_part;
mod conditions;
mod driver;
mod endings;
mod halves;
mod highest;
mod incidence;
mod information_sets;
mod kernel;
mod local_search;
mod long_part;
mod matching;
mod method;
mod nearest;
mod part;
mod part_methods;
mod relaxation;
mod span;
pub mod split;
mod square_values;
mod transform;
mod value_search;
mod views;

pub use along_tree::reached_states;
pub use bit_part::BitPart;
pub use branching::Branching;
pub use colour_part::ColourPart;
pub use conditions::Conditions;
pub use driver::{Contradiction, Limits};
pub use incidence::LazyIncidence;
pub use kernel::Kernel;
pub use long_part::LongPart;
pub use nearest::Nearest;
pub use part::{Part, Scratch, Ties};
pub use square_values::SquareValues;

use crate::puzzle::Weights;
use crate::table::Contents;

/// The parts of a table's kernel, in the order of its aids.
pub fn parts(table: &Contents, weights: &Weights) -> Vec<Box<dyn Part>> {
    fn boxed<P: Part + 'static>(table: &Contents, weights: &Weights) -> Vec<Box<dyn Part>> {
        P::all_of(table, weights).into_iter().map(|part| Box::new(part) as _).collect()
    }
    match table.puzzle.colours() {
        2 => boxed::<BitPart>(table, weights),
        _ => boxed::<ColourPart>(table, weights),
    }
}
