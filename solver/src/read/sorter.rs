//! Sorts lines into blank lines, labels and rows, and hands the rows on to become data sets.

use super::Batch;
use super::fault::{Cause, Fault};
use super::grammar::Grammar;
use super::label::{self, Look};
use super::lines::Line;
use super::sets::{Reading, Run, Sets};
use crate::phrase::counted;
use crate::puzzle::Puzzle;

pub struct Sorter {
    pub sets: Sets,
    /// How many lines have been neither blank nor valid.
    pub oddities: u64,
    has_begun: bool,
    /// The number of boards that the first line gave.
    announced: Option<u64>,
    /// Whether the open run came with a label.
    is_labelled: bool,
    /// A line that the next will show to be a label or a damaged row. Its text is `doubt_text`.
    doubt: Option<(Look, Reading)>,
    doubt_text: Vec<u8>,
    /// Whether the last line was doubtful, and taken for a row.
    in_doubtful_rows: bool,
}

impl Sorter {
    pub fn new(puzzle: &Puzzle, grammar: Grammar) -> Self {
        Self {
            sets: Sets::new(puzzle, grammar),
            oddities: 0,
            has_begun: false,
            announced: None,
            is_labelled: false,
            doubt: None,
            doubt_text: Vec::new(),
            in_doubtful_rows: false,
        }
    }

    /// Takes the next line for the first of an input. The last must have been blank.
    pub fn restart(&mut self) {
        self.has_begun = false;
        self.sets.label.text.clear();
    }

    /// The open run, if nothing but a label waits for lines to come.
    pub fn settled_run(&self) -> Option<Run> {
        let is_waiting = self.sets.holds_rows() || self.doubt.is_some() || self.in_doubtful_rows;
        (!is_waiting).then_some(self.sets.run)
    }

    #[inline]
    pub fn line(&mut self, line: Line, batch: &mut Batch) {
        if !line.too_long && self.sets.grammar.is_blank(line.text) {
            return self.blank(batch);
        }
        let reading = self.sets.read(line);
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if reading.is_valid() {
            self.settle_doubt(false, batch);
            self.in_doubtful_rows = false;
            return self.row(reading, batch);
        }
        self.oddities += 1;
        if !self.sets.grammar.lenient || line.too_long {
            self.settle_doubt(false, batch);
            return self.row(reading, batch);
        }
        if let Some(count) = board_count(line.text).filter(|_| is_first) {
            self.announced = Some(count);
            return;
        }
        self.odd_line(line, batch);
    }

    pub fn finish(&mut self, batch: &mut Batch) {
        self.blank(batch);
        let (count, label) = (self.sets.count, &self.sets.label.text);
        if count == 0 {
            batch.add_bad(Fault::new(1, 1, Cause::NoDataSet), 1, label);
        } else if !label.is_empty() {
            batch.notes.push(format!("no board follows the last label, {label:?}"));
        }
        if let Some(announced) = self.announced.filter(|&announced| announced != count) {
            batch.notes.push(format!(
                "the first line announces {}, but there are {count}",
                counted(announced, "board")
            ));
        }
    }

    fn blank(&mut self, batch: &mut Batch) {
        self.settle_doubt(matches!(self.doubt, Some((Look::Number, _))), batch);
        self.sets.end_run(false, batch);
        (self.sets.label.is_sealed, self.is_labelled, self.in_doubtful_rows) = (true, false, false);
    }

    #[inline]
    fn row(&mut self, reading: Reading, batch: &mut Batch) {
        if self.sets.run == Run::None {
            self.is_labelled = !self.sets.label.text.is_empty();
        }
        self.sets.accept(reading, batch);
    }

    fn odd_line(&mut self, line: Line, batch: &mut Batch) {
        let look = label::look(&self.sets.grammar, line.text);
        let is_unsure = matches!(look, Look::Doubtful | Look::Number);
        let doubt_is_row =
            self.doubt.as_ref().is_some_and(|(earlier, _)| is_unsure || *earlier == Look::Number);
        self.settle_doubt(doubt_is_row, batch);
        self.in_doubtful_rows = is_unsure && (doubt_is_row || self.in_doubtful_rows);
        // In the middle of a board, only a file that labels its boards can mean a label.
        let may_be_label = match look {
            _ if self.in_doubtful_rows => false,
            Look::Damaged => false,
            Look::Number => {
                self.sets.run == Run::None || self.is_labelled && !self.sets.is_within_board()
            }
            Look::Label | Look::Doubtful => self.is_labelled || !self.sets.is_within_board(),
        };
        // A label among one-line boards leaves their run open.
        if may_be_label && self.sets.run != Run::OneLine && self.sets.run != Run::None {
            self.sets.end_run(true, batch);
        }
        let reading = self.sets.read(line);
        if !may_be_label {
            self.row(reading, batch);
        } else if is_unsure {
            self.doubt = Some((look, reading));
            line.text.clone_into(&mut self.doubt_text);
        } else {
            self.sets.label.add(line.text);
        }
    }

    #[inline]
    fn settle_doubt(&mut self, is_row: bool, batch: &mut Batch) {
        match self.doubt.take() {
            Some((_, reading)) if is_row => self.row(reading, batch),
            Some(_) => {
                // Then the first line was the first of such labels, and no count.
                self.announced = self.announced.filter(|_| board_count(&self.doubt_text).is_none());
                self.sets.label.add(&self.doubt_text);
            }
            None => {}
        }
    }
}

fn board_count(text: &[u8]) -> Option<u64> {
    let text = label::trimmed(text);
    let is_plain = text.iter().all(u8::is_ascii_digit) && !text.starts_with(b"0");
    str::from_utf8(text).ok().filter(|_| is_plain)?.parse().ok()
}
