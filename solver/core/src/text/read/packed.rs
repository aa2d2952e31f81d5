//! Reads two-colour boards as little-endian words.

use super::parser::Parser;
use crate::bits;
use crate::puzzle::Puzzle;
use crate::text::batch::Batch;
use crate::text::fault::{Cause, Fault};
use crate::wording::counted;

pub struct PackedParser {
    real_squares: Vec<u64>,
    /// The start of a record that an earlier piece left open.
    open: Vec<u8>,
    records: u64,
}

impl PackedParser {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self { real_squares: puzzle.real_squares(), open: Vec::new(), records: 0 }
    }

    fn take_whole(&mut self, records: &[u8], batch: &mut Batch) {
        let (start, len) = (batch.boards.len(), self.board_len());
        batch.boards.extend(records.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)));
        let (count, line) = (records.len() / len, self.records + 1);
        match bits::first_stray(&batch.boards[start..], &self.real_squares) {
            None if count == 0 => {}
            None => batch.add_good(count, line, 1, ""),
            Some((_, bit)) if count == 1 => {
                batch.boards.truncate(start);
                batch.add_bad(Fault::new(line, bit as u64 + 1, Cause::StrayBit(bit)), line, "");
            }
            Some(_) => {
                batch.boards.truncate(start);
                let (first, second) = records.split_at(count / 2 * len);
                self.take_whole(first, batch);
                return self.take_whole(second, batch);
            }
        }
        self.records += count as u64;
    }
}

impl Parser for PackedParser {
    fn feed(&mut self, mut bytes: &[u8], batch: &mut Batch) {
        let len = self.board_len();
        let mut open = std::mem::take(&mut self.open);
        if !open.is_empty() {
            let (missing, rest) = bytes.split_at(bytes.len().min(len - open.len()));
            open.extend_from_slice(missing);
            bytes = rest;
        }
        if open.len() == len {
            self.take_whole(&open, batch);
            open.clear();
        }
        let (whole, rest) = bytes.split_at(bytes.len() / len * len);
        self.take_whole(whole, batch);
        open.extend_from_slice(rest);
        self.open = open;
    }

    fn feed_in_place<'a>(&mut self, bytes: &'a [u8], batch: &mut Batch) -> Option<&'a [u64]> {
        let is_whole = self.open.is_empty()
            && !bytes.is_empty()
            && bytes.len().is_multiple_of(self.board_len());
        let boards: &[u64] = bytemuck::try_cast_slice(bytes).ok()?;
        if !is_whole || bits::first_stray(boards, &self.real_squares).is_some() {
            return None;
        }
        let count = bytes.len() / self.board_len();
        batch.add_good(count, self.records + 1, 1, "");
        self.records += count as u64;
        Some(boards)
    }

    fn finish(&mut self, batch: &mut Batch) -> Result<(), String> {
        if !self.open.is_empty() {
            let (record, found) = (self.records + 1, counted(self.open.len(), "byte"));
            return Err(format!(
                "record {record} is partial: it has {found}, and a packed board takes {}",
                self.board_len()
            ));
        }
        if self.records == 0 {
            batch.add_bad(Fault::new(1, 1, Cause::NoDataSet), 1, "");
        }
        Ok(())
    }

    fn board_len(&self) -> usize {
        8 * self.real_squares.len()
    }
}
