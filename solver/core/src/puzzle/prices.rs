//! What moves cost, where that is not one for each step.

use std::str::FromStr;
use std::sync::Arc;

use super::error::{PuzzleError, PuzzleKey};
use crate::packing::Packing;
use crate::wording::quoted;

/// How the steps of one move are counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turns {
    /// Each step counts, and there is no way back.
    #[default]
    Forward,
    /// A step back counts as one forward does.
    Both,
    /// Any number of steps counts as one.
    Any,
}

impl Turns {
    /// The name that definitions use, and that [`str::parse`] takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Forward => "forward",
            Self::Both => "both",
            Self::Any => "any",
        }
    }

    /// The cheapest way to make so many steps forward, which are fewer than the colours. Steps
    /// back are negative.
    pub fn signed(self, steps: u8, colours: u8) -> i8 {
        steps as i8 - if self == Self::Both && 2 * steps > colours { colours as i8 } else { 0 }
    }
}

impl FromStr for Turns {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Self, PuzzleError> {
        [Self::Forward, Self::Both, Self::Any]
            .into_iter()
            .find(|turns| turns.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| {
                let cause =
                    format!("{} is no way to turn; choose forward, both or any", quoted(name));
                PuzzleError::new(PuzzleKey::Turns, &[], cause)
            })
    }
}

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
