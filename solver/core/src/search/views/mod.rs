//! The two-colour search for kernels with lattice structure, which skips nearly all solutions.
//!
//! A part's moves may fall into a few *classes*, each decided by a few vectors of a suitable basis:
//! a *view*. One transform then lists a class's best settings by their share of the sum of weights.
//! All lists are merged, best first, and worked down in two ways:
//!
//! - a setting is *searched*: all solutions that have it are weighed;
//! - a setting is *paired* with the earlier ones of other classes. Two settings leave only a few
//!   solutions, which a join finds.
//!
//! In a solution not yet seen, the best setting has not been searched, and the second best has not
//! been paired. That bounds its sum (after Fagin's threshold algorithm).
//!
//! 39x39 Lights Out is searched this way, in milliseconds, though it has 2^32 solutions.

mod classes;
mod pairs;
mod search;

pub use search::Views;
