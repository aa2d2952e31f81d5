//! Finds and proves light solutions by information sets (Brouwer and Zimmermann).
//!
//! The presses of a set's pivot moves settle the whole solution. So the solutions with 0, 1, 2…
//! *points* there can be listed, where a point is a step or, with uneven weights, a fixed amount of
//! weight. One that has not come up has more than that in every set, and if no move is a pivot of
//! more than `c` sets, it has at least the sum of those points over `c`.

mod listing;
mod rows;

pub use listing::InformationSets;
