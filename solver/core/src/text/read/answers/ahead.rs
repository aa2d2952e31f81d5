//! Turns the lines of somebody's answers into numbers and words.

use crate::arch::Backend;
use crate::arch::parse_numbers::{self, NumberLines};
use crate::text::read::lines::{Line, Lines};

const QUOTED_BYTES: usize = 40;
/// A longer token is kept only as far as it is quoted, and is no number.
const MAX_TOKEN_BYTES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub enum Content {
    /// So many of the numbers ahead.
    Numbers(usize),
    Nonsens,
    Impossible,
    /// So many words, which stand as zeros among the numbers. [`Ahead::junk`] has the one at fault.
    Junk(usize),
}

/// The lines that have been read, but for blank ones.
pub struct Ahead {
    pub lines: Vec<(u64, Content)>,
    /// How many of the lines are used.
    pub next: usize,
    pub read: NumberLines,
    /// How many of the numbers belong to lines already used.
    pub used: usize,
    /// By their numbers, the lines that say more than their [`Content`], and how many of their bytes
    /// have been taken as tokens.
    texts: Vec<(u64, Box<str>, usize)>,
    /// The start of a token that the last part of a very long line has cut.
    cut_token: Vec<u8>,
    /// Whether every line is among the `texts`.
    pub keeps_text: bool,
    /// By line number, the word at fault on each line of [`Content::Junk`]. It is kept here so that
    /// `lines` has nothing to drop.
    junk: Vec<(u64, Box<str>)>,
    /// Whether comments and `<=` are faults.
    pub is_strict: bool,
    backend: Backend,
}

impl Ahead {
    pub fn new(backend: Backend) -> Self {
        Self {
            lines: Vec::new(),
            next: 0,
            read: NumberLines::default(),
            used: 0,
            texts: Vec::new(),
            cut_token: Vec::new(),
            junk: Vec::new(),
            keeps_text: false,
            is_strict: false,
            backend,
        }
    }

    /// Appends the lines that `text` completes, and forgets those that are used.
    pub fn feed(&mut self, lines: &mut Lines, mut text: &[u8], is_last: bool) {
        self.read.numbers.drain(..std::mem::take(&mut self.used));
        self.lines.drain(..std::mem::take(&mut self.next));
        let first = self.lines.first().map_or(u64::MAX, |&(number, _)| number);
        self.texts.retain(|&(number, ..)| number >= first);
        self.junk.retain(|&(number, _)| number >= first);
        loop {
            if lines.is_between_lines() && !self.keeps_text {
                self.push_plain_lines(lines, &mut text);
            }
            let Some(line) = lines.next(&mut text) else { break };
            self.push(line);
        }
        if is_last {
            self.push(lines.last().unwrap_or(Line::BLANK));
        }
    }

    pub fn pop(&mut self) -> Option<(u64, Content)> {
        self.lines.get(self.next).copied().inspect(|_| self.next += 1)
    }

    /// Takes the first word off the next line, and that line once it has no more.
    pub fn pop_token(&mut self) -> Option<(u64, String)> {
        let (line, content) = self.lines.get_mut(self.next)?;
        let line = *line;
        let text = self.texts.partition_point(|&(number, ..)| number < line);
        let text = self.texts.get_mut(text).filter(|(number, ..)| *number == line);
        let token = match (text, &mut *content) {
            (Some((number, text, taken)), Content::Numbers(len) | Content::Junk(len)) => {
                let mut words = text[*taken..].split_ascii_whitespace();
                let word = words.next();
                if let Some((word, next)) = word.zip(words.next()) {
                    *taken = next.as_ptr().addr() - text.as_ptr().addr();
                    self.used += usize::from(*len > 0);
                    *len = len.saturating_sub(1);
                    return Some((line, word.into()));
                }
                // Another part of the line may follow, under the same number.
                *number -= 1;
                self.used += *len;
                word.map(String::from)
            }
            (None, Content::Numbers(len)) => {
                let token = self.read.numbers[self.used].to_string();
                self.used += 1;
                if *len > 1 {
                    *len -= 1;
                    return Some((line, token));
                }
                Some(token)
            }
            (_, Content::Nonsens) => Some("NONSENS".into()),
            (_, Content::Impossible) => Some("IMPOSSIBLE".into()),
            (None, Content::Junk(_)) => unreachable!("before a judge, such a line keeps its text"),
        };
        self.next += 1;
        Some((line, token?))
    }

    /// The first word that is no number, on a line of [`Content::Junk`] that has not been forgotten.
    pub fn junk(&self, line: u64) -> Box<str> {
        self.junk[self.junk.partition_point(|&(number, _)| number < line)].1.clone()
    }

    /// The words of the next line. It has none if it says `NONSENS` or `IMPOSSIBLE`.
    pub fn words(&self) -> Vec<String> {
        let Some((line, content)) = self.lines.get(self.next) else { return Vec::new() };
        match (self.texts.binary_search_by_key(line, |&(number, ..)| number), content) {
            (Ok(at), _) => self.texts[at].1.split_ascii_whitespace().map(String::from).collect(),
            (_, Content::Numbers(len)) => {
                self.read.numbers[self.used..][..*len].iter().map(u32::to_string).collect()
            }
            (_, Content::Junk(_)) => vec![self.junk(*line).into()],
            _ => Vec::new(),
        }
    }

    /// Takes the lines that are nothing but small numbers off the start of `text`.
    #[inline]
    fn push_plain_lines(&mut self, lines: &mut Lines, text: &mut &[u8]) {
        if !text.first().is_some_and(u8::is_ascii_digit) {
            return;
        }
        let mut start = self.read.numbers.len();
        self.read.ends.clear();
        let len = parse_numbers::read_lines(self.backend, text, &mut self.read);
        let known = self.lines.len();
        let mut has_blank_line = false;
        self.lines.extend(self.read.ends.iter().enumerate().map(|(at, &end)| {
            let len = end - std::mem::replace(&mut start, end);
            has_blank_line |= len == 0;
            (lines.count + 1 + at as u64, Content::Numbers(len))
        }));
        if has_blank_line {
            self.lines
                .extract_if(known.., |(_, content)| matches!(content, Content::Numbers(0)))
                .for_each(drop);
        }
        lines.skip(text, len, self.read.ends.len() as u64);
    }

    #[inline]
    fn push(&mut self, line: Line) {
        let content = match line.text {
            _ if self.is_strict && (line.goes_on || line.is_rest) => self.push_part(line),
            [] => return,
            [b'#', ..] | [b'/', b'/', ..] if !self.is_strict => return,
            _ if line.is_rest => return,
            b"NONSENS" => Content::Nonsens,
            b"IMPOSSIBLE" => Content::Impossible,
            _ if line.goes_on => self.push_junk(line.number, 1, b"(a line past the length limit)"),
            // What a time limit cut short is judged like any other count.
            [b'<', b'=', text @ ..] if !text.is_empty() && !self.is_strict => {
                self.read_line(line.number, text)
            }
            text => self.read_line(line.number, text),
        };
        self.lines.push((line.number, content));
    }

    /// A judge takes all answers on one line too, however long that is.
    fn push_part(&mut self, line: Line) -> Content {
        let mut text = std::mem::take(&mut self.cut_token);
        text.extend(line.text);
        if line.goes_on {
            let blank = text.iter().rposition(u8::is_ascii_whitespace);
            self.cut_token = text.split_off(blank.unwrap_or(0));
            if self.cut_token.len() > MAX_TOKEN_BYTES {
                self.cut_token.splice(QUOTED_BYTES.., *b"...");
            }
        }
        self.texts.push((line.number, String::from_utf8_lossy(&text).into(), 0));
        self.push_junk(line.number, 0, b"(a line past the length limit)")
    }

    fn push_junk(&mut self, line: u64, words: usize, word: &[u8]) -> Content {
        self.read.numbers.extend(std::iter::repeat_n(0, words));
        let word = String::from_utf8_lossy(word);
        self.junk.push((line, word[..word.floor_char_boundary(QUOTED_BYTES)].into()));
        Content::Junk(words)
    }

    fn read_line(&mut self, number: u64, text: &[u8]) -> Content {
        let content = self.read_words(number, text);
        if self.keeps_text
            || matches!(content, Content::Junk(..))
            || self.read.numbers.last() == Some(&u32::MAX)
        {
            self.texts.push((number, String::from_utf8_lossy(text).into(), 0));
        }
        content
    }

    fn read_words(&mut self, line: u64, text: &[u8]) -> Content {
        let numbers = &mut self.read.numbers;
        let before = numbers.len();
        for word in text.split(|byte| matches!(byte, b' ' | b'\t')).filter(|word| !word.is_empty())
        {
            if !word.iter().all(u8::is_ascii_digit) {
                numbers.truncate(before);
                let words =
                    text.split(|byte| b" \t,;".contains(byte)).filter(|word| !word.is_empty());
                return self.push_junk(line, words.count().max(1), word);
            }
            let digits = word.iter().map(|digit| u32::from(digit - b'0'));
            numbers.push(
                digits.fold(0, |number, digit| number.saturating_mul(10).saturating_add(digit)),
            );
        }
        Content::Numbers(numbers.len() - before)
    }
}
