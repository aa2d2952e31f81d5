//! In strict reading, finds out whether lenient reading would have taken a bad data set.

use super::classifier::LineClassifier;
use super::grammar::{Class, Grammar};
use super::lines::Line;
use super::sets::Run;
use crate::puzzle::Puzzle;
use crate::text::batch::Batch;
use crate::text::fault::{Advice, Cause};

/// A run longer than this gets no hint.
const MAX_KEPT_BYTES: usize = 1 << 18;

/// Keeps the lines of the data sets that are open, to read them again if one turns out bad.
pub struct LenientRetry {
    lenient: LineClassifier,
    text: Vec<u8>,
    ends: Vec<usize>,
    is_whole: bool,
    batch: Batch,
}

impl LenientRetry {
    pub fn new(puzzle: &Puzzle, grammar: Grammar) -> Self {
        let lenient = LineClassifier::new(puzzle, grammar.with_leniency(true));
        Self {
            lenient,
            text: Vec::new(),
            ends: Vec::new(),
            is_whole: true,
            batch: Batch::default(),
        }
    }

    /// Gives a line to the strict classifier, and marks the faults that come of it.
    #[inline]
    pub fn line(&mut self, strict: &mut LineClassifier, line: Line, batch: &mut Batch) {
        self.is_whole &= !line.too_long && self.text.len() + line.text.len() <= MAX_KEPT_BYTES;
        if self.is_whole && !line.text.is_empty() {
            self.text.extend_from_slice(line.text);
            self.ends.push(self.text.len());
        }
        let known = batch.entries.len();
        strict.line(line, batch);
        // The first two boards of a long run end together.
        let sets = batch.entries.len() - known;
        let lines_each = self.ends.len() / sets.max(1);
        for (index, entry) in batch.entries[known..].iter_mut().enumerate() {
            if let Some(fault) =
                entry.fault.as_mut().filter(|fault| self.is_whole && fault.advice.is_none())
            {
                let lines = index * lines_each..(index + 1) * lines_each;
                let first_line = lines.start..lines.end.min(lines.start + 1);
                // The usual fault, a stray character in a board of the right height, needs no second reading.
                let grammar = &self.lenient.sets.grammar;
                let is_hopeless = lines.len() == grammar.rows
                    && matches!(fault.cause, Cause::Symbol(found) if u8::try_from(found).is_ok_and(|byte| byte.is_ascii() && grammar.class_of_byte(byte) == Class::Foreign));
                if !is_hopeless && self.read_leniently(lines) == Some(true) {
                    fault.advice = Some(Advice::ReadLeniently);
                } else if fault.line == entry.line
                    && !first_line.is_empty()
                    && self.read_leniently(first_line).is_none()
                {
                    fault.advice = Some(Advice::LenientLabel);
                }
            }
        }
        if sets > 0 || strict.sets.run == Run::None {
            self.text.clear();
            self.ends.clear();
            self.is_whole = true;
        }
    }

    /// Whether these lines are good data sets; `None` if they are none at all.
    fn read_leniently(&mut self, lines: std::ops::Range<usize>) -> Option<bool> {
        self.batch.clear();
        self.lenient.restart();
        for index in lines {
            let text = &self.text
                [index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]];
            self.lenient.line(
                Line { number: index as u64 + 1, indent: 0, text, too_long: false },
                &mut self.batch,
            );
        }
        self.lenient.line(Line::BLANK, &mut self.batch);
        self.batch.entries.iter().map(|entry| entry.fault.is_none()).min()
    }
}
