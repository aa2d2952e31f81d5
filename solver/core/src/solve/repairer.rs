//! Searches for the nearest solvable board.
//!
//! A board is solvable if it passes the same checks as a goal. Branching on the failed checks is
//! quick where few squares must change. Where the solvable boards are few instead, they are all tried.

use super::engine::Engine;
use crate::error::Error;
use crate::packing::bytes;
use crate::puzzle::{Turns, Weights};
use crate::search::{BitPart, ColourPart, Nearest, Part, Search};
use crate::table::Columns;

/// Past so many generators times squares, the solvable boards are not walked through.
const MAX_BASIS: usize = 1 << 23;

pub struct Repairer {
    nearest: Nearest,
    /// The changes that moves can make, weighed by how many squares they change.
    image: Option<Box<dyn Part>>,
}

impl Repairer {
    pub fn new(engine: &Engine) -> Self {
        let board = engine.board;
        let weights = Weights::new(board, None, Turns::Any);
        let effect = |square: usize| {
            let steps = u8::from(!engine.puzzle().is_hole(square));
            let checks = engine.checks(&board.spread(&[square as u32], [steps]));
            (0..).zip(checks).filter(|&(_, steps)| steps > 0).collect()
        };
        let checks = engine.checks(&board.zeros()).len();
        let orders = engine.table.image_orders();
        let image =
            (1..=MAX_BASIS).contains(&(orders.len() * board.len)).then(|| -> Box<dyn Part> {
                let basis = engine.table.image_basis();
                if board.colours == 2 {
                    return Box::new(BitPart::new(
                        Columns::of_vectors(&basis, board.len),
                        &weights,
                    ));
                }
                let vectors = basis.iter().map(|vector| bytes(vector).to_vec());
                Box::new(ColourPart::new(vectors.zip(orders).collect(), &weights))
            });
        Self {
            nearest: Nearest::new(&weights, checks, (0..board.len).map(effect).collect()),
            image,
        }
    }

    /// What to add to a packed board, and how many squares any repair must change. It gets the
    /// `budget`, unless it has a deadline or trying all solvable boards is within `search_limit`.
    pub fn repair(
        &self,
        engine: &Engine,
        board: &[u64],
        search: Search,
        [budget, search_limit]: [f64; 2],
    ) -> Result<(Vec<u64>, usize), Error> {
        let cleared = engine.cleared(board);
        let goals = engine.puzzle().goals();
        let changes =
            Vec::from_iter(goals.iter().map(|goal| engine.board.difference(goal, &cleared)));
        let image = self.image.as_deref();
        let is_within_limit =
            image.is_some_and(|image| image.cost() * goals.len() as f64 <= search_limit);
        let work =
            if is_within_limit || search.deadline.is_some() { f64::INFINITY } else { budget };
        Ok(self.nearest.find(&changes, image, work, search)?)
    }
}
