//! What the search of any part of a kernel offers.

use super::conditions::Search;
use super::transform;

/// One part of the kernel. `moves` is a packed solution; only the part's own moves change.
pub trait Part: Send + Sync {
    /// The estimated seconds that [`Part::minimise`] takes on one core, at worst.
    fn cost(&self) -> f64;

    /// Whether most boards take far less.
    fn may_finish_early(&self) -> bool {
        false
    }

    /// Finds the lightest solution, and returns whether the deadline let it finish.
    fn minimise(&self, moves: &mut [u64], scratch: &mut Scratch, search: Search) -> bool;

    /// Looks for a light solution until the deadline, and proves nothing.
    fn improve(&self, moves: &mut [u64], search: Search);

    /// Whether the solution makes none of the part's moves, which nothing can beat.
    fn is_unused(&self, moves: &[u64]) -> bool;
}

/// Working memory, kept from board to board.
#[derive(Default)]
pub struct Scratch {
    pub(super) weights: Vec<i16>,
    pub(super) transform: transform::Scratch,
    pub(super) part: Vec<u8>,
    pub(super) base: Vec<u8>,
}
