//! Collects the label above the next board, and remembers how the last ones were numbered.

use super::cut_line::CutLine;
use super::fields;

const MAX_BYTES: usize = 1000;

/// A label around its last number, such as `Case #`, 7 and `:`.
#[derive(Clone, Default)]
struct Numbered {
    before: String,
    number: u64,
    after: String,
}

impl Numbered {
    fn is_bare(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }
}

/// How a line stands to the label of the board before.
#[derive(Clone, Copy, Default)]
pub struct Likeness {
    /// They differ at most in their number.
    pub is_like: bool,
    /// And that is one higher.
    pub is_next: bool,
    /// And they are nothing but a number.
    pub is_bare: bool,
}

#[derive(Default)]
pub struct Labels {
    /// The last paragraph above the next board, and its line.
    pub text: String,
    pub line: u64,
    /// Whether it has anything but comments.
    pub has_title: bool,
    /// Whether it has a line with a number. The first such is `last`.
    pub is_numbered: bool,
    last: Option<Numbered>,
    /// Whether `last` stays although the next board has no label.
    is_kept: bool,
    /// Whether a blank line has come since.
    is_sealed: bool,
    /// The first of the last lines that all have one length, how many they are, and where they
    /// begin in `text`.
    even: CutLine,
    even_lines: usize,
    even_start: usize,
}

/// The text before a line's last number, the number, and the text after it.
pub fn split_number(text: &str) -> Option<(&str, u64, &str)> {
    let end = text.bytes().rposition(|byte| byte.is_ascii_digit())? + 1;
    let start = text[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len();
    Some((&text[..start], text[start..end].parse().ok()?, &text[end..]))
}

impl Labels {
    pub fn likeness(&self, text: &str) -> Likeness {
        match self.last.as_ref().zip(split_number(&fields::bare(text))) {
            Some((last, (before, number, after)))
                if last.before == before && last.after == after =>
            {
                Likeness {
                    is_like: true,
                    is_next: last.number.checked_add(1) == Some(number),
                    is_bare: last.is_bare(),
                }
            }
            _ => Likeness::default(),
        }
    }

    /// Whether the next label may be a bare number, which could pass for a row.
    pub fn expects_number(&self) -> bool {
        !self.is_numbered && self.last.as_ref().is_some_and(Numbered::is_bare)
    }

    /// Whether the next board stands under a bare number, so that another may follow it.
    pub fn will_expect_number(&self) -> bool {
        self.is_numbered && self.last.as_ref().is_some_and(Numbered::is_bare)
    }

    /// Whether the last line was part of the label.
    pub fn is_open(&self) -> bool {
        !self.text.is_empty() && !self.is_sealed
    }

    /// Takes note of a number that the next labels may count on from.
    pub fn number_from(&mut self, text: &str) {
        if let Some((before, number, after)) = split_number(text) {
            let last = self.last.get_or_insert_default();
            before.clone_into(&mut last.before);
            after.clone_into(&mut last.after);
            last.number = number;
        }
    }

    /// Lets the number outlast one board, as the first line does that may be a count or a label.
    pub fn keep_number(&mut self) {
        self.is_kept = true;
    }

    /// Adds a label that shares its board's line. It sets no pattern for lines of their own.
    pub fn add_inline(&mut self, line: u64, text: &str) {
        let (last, is_numbered) = (self.last.take(), self.is_numbered);
        self.add(line, text, false);
        (self.last, self.is_numbered) = (last, is_numbered);
    }

    pub fn add(&mut self, line: u64, text: &str, is_comment: bool) {
        if std::mem::take(&mut self.is_sealed) {
            self.clear();
        }
        let text = fields::bare(text);
        if self.text.is_empty() {
            self.line = line;
        } else {
            self.text.push(' ');
        }
        self.text.push_str(&text[..text.floor_char_boundary(MAX_BYTES)]);
        self.text.truncate(self.text.floor_char_boundary(MAX_BYTES));
        self.has_title |= !is_comment;
        if !self.is_numbered && text.len() < MAX_BYTES && split_number(&text).is_some() {
            self.number_from(&text);
            self.is_numbered = true;
        }
    }

    /// Counts a line that is about to be added. If it is the last of `rows` lines of one length
    /// that each have room for a row,
    /// they are no label but a board that cannot be read: this takes them out and gives the first.
    pub fn unreadable_board(
        &mut self,
        line: &CutLine,
        [rows, cols]: [usize; 2],
    ) -> Option<CutLine> {
        let words = &line.cells.words;
        if words.len() < cols && words.iter().all(|word| word.len != cols) {
            self.even_lines = 0;
            return None;
        }
        let len = |line: &CutLine| (line.text.chars().count(), line.cells.words.len());
        if self.even_lines == 0 || len(&self.even) != len(line) {
            self.even.text.clone_from(&line.text);
            self.even.cells.words.clone_from(&line.cells.words);
            self.even.places.clone_from(&line.places);
            (self.even_lines, self.even_start) =
                (0, if self.is_sealed { 0 } else { self.text.len() });
        }
        self.even_lines += 1;
        (self.even_lines == rows && rows > 2).then(|| {
            self.text.truncate(self.even_start);
            std::mem::take(&mut self.even)
        })
    }

    pub fn seal(&mut self) {
        (self.is_sealed, self.even_lines) = (true, 0);
    }

    /// Gives the label to the first of so many data sets. A board without one breaks a run of
    /// bare numbers.
    #[inline]
    pub fn use_up(&mut self, sets: usize) {
        if !(std::mem::take(&mut self.is_kept) || self.is_numbered) || sets > 1 {
            self.last.take_if(|last| last.is_bare());
        }
        self.clear();
        self.even_lines = 0;
    }

    fn clear(&mut self) {
        self.text.clear();
        (self.has_title, self.is_numbered) = (false, false);
    }
}
