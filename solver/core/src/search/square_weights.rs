//! A lower bound from weighting the squares.
//!
//! A square that is `d` steps short must be advanced at least `d` times. So if no move advances
//! squares of more than one unit of weight in all, a solution needs as many moves as the weighted
//! sum of those steps. The best weights are the dual of a linear programme, which is approached
//! here by primal-dual gradient steps (Chambolle and Pock). Those only *suggest* weights: they are
//! rounded, scaled down until every move keeps its limit, and added up in integers.
//!
//! The programme's own solution is a guess at the presses. After the last round, the weights go
//! on to prune a search that branches on wrong squares.

use super::bounds::Bounds;
use super::branching::{Branching, UNIT};
use super::conditions::Search;
use super::incidence::{Incidence, LazyIncidence};
use super::method::{Method, Step};

/// The gradient steps of each round.
const ROUNDS: [usize; 6] = [0, 30, 60, 120, 240, 480];

pub struct SquareWeights<'a> {
    incidence: &'a LazyIncidence,
    round: usize,
    /// The steps that each square is short.
    needed: Vec<u8>,
    presses: Vec<f32>,
    weights: Vec<f32>,
    /// The best rounded weights, after the weighted sum that they give.
    best: (u64, Vec<u32>),
    branching: Option<Branching<'a>>,
}

impl<'a> SquareWeights<'a> {
    pub fn new(incidence: &'a LazyIncidence) -> Self {
        Self {
            incidence,
            round: 0,
            needed: Vec::new(),
            presses: Vec::new(),
            weights: Vec::new(),
            best: (0, Vec::new()),
            branching: None,
        }
    }

    fn descend(&mut self, incidence: &Incidence, steps: usize, search: Search) {
        let rate = |entries: &Vec<(u16, u8)>| {
            1.0 / entries.iter().map(|&(_, steps)| f32::from(steps)).sum::<f32>().max(1.0)
        };
        let [move_rates, square_rates] = [&incidence.squares_of, &incidence.moves_of]
            .map(|lists| Vec::from_iter(lists.iter().map(rate)));
        let mut ahead = self.presses.clone();
        for _ in (0..steps).take_while(|_| !search.is_over()) {
            for (slot, squares) in incidence.squares_of.iter().enumerate() {
                let before = self.presses[slot];
                self.presses[slot] = (before
                    + BALANCE * move_rates[slot] * (dot(squares, &self.weights) - 1.0))
                    .max(0.0);
                ahead[slot] = 2.0 * self.presses[slot] - before;
            }
            for (square, moves) in incidence.moves_of.iter().enumerate() {
                let short = f32::from(self.needed[square]) - dot(moves, &ahead);
                self.weights[square] =
                    (self.weights[square] + square_rates[square] / BALANCE * short).max(0.0);
            }
        }
    }

    /// The weights in units of [`UNIT`], each divided by the heaviest load of its moves. That keeps
    /// every move's load within one unit.
    fn rounded(&self, incidence: &Incidence) -> Vec<u32> {
        let whole: Vec<u64> =
            self.weights.iter().map(|weight| (weight.min(16.0) * UNIT as f32) as u64).collect();
        let load = |squares: &Vec<(u16, u8)>| {
            squares
                .iter()
                .map(|&(square, steps)| whole[usize::from(square)] * u64::from(steps))
                .sum()
        };
        let loads: Vec<u64> = incidence.squares_of.iter().map(load).collect();
        let scaled = |(weight, moves): (&u64, &Vec<(u16, u8)>)| {
            let heaviest = moves.iter().map(|&(slot, _)| loads[usize::from(slot)]).max();
            (weight * UNIT).checked_div(heaviest.unwrap_or(0)).unwrap_or(0) as u32
        };
        whole.iter().zip(&incidence.moves_of).map(scaled).collect()
    }
}

/// How much faster the presses move than the weights, which are that much smaller.
const BALANCE: f32 = 8.0;

#[inline(always)]
fn dot(entries: &[(u16, u8)], values: &[f32]) -> f32 {
    entries.iter().map(|&(at, steps)| f32::from(steps) * values[usize::from(at)]).sum()
}

impl Method for SquareWeights<'_> {
    fn next(&self, bounds: &Bounds) -> Option<Step> {
        if let Some(branching) = &self.branching {
            return branching.next(bounds);
        }
        let passes = ROUNDS[self.round] + if self.round == 0 { 20 } else { 4 };
        Some(Step {
            cost: 1e-6 + 2e-9 * (passes * self.incidence.entries) as f64,
            share: 1.0,
            can_stop: true,
        })
    }

    fn run(&mut self, bounds: &mut Bounds, search: Search) -> f64 {
        if let Some(branching) = &mut self.branching {
            return branching.run(bounds, search);
        }
        let (incidence, packing) = (self.incidence.get(), bounds.packing);
        if self.round == 0 {
            self.needed = incidence.change(&packing.unpack(bounds.best()));
            self.presses = vec![0.0; packing.len];
            self.weights = vec![1.0; self.needed.len()];
            self.weights = self
                .rounded(incidence)
                .into_iter()
                .map(|weight| weight as f32 / UNIT as f32)
                .collect();
        }
        self.descend(incidence, ROUNDS[self.round], search);
        let weights = self.rounded(incidence);
        let sum = weights
            .iter()
            .zip(&self.needed)
            .map(|(&weight, &steps)| u64::from(weight) * u64::from(steps))
            .sum();
        if sum >= self.best.0 {
            self.best = (sum, weights);
        }
        bounds.raise(sum.div_ceil(UNIT) as usize);

        if self.round > 0 {
            let guess: Vec<u8> = self
                .presses
                .iter()
                .map(|presses| ((presses + 0.5) as u8).min(packing.colours - 1))
                .collect();
            match incidence.change(&guess) == self.needed {
                true => bounds.offer(&packing.pack(&guess)),
                false => bounds.guess = Some(packing.pack(&guess)),
            }
        }
        self.round += 1;
        if self.round == ROUNDS.len() {
            self.branching = Some(Branching::new(
                incidence,
                self.needed.clone(),
                std::mem::take(&mut self.best.1),
            ));
        }
        0.0
    }
}
