//! The move matrix, kept strip by strip as the words that are not zero.

use pionki_base::bits;
use pionki_core::Puzzle;
use pionki_core::algebra::MoveMatrix;

use super::step::{LINE_WORDS, Line};

/// The move matrix. For each strip it has the words that are not zero, each as its move slot, its
/// place in the line, and its value.
pub struct Matrix(Vec<Vec<(u16, u8, u64)>>);

impl Matrix {
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut row = vec![0; bits::words(puzzle.squares())];
        let mut this = Self::empty(puzzle.squares());
        let matrix = MoveMatrix::new(puzzle);
        for slot in 0..puzzle.move_slots() {
            matrix.for_squares_of(slot, |square| bits::flip(&mut row, square));
            this.push(slot, &row);
            row.fill(0);
        }
        this
    }

    pub fn of_rows(rows: &[Vec<u64>], squares: usize) -> Self {
        let mut this = Self::empty(squares);
        rows.iter().enumerate().for_each(|(slot, row)| this.push(slot, row));
        this
    }

    fn empty(squares: usize) -> Self {
        Self(vec![Vec::new(); squares.div_ceil(64 * LINE_WORDS)])
    }

    fn push(&mut self, slot: usize, row: &[u64]) {
        for (at, &word) in row.iter().enumerate().filter(|(_, word)| **word != 0) {
            self.0[at / LINE_WORDS].push((slot as u16, (at % LINE_WORDS) as u8, word));
        }
    }

    /// Fills a strip with the columns from word `first_word` on, which is the first of a line.
    pub fn load(&self, strip: &mut [Line], first_word: usize) {
        strip.fill(Line::default());
        for &(slot, at, word) in &self.0[first_word / LINE_WORDS] {
            strip[usize::from(slot)].0[usize::from(at)] = word;
        }
    }
}
