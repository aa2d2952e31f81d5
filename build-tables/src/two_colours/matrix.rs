//! The move matrix, kept as the words of each row that are not zero.

use pionki_base::bits;
use pionki_core::Puzzle;
use rayon::prelude::*;

use super::step::{LINE_WORDS, Line};

/// For each move slot: the index and the value of each such word, rising.
pub struct Matrix(Vec<Box<[(u16, u64)]>>);

impl Matrix {
    pub fn of(puzzle: &Puzzle) -> Self {
        let row = |number: usize| {
            let mut words = vec![0; bits::words(puzzle.squares())];
            for square in puzzle.squares_of(number).unwrap_or_default() {
                bits::flip(&mut words, square - 1);
            }
            (0..).zip(words).filter(|&(_, word)| word != 0).collect()
        };
        Self(
            (0..puzzle.move_slots())
                .into_par_iter()
                .with_min_len(1024)
                .map(|slot| row(slot + 1))
                .collect(),
        )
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
