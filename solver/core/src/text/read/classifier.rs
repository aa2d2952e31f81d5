//! Sorts lines into blank lines, labels and rows, and hands the rows on to become data sets.

use super::grammar::Grammar;
use super::label::{self, LineKind};
use super::label_lines::Outline;
use super::lines::Line;
use super::opening::Opening;
use super::sets::{Reading, Run, Sets};
use crate::puzzle::Puzzle;
use crate::text::batch::{Batch, Note};
use crate::text::fault::{Cause, Fault};

pub struct LineClassifier {
    pub sets: Sets,
    /// How many lines have been neither blank nor valid.
    pub oddities: u64,
    has_begun: bool,
    /// The number of boards that the first line gave.
    announced: Option<u64>,
    opening: Option<Opening>,
    /// The last label or count that was a bare number.
    last_number: Option<u64>,
    /// The last label that was sure to be one, without its final number, and its outline.
    stem: Vec<u8>,
    stem_outline: Option<Outline>,
    /// Whether the open run came with a label.
    is_labelled: bool,
    /// A line that the next will show to be a label or a damaged row. Its text is `doubt_text`.
    doubt: Option<(LineKind, Reading)>,
    doubt_text: Vec<u8>,
    /// Whether the last line was doubtful, and taken for a row.
    in_doubtful_rows: bool,
}

impl LineClassifier {
    pub fn new(puzzle: &Puzzle, grammar: Grammar) -> Self {
        Self {
            sets: Sets::new(puzzle, grammar),
            oddities: 0,
            has_begun: false,
            announced: None,
            opening: None,
            stem: Vec::new(),
            stem_outline: None,
            last_number: None,
            is_labelled: false,
            doubt: None,
            doubt_text: Vec::new(),
            in_doubtful_rows: false,
        }
    }

    /// Takes the next line for the first of an input. The last must have been blank.
    pub fn restart(&mut self) {
        (self.has_begun, self.last_number, self.stem_outline) = (false, None, None);
        self.sets.label.clear();
    }

    /// The open run, if nothing but a label waits for lines to come.
    pub fn settled_run(&self) -> Option<Run> {
        let is_waiting = self.sets.holds_rows()
            || self.doubt.is_some()
            || self.in_doubtful_rows
            || self.opening.is_some();
        (!is_waiting).then_some(self.sets.run)
    }

    #[inline]
    pub fn line(&mut self, line: Line, batch: &mut Batch) {
        if self.opening.is_some() && self.continues_opening(line, batch) {
            return;
        }
        if self.takes_next_label(line, batch) {
            return;
        }
        if !line.too_long && self.sets.grammar.is_blank(line.text) {
            return self.blank(batch);
        }
        let reading = self.sets.read(line);
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.oddities += u64::from(!reading.is_valid());
        if !reading.may_be_label() || !self.sets.grammar.lenient {
            self.settle_doubt(false, batch);
            self.in_doubtful_rows = false;
            return self.row(reading, batch);
        }
        match bare_number(line.text) {
            Some(number) if is_first => self.opening = Some(Opening::new(number, line)),
            // However much it looks like a damaged row, the next level's number is a label.
            Some(number)
                if self.last_number == Some(number - 1) && !self.sets.is_within_board() =>
            {
                self.settle_doubt(false, batch);
                self.sets.end_run(false, batch);
                self.label(line.text, reading.into_fault(), batch);
            }
            _ if self.sets.breaks_run(line.text) => {
                self.sets.end_run(false, batch);
                let reading = self.sets.read(line);
                self.row(reading, batch);
            }
            _ => self.odd_line(line, batch),
        }
    }

    /// Takes `Level 9` after `Level 8` without weighing it up again, which would take most of the
    /// time of a labelled board.
    #[inline]
    fn takes_next_label(&mut self, line: Line, batch: &mut Batch) -> bool {
        let Some(outline) = &self.stem_outline else { return false };
        let is_next = matches!(line.text.strip_prefix(&self.stem[..]), Some(number @ [_, ..]) if number.iter().all(u8::is_ascii_digit))
            && !line.too_long
            && self.sets.label.text.is_empty()
            && !self.sets.is_within_board()
            && self.doubt.is_none();
        if is_next {
            let fault = outline.fault.clone().map(|fault| Fault { line: line.number, ..fault });
            (self.oddities, self.in_doubtful_rows) = (self.oddities + 1, false);
            let outline = Outline { fault, ..*outline };
            self.sets.end_run(false, batch);
            self.sets.label.add(&self.sets.grammar, line.text, outline);
        }
        is_next
    }

    /// Holds a line that belongs to the opening run, or else settles that run and returns false.
    fn continues_opening(&mut self, line: Line, batch: &mut Batch) -> bool {
        let Some(mut opening) = self.opening.take() else { return false };
        let grammar = &self.sets.grammar;
        let kind = |line: Line| label::kind_of(grammar, line.text);
        let is_in_doubt = opening
            .lines()
            .next()
            .is_some_and(|first| matches!(kind(first), LineKind::Damaged | LineKind::Number));
        let is_row = !line.too_long
            && !grammar.is_blank(line.text)
            && kind(line) == LineKind::Damaged
            && !grammar.is_one_line_board(line.text);
        if is_in_doubt && is_row && opening.hold(line) {
            self.opening = Some(opening);
            return true;
        }
        let mut lines = opening.lines();
        if let Some(first) = lines.next().filter(|_| opening.is_row(grammar.rows)) {
            let reading = self.sets.read(first);
            self.row(reading, batch);
        } else {
            (self.announced, self.last_number) = (Some(opening.number), Some(opening.number));
        }
        lines.for_each(|line| self.line(line, batch));
        // These lines were read late, so they make no template.
        self.oddities += 1;
        false
    }

    /// The last line must have been blank.
    pub fn finish(&mut self, batch: &mut Batch) {
        let (count, label) = (self.sets.count, &self.sets.label.text);
        if count == 0 {
            batch.add_bad(Fault::new(1, 1, Cause::NoDataSet), 1, label);
        } else if !label.is_empty() {
            batch.notes.push(Note::LastLabel(label.clone()));
        }
        if let Some(label) = self.sets.label.first_orphan.take() {
            batch.notes.push(Note::LabelWithoutBoard(label));
        }
        if let Some(announced) = self.announced.filter(|&announced| announced != count) {
            batch.notes.push(Note::WrongCount { announced, found: count });
        }
    }

    fn blank(&mut self, batch: &mut Batch) {
        self.settle_doubt(matches!(self.doubt, Some((LineKind::Number, _))), batch);
        self.sets.end_run(false, batch);
        self.sets.label.seal();
        (self.is_labelled, self.in_doubtful_rows) = (false, false);
    }

    #[inline]
    fn row(&mut self, reading: Reading, batch: &mut Batch) {
        if self.sets.run == Run::None {
            self.is_labelled = !self.sets.label.text.is_empty();
        }
        self.sets.accept(reading, batch);
    }

    fn odd_line(&mut self, line: Line, batch: &mut Batch) {
        let is_under_title = self.doubt.is_some() || self.sets.label.is_open();
        let kind = match label::kind_of(&self.sets.grammar, line.text) {
            _ if is_under_title && label::is_underline(&self.sets.grammar, line.text) => {
                LineKind::Label
            }
            kind => kind,
        };
        let is_unsure = matches!(kind, LineKind::Doubtful | LineKind::Number);
        let doubt_is_row = self
            .doubt
            .as_ref()
            .is_some_and(|(earlier, _)| is_unsure || *earlier == LineKind::Number);
        self.settle_doubt(doubt_is_row, batch);
        self.in_doubtful_rows = is_unsure && (doubt_is_row || self.in_doubtful_rows);
        // In the middle of a board, only a file that labels its boards can mean a label.
        let may_be_label = match kind {
            _ if self.in_doubtful_rows => false,
            LineKind::Damaged => false,
            LineKind::Number => {
                self.sets.run == Run::None || self.is_labelled && !self.sets.is_within_board()
            }
            LineKind::Label | LineKind::Doubtful => {
                self.is_labelled || !self.sets.is_within_board()
            }
        };
        if may_be_label && self.sets.run != Run::None {
            // A label without a number may yet be a ruined row of the board that it cuts short.
            self.sets.end_run(!line.text.iter().any(u8::is_ascii_digit), batch);
        }
        let reading = self.sets.read(line);
        if !may_be_label {
            self.row(reading, batch);
        } else if is_unsure {
            self.doubt = Some((kind, reading));
            line.text.clone_into(&mut self.doubt_text);
        } else {
            let (fault, digits) = (
                reading.into_fault(),
                line.text.iter().rev().take_while(|byte| byte.is_ascii_digit()).count(),
            );
            let stem = &line.text[..line.text.len() - digits];
            // With a character that is no symbol, no line that starts like this is a valid row.
            if digits > 0 && self.sets.grammar.words(stem).any(|word| word.cells < word.chars) {
                stem.clone_into(&mut self.stem);
                self.stem_outline = Some(Outline::of(&self.sets.grammar, line.text, fault.clone()));
            }
            self.label(line.text, fault, batch);
        }
    }

    /// Sets a line aside. `fault` is what is wrong with it as a row.
    fn label(&mut self, text: &[u8], fault: Option<Fault>, batch: &mut Batch) {
        if let Some(number) = bare_number(text) {
            // Then the first line was the first of such labels, and no count.
            (self.announced, self.last_number) = (None, Some(number));
        }
        let outline = Outline::of(&self.sets.grammar, text, fault);
        if let Some(fault) = self.sets.label.add(&self.sets.grammar, text, outline) {
            self.sets.add_bad(fault.line, fault, batch);
        }
    }

    #[inline]
    fn settle_doubt(&mut self, is_row: bool, batch: &mut Batch) {
        match self.doubt.take() {
            Some((_, reading)) if is_row => self.row(reading, batch),
            Some((_, reading)) => {
                let text = std::mem::take(&mut self.doubt_text);
                self.label(&text, reading.into_fault(), batch);
                self.doubt_text = text;
            }
            None => {}
        }
    }
}

fn bare_number(text: &[u8]) -> Option<u64> {
    let text = label::trimmed(text);
    let is_plain = text.iter().all(u8::is_ascii_digit) && !text.starts_with(b"0");
    str::from_utf8(text).ok().filter(|_| is_plain)?.parse().ok()
}
