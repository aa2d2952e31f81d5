//! The way to solve any board, in either arithmetic: look it up, then for each goal within reach
//! minimise each part of the kernel, and keep the shortest result.

use std::time::{Duration, Instant};

use super::{Engine, Solutions, Verdict};
use crate::arch::Backend;
use crate::packing::Packing;
use crate::puzzle::Puzzle;
use crate::search::{self, LONG_WORK, Part, Search};

/// The lookups of one kind of table. A board's *image* is linear in the board, and two images
/// tell whether moves lead from one board to the other, and which.
pub trait Arithmetic: Send + Sync {
    type Part: Part;

    fn image_words(&self) -> usize;

    /// Estimated seconds for one lookup.
    fn cost(&self) -> f64;

    fn look_up(&self, backend: Backend, board: &[u64], image: &mut [u64]);

    /// Sets `moves` to some solution, or returns false if there is none. `work` is as long as an image.
    fn first_solution(
        &self,
        backend: Backend,
        board: &[u64],
        goal: &[u64],
        work: &mut [u64],
        moves: &mut [u64],
    ) -> bool;

    /// Sets a weight for each square that proves the goal out of reach, or returns false if it is not.
    fn proof(&self, board: &[u64], goal: &[u64], weights: &mut [u8]) -> bool;

    fn parts(&self) -> Vec<Self::Part>;

    fn image(&self, board: &[u64]) -> Vec<u64> {
        let mut image = vec![0; self.image_words()];
        self.look_up(Backend::detect(), board, &mut image);
        image
    }
}

/// [`General`] without its type parameter.
pub trait Method: Send + Sync {
    fn cost(&self) -> f64;
    fn solve(&self, engine: &Engine, boards: &[u64], out: &mut Solutions);
    fn disprove(
        &self,
        backend: Backend,
        board: &[u64],
        scratch: &mut Scratch,
        each: &mut dyn FnMut(usize, &[u8]),
    );
    fn links_between_goals(&self, moves: Packing) -> Vec<Vec<u64>>;
}

#[derive(Default)]
pub struct Scratch {
    image: Vec<u64>,
    work: Vec<u64>,
    trial: Vec<u64>,
    weights: Vec<u8>,
    search: search::Scratch,
}

pub struct General<A: Arithmetic> {
    arithmetic: A,
    squares: usize,
    /// The image of each goal.
    goals: Vec<Vec<u64>>,
    /// How many goals a solvable board can reach. It is the same for all.
    goals_at_once: usize,
    /// Cheapest first.
    parts: Vec<A::Part>,
}

impl<A: Arithmetic> General<A> {
    pub fn new(puzzle: &Puzzle, arithmetic: A) -> Self {
        let goals: Vec<Vec<u64>> =
            puzzle.goals().iter().map(|goal| arithmetic.image(goal)).collect();
        let mut weights = vec![0; puzzle.squares()];
        let goals_at_once =
            goals.iter().filter(|goal| !arithmetic.proof(&goals[0], goal, &mut weights)).count();
        let mut parts = arithmetic.parts();
        parts.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        Self { arithmetic, squares: puzzle.squares(), goals, goals_at_once, parts }
    }

    #[inline(always)]
    fn solve_one(
        &self,
        engine: &Engine,
        board: &[u64],
        moves: &mut [u64],
        scratch: &mut Scratch,
    ) -> Verdict {
        let Scratch { image, work, trial, search: memory, .. } = scratch;
        let search = Search { backend: engine.backend, deadline: None, progress: &engine.progress };
        let mut clock = engine.time_limit.map(|limit| Clock {
            start: Instant::now(),
            limit,
            searches_left: self.goals_at_once
                * self.parts.iter().filter(|part| part.cost() >= LONG_WORK).count(),
        });
        self.arithmetic.look_up(engine.backend, board, image);
        let (mut best, mut proved) = (None, true);
        for (goal, goal_image) in self.goals.iter().enumerate() {
            if !self.arithmetic.first_solution(engine.backend, image, goal_image, work, trial) {
                continue;
            }
            for part in &self.parts {
                proved &= match &mut clock {
                    Some(clock) if part.cost() >= LONG_WORK => {
                        clock.search(part, engine.moves, trial, memory, search)
                    }
                    _ => part.minimise(trial, memory, search),
                };
            }
            let count = engine.moves.total(trial);
            if best.is_none_or(|(least, _)| count < least) {
                best = Some((count, goal));
                moves.copy_from_slice(trial);
            }
        }
        match best {
            Some((count, goal)) if proved || count == 0 => Verdict::proved(goal),
            Some((_, goal)) => Verdict::unproved(goal),
            None => {
                moves.fill(0);
                Verdict::IMPOSSIBLE
            }
        }
    }
}

impl<A: Arithmetic> Method for General<A> {
    fn cost(&self) -> f64 {
        let search: f64 = self.parts.iter().map(Part::cost).sum();
        self.arithmetic.cost() + self.goals_at_once as f64 * search
    }

    fn solve(&self, engine: &Engine, boards: &[u64], out: &mut Solutions) {
        let Solutions { moves, verdicts, scratch } = out;
        scratch.image.resize(self.arithmetic.image_words(), 0);
        scratch.work.resize(self.arithmetic.image_words(), 0);
        scratch.trial.resize(engine.moves.words(), 0);
        let outputs = moves.chunks_exact_mut(engine.moves.words()).zip(verdicts);
        engine.backend.run(
            #[inline(always)]
            || {
                for (board, (moves, verdict)) in
                    boards.chunks_exact(engine.board.words()).zip(outputs)
                {
                    *verdict = self.solve_one(engine, board, moves, scratch);
                }
            },
        );
    }

    fn disprove(
        &self,
        backend: Backend,
        board: &[u64],
        scratch: &mut Scratch,
        each: &mut dyn FnMut(usize, &[u8]),
    ) {
        scratch.image.resize(self.arithmetic.image_words(), 0);
        scratch.weights.resize(self.squares, 0);
        self.arithmetic.look_up(backend, board, &mut scratch.image);
        for (goal, goal_image) in self.goals.iter().enumerate() {
            if self.arithmetic.proof(&scratch.image, goal_image, &mut scratch.weights) {
                each(goal, &scratch.weights);
            }
        }
    }

    fn links_between_goals(&self, packing: Packing) -> Vec<Vec<u64>> {
        let mut work = vec![0; self.arithmetic.image_words()];
        let link = |goal: &Vec<u64>| {
            let mut moves = packing.zeros();
            self.arithmetic
                .first_solution(Backend::Portable, &self.goals[0], goal, &mut work, &mut moves)
                .then_some(moves)
        };
        self.goals.iter().filter_map(link).collect()
    }
}

/// Shares one board's time limit among its long searches.
struct Clock {
    start: Instant,
    limit: Duration,
    searches_left: usize,
}

impl Clock {
    /// Minimises a part if the time may be enough, and otherwise spends it on the best effort.
    /// Returns whether the result is proved.
    fn search(
        &mut self,
        part: &impl Part,
        packing: Packing,
        moves: &mut [u64],
        memory: &mut search::Scratch,
        search: Search,
    ) -> bool {
        // The estimate is for one machine, and another may be this much faster.
        const BENEFIT_OF_DOUBT: f64 = 3.0;
        let time =
            self.limit.saturating_sub(self.start.elapsed()) / self.searches_left.max(1) as u32;
        self.searches_left = self.searches_left.saturating_sub(1);
        if part.is_unused(moves) {
            return true;
        }
        search.progress.start(0);
        let now = Instant::now();
        let within = |time: Duration| Search { deadline: now.checked_add(time), ..search };
        let needed = part.cost() / crate::parallel::threads() as f64;
        if needed > BENEFIT_OF_DOUBT * time.as_secs_f64() && !part.may_finish_early() {
            part.improve(moves, within(time));
            return part.is_unused(moves);
        }
        // An exact search that is cut short has seen only a sample, so take out some insurance.
        let mut fallback = moves.to_vec();
        part.improve(
            &mut fallback,
            within(Duration::from_secs_f64(needed.min(time.as_secs_f64()).min(1.0) / 16.0)),
        );
        let finished = part.minimise(moves, memory, within(time));
        if !finished && packing.total(&fallback) < packing.total(moves) {
            moves.copy_from_slice(&fallback);
        }
        finished
    }
}
