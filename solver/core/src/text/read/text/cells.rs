//! Cuts a line into words, and the words into rows of cells.

use std::ops::Range;

use crate::puzzle::symbols::is_emoji_style;
use crate::puzzle::{HOLE, Symbols};

/// The values of cells that are no colour: `_`, nothing between two commas, and anything else.
pub const HOLE_CELL: u8 = 0x40;
pub const EMPTY: u8 = 0x41;
pub const FOREIGN: u8 = 0x42;

/// A board may use letter case in three ways, with a bit for each: as its symbols do, all upper, or all lower.
pub const ALL_CASES: u8 = 0b111;

/// What a character means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    /// Part of a word: a colour, [`HOLE_CELL`] or [`FOREIGN`].
    Cell(u8),
    Blank,
    /// A comma or a tab. Two in a row leave a cell empty.
    Comma,
    /// A bar or a semicolon: a comma, unless the cells have another separator. Then it ends a row.
    Bar,
    /// A slash or a closing bracket.
    RowEnd,
    /// What colours an emoji.
    Nothing,
}

/// The symbols, and how strictly they are read.
#[derive(Clone)]
pub struct Grammar {
    pub symbols: Symbols,
    pub lenient: bool,
    /// Whether the symbols are letters, which may be written in the other case.
    pub ignores_case: bool,
    has_holes: bool,
    /// Bytes beyond ASCII are foreign here.
    by_byte: [Class; 256],
    /// The same as a colour, [`HOLE_CELL`], or else [`FOREIGN`].
    values: [u8; 256],
}

/// A run of characters between separators.
#[derive(Clone)]
pub struct Word {
    pub span: Range<usize>,
    /// How many cells it could be, and how many of those are colours or holes.
    pub len: usize,
    pub known: usize,
    /// Its value as one cell.
    value: u8,
    commas_before: usize,
    bar_before: bool,
    row_end_before: bool,
}

impl Word {
    /// Whether at least half of it is colours or holes.
    pub fn is_mostly_symbols(&self) -> bool {
        2 * self.known >= self.len
    }
}

/// A line as rows of cells.
#[derive(Clone, Default)]
pub struct Cells {
    pub words: Vec<Word>,
    pub values: Vec<u8>,
    /// Where each row ends among the values.
    pub ends: Vec<usize>,
    /// Where the bytes of each cell start and end. Empty if each byte is a cell.
    spans: Vec<[u32; 2]>,
}

impl Cells {
    /// Each row's range among the values.
    pub fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        self.ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end)..end))
    }

    /// The length of the first row.
    pub fn width(&self) -> usize {
        self.ends.first().copied().unwrap_or(0)
    }

    /// How many of the last words are each one colour or hole.
    pub fn last_colours(&self) -> usize {
        self.words.iter().rev().take_while(|word| word.len == 1 && word.known == 1).count()
    }

    pub fn span(&self, cell: usize) -> Range<usize> {
        self.spans.get(cell).map_or(cell..cell + 1, |&[start, end]| start as usize..end as usize)
    }

    #[inline]
    pub fn is_all_symbols(&self) -> bool {
        self.words.iter().all(|word| word.known == word.len)
    }

    /// Whether a mark between its words ends a row.
    pub fn has_row_ends(&self) -> bool {
        self.words.iter().skip(1).any(|word| word.row_end_before)
    }

    /// The length of all words together, and how much of that is colours or holes.
    pub fn tally(&self) -> (usize, usize) {
        self.words.iter().fold((0, 0), |(len, known), word| (len + word.len, known + word.known))
    }
}

impl Grammar {
    pub fn new(symbols: &Symbols, lenient: bool, has_holes: bool) -> Self {
        let by_byte = [Class::Cell(FOREIGN); 256];
        let has_case = symbols.chars().contains(|c: char| c.is_lowercase() || c.is_uppercase());
        let ignores_case = lenient && has_case && !symbols.are_words();
        let mut this = Self {
            symbols: symbols.clone(),
            lenient,
            ignores_case,
            has_holes,
            by_byte,
            values: [FOREIGN; 256],
        };
        for byte in 0..128u8 {
            let class = this.work_out_class(byte.into());
            this.by_byte[usize::from(byte)] = class;
            if let Class::Cell(value) = class {
                this.values[usize::from(byte)] = value;
            }
        }
        this
    }

    #[inline]
    pub fn class_of_byte(&self, byte: u8) -> Class {
        self.by_byte[usize::from(byte)]
    }

    #[inline]
    fn class_of(&self, c: char) -> Class {
        if c.is_ascii() { self.class_of_byte(c as u8) } else { self.work_out_class(c) }
    }

    /// The [ways to use letter case](ALL_CASES) that a cell rules out.
    #[inline]
    pub fn broken_cases(&self, cell: &str) -> u8 {
        let mut chars = cell.chars();
        // A spelling such as `True` is no symbol in another case.
        let (Some(c), None) = (chars.next(), chars.next()) else { return 0 };
        let Class::Cell(colour @ ..HOLE_CELL) = self.class_of(c) else { return 0 };
        let is_other = !self.symbols.each()[usize::from(colour)].starts_with(c);
        u8::from(is_other) | u8::from(c.is_lowercase()) << 1 | u8::from(c.is_uppercase()) << 2
    }

    /// Whether a text begins with a mark that begins a comment.
    pub fn begins_comment(&self, text: &str) -> bool {
        let mark = text.chars().next().filter(|&c| "#;".contains(c) || text.starts_with("//"));
        self.lenient && mark.is_some_and(|mark| self.is_spare(mark))
    }

    /// Whether a mark such as `#` or `[` is free to mean what it usually does.
    pub fn is_spare(&self, mark: char) -> bool {
        !self.symbols.each().iter().any(|symbol| symbol.starts_with(mark))
    }

    /// A symbol is a symbol even if it could be a separator, or another symbol in the other case.
    fn work_out_class(&self, c: char) -> Class {
        let chars = if self.symbols.are_words() { "" } else { self.symbols.chars() };
        let is_alike = |own: char| self.lenient && own.to_lowercase().eq(c.to_lowercase());
        let exact = chars.chars().position(|own| own == c);
        if let Some(colour) = exact.or_else(|| chars.chars().position(is_alike)) {
            return Class::Cell(colour as u8);
        }
        match c {
            HOLE if self.has_holes => Class::Cell(HOLE_CELL),
            '\t' if self.lenient => Class::Comma,
            ' ' | '\t' => Class::Blank,
            _ if is_emoji_style(c) && (self.lenient || !chars.is_ascii()) => Class::Nothing,
            _ if !self.lenient => Class::Cell(FOREIGN),
            ',' => Class::Comma,
            '|' | ';' => Class::Bar,
            '/' | ']' | '\n' => Class::RowEnd,
            '[' | '"' | '\'' | '“' | '”' | '‘' | '’' => Class::Blank,
            // No-break spaces, and a mark left by joining files.
            '\u{a0}' | '\u{202f}' | '\u{feff}' => Class::Blank,
            _ => Class::Cell(FOREIGN),
        }
    }

    #[inline]
    pub fn cut(&self, text: &str, cells: &mut Cells) {
        let Cells { words, values, ends, spans } = cells;
        words.clear();
        values.clear();
        ends.clear();
        spans.clear();
        if text.is_empty() {
            return;
        }
        values.extend(text.bytes().map(|byte| self.values[usize::from(byte)]));
        if values.iter().all(|&value| value < FOREIGN) {
            // Nothing but symbols, which is the usual line.
            let word = Word { len: text.len(), known: text.len(), value: values[0], ..word_at(0) };
            words.push(Word { span: 0..text.len(), ..word });
            return ends.push(text.len());
        }
        values.clear();
        self.find_words(text, words);
        self.spell(text, words);
        let mut add_span = |span: Range<usize>| spans.push([span.start as u32, span.end as u32]);
        let bars_end_rows =
            words.iter().skip(1).any(|word| !word.bar_before && !word.row_end_before);
        for word in words.iter_mut().filter(|word| word.bar_before && bars_end_rows) {
            word.row_end_before = true;
        }
        for group in words.chunk_by(|_, word| !word.row_end_before) {
            // Where marks end the rows, a blank or a comma ends none.
            let are_rows = (group.len() == 1 || group.len() == words.len()) && self.are_rows(group);
            for (index, word) in group.iter().enumerate() {
                if are_rows {
                    for (at, c) in text[word.span.clone()].char_indices() {
                        let Class::Cell(value) = self.class_of(c) else { continue };
                        values.push(value);
                        add_span(word.span.start + at..word.span.start + at + c.len_utf8());
                    }
                    ends.push(values.len());
                    continue;
                }
                for _ in (1..word.commas_before).filter(|_| index > 0) {
                    values.push(EMPTY);
                    add_span(word.span.start..word.span.start);
                }
                values.push(word.value);
                add_span(word.span.clone());
            }
            if !are_rows {
                ends.push(values.len());
            }
        }
    }

    /// Whether each of the words between two row ends is a row, and not a cell.
    fn are_rows(&self, words: &[Word]) -> bool {
        let is_row = |word: &&Word| word.len > 1 && word.is_mostly_symbols();
        match words {
            _ if !self.lenient => !self.symbols.are_words(),
            [only] => only.len > 1,
            _ => 2 * words.iter().filter(is_row).count() > words.len(),
        }
    }

    fn find_words(&self, text: &str, words: &mut Vec<Word>) {
        let mut word = word_at(0);
        for (at, c) in text.char_indices() {
            let class = self.class_of(c);
            if word.len > 0 && !matches!(class, Class::Cell(_) | Class::Nothing) {
                words.push(std::mem::replace(&mut word, word_at(at)));
            }
            match class {
                Class::Cell(value) => {
                    word.span = if word.len == 0 { at } else { word.span.start }..at + c.len_utf8();
                    word.value = if word.len == 0 { value } else { FOREIGN };
                    word.len += 1;
                    word.known += usize::from(value != FOREIGN);
                }
                // A tab after a comma only lines the cells up.
                Class::Comma if c == '\t' && text[..at].ends_with([',', ';', '|']) => {}
                Class::Comma => word.commas_before += 1,
                Class::Bar => {
                    word.commas_before += 1;
                    word.bar_before = true;
                }
                Class::RowEnd => word.row_end_before = true,
                Class::Blank | Class::Nothing => {}
            }
        }
        words.extend((word.len > 0).then_some(word));
    }

    /// Makes one cell of each word that names a colour.
    fn spell(&self, text: &str, words: &mut [Word]) {
        // Beside plain symbols, `1.` numbers a level.
        let may_be_floats = words.len() > 1 && words.iter().all(|word| word.known < word.len);
        for word in words.iter_mut().filter(|word| word.known < word.len || word.len > 1) {
            let written = &text[word.span.clone()];
            let own = self.symbols.are_words().then(|| self.colour_of_word(written)).flatten();
            let other = || self.other_spelling(written, may_be_floats);
            match (word.known < word.len).then(|| own.or_else(other)).flatten() {
                Some(value) => {
                    word.value = value;
                    word.len = 1;
                    word.known = 1;
                }
                None if self.symbols.are_words() => {
                    word.len = 1;
                    word.known = 0;
                }
                None => {}
            }
        }
    }

    fn colour_of_word(&self, written: &str) -> Option<u8> {
        let each = self.symbols.each();
        let plain = written.replace(is_emoji_style, "");
        let is_alike = |own: &String| self.lenient && own.to_lowercase() == plain.to_lowercase();
        self.symbols.colour_of(&plain).or_else(|| Some(each.iter().position(is_alike)? as u8))
    }

    fn other_spelling(&self, written: &str, may_be_float: bool) -> Option<u8> {
        let bare = written.strip_prefix("np.").map_or(written, |name| name.trim_end_matches('_'));
        let is_truth = |name: &&str| self.symbols.len() == 2 && bare.eq_ignore_ascii_case(name);
        let truth = ["false", "true"].iter().position(is_truth).map(|colour| colour as u8);
        let float = || {
            let number: f64 = written.parse().ok().filter(|_| written.contains('.'))?;
            self.symbols.colour_of(&number.to_string())
        };
        truth.or_else(|| may_be_float.then(float)?).filter(|_| self.lenient)
    }
}

fn word_at(start: usize) -> Word {
    Word {
        span: start..start,
        len: 0,
        known: 0,
        value: FOREIGN,
        commas_before: 0,
        bar_before: false,
        row_end_before: false,
    }
}
