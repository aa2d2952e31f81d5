//! Collects the label above the next board, and notices a board that is missing under one.

use super::line::{Kind, Line, bare};
use crate::text::texts::MAX_LABEL_BYTES;

/// So many of the last lines are compared with the next.
const MAX_COMPARED: usize = 8;

#[derive(Default)]
pub struct Labels {
    /// The last paragraph above the next board.
    pub text: String,
    /// How many lines there have been since the last board, and the number of the last one.
    pub lines: usize,
    pub last_line: u64,
    /// The last few that are no comments, with their numbers.
    recent: Vec<(u64, String)>,
    /// The last ones that may be the rows of a board that cannot be read.
    rows: Vec<(u64, String)>,
    /// Whether a blank line has come since.
    is_sealed: bool,
    /// The first line of the last board's label.
    previous: String,
}

/// Whether two labels differ in their numbers and in nothing else before a colon or a comma, as
/// `Level 7` and `Level 8: easy` do.
pub fn are_in_series(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|label| label.split([':', ',']).next().unwrap_or("").trim_end());
    let has_number = |label: &str| label.contains(|c: char| c.is_ascii_digit());
    let letters = |label| str::bytes(label).filter(|byte| !byte.is_ascii_digit());
    a != b
        && has_number(a)
        && has_number(b)
        && letters(a).eq(letters(b))
        && a.contains(char::is_alphabetic)
}

impl Labels {
    /// Whether there is anything but comments.
    pub fn has_text(&self) -> bool {
        !self.recent.is_empty()
    }

    pub fn add(&mut self, line: &Line) {
        let text = bare(&line.text);
        let text = &text[..text.floor_char_boundary(MAX_LABEL_BYTES)];
        if std::mem::take(&mut self.is_sealed) {
            self.text.clear();
        }
        if self.text.len() < MAX_LABEL_BYTES {
            self.text.push_str(if self.text.is_empty() { "" } else { " " });
            self.text.push_str(text);
        }
        if line.kind != Kind::Comment {
            self.recent.drain(..(self.recent.len() + 1).saturating_sub(MAX_COMPARED));
            self.recent.push((line.number(), text.into()));
        }
        self.lines += 1;
        self.last_line = line.number();
    }

    pub fn seal(&mut self) {
        self.is_sealed = true;
    }

    /// A line of text that has had no board, since `next` is the one after it in their series. At
    /// the end of the input, that is one in series with the last board's label.
    pub fn without_board(&self, next: Option<&str>) -> Option<(u64, String)> {
        let other = next.unwrap_or(&self.previous);
        let is_label = |(at, (_, own)): &(usize, &(u64, String))| {
            self.begins_paragraph(*at) || are_in_series(own, &self.previous)
        };
        let mut labels = self.recent.iter().enumerate().filter(is_label).map(|(_, own)| own);
        labels.find(|(_, own)| are_in_series(own, other)).cloned()
    }

    /// A later line of a paragraph, such as `Hint 1`, only goes on with a label.
    fn begins_paragraph(&self, at: usize) -> bool {
        at == 0 || self.recent[at - 1].0 + 1 != self.recent[at].0
    }

    /// Takes note of whether the last line may be a row that cannot be read. Returns how many lines
    /// of its length have been so, one after the other.
    pub fn count_row(&mut self, line: &Line, is_row: bool) -> usize {
        let is_alike = |(number, text): &(u64, String)| {
            number + 1 == line.number() && text.len().abs_diff(line.text.len()) < 2
        };
        if !is_row || !self.rows.last().is_some_and(is_alike) {
            self.rows.clear();
        }
        self.rows.extend(is_row.then(|| (line.number(), line.text.clone())));
        self.rows.len()
    }

    /// The first of those lines and their text. They are then no label.
    pub fn take_rows(&mut self) -> (u64, String) {
        let rows = (self.rows[0].0, self.rows.iter().flat_map(|(_, text)| [text, "\n"]).collect());
        self.clear();
        rows
    }

    /// The first line of text, with its number.
    pub fn first(&self) -> Option<&(u64, String)> {
        self.recent.first()
    }

    /// Gives the label to a board, with what stands before it on its own line.
    #[inline]
    pub fn give(&mut self, own: &str, label: &mut String) {
        std::mem::swap(label, &mut self.text);
        if !own.is_empty() {
            label.push_str(if label.is_empty() { "" } else { " " });
            label.push_str(own);
        }
        let first = (0..self.recent.len()).rfind(|&at| self.begins_paragraph(at));
        first.map_or(own, |at| &self.recent[at].1).clone_into(&mut self.previous);
        self.clear();
    }

    pub fn clear(&mut self) {
        self.text.clear();
        self.recent.clear();
        self.rows.clear();
        self.lines = 0;
    }
}
