//! Collects the label lines above the next board.

use super::grammar::Grammar;
use super::label::trimmed;
use crate::text::fault::Fault;

const MAX_BYTES: usize = 1000;

#[derive(Default)]
pub struct LabelLines {
    pub text: String,
    /// The first label that was followed by another of its kind instead of a board.
    pub first_orphan: Option<String>,
    /// Whether a blank line has come since. A later paragraph replaces this one.
    is_sealed: bool,
    streak: Option<Streak>,
}

/// What is kept of a label line, in case it turns out to be a row.
pub struct Outline {
    pub words: usize,
    /// What is wrong with it as a row.
    pub fault: Option<Fault>,
}

impl Outline {
    pub fn of(grammar: &Grammar, line: &[u8], fault: Option<Fault>) -> Self {
        Self { words: grammar.words(line).count(), fault }
    }
}

/// The last lines, which all have one outline.
struct Streak {
    lines: usize,
    words: usize,
    len: usize,
    /// Where the first stands in the text, and what is wrong with it as a row.
    start: usize,
    fault: Option<Fault>,
}

impl LabelLines {
    #[inline]
    pub fn clear(&mut self) {
        self.text.clear();
        self.streak = None;
    }

    pub fn seal(&mut self) {
        (self.is_sealed, self.streak) = (true, None);
    }

    /// Whether the last line was a label.
    pub fn is_open(&self) -> bool {
        self.streak.is_some()
    }

    /// Adds a line. As many lines of one outline as a board has rows are no label, but a board in
    /// a form that cannot be read: they are taken out again, and the first one's fault is returned.
    pub fn add(
        &mut self,
        grammar: &Grammar,
        line: &[u8],
        Outline { words, fault }: Outline,
    ) -> Option<Fault> {
        let shown = String::from_utf8_lossy(trimmed(line));
        let shown = shown.trim_start_matches('\u{feff}');
        if std::mem::take(&mut self.is_sealed) && !self.text.is_empty() {
            if !shown.starts_with(['#', '/'])
                && self.text.split(' ').next() == shown.split(' ').next()
            {
                self.first_orphan.get_or_insert_with(|| self.text.clone());
            }
            self.text.clear();
        }
        let len = line.len();
        let is_prose =
            line.starts_with(b"#") || line.starts_with(b"//") || words < grammar.cols.max(4) - 1;
        let streak = self
            .streak
            .take()
            .filter(|streak| streak.words == words && (streak.len == len || !is_prose));
        let mut streak =
            streak.unwrap_or(Streak { lines: 0, words, len, start: self.text.len(), fault });
        streak.lines += 1;
        if streak.lines == grammar.rows && grammar.rows > 2 {
            self.text.truncate(streak.start);
            return streak.fault;
        }
        self.streak = Some(streak);
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(shown);
        self.text.truncate(self.text.floor_char_boundary(MAX_BYTES));
        None
    }
}
