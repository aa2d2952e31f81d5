//! Streams an input through the workers, in order and in bounded memory.
//!
//! A worker takes one piece of input all the way: it reads it, parses it, solves it and writes the
//! answers, so the data never leaves its core's cache. Parsing and writing go in turns. What a line
//! means depends on the lines before it, and parsing by template is only a small share of the work.

pub mod os;
mod source;
mod ticket_lock;
mod workers;

use anyhow::{Result, anyhow};

use crate::progress::Progress;
use crate::solve::{Engine, Solutions};
use crate::text::read::{Batch, DataSet, Entry, Fault, Reader};
pub use source::Source;
use ticket_lock::TicketLock;
pub use workers::{Remaining, Step, in_order};

/// Large enough to make system calls and turns rare, and small enough for the second-level cache.
const PIECE_BYTES: usize = 256 << 10;
const CACHE_LINE: usize = 64;
/// About this many seconds of solving make a piece, so that a few hard boards are shared out too.
const PIECE_SECONDS: f64 = 2e-3;
/// A board of more seconds than this gets all the threads to itself.
const HARD_BOARD: f64 = 20e-3;
/// The boards and solutions of one call of the engine should fit the first-level cache.
const BLOCK_WORDS: usize = 1024;

pub fn has_hard_boards(engine: &Engine) -> bool {
    engine.cost() > HARD_BOARD
}

/// One piece of input, parsed.
pub struct Piece<'a> {
    pub batch: &'a Batch,
    boards: &'a [u64],
    /// The index of its first data set.
    first_index: u64,
    engine: &'a Engine,
    solved: &'a mut Solutions,
}

/// Some of a piece's data sets, with their answers.
pub enum Block<'a> {
    Bad(DataSet<'a>, &'a Fault),
    Solved { boards: &'a [u64], solved: &'a mut Solutions, sets: Sets<'a> },
}

/// Tells of the boards in a block.
#[derive(Clone, Copy)]
pub struct Sets<'a> {
    batch: &'a Batch,
    entry: &'a Entry,
    entry_index: u64,
    offset: usize,
}

impl<'a> Sets<'a> {
    #[inline]
    pub fn get(self, board: usize) -> DataSet<'a> {
        self.batch.data_set(self.entry, self.entry_index, self.offset + board)
    }
}

impl Piece<'_> {
    /// Solves the piece block by block.
    pub fn solve(self, each: impl FnMut(Block) -> Result<()>) -> Result<()> {
        self.solve_by(BLOCK_WORDS, each)
    }

    /// The same in blocks as large as a piece, for work that does not look at each answer again.
    pub fn solve_in_bulk(self, each: impl FnMut(Block) -> Result<()>) -> Result<()> {
        self.solve_by(2 * PIECE_BYTES / 8, each)
    }

    fn solve_by(self, block_words: usize, mut each: impl FnMut(Block) -> Result<()>) -> Result<()> {
        let Self { batch, boards: mut rest, first_index: mut entry_index, engine, solved } = self;
        let words = engine.board.words();
        let per_block = if has_hard_boards(engine) {
            1
        } else {
            (block_words / (words + engine.moves.words())).max(1)
        };

        for entry in &batch.entries {
            let sets = |offset: usize| Sets { batch, entry, entry_index, offset };
            if let Some(fault) = &entry.fault {
                each(Block::Bad(sets(0).get(0), fault))?;
            } else {
                let (own, later) = rest.split_at(entry.count * words);
                for (block, boards) in own.chunks(per_block * words).enumerate() {
                    engine.solve(boards, solved);
                    each(Block::Solved { boards, solved, sets: sets(block * per_block) })?;
                }
                rest = later;
            }
            entry_index += entry.count as u64;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Worker<W> {
    bytes: Vec<u8>,
    batch: Batch,
    solved: Solutions,
    own: W,
}

/// One input on its way to the engine.
pub struct Stream<'a> {
    pub source: &'a Source,
    pub reader: Box<dyn Reader>,
    pub engine: &'a Engine,
    /// How many data sets came before this input.
    pub sets_before: u64,
    /// Counts the bytes read.
    pub progress: &'a Progress,
}

impl Stream<'_> {
    /// Gives each piece to `work`, and returns how many data sets there have now been.
    pub fn run<S: Send, W: Default>(
        self,
        sink: &mut S,
        work: impl Fn(Piece, &mut W, &mut Step<S>) -> Result<()> + Sync,
    ) -> Result<u64> {
        let Self { source, reader, engine, sets_before, progress } = self;
        let boards = (PIECE_SECONDS / engine.cost()).max(1.0) as usize;
        let piece_len = boards.saturating_mul(reader.board_len()).min(PIECE_BYTES);
        progress.start(source.size().unwrap_or(0));
        let parser = TicketLock::new((reader, sets_before));
        in_order(sink, |Worker { bytes, batch, solved, own }: &mut Worker<W>, step| {
            if bytes.is_empty() {
                *bytes = vec![0; piece_len + CACHE_LINE];
            }
            // At an unlucky offset, some processors take five times as long to copy into it.
            let start = bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
            let bytes = &mut bytes[start..][..piece_len];
            let mut turn = parser.turn(step.number);
            let Some((len, is_last)) = source.read(step.number, bytes, step.failed)? else {
                return Ok(Remaining::Done);
            };
            batch.clear();
            let (reader, sets) = turn.get();
            let in_place = reader.feed_in_place(&bytes[..len], batch);
            if in_place.is_none() {
                reader.feed(&bytes[..len], batch);
            }
            let ending = if is_last { reader.finish(batch) } else { Ok(()) };
            let first_index = *sets + 1;
            *sets += batch.data_sets();
            drop(turn);

            let boards = in_place.unwrap_or(&batch.boards);
            work(Piece { batch, boards, first_index, engine, solved }, own, step)?;
            progress.advance(len as u64);
            ending.map_err(|cause| anyhow!("{}: {cause}", source.name))?;
            let is_long = progress.read().0 >= piece_len as u64 && !has_hard_boards(engine);
            Ok(if is_last {
                Remaining::Done
            } else if is_long {
                Remaining::Plenty
            } else {
                Remaining::More
            })
        })?;
        Ok(parser.into_inner().1)
    }
}
