//! Shares a batch among the threads, in blocks that stay in the cache.

use pionki::{Progress, Table};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::work::{self, BRIEF};

/// A board of more seconds than this gets all the threads to itself.
const HARD_BOARD: f64 = 20e-3;
/// A block takes about so many seconds at most, so that a cancel is soon seen.
const BLOCK_SECONDS: f64 = 2e-3;
const BLOCK_BYTES: usize = 32 << 10;

/// How many boards make a block, if each takes so many bytes with its answer.
pub fn len(table: &Table, bytes: usize) -> usize {
    (BLOCK_BYTES / bytes)
        .max(1)
        .next_multiple_of(table.boards_at_once())
        .min((BLOCK_SECONDS / table.search_seconds()) as usize)
        .max(1)
}

/// About the most seconds that one of a table's boards takes.
pub fn seconds(table: &Table) -> f64 {
    table.search_seconds() + 1e-9 * table.puzzle().squares() as f64
}

/// Gives each block to a worker, and returns the error of the first one that has any. Ctrl-C cancels `progress`.
pub fn share<Block: Send, Worker>(
    py: Python,
    progress: &Progress,
    (boards, seconds_each): (usize, f64),
    mut blocks: impl Iterator<Item = Block> + Send,
    new_worker: impl Fn() -> Worker + Sync,
    each: impl Fn(&mut Worker, Block) -> PyResult<()> + Sync,
) -> PyResult<()> {
    let each = |worker: &mut Worker, block| {
        if progress.is_cancelled() { Ok(()) } else { each(worker, block) }
    };
    let in_turn = |blocks: &mut dyn Iterator<Item = Block>| {
        let mut worker = new_worker();
        Iterator::try_for_each(&mut { blocks }, |block| each(&mut worker, block))
    };
    if boards as f64 * seconds_each <= BRIEF {
        return py.detach(|| in_turn(&mut blocks));
    }
    work::run_with(py, progress, |_| {
        if seconds_each > HARD_BOARD {
            return in_turn(&mut blocks);
        }
        let results = Vec::from_iter(blocks).into_par_iter().map_init(&new_worker, each);
        results.find_map_first(Result::err).map_or(Ok(()), Err)
    })?
}
