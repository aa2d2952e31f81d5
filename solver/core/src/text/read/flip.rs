//! Reads one Flip game ID a line.

use super::decode::Decoder;
use super::lines::{LINE_LIMIT, Line, Lines};
use super::parser::Parser;
use crate::bits;
use crate::puzzle::Puzzle;
use crate::puzzle::flip::GameId;
use crate::text::batch::Batch;
use crate::text::fault::{Cause, Fault};

pub struct FlipParser {
    decoder: Decoder,
    lines: Lines,
    games: Games,
}

struct Games {
    puzzle: Puzzle,
    line_limit: usize,
    /// A matrix, as written, that has been found to be the puzzle's.
    known_matrix: Vec<u8>,
    has_begun: bool,
}

impl FlipParser {
    pub fn new(puzzle: &Puzzle) -> Self {
        let line_limit = puzzle.squares().pow(2) / 4 + LINE_LIMIT;
        let games = Games {
            puzzle: puzzle.clone(),
            line_limit,
            known_matrix: Vec::new(),
            has_begun: false,
        };
        Self { decoder: Decoder::default(), lines: Lines::new(line_limit), games }
    }

    fn take(&mut self, bytes: &[u8], last: bool, batch: &mut Batch) {
        let mut input = self.decoder.decode(bytes, last);
        while let Some(line) = self.lines.next(&mut input) {
            self.games.line(line, batch);
        }
    }
}

impl Parser for FlipParser {
    fn feed(&mut self, bytes: &[u8], batch: &mut Batch) {
        self.take(bytes, false, batch);
    }

    fn finish(&mut self, batch: &mut Batch) -> Result<(), String> {
        self.take(&[], true, batch);
        self.games.line(self.lines.last().unwrap_or(Line::BLANK), batch);
        if !self.games.has_begun {
            batch.add_bad(Fault::new(1, 1, Cause::NoDataSet), 1, "");
        }
        Ok(())
    }

    fn board_len(&self) -> usize {
        self.games.line_limit - LINE_LIMIT + 8
    }
}

impl Games {
    fn line(&mut self, line: Line, batch: &mut Batch) {
        if line.text.is_empty() {
            return;
        }
        self.has_begun = true;
        let board = match line.too_long {
            true => Err(Cause::LongLine(self.line_limit)),
            false => self.board(line.text),
        };
        match board {
            Ok(board) => {
                batch.boards.extend(board);
                batch.add_good(1, line.number, 0, "");
            }
            Err(cause) => {
                batch.add_bad(Fault::new(line.number, line.indent + 1, cause), line.number, "")
            }
        }
    }

    fn board(&mut self, text: &[u8]) -> Result<Vec<u64>, Cause> {
        let (id, puzzle) = (GameId::parse(text).map_err(Cause::Flip)?, &self.puzzle);
        if (id.cols, id.rows) != (puzzle.cols, puzzle.rows) {
            return Err(Cause::Flip(format!(
                "the game is {} wide and {} high, but the table is {} wide and {} high",
                id.cols, id.rows, puzzle.cols, puzzle.rows
            )));
        }
        if id.matrix() != self.known_matrix {
            let set = |squares: Vec<u16>| {
                bits::from_ones(id.squares(), squares.into_iter().map(usize::from))
            };
            let differs = |&slot: &usize| {
                slot >= id.squares() || set(id.reach(slot).collect()) != set(puzzle.reach(slot))
            };
            if let Some(slot) = (0..id.squares().max(puzzle.move_slots())).find(differs) {
                return Err(Cause::FlipMatrix(slot + 1));
            }
            id.matrix().clone_into(&mut self.known_matrix);
        }
        let board: Vec<u8> = id.board().collect();
        if puzzle.holes.iter().any(|&hole| board[usize::from(hole)] != 0) {
            return Err(Cause::Flip("the game lights a hole of the table".into()));
        }
        Ok(puzzle.board_packing().pack(&board))
    }
}
