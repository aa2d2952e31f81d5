//! Textbook elimination over GF(2), and a Gray-code walk through all solutions.

use crate::game::Simulator;

pub type Bits = Vec<u64>;

pub fn bits(len: usize, members: impl IntoIterator<Item = usize>) -> Bits {
    let mut set = vec![0; len.div_ceil(64)];
    members.into_iter().for_each(|at| set[at / 64] ^= 1 << (at % 64));
    set
}

pub fn bits_of(board: &[u8]) -> Bits {
    bits(board.len(), (0..board.len()).filter(|&at| board[at] == 1))
}

/// The members, counted from 1.
pub fn numbers(set: &[u64]) -> Vec<usize> {
    (1..=64 * set.len()).filter(|number| has(set, number - 1)).collect()
}

fn has(set: &[u64], at: usize) -> bool {
    set[at / 64] >> (at % 64) & 1 == 1
}

#[inline(always)]
fn add(set: &mut [u64], other: &[u64]) {
    set.iter_mut().zip(other).for_each(|(word, other)| *word ^= other);
}

pub struct Echelon {
    /// A leading square, a change with it, and the moves that make that change.
    rows: Vec<(usize, Bits, Bits)>,
    pub kernel: Vec<Bits>,
    goals: Vec<Bits>,
    slots: usize,
}

impl Echelon {
    pub fn new(simulator: &Simulator) -> Self {
        let squares = simulator.goals[0].len();
        let slots = simulator.buttons.keys().copied().max().unwrap_or(0);
        let goals = simulator.goals.iter().map(|goal| bits_of(goal)).collect();
        let mut this = Self { rows: Vec::new(), kernel: Vec::new(), goals, slots };
        for (number, reach) in &simulator.buttons {
            let mut change = bits(squares, reach.iter().map(|square| square - 1));
            let mut moves = bits(slots, [number - 1]);
            this.reduce(&mut change, &mut moves);
            match (0..squares).find(|&at| has(&change, at)) {
                Some(lead) => this.rows.push((lead, change, moves)),
                None => this.kernel.push(moves),
            }
        }
        this
    }

    pub fn rank(&self) -> usize {
        self.rows.len()
    }

    fn reduce(&self, change: &mut [u64], moves: &mut [u64]) {
        for (lead, row_change, row_moves) in &self.rows {
            if has(change, *lead) {
                add(change, row_change);
                add(moves, row_moves);
            }
        }
    }

    /// Some solution for each goal within reach.
    pub fn solutions(&self, board: &[u8]) -> Vec<Bits> {
        let solve = |goal: &Bits| {
            let mut change = bits_of(board);
            let mut moves = bits(self.slots, []);
            add(&mut change, goal);
            self.reduce(&mut change, &mut moves);
            change.iter().all(|&word| word == 0).then_some(moves)
        };
        self.goals.iter().filter_map(solve).collect()
    }

    /// How many moves each of the board's solutions has, rising.
    pub fn lengths(&self, board: &[u8]) -> Vec<u32> {
        let mut all = self.solutions(board);
        for vector in &self.kernel {
            for earlier in 0..all.len() {
                let mut sum = all[earlier].clone();
                add(&mut sum, vector);
                all.push(sum);
            }
        }
        let mut lengths = Vec::from_iter(
            all.iter().map(|moves| moves.iter().map(|word| word.count_ones()).sum()),
        );
        lengths.sort_unstable();
        lengths
    }

    /// The least cost, weighing every solution. `costs` are by a move's number, less 1.
    pub fn least_cost(&self, board: &[u8], costs: &[usize]) -> Option<usize> {
        let vectors = Vec::from_iter(self.kernel.iter().map(|vector| numbers(vector)));
        let cheapest = |moves: Bits| {
            let mut is_made = Vec::from_iter((0..self.slots).map(|at| has(&moves, at)));
            let mut cost: usize = numbers(&moves).iter().map(|number| costs[number - 1]).sum();
            let mut least = cost;
            for step in 1..1u64 << vectors.len() {
                for at in vectors[step.trailing_zeros() as usize].iter().map(|number| number - 1) {
                    is_made[at] ^= true;
                    cost = cost + costs[at] * usize::from(is_made[at])
                        - costs[at] * usize::from(!is_made[at]);
                }
                least = least.min(cost);
            }
            least
        };
        self.solutions(board).into_iter().map(cheapest).min()
    }

    /// The fewest moves, weighing every solution.
    #[inline(always)]
    pub fn minimum(&self, board: &[u8]) -> Option<usize> {
        let mut least = None;
        for mut moves in self.solutions(board) {
            let mut lightest = moves.iter().map(|word| word.count_ones()).sum::<u32>();
            for step in 1..1u64 << self.kernel.len() {
                let mut weight = 0;
                for (word, other) in
                    moves.iter_mut().zip(&self.kernel[step.trailing_zeros() as usize])
                {
                    *word ^= other;
                    weight += word.count_ones();
                }
                lightest = lightest.min(weight);
            }
            least = Some(least.unwrap_or(usize::MAX).min(lightest as usize));
        }
        least
    }
}
