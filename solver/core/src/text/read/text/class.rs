//! Gives a line its [`Kind`], by the line alone.

use super::cells::{Cells, Grammar, HOLE_CELL};
use super::line::{Kind, Line, bare};
use super::prose::Prose;
use super::shape::Shape;
use crate::puzzle::flip::GameId;
use crate::puzzle::symbols::is_emoji_style;
use crate::text::read::lines::{ANY_SIZE_LINE_LIMIT, limit_for};
use crate::text::read::options::{Options, PuzzleSource};

/// What stands in place of a missing cell, such as `NaN` or `null`, is no longer than this.
const MAX_FILLER: usize = 4;
/// A number of more digits is a damaged board of one word.
pub const MAX_DIGITS: usize = 7;

/// All that is known of a text before its first line.
pub struct Context {
    pub options: Options,
    pub grammar: Grammar,
    /// `None` if each board brings its own size.
    pub shape: Option<Shape>,
    pub is_hexagon: bool,
    pub prose: Prose,
    /// The most bytes of a line, and of a board in brackets.
    pub line_limit: usize,
}

impl Context {
    pub fn new(options: &Options) -> Self {
        let (shape, has_holes, is_hexagon) = match &options.puzzles {
            PuzzleSource::One(puzzle) => {
                (Some(Shape::new(puzzle, options.lenient)), !puzzle.holes.is_empty(), false)
            }
            PuzzleSource::Own(defaults) => (None, true, defaults.is_hexagon()),
        };
        let grammar = Grammar::new(&options.symbols, options.lenient, has_holes);
        let prose = Prose::new(&grammar, shape.as_ref());
        let line_limit =
            shape.as_ref().map_or(ANY_SIZE_LINE_LIMIT, |shape| limit_for(shape.squares()));
        Self { options: options.clone(), grammar, shape, is_hexagon, prose, line_limit }
    }

    /// Cuts a line into cells, and sets its kind. A label before a board leaves its text, and so does
    /// a comment after a board, a row or a number.
    #[inline]
    pub fn class(&self, line: &mut Line) {
        self.class_as_board(line);
        if !self.grammar.lenient || line.cells.words.len() == 1 && line.kind == Kind::Row {
            return;
        }
        if self.is_comment(line) {
            line.kind = Kind::Comment;
        } else if self.prose.is_prose(&line.text) {
            line.kind = Kind::Text;
        } else if let Some(uncommented) = self.without_comment(line) {
            *line = uncommented;
        } else if !matches!(line.kind, Kind::Row | Kind::Board) {
            self.class_odd_line(line);
        }
    }

    /// The same for a text that can hold no label or comment.
    #[inline]
    pub fn class_as_board(&self, line: &mut Line) {
        self.grammar.cut(&line.text, &mut line.cells);
        line.kind = self.kind_of(line);
        let is_settled = self.shape.is_some() && matches!(line.kind, Kind::Row | Kind::Board);
        if line.cells.words.len() > 2 && !is_settled && self.has_decimal_commas(&line.text) {
            line.may_be_board = line.kind == Kind::Board;
            let mut text = std::mem::take(&mut line.text).into_bytes();
            (1..text.len()).for_each(|at| match text[at - 1..=at] {
                [b'0'..=b'9', b','] if text.get(at + 1) == Some(&b'0') => text[at] = b'.',
                _ => {}
            });
            line.text = String::from_utf8(text).unwrap_or_default();
            self.grammar.cut(&line.text, &mut line.cells);
            line.kind = self.kind_of(line);
        }
    }

    #[inline]
    fn kind_of(&self, line: &Line) -> Kind {
        let cells = &line.cells;
        let has_one_row = self.shape.as_ref().is_some_and(|shape| shape.rows == 1);
        match () {
            () if cells.words.is_empty() => Kind::Blank,
            () if !has_one_row && self.is_row(line) => Kind::Row,
            () if self.is_board(cells) => Kind::Board,
            () if self.is_damaged_board(line, false) => Kind::DamagedBoard,
            () => Kind::Text,
        }
    }

    fn class_odd_line(&self, line: &mut Line) {
        let mark =
            line.text.chars().next().filter(|&c| "-=*~`".contains(c) && self.grammar.is_spare(c));
        let is_as_long_as_row =
            self.shape.as_ref().is_some_and(|shape| shape.cols == line.text.len());
        if mark.is_some_and(|mark| line.text.len() > 2 && line.text.trim_matches(mark).is_empty())
            && (!is_as_long_as_row || mark == Some('`'))
        {
            line.kind = Kind::Blank;
        } else if let Some(labelled) = self.behind_label(line) {
            *line = labelled;
        } else if GameId::parse(line.text.as_bytes()).is_ok() {
            line.kind = Kind::DamagedBoard;
        }
    }

    #[inline]
    fn is_row(&self, line: &Line) -> bool {
        let values = &line.cells.values;
        let is_plain = || values.iter().all(|&cell| cell <= HOLE_CELL);
        // `[10]` numbers a level.
        let in_brackets = line.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let is_numbering = in_brackets.is_some_and(|inner| inner.parse::<u64>().is_ok())
            && self.shape.as_ref().is_none_or(|shape| shape.cols > 1);
        line.cells.ends.len() == 1
            && !is_numbering
            && match &self.shape {
                Some(shape) if values.len() == shape.cols && is_plain() => true,
                Some(shape) => {
                    shape.has_holes()
                        && (0..shape.rows).any(|row| shape.fits(shape.row(row), values))
                }
                None => is_plain(),
            }
    }

    fn is_board(&self, cells: &Cells) -> bool {
        let values = &cells.values;
        let rows = cells.ends.len();
        let Some(shape) = &self.shape else {
            let is_even = self.is_hexagon || cells.rows().all(|row| row.len() == cells.width());
            return rows > 1 && is_even && values.iter().all(|&cell| cell <= HOLE_CELL);
        };
        let fits = |(row, cells)| shape.fits(shape.row(row), &values[cells]);
        rows == shape.rows && cells.rows().enumerate().all(fits)
            || rows == 1 && shape.is_flat(values.len()) && shape.fits(0..shape.squares(), values)
    }

    /// Whether a line that is no board is plainly meant as one. Behind a label that takes more, since a
    /// date such as `01/10/2011` may stand there.
    fn is_damaged_board(&self, line: &Line, is_labelled: bool) -> bool {
        let cells = &line.cells;
        let shape = self.shape.as_ref();
        if !self.grammar.lenient {
            let least = shape.map_or(1, |shape| shape.cols);
            let rows = cells.words.iter().filter(|word| word.len >= least).count();
            return rows > 1 && !self.grammar.symbols.are_words();
        }
        let (len, known) = cells.tally();
        let is_mostly_symbols = 2 * known > len;
        let is_number = line.bare_number().is_some() && len <= MAX_DIGITS && !line.is_padded();
        if is_number || line.size().is_some() && shape.is_none_or(|shape| shape.cols > 2) {
            return false;
        }
        let rows = cells.ends.len();
        let squares = cells.values.len();
        match shape {
            Some(shape) if shape.rows == 1 && rows == 1 => self.is_like_row(line, Some(shape.cols)),
            Some(shape) if squares <= shape.cols + 1 => false,
            Some(shape) if rows == 1 => {
                squares + 1 >= shape.real_squares
                    && (is_mostly_symbols || squares == shape.squares() && self.repeats(line))
            }
            _ if rows < 2 => false,
            _ => {
                let widths = || cells.rows().map(|row| row.len());
                let width = shape.map_or(widths().take(2).max().unwrap_or(0), |shape| shape.cols);
                let fitting = widths().filter(|&own| own == width).count();
                let has_rows = 2 * fitting >= rows && widths().all(|own| own <= width + 1)
                    || self.is_hexagon
                    || shape.is_some_and(|shape| shape.has_holes() && rows == shape.rows);
                let is_even = widths().all(|own| own == cells.width());
                let is_far_short =
                    shape.is_some_and(|shape| rows + 1 < shape.rows) && known + 1 < len;
                has_rows && !is_far_short && (is_mostly_symbols || self.repeats(line))
                    || !is_labelled && (known == len || 4 * known > 3 * len && is_even)
            }
        }
    }

    /// Whether a line of text may be a damaged row among rows of this width.
    pub fn is_like_row(&self, line: &Line, width: Option<usize>) -> bool {
        let Cells { words, values, ends, .. } = &line.cells;
        let (len, known) = line.cells.tally();
        let is_numbering =
            line.text.trim_matches(['[', ']', '(', ')', '.', ':']).parse::<u64>().is_ok();
        let has_prose = words.len() > 1
            && words.iter().any(|word| word.len > MAX_FILLER && !word.is_mostly_symbols());
        let has_width = width == Some(values.len());
        match () {
            () if line.fault.is_some() => true,
            () if has_prose || self.prose.is_prose(&line.text) => false,
            () if ends.len() > 1 => {
                known + 1 >= len && width.is_some_and(|own| values.len() <= own + 1)
            }
            () if is_numbering && line.bare_number().is_none() => {
                has_width && self.shape.is_some() && !line.text.starts_with('[')
            }
            () => {
                2 * known > len && (known == len || width.is_none_or(|own| len + 1 >= own))
                    || has_width && values.iter().any(|&cell| cell <= HOLE_CELL)
                    || (has_width || width.is_none() && words.len() == 1 && len > 2)
                        && self.repeats(line)
            }
        }
    }

    /// Whether text is a row behind a name, as in `Row 1: 010`, or one word as long as a row.
    pub fn is_unreadable_row(&self, line: &Line) -> bool {
        let Some(colon) = line.text.find(':') else {
            let len = line.cells.width();
            return line.cells.words.len() == 1
                && len > 2
                && self.shape.as_ref().is_none_or(|shape| len == shape.cols);
        };
        let mut row = line.from(colon + 1);
        self.class_as_board(&mut row);
        row.kind == Kind::Row && row.cells.width() > 1
    }

    /// Whether it looks like cells in other symbols: no more different characters than colours, and
    /// each about twice or more.
    fn repeats(&self, line: &Line) -> bool {
        let words = line.cells.words.iter().map(|word| &line.text[word.span.clone()]);
        let len = line.cells.values.len();
        let most = self.grammar.symbols.len().min(len.div_ceil(2));
        let mut seen = Vec::new();
        len > 1
            && words.flat_map(str::chars).filter(|&c| !is_emoji_style(c)).all(|c| {
                seen.extend(Some(c).filter(|c| !seen.contains(c)));
                seen.len() <= most
            })
    }

    /// Whether it is a row such as `0,0;1,0;1,0`, as spreadsheets write in much of Europe.
    fn has_decimal_commas(&self, text: &str) -> bool {
        let is_whole_number = |field: &str| {
            field.split_once(',').is_some_and(|(whole, fraction)| {
                whole.parse::<u8>().is_ok() && fraction.parse() == Ok(0u8)
            })
        };
        let mut fields = text.split([';', '\t', '"']).filter(|field| !["", ","].contains(field));
        self.grammar.lenient && self.grammar.is_spare(',') && fields.all(is_whole_number)
    }

    /// A mark begins a comment, unless it stands at a hole or separates the cells of a row.
    fn is_comment(&self, line: &Line) -> bool {
        let text = line.text.trim_start_matches('\u{feff}');
        let text = text.strip_prefix('"').filter(|rest| rest.starts_with("# ")).unwrap_or(text);
        let after_semicolons = text.trim_start_matches(';');
        self.grammar.begins_comment(text)
            && match text.as_bytes()[0] {
                b'#' => !matches!(line.kind, Kind::Row | Kind::Board),
                b';' => {
                    after_semicolons.starts_with(' ')
                        || !after_semicolons.is_empty() && !after_semicolons.contains(';')
                }
                _ => true,
            }
    }

    /// The line up to a comment, unless that is prose, as in `Case #1`.
    fn without_comment(&self, line: &Line) -> Option<Line> {
        let may_be_hole = self.shape.is_some() && matches!(line.kind, Kind::Row | Kind::Board);
        let is_mark = |&(at, mark): &(usize, &str)| {
            line.text[..at].ends_with([' ', '\t'])
                && self.grammar.begins_comment(&line.text[at..])
                && !(mark == "#" && may_be_hole)
        };
        line.text.match_indices(['#', '/']).filter(is_mark).take(2).find_map(|(at, _)| {
            let mut start = line.from(0);
            start.text.truncate(line.text[..at].trim_end().len());
            self.class_as_board(&mut start);
            if !matches!(start.kind, Kind::Row | Kind::Board) {
                self.class_odd_line(&mut start);
            }
            let is_data = start.kind != Kind::Text
                || start.cells.is_all_symbols()
                || start.bare_number().is_some()
                || start.size().is_some();
            (is_data && start.kind != Kind::Blank).then_some(start)
        })
    }

    /// The board in `Level 2: 010/111/010`, or in `Level 2 010/111/010`, with its label.
    fn behind_label(&self, line: &Line) -> Option<Line> {
        let after = |marks: &str| {
            let text = line.text.trim_end_matches([',', ';', '\t', ' ']);
            text.rfind(|c| marks.contains(c) && self.grammar.is_spare(c)).map(|at| at + 1)
        };
        let starts = [(after(":="), true), (after(" \t,;"), false)];
        starts.into_iter().find_map(|(start, is_marked)| {
            let label = bare(line.text[..start?].trim_end_matches([':', '=', ' ']));
            let mut board = line.from(start?);
            self.class_as_board(&mut board);
            let shows_rows = board.cells.has_row_ends() || is_marked && self.shape.is_some();
            let is_board = board.kind == Kind::Board
                || board.kind == Kind::DamagedBoard && self.is_damaged_board(&board, true);
            if !shows_rows || !is_board || label.is_empty() {
                return None;
            }
            let words = line.cells.words.iter().filter(|word| Some(word.span.end) <= start);
            let symbols: usize =
                words.filter(|word| word.known == word.len).map(|word| word.len).sum();
            if symbols >= board.cells.values.len().max(4) && label.parse::<u64>().is_err() {
                board.fault = Some(line.fault_at(0, "the line holds two boards"));
                board.kind = Kind::DamagedBoard;
            }
            board.label = label.into();
            Some(board)
        })
    }
}
