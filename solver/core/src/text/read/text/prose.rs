//! Knows the usual label at a glance, by counting its bytes.
//!
//! The classing of lines and the fast path both ask here, so they cannot disagree about such a line.

use super::cells::{Class, FOREIGN, Grammar, HOLE_CELL};
use super::shape::Shape;

/// A longer line is not counted, so that each count fits its ten bits.
pub const MAX_LEN: usize = 256;

/// How many bytes of each sort, such as letters or digits, a text has. A sort is the place of its
/// count in the word.
#[derive(Clone, Copy, Default)]
pub struct ByteCounts(pub u64);

pub const SYMBOL: u64 = 1;
pub const DIGIT: u64 = 1 << 10;
/// A letter that is no symbol.
const LETTER: u64 = 1 << 20;
pub const SEPARATOR: u64 = 1 << 30;
/// What may begin a list, end a row or enclose a cell.
pub const ODD: u64 = 1 << 40;
pub const NOT_ASCII: u64 = 1 << 50;

/// How the words for a missing or a true or false cell begin.
const CELL_WORDS: [[u8; 3]; 7] = [*b"nan", *b"nil", *b"non", *b"nul", *b"inf", *b"tru", *b"fal"];

impl ByteCounts {
    #[inline(always)]
    pub fn of(self, sort: u64) -> usize {
        (self.0 / sort % 1024) as usize
    }
}

pub struct Prose {
    /// What each byte adds to a tally.
    pub sorts: [u64; 256],
    /// Fewer symbols than this make no board, nor one that is cut short.
    pub most_symbols: usize,
    /// The lengths of a row and of a board in one word, if those are known.
    lengths: Option<[usize; 2]>,
}

impl Prose {
    pub fn new(grammar: &Grammar, shape: Option<&Shape>) -> Self {
        let sort = |byte: u8| match (byte, grammar.class_of_byte(byte)) {
            (b'0'..=b'9', class) => DIGIT + u64::from(class != Class::Cell(FOREIGN)) * SYMBOL,
            (_, Class::Cell(..=HOLE_CELL)) => SYMBOL,
            (b'a'..=b'z' | b'A'..=b'Z', _) => LETTER,
            (b' ' | b',', _) => SEPARATOR,
            (b'.' | b'-' | b'!' | b'?' | b'#' | b':' | b'\'', _) => 0,
            (0x80.., _) => NOT_ASCII,
            _ => ODD,
        };
        let most_symbols = match shape {
            // Counting bytes finds neither of these, and any word may stand at a hole.
            _ if grammar.symbols.are_words() || !grammar.symbols.chars().is_ascii() => 0,
            Some(shape) if shape.has_holes() || !grammar.lenient => 0,
            Some(shape) if shape.rows == 1 => shape.cols / 2,
            Some(shape) => (shape.cols + 2).min(shape.squares() - 1),
            None => 4,
        };
        let lengths = shape.map(|shape| [shape.cols, shape.squares()]);
        Self { sorts: std::array::from_fn(|byte| sort(byte as u8)), most_symbols, lengths }
    }

    pub fn is_prose(&self, text: &str) -> bool {
        let tally = || ByteCounts(text.bytes().map(|byte| self.sorts[usize::from(byte)]).sum());
        text.len() < MAX_LEN && self.is_prose_by(text.as_bytes(), tally())
    }

    /// Whether a line has too few symbols to hold a board, and either begins with a word of plain
    /// letters, or with one letter and is far from a row's length. It is then no row and no board,
    /// not even a damaged one.
    #[inline(always)]
    pub fn is_prose_by(&self, text: &[u8], tally: ByteCounts) -> bool {
        let is_letter = |byte: &u8| self.sorts[usize::from(*byte)] == LETTER;
        let start =
            text.first_chunk::<3>().filter(|start| start.iter().all(u8::is_ascii_alphabetic));
        let has_word =
            start.is_some_and(|start| start.iter().filter(|byte| is_letter(byte)).count() > 1);
        // These bytes begin the letters of other alphabets, and no blank, quote or emoji.
        let has_letter = |first: &u8| {
            is_letter(first) && first | 0x20 != b'x' || matches!(first, 0xc3..=0xe1 | 0xe3..=0xed)
        };
        let separators = tally.of(SEPARATOR);
        let cells =
            if separators > 0 { separators + 1 } else { text.len() - tally.of(NOT_ASCII) / 2 };
        let differs_by = |least: usize| {
            self.lengths
                .is_some_and(|[cols, squares]| cells.abs_diff(cols) >= least && cells != squares)
        };
        tally.of(SYMBOL) < self.most_symbols
            && tally.of(ODD) == 0
            && start.is_none_or(|start| !CELL_WORDS.contains(&start.map(|byte| byte | 0x20)))
            && (has_word && (separators > 0 || differs_by(1))
                || text.first().is_some_and(has_letter) && differs_by(2))
    }
}
