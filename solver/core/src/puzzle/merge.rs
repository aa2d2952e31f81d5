//! A puzzle without the moves that a shortest solution can do without.

use std::collections::HashSet;

use super::definition::Puzzle;

impl Puzzle {
    /// The squares that a move changes, rising, each with its steps below the number of colours.
    pub(crate) fn steps_of(&self, slot: usize) -> Vec<(u16, u8)> {
        let (mut squares, colours) = (self.reach(slot), usize::from(self.colours()));
        squares.sort();
        let steps =
            squares.chunk_by(|a, b| a == b).map(|same| (same[0], (same.len() % colours) as u8));
        steps.filter(|&(_, steps)| steps > 0).collect()
    }

    /// The puzzle that keeps only the first cheapest of equal moves and none that does nothing,
    /// with the slots of the kept moves here. `None` if it would keep all moves or none.
    ///
    /// Presses of another equal move can go to the kept one, which never makes them dearer.
    pub(crate) fn merged(&self) -> Option<(Self, Vec<u16>)> {
        let cost = |slot: usize| self.costs().map_or(1, |costs| usize::from(costs[slot]));
        let mut seen: HashSet<Vec<(u16, u8)>> = HashSet::from([Vec::new()]);
        let mut kept = Vec::from_iter(self.real_moves());
        kept.sort_by_key(|&slot| cost(slot));
        kept.retain(|&slot| seen.insert(self.steps_of(slot)));
        if kept.len() == self.real_moves().count() {
            return None;
        }
        kept.sort_unstable();
        let builder = Self::builder(self.rows(), self.cols())
            .symbols(self.symbols())
            .holes(self.holes())
            .any_colour(self.any_colour())
            .goal(self.goal.clone())
            .moves(kept.iter().filter_map(|slot| self.squares_of(slot + 1)))
            .costs(kept.iter().map(|&slot| cost(slot)))
            .turns(self.turns());
        Some((builder.build().ok()?, kept.into_iter().map(|slot| slot as u16).collect()))
    }
}
