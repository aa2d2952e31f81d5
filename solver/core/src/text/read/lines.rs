//! Cuts text into trimmed lines at LF, CRLF or CR, in bounded memory.

use super::decode::DOS_END;

/// The longest line of boards or answers, leaving out blanks at its ends.
pub const LINE_LIMIT: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    /// How many blanks were trimmed from its start.
    pub indent: u64,
    pub text: &'a [u8],
    /// Whether `text` is only the start of a line past the limit.
    pub too_long: bool,
}

impl Line<'_> {
    /// Ends a run, as the end of the input does.
    pub const BLANK: Self = Self { number: 0, indent: 0, text: &[], too_long: false };
}

pub struct Lines {
    limit: usize,
    /// How many lines have ended.
    pub count: u64,
    /// The start of a line that an earlier piece left open, if `is_open`.
    open: Vec<u8>,
    is_open: bool,
    indent: u64,
    too_long: bool,
    /// Whether the last byte was a CR, to which an LF may belong.
    after_cr: bool,
}

fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn leading_blanks(text: &[u8]) -> usize {
    text.iter().take_while(|byte| is_blank(byte)).count()
}

fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

impl Lines {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            count: 0,
            open: Vec::new(),
            is_open: false,
            indent: 0,
            too_long: false,
            after_cr: false,
        }
    }

    /// Takes the next whole line off `input`, or keeps what is left for the next piece.
    #[inline]
    pub fn next<'line, 'input: 'line>(
        &'line mut self,
        input: &mut &'input [u8],
    ) -> Option<Line<'line>> {
        self.drop_lf_after_cr(input);
        let Some(end) = memchr::memchr2(b'\n', b'\r', input) else {
            self.extend(std::mem::take(input));
            return None;
        };
        let text = &input[..end];
        self.after_cr = input[end] == b'\r';
        *input = &input[end + 1..];
        self.drop_lf_after_cr(input);
        if self.is_open || text.len() > self.limit {
            self.extend(text);
            return Some(self.close());
        }
        self.count += 1;
        let indent = leading_blanks(text);
        Some(Line {
            number: self.count,
            indent: indent as u64,
            text: trim_end(&text[indent..]),
            too_long: false,
        })
    }

    /// The last line, if the input ended within one.
    pub fn last(&mut self) -> Option<Line<'_>> {
        while self.open.pop_if(|byte| *byte == DOS_END).is_some() {}
        self.is_open.then(|| self.close())
    }

    /// Whether the next byte begins a line.
    pub fn is_between_lines(&self) -> bool {
        !self.is_open && !self.after_cr
    }

    /// Takes whole lines that the caller has read by itself off `input`.
    pub fn skip(&mut self, input: &mut &[u8], len: usize, lines: u64) {
        self.count += lines;
        self.after_cr = input[..len].ends_with(b"\r");
        *input = &input[len..];
        self.drop_lf_after_cr(input);
    }

    #[inline]
    fn drop_lf_after_cr(&mut self, input: &mut &[u8]) {
        if self.after_cr && !input.is_empty() {
            *input = input.strip_prefix(b"\n").unwrap_or(input);
            self.after_cr = false;
        }
    }

    fn extend(&mut self, mut text: &[u8]) {
        if !self.is_open && !text.is_empty() {
            self.open.clear();
            (self.is_open, self.indent, self.too_long) = (true, 0, false);
        }
        if self.open.is_empty() {
            let indent = leading_blanks(text);
            self.indent += indent as u64;
            text = &text[indent..];
        }
        let (kept, excess) = text.split_at(text.len().min(self.limit - self.open.len()));
        self.open.extend_from_slice(kept);
        self.too_long = self.too_long || !excess.iter().all(is_blank);
    }

    fn close(&mut self) -> Line<'_> {
        self.count += 1;
        self.is_open = false;
        Line {
            number: self.count,
            indent: self.indent,
            text: trim_end(&self.open),
            too_long: self.too_long,
        }
    }
}
