//! Reads somebody's answers, for judging.
//!
//! An answer is a line with a count, then that many moves on any number of lines. Nothing else
//! marks where it ends, so one wrong count could put all later answers out of step. Where the moves
//! do not come out even, the reader therefore looks for the line that begins the next answer.

use std::io::{self, Read};

use super::decode::Decoder;
use super::lines::{LINE_LIMIT, Line, Lines};
use crate::arch::Backend;
use crate::arch::digits::{self, NumberLines};

const PIECE_BYTES: usize = 1 << 16;
const QUOTED_BYTES: usize = 40;

pub struct Answer<'a> {
    pub line: u64,
    pub claim: Claim<'a>,
}

pub enum Claim<'a> {
    Nonsens,
    Impossible,
    /// Numbers too large for the type stand as its maximum.
    Moves {
        count: u16,
        moves: &'a [u16],
    },
    Malformed(String),
}

enum Content {
    /// So many of the numbers ahead.
    Numbers(usize),
    Nonsens,
    Impossible,
    /// So many words, which stand as zeros among the numbers, and the first that is no number.
    Junk(usize, Box<str>),
}

pub struct AnswerReader<R> {
    input: R,
    has_ended: bool,
    piece: Vec<u8>,
    decoder: Decoder,
    lines: Lines,
    ahead: Ahead,
    /// No count above this is worth looking ahead for.
    most_moves: usize,
}

/// The lines that have been read, but for blank ones.
struct Ahead {
    lines: Vec<(u64, Content)>,
    /// How many of the lines are used.
    next: usize,
    read: NumberLines,
    /// How many of the numbers belong to lines already used.
    used: usize,

    backend: Backend,
}

impl<R: Read> AnswerReader<R> {
    /// `most_moves` is the most that a shortest solution can have.
    pub fn new(input: R, most_moves: usize, backend: Backend) -> Self {
        Self {
            input,
            has_ended: false,
            piece: vec![0; PIECE_BYTES],
            decoder: Decoder::default(),
            lines: Lines::new(LINE_LIMIT),
            ahead: Ahead {
                lines: Vec::new(),
                next: 0,
                read: NumberLines::default(),
                used: 0,
                backend,
            },
            most_moves: 2 * most_moves + 1000,
        }
    }

    #[inline(always)]
    pub fn next_answer(&mut self) -> io::Result<Option<Answer<'_>>> {
        // The usual answer: a count, one line with that many moves, and then another answer.
        let Ahead { lines, next, read, used, .. } = &mut self.ahead;
        if let [
            (line, Content::Numbers(1)),
            (_, Content::Numbers(len @ 1..)),
            (_, Content::Numbers(1) | Content::Impossible),
            ..,
        ] = lines[*next..]
            && usize::from(read.numbers[*used]) == len
        {
            *next += 2;
            *used += 1 + len;
            let moves = &self.ahead.read.numbers[self.ahead.used - len..self.ahead.used];
            return Ok(Some(Answer { line, claim: Claim::Moves { count: len as u16, moves } }));
        }
        self.any_answer()
    }

    fn any_answer(&mut self) -> io::Result<Option<Answer<'_>>> {
        self.look(0)?;
        let Some((line, content)) = self.ahead.pop() else { return Ok(None) };
        let claim = match content {
            Content::Nonsens => Claim::Nonsens,
            Content::Impossible => Claim::Impossible,
            Content::Junk(len, word) => {
                self.ahead.used += len;
                // The moves under a spoilt count are no answer of their own.
                while matches!(self.look(0)?, Some(Content::Numbers(2..))) {
                    self.take(1);
                }
                Claim::Malformed(format!("{word:?} is not a count, NONSENS or IMPOSSIBLE"))
            }
            Content::Numbers(1) => {
                let count = self.ahead.read.numbers[self.ahead.used];
                self.ahead.used += 1;
                let lines = self.extent(count as usize)?;
                match self.take(lines) {
                    (_, Some(word)) => {
                        Claim::Malformed(format!("{word:?} is not the number of a move"))
                    }
                    (len, None) => Claim::Moves {
                        count,
                        moves: &self.ahead.read.numbers[self.ahead.used - len..self.ahead.used],
                    },
                }
            }
            Content::Numbers(len) => {
                self.ahead.used += len;
                Claim::Malformed("the count must stand alone on its line".into())
            }
        };
        Ok(Some(Answer { line, claim }))
    }

    /// How many of the lines ahead hold the moves of an answer with this count.
    fn extent(&mut self, count: usize) -> io::Result<usize> {
        let (mut lines, mut listed) = (0, 0);
        // The last lone number above a list, and the first that is also that list's length.
        let (mut possible_count, mut likely_count) = (None, None);
        let mut lone: Option<usize> = None;
        loop {
            let (len, is_junk) = match self.look(lines)? {
                Some(&Content::Numbers(len)) => (len, false),
                Some(&Content::Junk(len, _)) if listed < count => (len, true),
                _ => break,
            };
            let first = self.ahead.read.numbers[self.ahead.used + listed] as usize;
            if let Some(number) = lone.filter(|_| len > 1) {
                possible_count = Some(lines - 1);
                likely_count = likely_count.or(possible_count.filter(|_| number == len));
            }
            // No move is numbered 0, so a lone 0 is an answer, unless it is all there is of this one.
            let is_zero = len == 1 && first == 0 && !is_junk && count > 1;
            if is_zero || listed >= count.min(self.most_moves) && (len == 1 || lines > 0) {
                // The next answer begins here, even if its count shares a line with its moves.
                if listed == count && (len == 1 || first + 1 == len && lone != Some(len)) {
                    return Ok(lines);
                }
                if listed == count && lone.is_none() {
                    // A list that runs on past its count.
                    return Ok(lines + 1);
                }
                return Ok(likely_count.or(possible_count).unwrap_or(lines));
            }
            lone = (len == 1).then_some(first);
            (lines, listed) = (lines + 1, listed + len);
        }
        Ok(if listed == count { lines } else { likely_count.unwrap_or(lines) })
    }

    /// Uses up lines. Returns how many numbers they held, and a word that was none.
    fn take(&mut self, lines: usize) -> (usize, Option<Box<str>>) {
        let (mut len, mut junk) = (0, None);
        for _ in 0..lines {
            match self.ahead.pop() {
                Some((_, Content::Numbers(count))) => len += count,
                Some((_, Content::Junk(count, word))) => {
                    (len, junk) = (len + count, junk.or(Some(word)))
                }
                _ => {}
            }
        }
        self.ahead.used += len;
        (len, junk)
    }

    /// The line so many ahead, unless the input ends before it.
    #[inline]
    fn look(&mut self, index: usize) -> io::Result<Option<&Content>> {
        while self.ahead.lines.len() <= self.ahead.next + index && !self.has_ended {
            self.read_piece()?;
        }
        Ok(self.ahead.lines.get(self.ahead.next + index).map(|(_, content)| content))
    }

    fn read_piece(&mut self) -> io::Result<()> {
        let len = match self.input.read(&mut self.piece) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            other => other?,
        };
        self.has_ended = len == 0;
        self.ahead.read.numbers.drain(..std::mem::take(&mut self.ahead.used));
        self.ahead.lines.drain(..std::mem::take(&mut self.ahead.next));
        let mut text = self.decoder.decode(&self.piece[..len], self.has_ended);
        loop {
            if self.lines.is_between_lines() {
                self.ahead.push_plain_lines(&mut self.lines, &mut text);
            }
            let Some(line) = self.lines.next(&mut text) else { break };
            self.ahead.push(line);
        }
        if self.has_ended {
            self.ahead.push(self.lines.last().unwrap_or(Line::BLANK));
        }
        Ok(())
    }
}

impl Ahead {
    fn pop(&mut self) -> Option<(u64, Content)> {
        let (line, content) = self.lines.get_mut(self.next)?;
        self.next += 1;
        Some((*line, std::mem::replace(content, Content::Numbers(0))))
    }

    /// Takes the lines that are nothing but small numbers off the start of `text`.
    #[inline]
    fn push_plain_lines(&mut self, lines: &mut Lines, text: &mut &[u8]) {
        if !text.first().is_some_and(u8::is_ascii_digit) {
            return;
        }
        let mut start = self.read.numbers.len();
        self.read.ends.clear();
        let len = digits::read_lines(self.backend, text, &mut self.read);
        for (number, &end) in (lines.count + 1..).zip(&self.read.ends) {
            if end > start {
                self.lines.push((number, Content::Numbers(end - start)));
            }
            start = end;
        }
        lines.skip(text, len, self.read.ends.len() as u64);
    }

    #[inline]
    fn push(&mut self, line: Line) {
        let content = match line.text {
            [] => return,
            b"NONSENS" => Content::Nonsens,
            b"IMPOSSIBLE" => Content::Impossible,
            _ if line.too_long => self.junk(1, b"(a line past the length limit)"),
            // What a time limit cut short is judged like any other count.
            [b'<', b'=', text @ ..] if !text.is_empty() => self.read_words(text),
            text => self.read_words(text),
        };
        self.lines.push((line.number, content));
    }

    fn junk(&mut self, words: usize, word: &[u8]) -> Content {
        self.read.numbers.extend(std::iter::repeat_n(0, words));
        Content::Junk(words, String::from_utf8_lossy(&word[..word.len().min(QUOTED_BYTES)]).into())
    }

    fn read_words(&mut self, text: &[u8]) -> Content {
        let numbers = &mut self.read.numbers;
        let before = numbers.len();
        for word in text.split(|byte| matches!(byte, b' ' | b'\t')).filter(|word| !word.is_empty())
        {
            if !word.iter().all(u8::is_ascii_digit) {
                numbers.truncate(before);
                let words =
                    text.split(|byte| b" \t,;".contains(byte)).filter(|word| !word.is_empty());
                return self.junk(words.count().max(1), word);
            }
            let digits = word.iter().map(|digit| u16::from(digit - b'0'));
            numbers.push(
                digits.fold(0, |number, digit| number.saturating_mul(10).saturating_add(digit)),
            );
        }
        Content::Numbers(numbers.len() - before)
    }
}
