//! The move matrix, kept as the words of each row that are not zero.

use pionki_core::Puzzle;

use super::step::{LINE_WORDS, Line};

/// For each move slot: the index and the value of each such word, rising.
pub struct Matrix(Vec<Vec<(u16, u64)>>);

impl Matrix {
    pub fn of(puzzle: &Puzzle) -> Self {
        let row = |number: usize| {
            let mut squares = puzzle.squares_of(number).unwrap_or_default();
            squares.sort_unstable();
            let word_of = |square: &usize| (square - 1) / 64;
            let word = |squares: &[usize]| {
                let bits = squares.iter().fold(0, |bits, square| bits ^ 1 << ((square - 1) % 64));
                (word_of(&squares[0]) as u16, bits)
            };
            squares.chunk_by(|a, b| word_of(a) == word_of(b)).map(word).collect()
        };
        Self((1..=puzzle.move_slots()).map(row).collect())
    }

    /// Fills a strip with the columns from word `first_word` on.
    pub fn load(&self, strip: &mut [Line], first_word: usize) {
        for (line, row) in strip.iter_mut().zip(&self.0) {
            *line = Line::default();
            let before = row.partition_point(|&(index, _)| usize::from(index) < first_word);
            let places =
                row[before..].iter().map(|&(index, word)| (usize::from(index) - first_word, word));
            places.take_while(|&(at, _)| at < LINE_WORDS).for_each(|(at, word)| line.0[at] = word);
        }
    }
}
