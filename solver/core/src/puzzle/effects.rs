//! Makes moves on packed boards, from the definition alone.

use super::definition::Puzzle;
use crate::arch::Backend;
use crate::arch::combine::combine;
use crate::bits;
use crate::packing::{self, Packing};

/// Every move's effect, kept in the form that is quickest for the puzzle's shape.
pub struct Effects {
    board: Packing,
    moves: Packing,
    form: Form,
    backend: Backend,
}

enum Form {
    /// A packed board for each move.
    Rows(Vec<u64>),
    /// The squares of each move: large two-colour boards on which a move changes little.
    Lists(Vec<Vec<u16>>),
}

impl Effects {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (board, moves) = (puzzle.board_packing(), puzzle.move_packing());
        let lists = || (0..moves.len).map(|slot| puzzle.reach(slot));
        let sparse =
            || lists().map(|list| list.len()).sum::<usize>() < 4 * board.words() * moves.len;
        if board.len > 1024 && sparse() {
            return Self {
                board,
                moves,
                backend: Backend::detect(),
                form: Form::Lists(lists().collect()),
            };
        }
        let mut rows = vec![0; moves.len * board.words()];
        for (row, list) in rows.chunks_exact_mut(board.words()).zip(lists()) {
            list.into_iter().for_each(|square| board.advance(row, square.into(), 1));
        }
        Self { board, moves, backend: Backend::detect(), form: Form::Rows(rows) }
    }

    /// Each move's effect, if a two-colour board fits one word.
    pub fn as_words(&self) -> Option<&[u64]> {
        match &self.form {
            Form::Rows(rows) if self.board.words() == 1 => Some(rows),
            _ => None,
        }
    }

    /// Makes one move.
    #[inline(always)]
    pub fn press(&self, board: &mut [u64], slot: usize) {
        match &self.form {
            Form::Lists(lists) => lists[slot].iter().for_each(|&at| bits::flip(board, at.into())),
            Form::Rows(rows) => self.board.add(board, &rows[slot * board.len()..][..board.len()]),
        }
    }

    /// Sets `board` to what the packed `moves` make of the board of all zeros.
    #[inline(always)]
    pub fn total(&self, board: &mut [u64], moves: &[u64]) {
        match &self.form {
            Form::Rows(rows) if self.board.colours > 2 => combine(
                self.backend,
                packing::bytes_mut(board),
                packing::bytes(rows),
                &packing::bytes(moves)[..self.moves.len],
                self.board.colours,
            ),
            Form::Rows(rows) => bits::sum_rows(board, rows, bits::ones(moves)),
            Form::Lists(_) => {
                board.fill(0);
                for slot in bits::ones(moves) {
                    self.press(board, slot);
                }
            }
        }
    }
}
