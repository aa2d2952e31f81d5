//! The data sets from one piece of input.

use std::fmt;
use std::ops::Range;

use super::fault::Fault;
use crate::wording::counted;

/// The memory that a [`Reader`](super::Reader) puts data sets in. Reusing it makes reading free of
/// allocation.
#[derive(Default)]
pub struct Batch {
    /// The good boards, packed, in order.
    pub(super) boards: Vec<u64>,
    pub(super) entries: Vec<Entry>,
    pub(super) notes: Vec<Note>,
    labels: String,
}

/// One bad data set, or any number of good ones that lie evenly spaced in the input.
pub(super) struct Entry {
    pub count: usize,
    pub fault: Option<Fault>,
    /// Where the first begins.
    pub(super) line: u64,
    lines_apart: u64,
    /// The label of the first.
    label: Range<usize>,
}

/// What is known of a data set besides its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DataSet<'a> {
    /// Its place among all answers, from 1.
    pub index: u64,
    /// The line where it begins; in packed input, the number of the record.
    pub line: u64,
    /// The title or comment above it. Empty if it has none.
    pub label: &'a str,
}

impl fmt::Display for DataSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "data set {}", self.index)?;
        if self.label.is_empty() { Ok(()) } else { write!(f, " ({})", self.label) }
    }
}

/// A remark on an input that belongs to no data set.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The input ends with this label.
    LastLabel(String),
    /// Another label follows this one, where a board should.
    LabelWithoutBoard(String),
    /// The first line gives the wrong number of boards.
    WrongCount {
        /// That number.
        announced: u64,
        /// How many data sets there are.
        found: u64,
    },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::LastLabel(label) => write!(f, "no board follows the last label, {label:?}"),
            Self::LabelWithoutBoard(label) => write!(f, "no board follows the label {label:?}"),
            Self::WrongCount { announced, found } => {
                write!(
                    f,
                    "the first line announces {}, but there are {found}",
                    counted(announced, "board")
                )
            }
        }
    }
}

impl Batch {
    pub(super) fn clear(&mut self) {
        self.boards.clear();
        self.entries.clear();
        self.notes.clear();
        self.labels.clear();
    }

    /// Records the last `count` boards as data sets.
    pub(super) fn add_good(&mut self, count: usize, line: u64, lines_apart: u64, label: &str) {
        let label = self.keep(label);
        self.entries.push(Entry { count, fault: None, line, lines_apart, label });
    }

    pub(super) fn add_bad(&mut self, fault: Fault, line: u64, label: &str) {
        let label = self.keep(label);
        self.entries.push(Entry { count: 1, fault: Some(fault), line, lines_apart: 0, label });
    }

    fn keep(&mut self, label: &str) -> Range<usize> {
        self.labels.push_str(label);
        self.labels.len() - label.len()..self.labels.len()
    }

    pub(super) fn data_sets(&self) -> u64 {
        self.entries.iter().map(|entry| entry.count as u64).sum()
    }

    /// Data set `offset` of an entry whose first has index `first_index`.
    #[inline]
    pub(super) fn data_set(&self, entry: &Entry, first_index: u64, offset: usize) -> DataSet<'_> {
        DataSet {
            index: first_index + offset as u64,
            line: entry.line + offset as u64 * entry.lines_apart,
            label: if offset == 0 { &self.labels[entry.label.clone()] } else { "" },
        }
    }
}
