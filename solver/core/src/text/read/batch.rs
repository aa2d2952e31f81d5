//! The data sets from one piece of input.

use std::fmt;
use std::ops::Range;

use super::Fault;

/// Reusing a batch makes reading free of allocation.
#[derive(Default)]
pub struct Batch {
    /// The good boards, packed, in order.
    pub boards: Vec<u64>,
    pub entries: Vec<Entry>,
    /// Remarks for the user that belong to no data set.
    pub notes: Vec<String>,
    labels: String,
}

/// One bad data set, or any number of good ones that lie evenly spaced in the input.
pub struct Entry {
    pub count: usize,
    pub fault: Option<Fault>,
    /// Where the first begins.
    pub(super) line: u64,
    lines_apart: u64,
    /// The label of the first.
    label: Range<usize>,
}

/// What is known of a data set besides its board.
#[derive(Clone, Copy)]
pub struct DataSet<'a> {
    /// Its place among all answers, from 1.
    pub index: u64,
    pub line: u64,
    /// Empty if it has none.
    pub label: &'a str,
}

impl fmt::Display for DataSet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "data set {}", self.index)?;
        if self.label.is_empty() { Ok(()) } else { write!(f, " ({})", self.label) }
    }
}

impl Batch {
    pub fn clear(&mut self) {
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

    pub fn data_sets(&self) -> u64 {
        self.entries.iter().map(|entry| entry.count as u64).sum()
    }

    /// Data set `offset` of an entry whose first has index `first_index`.
    #[inline]
    pub fn data_set(&self, entry: &Entry, first_index: u64, offset: usize) -> DataSet<'_> {
        DataSet {
            index: first_index + offset as u64,
            line: entry.line + offset as u64 * entry.lines_apart,
            label: if offset == 0 { &self.labels[entry.label.clone()] } else { "" },
        }
    }
}
