//! A puzzle together with its algebra, and the figures that follow from the two.

use std::sync::Arc;

use super::bit_rows::{BitRows, NO_GROUP};
use super::colour_rows::ColourRows;
use super::storage::Storage;
use crate::error::require;
use crate::puzzle::Puzzle;
use crate::{bits, residues};

/// All that is stored of a table. Whatever its algebra says, using it cannot crash.
#[derive(Clone)]
pub struct Contents {
    pub puzzle: Puzzle,
    pub algebra: Algebra,
    /// The bytes that the arrays lie in, unless the builder has just made them.
    pub(super) storage: Option<Arc<Storage>>,
}

/// The result of a puzzle's elimination.
#[derive(Clone)]
#[non_exhaustive]
pub enum Algebra {
    /// For two colours.
    TwoColours(BitRows),
    /// For three or more.
    MoreColours(ColourRows),
}

impl Contents {
    /// Checks every size and range that the solver relies on.
    pub fn new(puzzle: Puzzle, algebra: Algebra) -> Result<Self, String> {
        require!(
            matches!(algebra, Algebra::TwoColours(_)) == (puzzle.colours() == 2),
            "its layout does not suit its number of colours"
        );
        match &algebra {
            Algebra::TwoColours(rows) => rows.validate(&puzzle)?,
            Algebra::MoreColours(rows) => rows.validate(&puzzle)?,
        }
        Ok(Self { puzzle, algebra, storage: None })
    }

    /// For each part of the kernel, the orders of its generators. Their product is its size.
    pub fn part_orders(&self) -> Vec<Vec<u8>> {
        match &self.algebra {
            Algebra::TwoColours(rows) => {
                rows.parts.iter().map(|part| vec![2; part.dimensions.into()]).collect()
            }
            Algebra::MoreColours(rows) => {
                let orders =
                    |part: &Vec<u16>| part.iter().map(|&row| rows.divisor(row.into())).collect();
                rows.parts.iter().map(orders).collect()
            }
        }
    }

    /// The orders of independent generators of the whole kernel.
    pub fn kernel_orders(&self) -> Vec<u8> {
        self.part_orders().concat()
    }

    /// For each move, the greatest common divisor of the number of colours and all that kernel
    /// vectors add to the move's count.
    pub fn kernel_steps(&self) -> Vec<u8> {
        let mut steps = vec![self.puzzle.colours(); self.puzzle.move_slots()];
        let mut allow = |counts: Vec<u8>| {
            steps
                .iter_mut()
                .zip(counts)
                .for_each(|(step, count)| *step = residues::gcd(*step, count))
        };
        match &self.algebra {
            Algebra::TwoColours(rows) => {
                allow(rows.groups.iter().map(|&group| u8::from(group != NO_GROUP)).collect())
            }
            Algebra::MoreColours(rows) => {
                rows.parts.iter().flatten().for_each(|&row| allow(rows.generator(row.into())))
            }
        }
        steps
    }

    /// The orders of independent generators of the changes that moves can make to a board.
    pub fn image_orders(&self) -> Vec<u8> {
        match &self.algebra {
            Algebra::TwoColours(rows) => vec![2; rows.rank()],
            Algebra::MoreColours(rows) => {
                rows.divisors.iter().map(|divisor| rows.colours / divisor).collect()
            }
        }
    }

    /// A packed change that moves can make, as a digit for each of the image orders.
    pub fn image_digits(&self, change: &[u64]) -> Vec<u8> {
        match &self.algebra {
            Algebra::TwoColours(rows) => {
                bits::ones(&rows.pivots).map(|square| u8::from(bits::get(change, square))).collect()
            }
            Algebra::MoreColours(rows) => rows.quotients(change),
        }
    }

    /// Rank and nullity, which only a prime number of colours has.
    pub fn rank_and_nullity(&self) -> Option<(usize, usize)> {
        let colours = self.puzzle.colours();
        let prime = (2..colours).all(|factor| !colours.is_multiple_of(factor));
        prime.then(|| (self.image_orders().len(), self.kernel_orders().len()))
    }
}
