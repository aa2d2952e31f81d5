//! The rows of one data set, from its first line until it is a board or a fault.

use std::ops::Range;

use super::cells::{ALL_CASES, Grammar, HOLE_CELL};
use super::line::{Line, not_a_symbol};
use super::shape::{Misfit, Shape};
use crate::bits;
use crate::packing::Packing;
use crate::puzzle::{HOLE, Puzzle, PuzzleBuilder, PuzzleError};
use crate::text::fault::Fault;
use crate::wording::counted;

/// So much of a data set's text is kept, to find advice if it is bad.
const MAX_TEXT_BYTES: usize = 20 << 10;

#[derive(Clone, Default)]
pub struct PartialBoard {
    pub line: u64,
    pub label: String,
    /// How many rows it has been given.
    pub height: usize,
    pub fault: Option<Fault>,
    /// Why it cannot be answered if it stays one row high.
    pub doubt: Option<&'static str>,
    text: String,
    has_lost_text: bool,
    /// The cells and rows before any fault.
    cells: Vec<u8>,
    rows: Vec<Row>,
    /// A bit for each cell of the rows that are packed, as if all rows were as long as the first.
    packed: Vec<u64>,
    packed_cells: usize,
    /// Why the first cell that is no colour is wrong, unless it turns out to lie at a hole.
    odd_cell: Option<Fault>,
    /// Whether a cell is no colour, be it a hole or anything else.
    has_other_cells: bool,
    is_one_line: bool,
    /// The ways to use letter case that its cells have ruled out.
    broken_cases: u8,
}

#[derive(Clone)]
struct Row {
    /// Empty if it is packed.
    cells: Range<usize>,
    is_packed: bool,
    line: u64,
    column: u64,
}

impl PartialBoard {
    pub fn clear(&mut self) {
        self.height = 0;
        self.fault = None;
        self.doubt = None;
        self.odd_cell = None;
        self.has_other_cells = false;
        self.broken_cases = 0;
        self.label.clear();
        self.text.clear();
        self.has_lost_text = false;
        self.rows.clear();
        self.cells.clear();
        self.packed_cells = 0;
    }

    /// The text to find advice from. Without its middle rows it would mislead.
    pub fn text(&self) -> &str {
        if self.has_lost_text { "" } else { &self.text }
    }

    pub fn add_text_of(&mut self, other: &Self) {
        self.text += &other.text;
        self.has_lost_text |= other.has_lost_text;
    }

    /// The length of the first row.
    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, |row| row.cells.len())
    }

    /// Adds a line as the next row. If the shape is known, a fault in it gets its exact place.
    #[inline]
    pub fn push_row(&mut self, line: &Line, grammar: &Grammar, shape: Option<&Shape>) {
        self.begin(line, false);
        let cells = &line.cells;
        if self.fault.is_none() && cells.ends.len() > 1 {
            let after = cells.span(cells.ends[0] - 1).end;
            let mark = &line.text[after..line.text.ceil_char_boundary(after + 1)];
            let foreign = cells.values[..cells.ends[0]].iter().position(|&cell| cell > HOLE_CELL);
            self.fault = Some(match foreign {
                Some(cell) => line.wrong_cell(cell, grammar),
                None => line.fault_at(after, not_a_symbol(mark, grammar)),
            });
        }
        let squares = shape.map(|shape| (shape, shape.row(self.height % shape.rows)));
        self.push(line, 0..cells.values.len(), grammar, squares);
    }

    /// Whether the symbols, as they are, can rule out no more ways to use letter case.
    pub fn has_seen_cases_of(&self, grammar: &Grammar) -> bool {
        let is_seen = |symbol: &String| grammar.broken_cases(symbol) & !self.broken_cases == 0;
        !grammar.ignores_case || grammar.symbols.each().iter().all(is_seen)
    }

    /// Where the squares of the next rows go, if they are read straight into bits.
    pub fn room_for_rows(&mut self) -> (&mut Vec<u64>, usize) {
        let first = self.height * self.width();
        (&mut self.packed, first)
    }

    /// Adds rows that have been read in that way. They stand on lines of their own, from this one on.
    pub fn push_packed_rows(&mut self, text: &[u8], count: usize, first_line: u64) {
        if self.text.len() + text.len() < MAX_TEXT_BYTES {
            self.text.push_str(str::from_utf8(text).unwrap_or_default());
        } else {
            self.has_lost_text = true;
        }
        let lines = first_line..first_line + count as u64;
        self.rows.extend(lines.map(|line| Row { cells: 0..0, is_packed: true, line, column: 1 }));
        self.packed_cells += count * self.width();
        self.height += count;
    }

    /// How many cells it has before any fault.
    pub fn len(&self) -> usize {
        self.cells.len() + self.packed_cells
    }

    /// Takes a line as the whole data set.
    pub fn set_whole(&mut self, line: &Line, grammar: &Grammar, shape: Option<&Shape>) {
        self.begin(line, true);
        if line.cells.ends.is_empty() {
            self.fault.get_or_insert_with(|| line.fault_at(0, "the board is empty"));
        }
        for cells in line.cells.rows() {
            let squares = |shape: &Shape| match line.cells.ends.len() {
                1 if shape.is_flat(cells.len()) => 0..shape.squares(),
                _ => shape.row(self.height % shape.rows),
            };
            self.push(line, cells.clone(), grammar, shape.map(|shape| (shape, squares(shape))));
        }
    }

    #[inline]
    fn begin(&mut self, line: &Line, is_one_line: bool) {
        if self.height == 0 {
            self.line = line.number();
            self.is_one_line = is_one_line;
        }
        if self.text.len() + line.text.len() < MAX_TEXT_BYTES {
            self.text.push_str(&line.text);
            self.text.push('\n');
        }
        if self.fault.is_none() {
            self.fault.clone_from(&line.fault);
        }
    }

    #[inline]
    fn push(
        &mut self,
        line: &Line,
        cells: Range<usize>,
        grammar: &Grammar,
        squares: Option<(&Shape, Range<usize>)>,
    ) {
        self.height += 1;
        if self.fault.is_some() {
            return;
        }
        let values = &line.cells.values[cells.clone()];
        let start = line.cells.span(cells.start).start;
        let row_len = squares.as_ref().map_or(values.len(), |(shape, _)| shape.cols);
        let has_other_cells = values.iter().fold(0, |most, &cell| cell.max(most)) >= HOLE_CELL;
        if let Some((shape, squares)) = squares
            && (has_other_cells || shape.has_holes() || values.len() != squares.len())
            && let Err(misfit) = shape.place(squares.clone(), values, |_, _| {})
        {
            self.fault = Some(match misfit {
                Misfit::Cell(cell) => line.wrong_cell(cells.start + cell, grammar),
                Misfit::Hole(cell, square) => {
                    let offset = line.cells.span(cells.start + cell).start;
                    line.fault_at(offset, wrong_hole(shape, square, grammar))
                }
                Misfit::Length => line.fault_at(start, wrong_length(shape, squares, values.len())),
            });
            return;
        }
        if grammar.ignores_case {
            self.check_case(line, cells.clone(), row_len, grammar);
        }
        self.has_other_cells |= has_other_cells;
        if self.has_other_cells && self.odd_cell.is_none() {
            let odd = values.iter().position(|&cell| cell > HOLE_CELL);
            self.odd_cell = odd.map(|cell| line.wrong_cell(cells.start + cell, grammar));
        }
        // Counting characters for each row of a long line would take quadratic time.
        let (number, column) = line.place(if start < MAX_TEXT_BYTES / 16 { start } else { 0 });
        let cells = self.cells.len()..self.cells.len() + values.len();
        self.rows.push(Row { cells, is_packed: false, line: number, column });
        self.cells.extend_from_slice(values);
    }

    /// Both cases in one board may mean two colours, so only a row's first letter may differ.
    fn check_case(&mut self, line: &Line, cells: Range<usize>, row_len: usize, grammar: &Grammar) {
        for row in cells.clone().step_by(row_len.max(1)) {
            for cell in row + 1..cells.end.min(row + row_len) {
                let span = line.cells.span(cell);
                self.broken_cases |= grammar.broken_cases(&line.text[span.clone()]);
                if self.broken_cases == ALL_CASES {
                    let cause = "the board has letters in both cases, which may stand for different colours";
                    self.fault = Some(line.fault_at(span.start, cause));
                    return;
                }
            }
        }
    }

    /// The puzzle that `defaults` give with this size, and with a hole at each `_`.
    pub fn puzzle(
        &self,
        defaults: &PuzzleBuilder,
        [rows, cols]: [usize; 2],
    ) -> Result<Puzzle, PuzzleError> {
        let mut builder = defaults.clone();
        builder.rows = rows;
        builder.cols = cols;
        let is_hexagon = builder.is_hexagon();
        for (index, row) in self.rows.iter().enumerate().filter(|_| self.has_other_cells) {
            // The lower rows of a typed hexagon begin after holes.
            let indent = match is_hexagon && row.cells.len() < cols {
                true => index.saturating_sub(rows / 2),
                false => 0,
            };
            let numbers = (index.saturating_mul(cols).saturating_add(indent)..usize::MAX).skip(1);
            let holes = numbers.zip(&self.cells[row.cells.clone()]);
            let holes = holes.filter(|(number, cell)| {
                **cell == HOLE_CELL && *number <= rows.saturating_mul(cols)
            });
            builder.holes.extend(holes.map(|(number, _)| number));
        }
        builder.build()
    }

    /// The size that the rows show by themselves.
    pub fn size(&self, defaults: &PuzzleBuilder) -> [usize; 2] {
        [self.height, if defaults.is_hexagon() { self.height } else { self.width() }]
    }

    /// Appends the packed board. `colours` is working memory.
    #[inline]
    pub fn pack_onto(
        &self,
        shape: &Shape,
        grammar: &Grammar,
        colours: &mut Vec<u8>,
        boards: &mut Vec<u64>,
    ) -> Result<(), Fault> {
        let packing = Packing { len: shape.squares(), colours: grammar.symbols.len() as u8 };
        let is_plain = self.fault.is_none()
            && !shape.has_holes()
            && !self.has_other_cells
            && self.height == shape.rows
            && self.rows.iter().all(|row| row.is_packed || row.cells.len() == shape.cols);
        if !is_plain {
            self.place(shape, grammar, colours)?;
            packing.pack_onto(colours, boards);
        } else if self.packed_cells == 0 {
            packing.pack_onto(&self.cells, boards);
        } else {
            let start = boards.len();
            boards.extend(&self.packed[..self.packed.len().min(packing.words())]);
            boards.resize(start + packing.words(), 0);
            let board = &mut boards[start..];
            for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| !row.is_packed) {
                let mut square = shape.row(index).start;
                let mut cells = &self.cells[row.cells.clone()];
                while let Some(own) = cells
                    .split_off(..cells.len().min(64 - square % 64))
                    .filter(|own| !own.is_empty())
                {
                    let ones = own.iter().rfold(0, |ones, &colour| ones << 1 | u64::from(colour));
                    let mask = u64::MAX >> (64 - own.len()) << (square % 64);
                    board[square / 64] = board[square / 64] & !mask | ones << (square % 64);
                    square += own.len();
                }
            }
            board[packing.words() - 1] &= u64::MAX >> (packing.len.wrapping_neg() % 64);
        }
        Ok(())
    }

    /// Sets `board` to each square's colour.
    pub fn place(
        &self,
        shape: &Shape,
        grammar: &Grammar,
        board: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        board.clear();
        board.resize(shape.squares(), 0);
        let is_flat = self.is_one_line && self.height == 1 && shape.is_flat(self.width());
        for (index, row) in self.rows.iter().enumerate().take(shape.rows) {
            let squares = if is_flat { 0..shape.squares() } else { shape.row(index) };
            let places = index * self.width()..(index + 1) * self.width();
            let unpacked: Option<Vec<u8>> = row
                .is_packed
                .then(|| places.map(|at| bits::get(&self.packed, at).into()).collect());
            let cells = unpacked.as_deref().unwrap_or(&self.cells[row.cells.clone()]);
            let at_row = |cause: String| Fault::new(row.line, row.column, cause);
            shape.place(squares.clone(), cells, |square, colour| board[square] = colour).map_err(
                |misfit| match (misfit, &self.odd_cell) {
                    (Misfit::Hole(_, square), _) => at_row(wrong_hole(shape, square, grammar)),
                    (Misfit::Cell(_), Some(fault)) => fault.clone(),
                    _ => at_row(wrong_length(shape, squares, cells.len())),
                },
            )?;
        }
        match is_flat || self.height == shape.rows {
            true => Ok(()),
            false => Err(self.wrong_height(self.height, shape.rows)),
        }
    }

    pub fn wrong_height(&self, found: usize, wanted: usize) -> Fault {
        Fault::new(self.line, 1, format!("the board has {}, not {wanted}", counted(found, "row")))
    }
}

fn wrong_length(shape: &Shape, squares: Range<usize>, found: usize) -> String {
    let what = if squares.len() > shape.cols { "board" } else { "row" };
    let real = squares.clone().filter(|&square| !shape.is_hole(square)).count();
    let or_less =
        if real < squares.len() { format!(", or {real} without holes") } else { String::new() };
    format!("the {what} has {}, not {}{or_less}", counted(found, "square"), squares.len())
}

fn wrong_hole(shape: &Shape, square: usize, grammar: &Grammar) -> String {
    let place = format!("row {}, column {}", square / shape.cols + 1, square % shape.cols + 1);
    match shape.is_hole(square) {
        true => format!("{place} is a hole, so it must be {HOLE}"),
        false => format!("{place} is not a hole, so it must be {}", grammar.symbols.listed()),
    }
}
