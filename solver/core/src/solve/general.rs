//! The way to solve any board, in either arithmetic: look it up, then for each goal within reach
//! minimise each part of the kernel, and keep the shortest result.

use std::time::Duration;

use web_time::Instant;

use super::arithmetic::Arithmetic;
use crate::arch::Backend;
use crate::packing::Packing;
use crate::progress::Progress;
use crate::puzzle::Puzzle;
use crate::search::{self, LONG_WORK, Part, Search};
use crate::verdict::Verdict;

/// What a caller may choose about a search.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The most time for one board.
    pub time_limit: Option<Duration>,
    pub progress: Progress,
}

/// Where the answers to some boards go.
pub struct Output<'a> {
    /// A packed set of moves for each board; none are made on an impossible one.
    pub moves: &'a mut [u64],
    pub verdicts: &'a mut [Verdict],
    /// Each board that is solved but not proved minimal, with its lower bound.
    pub bounds: &'a mut Vec<(usize, usize)>,
}

/// [`General`] without its type parameter.
pub trait Method: Send + Sync {
    fn cost(&self) -> f64;
    fn may_finish_early(&self) -> bool;
    fn solve(&self, boards: &[u64], options: &Options, scratch: &mut Scratch, out: Output);
    fn disprove(&self, board: &[u64], scratch: &mut Scratch, each: &mut dyn FnMut(usize, &[u8]));
    fn links_between_goals(&self) -> Vec<Vec<u64>>;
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
    backend: Backend,
    board: Packing,
    moves: Packing,
    /// The image of each goal.
    goals: Vec<Vec<u64>>,
    /// How many goals a solvable board can reach. It is the same for all.
    goals_at_once: usize,
    /// Cheapest first.
    parts: Vec<A::Part>,
}

impl<A: Arithmetic> General<A> {
    pub fn new(puzzle: &Puzzle, arithmetic: A, backend: Backend) -> Self {
        let goals: Vec<Vec<u64>> =
            puzzle.goals().iter().map(|goal| arithmetic.image(goal)).collect();
        let mut weights = vec![0; puzzle.squares()];
        let goals_at_once =
            goals.iter().filter(|goal| !arithmetic.proof(&goals[0], goal, &mut weights)).count();
        let mut parts = arithmetic.parts();
        parts.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        let (board, moves) = (puzzle.board_packing(), puzzle.move_packing());
        Self { arithmetic, backend, board, moves, goals, goals_at_once, parts }
    }

    /// Returns the verdict, and a number of moves that the board needs at least.
    #[inline(always)]
    fn solve_one(
        &self,
        options: &Options,
        board: &[u64],
        moves: &mut [u64],
        scratch: &mut Scratch,
    ) -> (Verdict, usize) {
        let Scratch { image, work, trial, search: memory, .. } = scratch;
        let search = Search {
            backend: self.backend,
            deadline: None,
            progress: &options.progress,
            is_inner: false,
        };
        let mut clock = options.time_limit.map(|limit| Clock {
            start: Instant::now(),
            limit,
            searches_left: self.goals_at_once
                * self.parts.iter().filter(|part| part.cost() >= LONG_WORK).count(),
        });
        self.arithmetic.look_up(self.backend, board, image);
        let (mut best, mut at_least) = (None, usize::MAX);
        for (goal, goal_image) in self.goals.iter().enumerate() {
            if !self.arithmetic.first_solution(self.backend, image, goal_image, work, trial) {
                continue;
            }
            let mut finished = true;
            for part in &self.parts {
                finished &= match &mut clock {
                    Some(clock) if part.cost() >= LONG_WORK => {
                        clock.search(part, self.moves, trial, memory, search)
                    }
                    _ => part.minimise(trial, memory, search),
                };
            }
            let count = self.moves.total(trial);
            at_least = at_least.min(if finished { count } else { count.min(1) });
            if best.is_none_or(|(least, _)| count < least) {
                best = Some((count, goal));
                moves.copy_from_slice(trial);
            }
        }
        match best {
            Some((count, goal)) => (Verdict::of_bounds(goal, at_least, count), at_least),
            None => {
                moves.fill(0);
                (Verdict::IMPOSSIBLE, 0)
            }
        }
    }
}

impl<A: Arithmetic> Method for General<A> {
    fn cost(&self) -> f64 {
        let search: f64 = self.parts.iter().map(Part::cost).sum();
        self.arithmetic.cost() + self.goals_at_once as f64 * search
    }

    fn may_finish_early(&self) -> bool {
        self.parts.iter().any(Part::may_finish_early)
    }

    fn solve(&self, boards: &[u64], options: &Options, scratch: &mut Scratch, out: Output) {
        let Output { moves, verdicts, bounds } = out;
        scratch.image.resize(self.arithmetic.image_words(), 0);
        scratch.work.resize(self.arithmetic.image_words(), 0);
        scratch.trial.resize(self.moves.words(), 0);
        let outputs = moves.chunks_exact_mut(self.moves.words()).zip(verdicts);
        self.backend.run(
            #[inline(always)]
            || {
                for (index, (board, (moves, verdict))) in
                    boards.chunks_exact(self.board.words()).zip(outputs).enumerate()
                {
                    let at_least;
                    (*verdict, at_least) = self.solve_one(options, board, moves, scratch);
                    if !verdict.is_minimal() && !verdict.is_impossible() {
                        bounds.push((index, at_least));
                    }
                }
            },
        );
    }

    fn disprove(&self, board: &[u64], scratch: &mut Scratch, each: &mut dyn FnMut(usize, &[u8])) {
        scratch.image.resize(self.arithmetic.image_words(), 0);
        scratch.weights.resize(self.board.len, 0);
        self.arithmetic.look_up(self.backend, board, &mut scratch.image);
        for (goal, goal_image) in self.goals.iter().enumerate() {
            if self.arithmetic.proof(&scratch.image, goal_image, &mut scratch.weights) {
                each(goal, &scratch.weights);
            }
        }
    }

    fn links_between_goals(&self) -> Vec<Vec<u64>> {
        let mut work = vec![0; self.arithmetic.image_words()];
        let link = |goal: &Vec<u64>| {
            let mut moves = self.moves.zeros();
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
