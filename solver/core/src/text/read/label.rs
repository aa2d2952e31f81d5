//! Tells a title, comment or label from a damaged row, in lenient reading.
//!
//! Dropping a damaged row would hide a board or shift its neighbours, while taking a label for a
//! row only costs a `NONSENS` with a message. So a line that looks like a row stays one.

use super::grammar::{Class, Grammar, first_char};

/// What a line that is no valid row or board looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Damaged,
    Label,
    /// A label, unless the next line is like it too: then they are a board in the wrong symbols.
    Doubtful,
    /// A short number written in the puzzle's symbols: a label only straight above a valid row.
    Number,
}

/// What is counted in a line.
#[derive(Default)]
struct LineStats {
    words: usize,
    chars: usize,
    cells: usize,
    /// Words of nothing but cells, and their length in all.
    pure_words: usize,
    pure_chars: usize,
    row_long_words: usize,
    starts_with_row: bool,
    /// How many different characters are not cells, up to three.
    foreign_kinds: usize,
    /// How many different words there are, up to three, if they are as many as a row or a board has cells.
    word_kinds: usize,
}

/// Counts different items, up to three.
fn kinds<T: PartialEq>(mut items: impl Iterator<Item = T>) -> usize {
    let Some(first) = items.next() else { return 0 };
    let Some(second) = items.find(|item| *item != first) else { return 1 };
    2 + usize::from(items.any(|item| item != first && item != second))
}

impl LineStats {
    fn of(grammar: &Grammar, text: &[u8]) -> Self {
        let mut stats = Self::default();
        for word in grammar.words(text) {
            let is_pure = word.cells == word.chars;
            stats.starts_with_row |= stats.words == 0 && is_pure && word.chars >= grammar.cols;
            stats.words += 1;
            stats.chars += word.chars;
            stats.cells += word.cells;
            stats.pure_words += usize::from(is_pure);
            stats.pure_chars += if is_pure { word.chars } else { 0 };
            stats.row_long_words += usize::from(word.chars == grammar.cols);
        }
        let starts = (0..text.len()).filter(|&at| text[at] & 0xc0 != 0x80);
        let foreign = starts.filter(|&at| grammar.next(&text[at..]).0 == Class::Foreign);
        stats.foreign_kinds = kinds(foreign.map(|at| first_char(&text[at..])));
        if [grammar.cols, grammar.rows * grammar.cols].contains(&stats.words) {
            stats.word_kinds = kinds(grammar.words(text).map(|word| &text[word.start..word.end]));
        }
        stats
    }

    /// Whether the line has the outline of a row or a board, whatever its characters.
    fn is_shaped(&self, Grammar { rows, cols, .. }: &Grammar) -> bool {
        let joined = self.row_long_words == self.words && (self.words == 1 || self.words == *rows);
        let apart = self.chars == self.words && (self.words == *cols || self.words == rows * cols);
        joined || apart
    }
}

pub fn kind_of(grammar: &Grammar, text: &[u8]) -> LineKind {
    let stats = LineStats::of(grammar, text);
    let LineStats { words, chars, cells, foreign_kinds, .. } = stats;
    let (is_shaped, is_wordy, is_mostly_cells) =
        (stats.is_shaped(grammar), foreign_kinds >= 3, 2 * cells > chars);
    // Such as TRUE,FALSE,TRUE.
    let is_spelled_out = words > 2 && (1..3).contains(&stats.word_kinds);
    if is_spelled_out || is_shaped && (!is_wordy || is_mostly_cells && !text.starts_with(b"//")) {
        return LineKind::Damaged;
    }
    let is_foreign = |mark: u8| grammar.class_of_byte(mark) == Class::Foreign;
    let is_number = |text: &[u8]| !text.is_empty() && text.iter().all(u8::is_ascii_digit);
    match text {
        [b'/', b'/', ..] if grammar.class_of_byte(b'/') == Class::RowEnd => return LineKind::Label,
        [b'#', b' ', ..] if is_foreign(b'#') || is_wordy => return LineKind::Label,
        [mark @ b'#', digits @ ..] | [digits @ .., mark @ (b'.' | b':' | b')')]
            if is_foreign(*mark) && is_number(digits) && digits.len() < grammar.cols =>
        {
            return LineKind::Label;
        }
        _ => {}
    }
    let holds_board = grammar.rows > 1
        && stats.pure_words >= grammar.rows
        && stats.pure_chars >= grammar.rows * grammar.cols;
    let starts_with_name = first_char(text)
        .is_some_and(|c| c.is_alphabetic() && grammar.class_of(c) == Class::Foreign);
    let is_short = chars + 2 <= grammar.cols;
    if stats.starts_with_row || holds_board {
        LineKind::Damaged
    } else if is_shaped {
        let may_be_name =
            grammar.rows > 1 && (words > 1 || first_char(text).is_some_and(char::is_alphabetic));
        if may_be_name { LineKind::Doubtful } else { LineKind::Damaged }
    } else if is_wordy {
        if 4 * cells < 3 * chars { LineKind::Label } else { LineKind::Damaged }
    } else if foreign_kinds == 0 {
        let is_bare_number = words == 1 && is_number(trimmed(text));
        if is_short && is_bare_number { LineKind::Number } else { LineKind::Damaged }
    } else if is_mostly_cells {
        if chars < grammar.cols || starts_with_name && words == 2 {
            LineKind::Doubtful
        } else {
            LineKind::Damaged
        }
    } else if chars >= grammar.cols && foreign_kinds == 2 && !text.iter().any(u8::is_ascii_digit) {
        LineKind::Damaged
    } else {
        LineKind::Doubtful
    }
}

/// The line without the empty cells and the quotes that a spreadsheet puts around it.
pub fn trimmed(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., b',' | b';' | b'\t' | b' ']
    | [rest @ .., b'"', b'"']
    | [b',' | b';', rest @ ..] = text
    {
        text = rest;
    }
    text.strip_prefix(b"\"").and_then(|text| text.strip_suffix(b"\"")).unwrap_or(text)
}

/// Whether the line only underlines a title.
pub fn is_underline(grammar: &Grammar, text: &[u8]) -> bool {
    let is_rule = |&mark: &u8| {
        grammar.class_of_byte(mark) == Class::Foreign && text.iter().all(|&byte| byte == mark)
    };
    b"=-".iter().any(is_rule)
}
