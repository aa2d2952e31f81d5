//! Random costs for a game, and least costs by trying everything.

use std::collections::BTreeMap;

use pionki_base::rng::Rng;

use crate::game::{Board, Game, Moves, Simulator};

#[derive(Clone, Debug)]
pub struct Prices {
    /// By a move's number, less 1.
    pub costs: Vec<usize>,
    pub turns: &'static str,
    pub colours: usize,
}

impl Prices {
    /// Costs from `least` to `most`.
    pub fn between(
        game: &Game,
        [least, most]: [usize; 2],
        turns: &'static str,
        rng: &mut Rng,
    ) -> Self {
        let slots =
            if let Moves::Listed(moves) = &game.moves { moves.len() } else { game.squares() };
        let costs = (0..slots).map(|_| least + rng.below(most - least + 1)).collect();
        Self { costs, turns, colours: game.colours().into() }
    }

    /// None at all one time in three. Otherwise they may be equal, free, small, large, or have a
    /// common factor.
    pub fn any(game: &Game, rng: &mut Rng) -> Self {
        if rng.below(3) == 0 {
            return Self::between(game, [1, 1], "forward", rng);
        }
        let range = [[1, 1], [0, 2], [1, 9], [1, 100], [0, 1000], [900, 1000]][rng.below(6)];
        let mut this = Self::between(game, range, ["forward", "both", "any"][rng.below(3)], rng);
        let factor = if range[1] < 10 { 1 + rng.below(3) } else { 1 };
        this.costs.iter_mut().for_each(|cost| *cost *= factor);
        this
    }

    pub fn definition(&self, game: &Game) -> String {
        format!("{}costs = {:?}\nturns = '{}'\n", game.definition(), self.costs, self.turns)
    }

    /// Of moves in rising order, each as often as it steps forward.
    pub fn cost(&self, moves: &[usize]) -> usize {
        let times = |steps: usize| match self.turns {
            "any" => 1,
            "both" => steps.min(self.colours - steps),
            _ => steps,
        };
        moves.chunk_by(|a, b| a == b).map(|same| self.costs[same[0] - 1] * times(same.len())).sum()
    }

    /// The least cost of every solvable board. It allows one move after another.
    pub fn least_costs(&self, simulator: &Simulator) -> BTreeMap<Board, usize> {
        let mut least = BTreeMap::from_iter(simulator.goals.iter().map(|goal| (goal.clone(), 0)));
        for &number in simulator.buttons.keys() {
            for (mut board, before) in least.clone() {
                for steps in 1..self.colours {
                    board = simulator.unplay(&board, &[number]);
                    let known = least.entry(board.clone()).or_insert(usize::MAX);
                    *known = (before + self.cost(&vec![number; steps])).min(*known);
                }
            }
        }
        least
    }
}
