//! A line with its class and its cells, and the way back from a cell to its place in the input.

use super::cells::{Cells, EMPTY, Grammar};
use crate::text::fault::Fault;
use crate::wording::quoted;

/// What a line is by itself, whatever stands around it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    /// Empty, nothing but separators, or drawn with one mark, as `=====` is.
    #[default]
    Blank,
    Comment,
    /// The names of a table's columns.
    Heading,
    Row,
    /// A whole board, perhaps behind a label.
    Board,
    /// Plainly meant as a whole board.
    DamagedBoard,
    /// Anything else, which includes numbers, sizes and damaged rows.
    Text,
}

/// A byte of a line's text, with its line in the input and the characters before it there.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub offset: usize,
    pub line: u64,
    pub indent: u64,
}

/// A line of the input, or what a pair of brackets holds.
#[derive(Clone, Default)]
pub struct Line {
    pub kind: Kind,
    /// What stood before a board on its line. It is not part of the text.
    pub label: String,
    pub text: String,
    pub cells: Cells,
    /// Where the text begins, and each place from which it goes on elsewhere.
    pub places: Vec<Place>,
    /// Whether brackets show where the board begins and ends.
    pub is_list: bool,
    /// Whether it may be a row with decimal commas as well as a whole board, as `1,0;0,0` may.
    pub may_be_board: bool,
    /// Why it is bad, whatever its cells are.
    pub fault: Option<Fault>,
    /// How many bytes of the present piece were left at its start, if it began in that piece.
    pub bytes_left: Option<usize>,
}

impl Line {
    #[inline]
    pub fn set(&mut self, text: &str, line: u64, indent: u64) {
        text.clone_into(&mut self.text);
        self.label.clear();
        self.places.clear();
        self.places.push(Place { offset: 0, line, indent });
        self.is_list = false;
        self.may_be_board = false;
        self.fault = None;
        self.bytes_left = None;
    }

    /// The text from this byte on, as a line of its own.
    pub fn from(&self, offset: usize) -> Self {
        let (line, column) = self.place(offset);
        let mut rest = Self::default();
        rest.set(&self.text[offset..], line, column - 1);
        rest.bytes_left = self.bytes_left;
        rest
    }

    pub fn number(&self) -> u64 {
        self.places[0].line
    }

    pub fn is_whole(&self) -> bool {
        matches!(self.kind, Kind::Board | Kind::DamagedBoard)
    }

    /// The number that it holds, if it holds nothing else.
    pub fn bare_number(&self) -> Option<u64> {
        let text = bare(&self.text);
        let is_plain = self.label.is_empty() && !self.is_list && !text.starts_with('+');
        text.parse().ok().filter(|_| is_plain)
    }

    /// Whether it is a number with a zero in front, which no count has.
    pub fn is_padded(&self) -> bool {
        matches!(bare(&self.text).as_bytes(), [b'0', _, ..])
    }

    /// The two numbers of a line such as `4 6` or `4x6`.
    pub fn size(&self) -> Option<[usize; 2]> {
        let is_separator = |c: char| c.is_whitespace() || "xX×,;\"".contains(c);
        let is_plain = |word: &str| word == "0" || word.starts_with(|c| ('1'..='9').contains(&c));
        let words = self.text.split(is_separator).filter(|word| !word.is_empty());
        let mut numbers = words.map(|word| word.parse().ok().filter(|_| is_plain(word)));
        let size = [numbers.next()??, numbers.next()??];
        (numbers.next().is_none() && self.label.is_empty() && !self.is_list).then_some(size)
    }

    /// The line and the column of a byte.
    pub fn place(&self, offset: usize) -> (u64, u64) {
        let place = self.places[self.places.partition_point(|place| place.offset <= offset) - 1];
        (place.line, place.indent + self.text[place.offset..offset].chars().count() as u64 + 1)
    }

    pub fn fault_at(&self, offset: usize, cause: impl Into<String>) -> Fault {
        let (line, column) = self.place(offset);
        Fault::new(line, column, cause)
    }

    /// Why a cell is no colour.
    pub fn wrong_cell(&self, cell: usize, grammar: &Grammar) -> Fault {
        let span = self.cells.span(cell);
        let cause = match self.cells.values[cell] {
            EMPTY => "the cell before this one is empty".to_owned(),
            _ => not_a_symbol(&self.text[span.clone()], grammar),
        };
        self.fault_at(span.start, cause)
    }
}

/// The text without the empty cells and the quotes that a spreadsheet puts around it.
pub fn bare(text: &str) -> &str {
    let mut text = text.trim_start_matches(['\u{feff}', ',', '\t', ' ']);
    loop {
        text = text.trim_end_matches([',', ';', '\t', ' ']);
        match text.strip_suffix("\"\"").filter(|rest| rest.ends_with([',', ';', '\t'])) {
            Some(rest) => text = rest,
            None => {
                return text
                    .strip_prefix('"')
                    .and_then(|own| own.strip_suffix('"'))
                    .unwrap_or(text);
            }
        }
    }
}

pub fn not_a_symbol(written: &str, grammar: &Grammar) -> String {
    let symbols = grammar.symbols.listed();
    let mut chars = written.chars();
    match (chars.next(), chars.count()) {
        (Some(char::REPLACEMENT_CHARACTER), _) => {
            format!("this character is not {symbols}, nor UTF-8 text")
        }
        (Some(found), 0) if found.is_ascii() => format!("{found:?} is not {symbols}"),
        (Some(found), 0) => format!("{found:?} (U+{:04X}) is not {symbols}", u32::from(found)),
        (_, more)
            if written.chars().all(|c| !grammar.is_spare(c)) && !grammar.symbols.are_words() =>
        {
            format!("a cell holds one symbol, not {}", more + 1)
        }
        _ => format!("{} is not {symbols}", quoted(written)),
    }
}
