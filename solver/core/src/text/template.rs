//! Boards that are laid out exactly like one already read, and how they are scanned.
//!
//! A template's scan depends on nothing that came before, so any thread can do it ahead of the
//! reader. The reader then takes what was found wherever it would have begun the same scan.

use std::ops::Range;
use std::sync::Arc;

use crate::arch::Backend;
use crate::arch::scan::ColourPattern;
use crate::arch::scan::Pattern;
use crate::arch::vector::VECTOR;

/// Labels are checked for so many boards at most before the boards are.
const LABEL_RUN: usize = 256;
/// After boards of another length, a longer template is not looked for byte by byte.
const MAX_SOUGHT_LEN: usize = 1024;

pub struct Template {
    pub backend: Backend,
    pub len: usize,
    /// How many words a board takes.
    pub words: usize,
    pub lines: u64,
    /// How many of those lines come before the board.
    pub lines_before: u64,
    pub squares: Squares,
    pub label: Option<LabelField>,
}

pub enum Squares {
    TwoColours(Pattern),
    MoreColours(Box<ColourPattern>),
}

/// A template's last line, if that is the next board's label. Only its number may change.
pub struct LabelField {
    pub example: String,
    /// The offsets of the line, of the label and of the number.
    pub line: usize,
    pub text: Range<usize>,
    pub digits: Range<usize>,
}

impl Template {
    /// Appends the boards at the start of `input` that match, and the label after each. Returns how
    /// many they are.
    pub fn scan(&self, input: &[u8], boards: &mut Vec<u64>, labels: &mut Vec<u8>) -> usize {
        let Some(label) = &self.label else { return self.scan_squares(input, boards) };
        let (mut count, mut run) = (0, 4);
        loop {
            let (rest, start) = (&input[count * self.len..], labels.len());
            let numbered = label.copy(rest, self.len, run, labels);
            let found = self.scan_squares(&rest[..rest.len().min(numbered * self.len)], boards);
            labels.truncate(start + found * label.text.len());
            count += found;
            if found < run {
                return count;
            }
            run = LABEL_RUN.min(8 * run);
        }
    }

    fn scan_squares(&self, input: &[u8], boards: &mut Vec<u64>) -> usize {
        let mut scan = |input: &[u8]| match &self.squares {
            Squares::TwoColours(pattern) => pattern.scan(self.backend, input, boards),
            Squares::MoreColours(pattern) => pattern.scan(self.backend, input, boards),
        };
        let count = scan(input);
        // A pattern reads whole vectors, so the last boards need a copy with room after it.
        let rest = &input[count * self.len..];
        let is_left = (self.len..self.len + VECTOR).contains(&rest.len());
        count + if is_left { scan(&[rest, &[0; VECTOR]].concat()) } else { 0 }
    }
}

impl LabelField {
    /// The most digits that a number has, so that they are checked as one word.
    pub const MAX_DIGITS: usize = 8;

    /// Appends the labels of up to `most` boards of `len` bytes, for as long as their numbers are
    /// all digits, and returns how many those are. It may append more bytes after them.
    fn copy(&self, input: &[u8], len: usize, most: usize, labels: &mut Vec<u8>) -> usize {
        const ONES: u64 = u64::MAX / 255;
        let (start, text_len) = (labels.len(), self.text.len());
        let (reach, mask) =
            (text_len.next_multiple_of(16) + 8, u64::MAX >> (64 - 8 * self.digits.len()));
        labels.resize(start + most * text_len + reach, 0);
        let (room, number) = (&mut labels[start..], self.digits.start - self.text.start);
        for count in 0..most {
            let Some(text) =
                input.get(count * len + self.text.start..).and_then(|rest| rest.get(..reach))
            else {
                return count;
            };
            let values =
                (u64::from_le_bytes(text[number..].as_chunks().0[0]) ^ (0x30 * ONES)) & mask;
            if (values | values.wrapping_add(6 * ONES)) & (0xf0 * ONES) != 0 {
                return count;
            }
            for (to, from) in
                room[count * text_len..].as_chunks_mut::<16>().0.iter_mut().zip(text.as_chunks().0)
            {
                *to = *from;
            }
        }
        most
    }
}

/// What templates have found in one piece of input.
#[derive(Default)]
pub struct Scanned {
    /// The template that last read many boards, and an offset in the whole input where one began.
    pub last: Option<(Arc<Template>, u64)>,
    /// The template that scanned ahead, and the addresses of the bytes that it scanned.
    ahead: Option<(Arc<Template>, Range<usize>)>,
    /// Those that the reader has not passed, the last first.
    runs: Vec<Run>,
    pub boards: Vec<u64>,
    pub labels: Vec<u8>,
}

/// Boards that follow each other, by where they begin in the piece and in the lists.
#[derive(Clone, Copy)]
pub struct Run {
    offset: usize,
    pub count: usize,
    pub boards: usize,
    pub labels: usize,
}

impl Scanned {
    pub fn clear(&mut self) {
        self.ahead = None;
        self.runs.clear();
        self.boards.clear();
        self.labels.clear();
    }

    /// Scans a piece that begins at this offset of the input, where the last template should fit.
    pub fn scan_ahead(&mut self, piece: &[u8], offset: u64) {
        self.clear();
        let Some((template, known)) = self.last.clone() else { return };
        let len = template.len;
        let (mut at, mut misses) =
            ((known % len as u64 + len as u64 - offset % len as u64) as usize % len, 0);
        while at < piece.len() && misses <= 2 + if len <= MAX_SOUGHT_LEN { 2 * len } else { 0 } {
            let (boards, labels) = (self.boards.len(), self.labels.len());
            let count = template.scan(&piece[at..], &mut self.boards, &mut self.labels);
            self.runs.extend((count > 0).then_some(Run { offset: at, count, boards, labels }));
            misses = if count > 0 { 0 } else { misses + 1 };
            // A board that does not match is most often as long as the others.
            at += count * len + if misses < 2 { len } else { 1 };
        }
        self.runs.reverse();
        self.ahead = Some((template, piece.as_ptr().addr()..piece.as_ptr().addr() + piece.len()));
    }

    pub fn is_ahead(&self) -> bool {
        self.ahead.is_some()
    }

    /// What a scan of `rest`, the end of the piece, would find, if that has been found already.
    pub fn take(&mut self, template: &Arc<Template>, rest: &[u8]) -> Option<Run> {
        let (_, piece) = self.ahead.as_ref().filter(|(own, piece)| {
            Arc::ptr_eq(own, template) && rest.as_ptr().addr() + rest.len() == piece.end
        })?;
        let offset = rest.as_ptr().addr().checked_sub(piece.start)?;
        while self.runs.pop_if(|run| run.offset + run.count * template.len <= offset).is_some() {}
        let run = self.runs.last()?;
        let passed = offset.checked_sub(run.offset).filter(|bytes| bytes % template.len == 0)?
            / template.len;
        let label_len = template.label.as_ref().map_or(0, |label| label.text.len());
        Some(Run {
            offset,
            count: run.count - passed,
            boards: run.boards + passed * template.words,
            labels: run.labels + passed * label_len,
        })
    }
}
