//! Finds the lightest solution among all that differ by one part of the kernel.
//!
//! An exact search settles ties by the numbers of the kernel vectors, so its result
//! depends on neither the threads nor the backend.

mod beam;
mod bit_part;
mod bounded;
mod colour_part;
mod transform;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use crate::arch::Backend;
use crate::parallel;
use crate::progress::Progress;
pub use bit_part::BitPart;
pub use colour_part::ColourPart;

/// Work of more seconds than this is shared among the threads, and watches the clock.
pub const LONG_WORK: f64 = 1e-3;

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

/// The conditions that a search runs under.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub backend: Backend,
    pub deadline: Option<Instant>,
    pub progress: &'a Progress,
}

/// Working memory, kept from board to board.
#[derive(Default)]
pub struct Scratch {
    weights: Vec<i16>,
    transform: transform::Scratch,
    part: Vec<u8>,
    base: Vec<u8>,
}

/// A weight, and the number of the kernel vector that gives it.
type Found = (i32, u64);

impl Search<'_> {
    fn is_over(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The least of `scan` over all of `0..steps`, which costs `cost` seconds, cut into pieces for
    /// the threads; and whether every piece was done.
    fn share(
        &self,
        steps: u64,
        cost: f64,
        scan: impl Fn(Range<u64>) -> Found + Sync,
    ) -> (Option<Found>, bool) {
        let piece = ((steps as f64 * LONG_WORK / 4.0 / cost) as u64).max(1);
        let next = AtomicU64::new(0);
        self.progress.start(steps);
        let found = parallel::map(0..parallel::threads(), |_| {
            let mut best = None;
            while !self.is_over() {
                let start = next.fetch_add(piece, Relaxed);
                if start >= steps {
                    break;
                }
                let end = steps.min(start + piece);
                best = best.into_iter().chain([scan(start..end)]).min();
                self.progress.advance(end - start);
            }
            best
        });
        (found.into_iter().flatten().min(), next.into_inner() >= steps)
    }
}
