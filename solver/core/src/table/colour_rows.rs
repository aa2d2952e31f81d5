//! The algebra of a puzzle with three or more colours: its matrix in diagonal form.
//!
//! There is a basis of the boards and a basis of the sets of moves such that move vector `i`
//! makes exactly `divisor(i)` times board vector `i`. So a change can be made if each of its
//! coordinates is a multiple of its divisor, and the quotients say how.

use super::section::Section;
use crate::arch::Backend;
use crate::arch::combine::combine;
use crate::error::require;
use crate::packing::{ROW_BYTES, bytes};
use crate::puzzle::Puzzle;
use crate::residues;

/// The algebra of a puzzle with more colours, as `docs/table-format.md` describes it.
#[derive(Clone)]
pub struct ColourRows {
    /// The modulus.
    pub colours: u8,
    /// The diagonal's non-zero entries, each a divisor of `colours`.
    pub divisors: Section<u8>,
    /// A basis of the boards.
    pub boards: Basis,
    /// A basis of the sets of moves.
    pub moves: Basis,
    /// The kernel's parts, which share no move: the move vectors that give each its generators.
    pub parts: Vec<Vec<u16>>,
}

/// A square matrix and its inverse, in rows of `width` bytes.
#[derive(Clone)]
pub struct Basis {
    /// See [`Basis::width_for`].
    pub width: usize,
    /// The basis vectors.
    pub vectors: Section<u8>,
    /// For each square, or each move that exists, its coordinates in the basis.
    pub coordinates: Section<u8>,
}

impl Basis {
    /// The width of a row of `len` values.
    pub fn width_for(len: usize) -> usize {
        len.next_multiple_of(ROW_BYTES)
    }

    fn has_shape(&self, size: usize, len: usize) -> bool {
        self.width == Self::width_for(len)
            && [self.vectors.len(), self.coordinates.len()] == [size * self.width; 2]
    }

    pub(crate) fn vector(&self, index: usize) -> &[u8] {
        &self.vectors[index * self.width..][..self.width]
    }

    pub(crate) fn size(&self) -> usize {
        self.vectors.len() / self.width
    }
}

impl ColourRows {
    /// Diagonal entry `index`, with `colours` standing for zero.
    pub fn divisor(&self, index: usize) -> u8 {
        self.divisors.get(index).copied().unwrap_or(self.colours)
    }

    /// The least multiple of a move vector that changes nothing. Its order is the divisor.
    pub fn generator(&self, index: usize) -> Vec<u8> {
        residues::scaled(self.moves.vector(index), self.colours / self.divisor(index), self.colours)
    }

    /// The multiples of the move vectors that make a packed change, if any do.
    pub(super) fn quotients(&self, change: &[u64]) -> Vec<u8> {
        let (basis, mut coordinates) = (&self.boards, vec![0; self.boards.width]);
        combine(
            Backend::detect(),
            &mut coordinates,
            &basis.coordinates,
            &bytes(change)[..basis.size()],
            self.colours,
        );
        coordinates
            .iter()
            .zip(self.divisors.iter())
            .map(|(value, divisor)| value / divisor)
            .collect()
    }

    /// Checks all that the solver relies on to stay within bounds and to name only real moves.
    pub(super) fn validate(&self, puzzle: &Puzzle) -> Result<(), String> {
        let (colours, squares, real_moves) = (self.colours, puzzle.squares(), puzzle.move_count());
        require!(
            colours == puzzle.colours()
                && self.divisors.len() <= squares.min(real_moves)
                && self.boards.has_shape(squares, squares)
                && self.moves.has_shape(real_moves, puzzle.move_slots()),
            "the sizes of its arrays do not match its puzzle"
        );
        require!(
            self.divisors
                .iter()
                .all(|&entry| (1..colours).contains(&entry) && colours.is_multiple_of(entry)),
            "its diagonal does not divide its number of colours"
        );
        let fits = |matrix: &[u8], width: usize, used: &dyn Fn(usize) -> bool| {
            let bounds: Vec<u8> = (0..width).map(|at| if used(at) { colours } else { 1 }).collect();
            matrix
                .chunks(width)
                .all(|row| row.iter().zip(&bounds).all(|(value, bound)| value < bound))
        };
        let Self { boards, moves, .. } = self;
        require!(
            fits(&boards.vectors, boards.width, &|at| at < boards.size())
                && fits(&boards.coordinates, boards.width, &|at| at < boards.size())
                && fits(&moves.vectors, moves.width, &|at| puzzle.is_move(at))
                && fits(&moves.coordinates, moves.width, &|at| at < moves.size()),
            "a basis holds a value out of range"
        );
        let mut listed: Vec<usize> = self.parts.iter().flatten().map(|&row| row.into()).collect();
        listed.sort_unstable();
        require!(
            listed.into_iter().eq((0..moves.size()).filter(|&row| self.divisor(row) > 1))
                && self.parts.iter().all(|part| !part.is_empty()),
            "its kernel's parts do not match its diagonal"
        );
        Ok(())
    }
}
