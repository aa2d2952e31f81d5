//! What a puzzle is: its squares, colours, moves and goals.
//!
//! Squares and moves count from 0 in the code and from 1 wherever a user sees them.

pub mod effects;
pub mod flip;
mod rule;
mod validate;

use serde::{Deserialize, Serialize};

use crate::packing::Packing;
pub use rule::Rule;
pub use validate::{MAX_COLOURS, PuzzleError, check_size, check_symbols};

/// How a board shows a square that does not exist.
pub const HOLE: char = '_';

/// A puzzle's definition. Its fields, in this order, are part of the table format.
///
/// The methods assume that [`Puzzle::validate`] has passed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub name: String,
    pub rows: u32,
    pub cols: u32,
    /// One character for each colour.
    pub symbols: String,
    pub goal: Goal,
    pub moves: Moves,
    pub wrap: bool,
    /// Rising.
    pub holes: Vec<u16>,
    pub strict: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    Uniform,
    Colour(u8),
    /// A colour for each square, 0 at holes.
    Picture(Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moves {
    Rule(Rule),
    /// Steps down and right from the square pressed.
    Offsets(Vec<(i32, i32)>),
    /// Each move's squares.
    Listed(Vec<Vec<u16>>),
}

impl Puzzle {
    /// Holes included.
    pub fn squares(&self) -> usize {
        self.rows as usize * self.cols as usize
    }

    pub fn colours(&self) -> u8 {
        self.symbols.chars().count() as u8
    }

    pub fn is_hole(&self, square: usize) -> bool {
        self.holes.binary_search(&(square as u16)).is_ok()
    }

    /// The set of squares that are not holes.
    pub fn real_squares(&self) -> Vec<u64> {
        crate::bits::from_ones(self.squares(), (0..self.squares()).filter(|&at| !self.is_hole(at)))
    }

    /// How many numbers the moves take up. Under a rule or offsets, a hole's number goes unused.
    pub fn move_slots(&self) -> usize {
        match &self.moves {
            Moves::Listed(moves) => moves.len(),
            _ => self.squares(),
        }
    }

    pub fn is_move(&self, slot: usize) -> bool {
        slot < self.move_slots() && (matches!(self.moves, Moves::Listed(_)) || !self.is_hole(slot))
    }

    pub fn real_moves(&self) -> impl Iterator<Item = usize> {
        (0..self.move_slots()).filter(|&slot| self.is_move(slot))
    }

    pub fn board_packing(&self) -> Packing {
        Packing { len: self.squares(), colours: self.colours() }
    }

    pub fn move_packing(&self) -> Packing {
        Packing { len: self.move_slots(), colours: self.colours() }
    }

    /// The squares that a move advances, each as often as it advances.
    pub fn reach(&self, slot: usize) -> Vec<u16> {
        let (rows, cols) = (i64::from(self.rows), i64::from(self.cols));
        let (row, col) = (slot as i64 / cols, slot as i64 % cols);
        let step = |&(down, right): &(i32, i32)| {
            let (row, col) = (row + i64::from(down), col + i64::from(right));
            if self.wrap {
                return Some(row.rem_euclid(rows) * cols + col.rem_euclid(cols));
            }
            ((0..rows).contains(&row) && (0..cols).contains(&col)).then_some(row * cols + col)
        };
        let mut squares: Vec<i64> = match &self.moves {
            _ if !self.is_move(slot) => return Vec::new(),
            Moves::Listed(moves) => return moves[slot].clone(),
            Moves::Offsets(offsets) => offsets.iter().filter_map(step).collect(),
            Moves::Rule(rule) => match rule.offsets() {
                Some(offsets) => offsets.iter().filter_map(step).collect(),
                None => {
                    let across = (0..cols).map(|other| row * cols + other);
                    across.chain((0..rows).map(|other| other * cols + col)).collect()
                }
            },
        };
        squares.sort();
        squares.dedup();
        squares.retain(|&square| !self.is_hole(square as usize));
        squares.into_iter().map(|square| square as u16).collect()
    }

    /// The colour of each goal in order of preference, or `None` for a picture.
    pub fn goal_colours(&self) -> Vec<Option<u8>> {
        match self.goal {
            Goal::Uniform => (0..self.colours()).map(Some).collect(),
            Goal::Colour(colour) => vec![Some(colour)],
            Goal::Picture(_) => vec![None],
        }
    }

    /// Each goal as a packed board, in order of preference.
    pub fn goals(&self) -> Vec<Vec<u64>> {
        let packing = self.board_packing();
        if let Goal::Picture(picture) = &self.goal {
            return vec![packing.pack(picture)];
        }
        let filled = |colour: u8| {
            let mut board = vec![colour; self.squares()];
            self.holes.iter().for_each(|&hole| board[usize::from(hole)] = 0);
            packing.pack(&board)
        };
        self.goal_colours().into_iter().flatten().map(filled).collect()
    }
}
