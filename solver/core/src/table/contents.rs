//! A puzzle together with its algebra, and the figures that follow from the two.

use std::sync::Arc;

use super::aids::Aids;
use super::bit_rows::{BitRows, NO_GROUP};
use super::colour_rows::ColourRows;
use super::storage::Storage;
use crate::error::require;
use crate::puzzle::{Goal, Puzzle, PuzzleError};
use crate::{bits, residues};

/// All that is stored of a table. Whatever its algebra says, using it cannot crash.
#[derive(Clone)]
pub struct Contents {
    pub puzzle: Puzzle,
    pub algebra: Algebra,
    pub aids: Aids,
    /// The table that solves in this one's place, if the puzzle has moves to spare.
    pub merged: Option<Arc<Merged>>,
    /// The bytes that the arrays lie in, unless the builder has just made them.
    pub(super) storage: Option<Arc<Storage>>,
}

/// The table of the puzzle that has only the [moves to keep](Puzzle::moves_to_keep).
pub struct Merged {
    pub table: Contents,
    /// For each of its moves, the slot in the whole puzzle.
    pub slots: Vec<u32>,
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
        Ok(Self { puzzle, algebra, aids: Aids::default(), merged: None, storage: None })
    }

    /// The same with these aids in place of any others.
    pub fn with_aids(self, aids: Aids) -> Result<Self, String> {
        let size = self
            .image_orders()
            .iter()
            .try_fold(1usize, |size, &order| size.checked_mul(order.into()));
        require!(
            aids.distances.is_empty() || Some(aids.distances.len()) == size,
            "it does not have a distance for each board"
        );
        let own_parts = match &self.algebra {
            Algebra::TwoColours(rows) => Some(&rows.parts),
            Algebra::MoreColours(_) => None,
        };
        require!(
            aids.parts.is_empty()
                || own_parts.map_or(aids.parts.len() <= self.puzzle.move_slots(), |own| own.len()
                    == aids.parts.len()),
            "its search does not have the parts of its kernel"
        );
        for (index, part) in aids.parts.iter().enumerate() {
            part.validate(&self.puzzle, own_parts.map(|own| own[index].dimensions.into()))?;
        }
        let leaves: usize = aids.trees.iter().map(|tree| tree.slots.len()).sum();
        require!(
            leaves <= self.puzzle.move_slots(),
            "its trees have more leaves than it has moves"
        );
        aids.trees.iter().try_for_each(|tree| tree.validate(&self.puzzle))?;
        Ok(Self { aids, merged: None, ..self })
    }

    /// The same, solved by the table that `make` gives for the puzzle of the moves in these slots.
    pub fn with_merged(
        self,
        slots: Vec<u32>,
        make: impl FnOnce(Puzzle) -> Result<Self, String>,
    ) -> Result<Self, String> {
        let puzzle = self.puzzle.keeping(&slots).ok_or("it merges moves that do not exist")?;
        let table = make(puzzle.clone())?;
        require!(
            table.puzzle == puzzle && table.merged.is_none(),
            "it merges the moves of another puzzle"
        );
        Ok(Self { aids: Aids::default(), merged: Some(Arc::new(Merged { table, slots })), ..self })
    }

    /// Neither the algebra nor the aids depend on the goal.
    pub fn with_goal(mut self, goal: Goal) -> Result<Self, PuzzleError> {
        if let Some(merged) = &mut self.merged {
            let table = merged.table.clone().with_goal(goal.clone())?;
            *merged = Arc::new(Merged { table, slots: merged.slots.clone() });
        }
        Ok(Self { puzzle: self.puzzle.with_goal(goal)?, ..self })
    }

    /// For each part of the kernel, the orders of its generators. Their product is its size.
    pub fn part_orders(&self) -> Vec<Vec<u8>> {
        match &self.algebra {
            Algebra::TwoColours(rows) => {
                rows.parts.iter().map(|part| vec![2; part.dimensions.into()]).collect()
            }
            Algebra::MoreColours(rows) => {
                let orders =
                    |part: &Vec<u16>| part.iter().map(|&row| rows.divisor(row as usize)).collect();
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

    /// Those generators, as packed boards.
    pub fn image_basis(&self) -> Vec<Vec<u64>> {
        let board = self.puzzle.board_packing();
        match &self.algebra {
            Algebra::TwoColours(rows) => {
                let others: Vec<usize> =
                    (0..board.len).filter(|&square| !bits::get(&rows.pivots, square)).collect();
                let words = bits::words(others.len());
                let change = |(row, pivot): (usize, usize)| {
                    let flipped = bits::ones(&rows.checks[row * words..][..words])
                        .filter_map(|check| others.get(check).copied());
                    bits::from_ones(board.len, flipped.chain([pivot]))
                };
                bits::ones(&rows.pivots).enumerate().map(change).collect()
            }
            Algebra::MoreColours(rows) => {
                let change = |(row, &divisor): (usize, &u8)| {
                    board.pack(
                        &residues::scaled(rows.boards.vector(row), divisor, rows.colours)
                            [..board.len],
                    )
                };
                rows.divisors.iter().enumerate().map(change).collect()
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
