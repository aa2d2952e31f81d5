//! Turns finished rows into data sets.

use std::sync::Arc;

use super::advice::{self, Retry};
use super::board::PartialBoard;
use super::class::Context;
use super::shape::Shape;
use crate::puzzle::Puzzle;
use crate::text::batch::{Batch, Origin};
use crate::text::fault::{Fault, Stop};
use crate::text::read::options::PuzzleSource;
use crate::text::read::parser::Failure;

/// Looking for advice takes a second reading, so later faults get none.
const MAX_ADVISED: u64 = 100;

/// Turns finished rows into data sets, and counts them.
pub struct DataSetBuilder {
    context: Arc<Context>,
    retry: Retry,
    /// How many data sets there have been, and how many of them were bad.
    pub count: u64,
    pub bad: u64,
    /// The puzzle that the last good board brought, and how often that has changed.
    brought: Option<Puzzle>,
    pub puzzle_changes: u64,
    /// Where the last data set began, if it was good and had a cell for each square and hole.
    pub plain_line: Option<u64>,
    colours: Vec<u8>,
}

impl DataSetBuilder {
    pub fn new(context: &Arc<Context>, retry: Retry) -> Self {
        Self {
            context: context.clone(),
            retry,
            count: 0,
            bad: 0,
            brought: None,
            puzzle_changes: 0,
            plain_line: None,
            colours: Vec::new(),
        }
    }

    /// The puzzle of the last good board.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        match &self.context.options.puzzles {
            PuzzleSource::One(puzzle) => Some(puzzle),
            PuzzleSource::Own(_) => self.brought.as_ref(),
        }
    }

    /// Readies the batch for boards of that puzzle.
    pub fn begin_good(&self, batch: &mut Batch) {
        self.brought.iter().for_each(|puzzle| batch.set_puzzle(puzzle));
    }

    /// Adds a board, good or bad, and clears it. `size` is what a size line has said of it.
    pub fn add(
        &mut self,
        board: &mut PartialBoard,
        size: Option<[usize; 2]>,
        record: &[u8],
        batch: &mut Batch,
    ) -> Result<(), Stop> {
        let origin = Origin { label: &board.label, record, ..Origin::at(board.line) };
        match self.place(board, size, batch) {
            Ok(squares) => {
                batch.add_good(origin);
                self.count += 1;
                self.plain_line = (board.len() == squares).then_some(board.line);
            }
            Err(failure) => self.add_bad(failure.into_fault()?, origin, board.text(), batch),
        }
        board.clear();
        Ok(())
    }

    /// `text` is what the data set was read from.
    pub fn add_bad(&mut self, mut fault: Fault, origin: Origin, text: &str, batch: &mut Batch) {
        if self.bad < MAX_ADVISED && fault.advice.is_none() {
            fault = advice::advise(&self.context, self.retry, fault, origin.line, text);
        }
        batch.add_bad(fault, origin);
        self.bad += 1;
        self.count += 1;
        self.plain_line = None;
    }

    /// Appends the board to the batch, and returns how many squares it has.
    fn place(
        &mut self,
        board: &PartialBoard,
        size: Option<[usize; 2]>,
        batch: &mut Batch,
    ) -> Result<usize, Failure> {
        let Context { options, grammar, shape, .. } = &*self.context;
        match (&options.puzzles, shape, &board.fault) {
            (.., Some(fault)) => Err(fault.clone().into()),
            (PuzzleSource::One(_), Some(shape), _) => {
                board.pack_onto(shape, grammar, &mut self.colours, &mut batch.boards)?;
                Ok(shape.squares())
            }
            (PuzzleSource::One(_), None, _) => unreachable!("one puzzle has one shape"),
            (PuzzleSource::Own(defaults), ..) => {
                let puzzle = board.puzzle(defaults, size.unwrap_or(board.size(defaults)));
                let puzzle = puzzle.map_err(|error| Failure::of_puzzle(&error, board.line, 1))?;
                let shape = Shape::new(&puzzle, grammar.lenient);
                board.pack_onto(&shape, grammar, &mut self.colours, &mut batch.boards)?;
                self.puzzle_changes += u64::from(self.brought.as_ref() != Some(&puzzle));
                batch.set_puzzle(&puzzle);
                self.brought = Some(puzzle);
                Ok(shape.squares())
            }
        }
    }
}
