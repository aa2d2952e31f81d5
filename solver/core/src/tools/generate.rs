//! Which boards a seed gives. This rule is promised for good.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::difficulty::{self, Difficulty, GenerateError};
use super::random::RandomBoards;
use crate::boards::Boards;
use crate::progress::Progress;
use crate::rng::Rng;
use crate::solve::{Solver, Table};

/// An endless list of solvable boards.
///
/// A seed gives the same list on every platform and in every release. Iterate over it, or give
/// each thread a clone and let it ask for its own [`boards`](Self::boards).
///
/// ```
/// use pionki_core::{Generator, Progress, Table};
///
/// let table = Table::pio();
/// for board in Generator::with_moves(&table, 7, 10..=12, &Progress::default())?.take(3) {
///     let solution = table.solve(&board?)?.expect("generated boards are solvable");
///     assert!((10..=12).contains(&solution.moves().len()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Generator {
    table: Table,
    seed: u64,
    source: Source,
    /// The boards made last, and their places in the list.
    words: Vec<u64>,
    held: Range<u64>,
    /// The place of the board that the iterator gives next.
    next: u64,
}

#[derive(Clone)]
enum Source {
    /// Stream `i` of the seed gives run `i` of the boards.
    Random(Arc<RandomBoards>),
    /// Stream `i` gives board `i`.
    Difficulty(Arc<Difficulty>, Box<difficulty::Scratch>),
}

impl Generator {
    /// Boards of any difficulty. Every solvable board is equally likely.
    pub fn new(table: &Table, seed: u64) -> Self {
        Self::from_source(table, seed, Source::Random(RandomBoards::new(table).into()))
    }

    /// Boards whose true minimum lies in a range. The difficulties are equally likely, up to the
    /// highest that a short search finds. `progress` shows that search, and can cancel it.
    ///
    /// # Errors
    ///
    /// If that search finds no board in the range.
    pub fn with_moves(
        table: &Table,
        seed: u64,
        moves: RangeInclusive<usize>,
        progress: &Progress,
    ) -> Result<Self, GenerateError> {
        let difficulty = Difficulty::new(table, moves, progress)?;
        let scratch = difficulty::Scratch::new(Solver::new(table));
        Ok(Self::from_source(table, seed, Source::Difficulty(difficulty.into(), scratch.into())))
    }

    fn from_source(table: &Table, seed: u64, source: Source) -> Self {
        Self { table: table.clone(), seed, source, words: Vec::new(), held: 0..0, next: 0 }
    }

    /// Asking for boards in runs of this length, from 0 on, wastes no work.
    pub fn run_len(&self) -> u64 {
        match &self.source {
            Source::Random(random) => random.per_stream() as u64,
            Source::Difficulty(..) => (2e-6 / self.table.search_seconds()).max(1.0) as u64,
        }
    }

    /// The boards at these places of the list, counted from 0. They are all held in memory,
    /// so ask for a long list piece by piece.
    ///
    /// # Errors
    ///
    /// Only [`GenerateError::TooHard`], from a generator [with moves](Self::with_moves) whose table
    /// is [past the search limit](Table::is_past_search_limit).
    pub fn boards(&mut self, places: Range<u64>) -> Result<Boards<'_>, GenerateError> {
        let packing = self.table.engine().board;
        if places.is_empty() {
            return Ok(Boards { packing, words: &[] });
        }
        if places.start < self.held.start || places.end > self.held.end {
            self.make(places.clone())?;
        }
        let offset = |place: u64| (place - self.held.start) as usize * packing.words();
        Ok(Boards { packing, words: &self.words[offset(places.start)..offset(places.end)] })
    }

    fn make(&mut self, mut places: Range<u64>) -> Result<(), GenerateError> {
        self.held = 0..0;
        let (words, run_len) = (self.table.engine().board.words(), self.run_len());
        if let Source::Random(_) = self.source {
            places.start -= places.start % run_len;
        }
        self.words.resize((places.end - places.start) as usize * words, 0);
        match &mut self.source {
            Source::Random(random) => {
                let runs = self.words.chunks_mut(run_len as usize * words);
                for (boards, stream) in runs.zip(places.start / run_len..) {
                    random.fill(&mut Rng::new(self.seed, stream), boards);
                }
            }
            Source::Difficulty(difficulty, scratch) => {
                for (board, stream) in self.words.chunks_exact_mut(words).zip(places.clone()) {
                    difficulty.make(&mut Rng::new(self.seed, stream), scratch, board)?;
                }
            }
        }
        self.held = places;
        Ok(())
    }
}

impl Iterator for Generator {
    type Item = Result<Vec<u8>, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (place, run_len) = (self.next, self.run_len());
        self.next = place.checked_add(1)?;
        if !self.held.contains(&place)
            && let Err(error) = self.make(place..(place - place % run_len).saturating_add(run_len))
        {
            return Some(Err(error));
        }
        self.boards(place..place + 1).map(|boards| boards.iter().next()).transpose()
    }
}
