//! Groups rows into data sets, by the three rules about runs of lines.

use super::grammar::{Class, Grammar, HOLE_CELL, Miss};
use super::label_lines::LabelLines;
use super::lines::{LINE_LIMIT, Line};
use crate::packing::Packing;
use crate::puzzle::Puzzle;
use crate::puzzle::flip::GameId;
use crate::text::batch::Batch;
use crate::text::fault::{Cause, Fault};

/// The kind of run that is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Run {
    None,
    /// Each line is a board.
    OneLine,
    /// Boards back to back.
    Long,
    /// Rows, but fewer than two boards so far.
    Short,
}

/// A line that has been read as a row or as a board.
pub struct Reading {
    line: u64,
    is_board: bool,
    fault: Option<Fault>,
}

impl Reading {
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.fault.is_none()
    }

    /// Whether the line is neither valid nor known for what it is.
    #[inline]
    pub fn may_be_label(&self) -> bool {
        self.fault
            .as_ref()
            .is_some_and(|fault| !matches!(fault.cause, Cause::LongLine(_) | Cause::FlipInText))
    }

    pub fn into_fault(self) -> Option<Fault> {
        self.fault
    }
}

pub struct Sets {
    pub grammar: Grammar,
    pub run: Run,
    pub label: LabelLines,
    /// How many data sets have ended.
    pub count: u64,
    /// Where the last good one began.
    pub last_line: u64,
    packing: Packing,
    holes: Vec<u16>,
    run_line: u64,
    /// The rows not yet given out, which end at line `held_until`.
    held: usize,
    held_until: u64,
    /// Room for two boards and a spare, and the first fault in each of the two.
    cells: Vec<u8>,
    faults: [Option<Fault>; 2],
    /// The rows of a board that a label cut short, if the rest of it may follow.
    torn: Option<usize>,
}

impl Sets {
    pub fn new(puzzle: &Puzzle, grammar: Grammar) -> Self {
        Self {
            grammar,
            run: Run::None,
            label: LabelLines::default(),
            count: 0,
            last_line: 0,
            packing: puzzle.board_packing(),
            holes: puzzle.holes.clone(),
            run_line: 0,
            held: 0,
            held_until: 0,
            cells: vec![0; 3 * puzzle.squares()],
            faults: [None, None],
            torn: None,
        }
    }

    pub fn holds_rows(&self) -> bool {
        self.held > 0
    }

    pub fn is_within_board(&self) -> bool {
        !self.held.is_multiple_of(self.grammar.rows)
    }

    /// Whether a line among rows is a whole board with marks between its rows, which no row can be.
    pub fn breaks_run(&mut self, text: &[u8]) -> bool {
        let spare = &mut self.cells[2 * self.packing.len..];
        matches!(self.run, Run::Short | Run::Long)
            && text.iter().any(|&byte| self.grammar.class_of_byte(byte) == Class::RowEnd)
            && self.grammar.read_rows(text, spare).is_ok()
    }

    /// Reads a line as what comes next. It counts only once it is given to [`Sets::accept`].
    #[inline]
    pub fn read(&mut self, line: Line) -> Reading {
        let (grammar, cols) = (&self.grammar, self.grammar.cols);
        let mut is_board = self.run == Run::OneLine;
        let mut outcome: Result<(), Miss> = Ok(());
        if !is_board {
            outcome = grammar.read_row(line.text, &mut self.cells[self.held * cols..][..cols]);
            is_board =
                self.run == Run::None && outcome.is_err() && grammar.is_one_line_board(line.text);
        }
        if is_board {
            outcome = grammar.read_rows(line.text, &mut self.cells[..self.packing.len]);
        }
        if outcome.is_err()
            && line.text.first().is_some_and(u8::is_ascii_digit)
            && GameId::parse(line.text).is_ok()
        {
            outcome = Err((0, Cause::FlipInText));
            is_board |= self.run == Run::None && grammar.lenient;
        }
        if line.too_long {
            outcome = Err((0, Cause::LongLine(LINE_LIMIT)));
        }
        let fault = outcome.err().map(|(offset, cause)| {
            let chars = line.text[..offset].iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
            Fault::new(line.number, line.indent + chars as u64 + 1, cause)
        });
        Reading { line: line.number, is_board, fault }
    }

    #[inline]
    pub fn accept(&mut self, Reading { line, is_board, fault }: Reading, batch: &mut Batch) {
        if is_board {
            (self.run, self.faults[0], self.torn) = (Run::OneLine, fault, None);
            return self.give_out(0, line, 0, batch);
        }
        if self.run == Run::None {
            (self.run, self.run_line) = (Run::Short, line);
        }
        let rows = self.grammar.rows;
        if let Some(fault) = fault {
            self.faults[self.held / rows].get_or_insert(fault);
        }
        (self.held, self.held_until) = (self.held + 1, line);
        let boards = if self.run == Run::Short { 2 } else { 1 };
        if self.held == boards * rows {
            for board in 0..boards {
                self.give_out(board, self.held_from() + (board * rows) as u64, 1, batch);
            }
            (self.run, self.held, self.torn) = (Run::Long, 0, None);
        }
    }

    /// Ends the open run, at a blank line, a label or the end of the input. If it `may_be_torn`,
    /// rows that follow and fit into the same board are no data set of their own.
    pub fn end_run(&mut self, may_be_torn: bool, batch: &mut Batch) {
        let (rows, first) = (self.grammar.rows, self.held_from());
        let is_rest_of_torn =
            self.torn.take().is_some_and(|torn| self.held > 0 && torn + self.held <= rows);
        if is_rest_of_torn {
            self.faults = [None, None];
            self.label.clear();
        } else if self.held == rows {
            self.give_out(0, first, 1, batch);
        } else if self.held > 0 {
            let [fault, later] = std::mem::take(&mut self.faults);
            self.faults[0] = Some(match self.run {
                Run::Long => Fault::new(
                    first,
                    1,
                    Cause::LeftOver { rows: self.held, run_line: self.run_line },
                ),
                _ => fault.or(later).unwrap_or(Fault::new(first, 1, Cause::RowCount(self.held))),
            });
            self.give_out(0, first, 1, batch);
            self.torn = may_be_torn.then_some(self.held);
        }
        (self.run, self.held) = (Run::None, 0);
    }

    /// Records boards that the caller has added to the batch by itself.
    pub fn add_good(&mut self, count: usize, line: u64, lines_apart: u64, batch: &mut Batch) {
        batch.add_good(count, line, lines_apart, &self.label.text);
        self.label.clear();
        self.count += count as u64;
        (self.last_line, self.torn) = (line, None);
    }

    pub fn add_bad(&mut self, line: u64, fault: Fault, batch: &mut Batch) {
        batch.add_bad(fault, line, &self.label.text);
        self.label.clear();
        self.count += 1;
    }

    fn held_from(&self) -> u64 {
        self.held_until + 1 - self.held as u64
    }

    /// Ends the data set in one half of `cells`.
    fn give_out(&mut self, half: usize, line: u64, lines_a_row: u64, batch: &mut Batch) {
        let cells = &mut self.cells[half * self.packing.len..][..self.packing.len];
        let cols = self.grammar.cols;
        let misplaced = |(square, expected): (usize, bool)| {
            let line = line + lines_a_row * (square / cols) as u64;
            Fault::new(
                line,
                (square % cols) as u64 * lines_a_row + 1,
                Cause::Hole { square, expected },
            )
        };
        if let Some(fault) = self.faults[half]
            .take()
            .or_else(|| clear_holes(cells, &self.holes).err().map(misplaced))
        {
            self.add_bad(line, fault, batch);
        } else {
            self.packing.pack_onto(cells, &mut batch.boards);
            self.add_good(1, line, 0, batch);
        }
    }
}

/// Gives the holes colour 0, or returns a square that is wrong and whether it should be a hole.
fn clear_holes(cells: &mut [u8], holes: &[u16]) -> Result<(), (usize, bool)> {
    for hole in holes.iter().map(|&hole| usize::from(hole)) {
        if std::mem::take(&mut cells[hole]) != HOLE_CELL {
            return Err((hole, true));
        }
    }
    memchr::memchr(HOLE_CELL, cells).map_or(Ok(()), |square| Err((square, false)))
}
