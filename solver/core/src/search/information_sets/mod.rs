//! Finds and proves light solutions by information sets (Brouwer and Zimmermann).
//!
//! The presses of a set's pivot moves settle the whole solution. So the solutions with 0, 1, 2…
//! presses there can be listed. One that has not come up has more than that in every set, and if
//! no move is a pivot of more than `c` sets, it weighs at least the sum of those counts over `c`.

mod listing;
mod rows;

pub use listing::InformationSets;
