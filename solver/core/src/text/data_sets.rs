//! The data sets that one piece of input completed.

use super::batch::{Batch, DataSet, Entry, Note};
use super::fault::Fault;
use crate::boards::Boards;

/// The data sets from one call of a [`Reader`](super::Reader), in order.
#[derive(Clone, Copy)]
#[must_use]
pub struct DataSets<'a> {
    pub(super) batch: &'a Batch,
    /// The good ones' boards.
    pub(super) boards: Boards<'a>,
    /// The words of a board and its solution together.
    pub(super) words_each: usize,
    pub(super) first_index: u64,
}

/// One bad data set, or good ones that follow each other.
pub enum Block<'a> {
    /// A data set whose answer is `NONSENS`, and why.
    Bad(DataSet<'a>, &'a Fault),
    /// Boards, and where each came from.
    Boards(Boards<'a>, SetList<'a>),
}

/// Where the boards of a [`Block`] came from.
#[derive(Clone, Copy)]
pub struct SetList<'a> {
    batch: &'a Batch,
    entry: &'a Entry,
    entry_index: u64,
    offset: usize,
}

impl<'a> SetList<'a> {
    /// The data set of the block's board at this index, which must be below the boards' number.
    #[inline]
    pub fn get(self, board: usize) -> DataSet<'a> {
        self.batch.data_set(self.entry, self.entry_index, self.offset + board)
    }
}

impl<'a> DataSets<'a> {
    /// Whether there is no data set.
    pub fn is_empty(self) -> bool {
        self.batch.entries.is_empty()
    }

    /// Remarks on the input.
    pub fn notes(self) -> &'a [Note] {
        &self.batch.notes
    }

    /// Each data set with its board, or with why it is none.
    pub fn iter(self) -> impl Iterator<Item = (DataSet<'a>, Result<Vec<u8>, &'a Fault>)> {
        self.blocks(0).map(|block| match block {
            Block::Bad(set, fault) => (set, Err(fault)),
            Block::Boards(boards, sets) => (sets.get(0), Ok(boards.packing.unpack(boards.words))),
        })
    }

    /// The data sets in blocks, which is far quicker than one by one. A block's boards and their
    /// solutions take at most `bytes` of memory, unless it has only one.
    #[inline]
    pub fn blocks(self, bytes: usize) -> impl Iterator<Item = Block<'a>> {
        let Self { batch, boards: Boards { packing, words: mut rest }, .. } = self;
        let (per_block, words) = ((bytes / (8 * self.words_each)).max(1), packing.words());
        let (mut entries, mut entry_index, mut offset) = (&batch.entries[..], self.first_index, 0);
        std::iter::from_fn(move || {
            let entry = entries.first()?;
            let (sets, count) = (
                SetList { batch, entry, entry_index, offset },
                per_block.min(entry.count - offset),
            );
            offset += count;
            if offset == entry.count {
                (entries, entry_index, offset) =
                    (&entries[1..], entry_index + entry.count as u64, 0);
            }
            Some(match &entry.fault {
                Some(fault) => Block::Bad(sets.get(0), fault),
                None => {
                    Block::Boards(Boards { packing, words: rest.split_off(..count * words)? }, sets)
                }
            })
        })
    }
}
