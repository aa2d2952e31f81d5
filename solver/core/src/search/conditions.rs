//! The conditions that a search runs under: its instructions, its deadline and its threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use web_time::Instant;

use crate::arch::Backend;
use crate::parallel;
use crate::progress::Progress;

/// Work of more seconds than this is shared among the threads, and watches the clock.
pub const LONG_WORK: f64 = 1e-3;

#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub backend: Backend,
    pub deadline: Option<Instant>,
    pub progress: &'a Progress,
    /// Whether this is one step of a larger search, which reports the progress itself.
    pub is_inner: bool,
}

/// A weight, and the number of the kernel vector that gives it.
pub type Found = (i32, u64);

impl Search<'_> {
    pub fn is_over(&self) -> bool {
        self.progress.is_cancelled()
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The least of `scan` over all of `0..steps`, which costs `cost` seconds, cut into pieces for
    /// the threads; and whether every piece was done.
    pub fn share(
        &self,
        steps: u64,
        cost: f64,
        scan: impl Fn(Range<u64>) -> Found + Sync,
    ) -> (Option<Found>, bool) {
        let piece = ((steps as f64 * LONG_WORK / 4.0 / cost) as u64).max(1);
        let next = AtomicU64::new(0);
        let progress = (!self.is_inner).then_some(self.progress);
        progress.inspect(|progress| progress.start(steps));
        let found = parallel::map(0..parallel::threads(), |_| {
            let mut best = None;
            while !self.is_over() {
                let start = next.fetch_add(piece, Relaxed);
                if start >= steps {
                    break;
                }
                let end = steps.min(start + piece);
                best = best.into_iter().chain([scan(start..end)]).min();
                progress.inspect(|progress| progress.advance(end - start));
            }
            best
        });
        (found.into_iter().flatten().min(), next.into_inner() >= steps)
    }
}
