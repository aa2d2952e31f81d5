//! Random PIO boards and their answers in every format, worked out without the product.

use std::io::{self, Write};

use pionki::internal::Dice;
use pionki_tests::game::Game;
use pionki_tests::gf2::{Echelon, bits, numbers};

pub struct PioBatch {
    pub boards: Vec<u64>,
    /// The moves that make each board white.
    pub to_white: Vec<u64>,
    /// The moves that turn white into black.
    inversion: u64,
}

impl PioBatch {
    pub fn new(count: usize) -> Self {
        let echelon = Echelon::new(&Game::pio().simulator());
        let whiten = |square: usize| {
            echelon.solutions(&Vec::from_iter((0..64).map(|at| u8::from(at == square))))[0][0]
        };
        let by_square: Vec<u64> = (0..64).map(whiten).collect();
        let solve =
            |board: u64| (0..64).fold(0, |moves, at| moves ^ (by_square[at] * (board >> at & 1)));
        let mut boards = vec![0; count];
        Dice::new(1994, 0).fill(&mut boards);
        Self {
            to_white: boards.iter().map(|&board| solve(board)).collect(),
            boards,
            inversion: solve(u64::MAX),
        }
    }

    /// The shortest solution of a board, and its goal.
    pub fn answer(&self, index: usize) -> (u64, char) {
        let (white, black) = (self.to_white[index], self.to_white[index] ^ self.inversion);
        if black.count_ones() < white.count_ones() { (black, 'C') } else { (white, 'B') }
    }

    pub fn rows(&self, index: usize) -> [String; 8] {
        self.boards[index]
            .to_le_bytes()
            .map(|row| (0..8).map(|col| if row >> col & 1 == 1 { 'C' } else { 'B' }).collect())
    }

    pub fn write_boards(
        &self,
        out: &mut dyn Write,
        between_rows: &str,
        after_board: &str,
    ) -> io::Result<()> {
        (0..self.boards.len()).try_for_each(|index| {
            write!(out, "{}{after_board}", self.rows(index).join(between_rows))
        })
    }

    fn list(&self, index: usize, separator: &str) -> String {
        numbers(&[self.answer(index).0])
            .iter()
            .map(usize::to_string)
            .collect::<Vec<String>>()
            .join(separator)
    }

    /// Writes the answer to each board in a format; `is_bad` picks those that are `NONSENS`.
    pub fn write_answers(
        &self,
        out: &mut dyn Write,
        format: &str,
        is_bad: fn(usize) -> bool,
    ) -> io::Result<()> {
        (0..self.boards.len()).try_for_each(|index| {
            let (moves, goal) = self.answer(index);
            let count = moves.count_ones();
            match format {
                _ if is_bad(index) => writeln!(out, "NONSENS"),
                "packed" => out.write_all(&moves.to_le_bytes()),
                "text" if count > 0 => writeln!(out, "{count}\n{}", self.list(index, " ")),
                "jsonl" => writeln!(
                    out,
                    r#"{{"index":{},"line":{},"status":"solved","count":{count},"moves":[{}],"goal":"{goal}","optimal":true}}"#,
                    index + 1,
                    9 * index + 1,
                    self.list(index, ",")
                ),
                _ => writeln!(out, "{count}"),
            }
        })
    }
}

/// The reference that has no table: Gauss-Jordan elimination for each board, a word an equation,
/// with no branch in the inner loop. Returns the moves that make the board white.
pub struct PerBoard([u64; 64]);

impl PerBoard {
    pub fn new() -> Self {
        // The matrix is symmetric, so a move's squares are also a square's moves.
        let buttons = Game::pio().buttons();
        Self(std::array::from_fn(|at| {
            bits(64, buttons[&(at + 1)].iter().map(|square| square - 1))[0]
        }))
    }

    #[inline(always)]
    pub fn solve(&self, board: u64) -> u64 {
        let (mut equations, mut sides) =
            (self.0, std::array::from_fn::<u64, 64, _>(|at| board >> at & 1));
        for column in 0..64 {
            let pivot =
                (column..64).find(|&row| equations[row] >> column & 1 == 1).unwrap_or(column);
            equations.swap(column, pivot);
            sides.swap(column, pivot);
            let own = (equations[column], sides[column]);
            for (equation, side) in equations.iter_mut().zip(&mut sides) {
                let has_column = (*equation >> column & 1).wrapping_neg();
                *equation ^= own.0 & has_column;
                *side ^= own.1 & has_column;
            }
            (equations[column], sides[column]) = own;
        }
        sides.iter().rfold(0, |moves, side| moves << 1 | side)
    }
}
