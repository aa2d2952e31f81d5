//! Boards as text, a row a line.

use super::buffer::{Buffer, put};
use crate::bits;
use crate::packing::{self, Packing};
use crate::puzzle::{HOLE, Puzzle};

pub struct BoardPrinter {
    packing: Packing,
    rows: usize,
    cols: usize,
    symbols: Vec<char>,
    holes: Vec<u16>,
    /// With two ASCII symbols, the text of each eight squares.
    eights: Vec<[u8; 8]>,
}

impl BoardPrinter {
    pub fn new(puzzle: &Puzzle, symbols: &str) -> Self {
        let eight = |squares: u8| {
            std::array::from_fn(|bit| symbols.as_bytes()[usize::from(squares >> bit & 1)])
        };
        Self {
            packing: puzzle.board_packing(),
            rows: puzzle.rows as usize,
            cols: puzzle.cols as usize,
            symbols: symbols.chars().collect(),
            holes: puzzle.holes.clone(),
            eights: if symbols.len() == 2 {
                (0..=u8::MAX).map(eight).collect()
            } else {
                Vec::new()
            },
        }
    }

    /// Writes each board after a blank line.
    pub fn write(&self, boards: &[u64], out: &mut Buffer) {
        if !self.symbols.iter().all(char::is_ascii) {
            return boards
                .chunks_exact(self.packing.words())
                .for_each(|board| self.write_unicode(board, out));
        }
        let (cols, len) = (self.cols, 1 + self.rows * (self.cols + 1));
        out.fill(boards.len() / self.packing.words() * len + 8, |room| {
            let mut start = 0;
            for board in boards.chunks_exact(self.packing.words()) {
                let text = &mut room[start..][..len + 8];
                text[0] = b'\n';
                match (self.eights.first_chunk::<256>(), board) {
                    (Some(eights), &[mut word]) if cols <= 8 => {
                        for at in (1..len).step_by(cols + 1) {
                            put(text, at, &eights[word as usize % 256]);
                            text[at + cols] = b'\n';
                            word >>= cols;
                        }
                    }
                    _ => self.write_rows(board, &mut text[1..]),
                }
                for hole in self.holes.iter().map(|&hole| usize::from(hole)) {
                    text[1 + hole + hole / cols] = HOLE as u8;
                }
                start += len;
            }
            start
        });
    }

    fn write_rows(&self, board: &[u64], text: &mut [u8]) {
        for row in 0..self.rows {
            let (line, first) = (&mut text[row * (self.cols + 1)..], row * self.cols);
            if self.eights.is_empty() {
                let colours = &packing::bytes(board)[first..][..self.cols];
                line.iter_mut()
                    .zip(colours)
                    .for_each(|(byte, &colour)| *byte = self.symbols[usize::from(colour)] as u8);
            } else {
                for col in (0..self.cols).step_by(8) {
                    put(line, col, &self.eights[bits::window(board, first + col) as usize % 256]);
                }
            }
            line[self.cols] = b'\n';
        }
    }

    fn write_unicode(&self, board: &[u64], out: &mut Buffer) {
        for square in 0..self.packing.len {
            if square % self.cols == 0 {
                out.push(b"\n");
            }
            let is_hole = self.holes.binary_search(&(square as u16)).is_ok();
            let symbol = if is_hole {
                HOLE
            } else {
                self.symbols[usize::from(self.packing.get(board, square))]
            };
            out.push(symbol.encode_utf8(&mut [0; 4]).as_bytes());
        }
        out.push(b"\n");
    }
}
