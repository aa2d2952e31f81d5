//! Reads the boards of a JSON record. The first also settles its puzzle.

use serde_json::Value;

use super::board::PartialBoard;
use super::cells::Grammar;
use super::line::Line;
use super::shape::Shape;
use crate::puzzle::{Puzzle, PuzzleBuilder, Symbols};
use crate::text::fault::Fault;
use crate::text::read::parser::Failure;

/// Reads the boards of JSON records. It keeps the grammar from record to record, since their
/// symbols seldom differ.
#[derive(Default)]
pub struct ValueReader(Option<Grammar>);

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) if !text.is_empty() => text.replace('\r', ""),
        // Whatever is no cell must not be cut into several.
        Value::String(_) | Value::Array(_) | Value::Object(_) => "null".into(),
        other => other.to_string(),
    }
}

impl ValueReader {
    /// `size` has the rows and the columns that are not left to the board. A flat list keeps the
    /// definition's size if it is less than a row away from that, so that a lost cell is a fault.
    pub fn board(
        &mut self,
        value: &Value,
        definition: &PuzzleBuilder,
        size: [Option<usize>; 2],
        line: u64,
    ) -> Result<(Puzzle, Vec<u8>), Failure> {
        let symbols = definition.symbols.as_ref().map_err(|cause| Fault::new(line, 1, cause))?;
        let (board, grammar) = self.rows(value, symbols)?;
        let [rows, cols] = board.size(definition);
        let len = board.width();
        let usual = [definition.rows, definition.cols];
        let is_near =
            |squares: usize| len.abs_diff(squares) < if usual[0] > 1 { usual[1] } else { 1 };
        let size = match size {
            [Some(rows), Some(cols)] => [rows, cols],
            [Some(own), None] if rows == 1 => [own, len / own.max(1)],
            [None, Some(own)] if rows == 1 => [len / own.max(1), own],
            [None, None] if rows == 1 && usual[0].checked_mul(usual[1]).is_some_and(is_near) => {
                usual
            }
            [own_rows, own_cols] => [own_rows.unwrap_or(rows), own_cols.unwrap_or(cols)],
        };
        let puzzle =
            board.puzzle(definition, size).map_err(|error| Failure::of_puzzle(&error, line, 1))?;
        let mut colours = Vec::new();
        board.place(&Shape::new(&puzzle, true), grammar, &mut colours)?;
        Ok((puzzle, colours))
    }

    /// Another board of a record whose puzzle is known.
    pub fn board_of(&mut self, value: &Value, puzzle: &Puzzle) -> Result<Vec<u8>, Fault> {
        let (board, grammar) = self.rows(value, &puzzle.symbols)?;
        let mut colours = Vec::new();
        board.place(&Shape::new(puzzle, true), grammar, &mut colours).map(|()| colours)
    }

    /// A board is one string, a flat list of cells, or a list of rows that are strings or lists.
    fn rows(
        &mut self,
        value: &Value,
        symbols: &Symbols,
    ) -> Result<(PartialBoard, &Grammar), Fault> {
        self.0.take_if(|grammar| grammar.symbols != *symbols);
        let grammar = &*self.0.get_or_insert_with(|| Grammar::new(symbols, true, true));
        let mut line = Line::default();
        let mut cut = |text: &str| {
            line.set(text, 0, 0);
            grammar.cut(text, &mut line.cells);
            line.cells.values.len()
        };
        let row = |row: &Value| {
            row.as_array()
                .map_or_else(|| cell(row), |cells| Vec::from_iter(cells.iter().map(cell)).join(" "))
        };
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let is_flat = items
            .iter()
            .all(|item| !item.is_array() && item.as_str().is_none_or(|text| cut(text) < 2));
        cut(&Vec::from_iter(items.iter().map(row)).join(if is_flat { " " } else { "\n" }));
        if !is_flat && items.len() > 1 && line.cells.ends.len() != items.len() {
            return Err(
                line.fault_at(0, "a record has one board, and each item of its list is one row")
            );
        }
        let mut board = PartialBoard::default();
        board.set_whole(&line, grammar, None);
        board.fault.take().map_or(Ok((board, grammar)), Err)
    }
}
