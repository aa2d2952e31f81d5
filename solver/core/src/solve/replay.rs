//! Checks the solution of a long search by making its moves.

use std::sync::OnceLock;

use crate::error::Error;
use crate::puzzle::Puzzle;

/// It goes by the definition alone, and shares nothing with the table or the search.
pub struct Replay {
    puzzle: Puzzle,
    goals: Vec<Vec<u64>>,
    /// Each move's squares, once it has been made.
    squares: Vec<OnceLock<Vec<u16>>>,
}

impl Replay {
    pub fn new(puzzle: &Puzzle) -> Self {
        let squares = vec![OnceLock::new(); puzzle.move_slots()];
        Self { puzzle: puzzle.clone(), goals: puzzle.goals(), squares }
    }

    /// Fails unless packed moves take a packed board to the goal with this index.
    pub fn check(&self, board: &[u64], moves: &[u64], goal: usize) -> Result<(), Error> {
        let board_packing = self.puzzle.board_packing();
        let move_packing = self.puzzle.move_packing();
        let mut board = board.to_vec();
        for slot in move_packing.support(moves) {
            for &square in self.squares[slot].get_or_init(|| self.puzzle.reach(slot)) {
                board_packing.advance(&mut board, square.into(), move_packing.get(moves, slot));
            }
        }
        match board == self.goals[goal] {
            true => Ok(()),
            false => Err(Error::internal("the moves that a search found do not solve the board")),
        }
    }
}
