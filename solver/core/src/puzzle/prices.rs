//! What moves cost, where that is not one for each step.

use std::sync::Arc;

use super::turns::Turns;
use crate::packing::Packing;

/// The cost of each move and number of steps.
#[derive(Clone)]
pub struct Prices {
    pub packing: Packing,
    /// For each slot. `None` if all are 1.
    costs: Option<Arc<[u16]>>,
    /// How often each number of steps counts.
    times: [u8; 16],
    /// Whether every step costs 1, so that a solution's cost is its length.
    pub are_plain: bool,
}

impl Prices {
    pub fn new(packing: Packing, costs: Option<Arc<[u16]>>, turns: Turns) -> Self {
        let times = std::array::from_fn(|steps| match turns {
            _ if steps >= packing.colours.into() => 0,
            Turns::Any => steps.min(1) as u8,
            _ => turns.signed(steps as u8, packing.colours).unsigned_abs(),
        });
        let are_plain = costs.is_none() && (turns == Turns::Forward || packing.colours == 2);
        Self { packing, costs, times, are_plain }
    }

    #[inline(always)]
    pub fn of(&self, slot: usize, steps: u8) -> u32 {
        self.costs.as_ref().map_or(1, |costs| u32::from(costs[slot]))
            * u32::from(self.times[usize::from(steps % 16)])
    }

    /// The most that a move can cost.
    pub fn most(&self, slot: usize) -> u32 {
        (0..self.packing.colours).map(|steps| self.of(slot, steps)).max().unwrap_or(0)
    }

    /// The cost of a packed solution.
    #[inline(always)]
    pub fn total(&self, moves: &[u64]) -> usize {
        if self.are_plain { self.packing.total(moves) } else { self.add_up(moves) }
    }

    fn add_up(&self, moves: &[u64]) -> usize {
        (0..self.packing.len)
            .map(|slot| self.of(slot, self.packing.get(moves, slot)) as usize)
            .sum()
    }

    /// The least that a solution costs, if it makes any move.
    pub fn least(&self) -> usize {
        self.costs.as_ref().and_then(|costs| costs.iter().min()).map_or(1, |&cost| cost.into())
    }
}
