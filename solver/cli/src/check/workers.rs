//! Shares the judging among the workers.
//!
//! Answers can only be read in order. So a worker takes those to its piece of boards while it has the
//! turn to read, and judges them once it has given that up.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use pionki_core::text::{Block, DataSet, DataSets, Fault, Format, SetList, TakenAnswers};
use pionki_core::{Boards, Checker, Finding};

use super::in_order::{SerialJudge, TITLE_SETS};
use super::report::Report;
use crate::input::{self, Input, Worker};
use crate::stream::{self, Source, Step};

struct Job<'a> {
    input: &'a Input,
    /// The name of the boards' file.
    name: &'a str,
    format: Format,
    in_order: Mutex<SerialJudge>,
}

/// The answers that a worker has taken, and the index of the first one's data set.
#[derive(Clone, Copy)]
struct Taken<'a>(&'a TakenAnswers, u64);

impl Taken<'_> {
    /// Where the answer to a data set stands, if it and those to so many in all have been taken.
    fn place(self, set: DataSet, count: usize) -> Option<usize> {
        Some((set.index - self.1) as usize).filter(|place| place + count <= self.0.len())
    }
}

pub fn run(
    input: &Input,
    boards: &Source,
    format: Format,
    in_order: SerialJudge,
    report: &mut Report,
) -> Result<()> {
    let job = Job { input, name: &boards.name, format, in_order: in_order.into() };
    let is_shared = input.table().is_some_and(|table| !stream::has_hard_boards(table));
    let take = |sets: DataSets, taken: &mut TakenAnswers| {
        if is_shared { job.in_order().take(sets.indices(), taken) } else { Ok(()) }
    };
    let sets = input.stream_with_turns(boards, 0, report, take, |sets, worker, taken, step| {
        let taken = Taken(taken, sets.indices().start);
        sets.blocks(stream::BLOCK_BYTES).try_for_each(|block| match block {
            Block::Bad(set, fault) => job.nonsens(set, fault, taken, step),
            Block::Boards(boards, sets) => job.boards(boards, sets, taken, worker, step),
        })?;
        step.sink()?.flush()
    })?;
    job.in_order.into_inner().unwrap_or_else(PoisonError::into_inner).finish(sets, report)
}

impl Job<'_> {
    fn in_order(&self) -> MutexGuard<'_, SerialJudge> {
        self.in_order.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn nonsens(
        &self,
        set: DataSet,
        fault: &Fault,
        taken: Taken,
        step: &mut Step<Report>,
    ) -> Result<()> {
        let cause = || {
            format!(": {}:{}:{}: {}", self.name, fault.line, fault.column, self.input.cause(fault))
        };
        let Some(answer) = taken.place(set, 1).map(|place| taken.0.get(place)) else {
            let report = step.sink()?;
            return self.in_order().nonsens(set, &cause(), report);
        };
        match Checker::check_nonsens(&answer.claim) {
            Finding::Right => Ok(()),
            finding => step.sink()?.add((set.index, set.label), answer.line, &finding, &cause()),
        }
    }

    fn boards(
        &self,
        boards: Boards,
        sets: SetList,
        taken: Taken,
        worker: &mut Worker<Checker>,
        step: &mut Step<Report>,
    ) -> Result<()> {
        let (solver, checker) = worker.for_block(sets, boards.len())?;
        if self.format == Format::Grid {
            let place = || format!("{}:{}: {}", self.name, sets.get(0).line, sets.get(0));
            input::require_grid(solver.table().puzzle()).with_context(place)?;
        }
        let checker = checker.get_or_insert_with(|| Checker::new(solver.table()));
        let has_costs = solver.table().puzzle().costs().is_some();
        let is_partly_taken = taken.place(sets.get(0), 1).is_some()
            && taken.place(sets.get(0), boards.len()).is_none();
        let is_single = stream::has_hard_boards(solver.table())
            || sets.get(0).index <= TITLE_SETS
            || is_partly_taken;
        let mut findings = Vec::new();
        for (boards, sets) in sets.chunks(boards, if is_single { 1 } else { usize::MAX }) {
            let own = solver.solve_boards(boards)?;
            if let Some(first) = taken.place(sets.get(0), boards.len()) {
                taken.0.check(first, checker, &own, &mut findings);
            } else {
                let report = step.sink()?;
                let board = is_single.then(|| boards.iter().next()).flatten();
                // Answers with costs are never taken, so they all come this way.
                report.has_costs = has_costs;
                self.in_order().boards((sets, board), &own, checker, report, &mut findings)?;
            }
            for (board, line, finding) in findings.drain(..) {
                let set = sets.get(board);
                step.sink()?.add((set.index, set.label), line, &finding, "")?;
            }
        }
        Ok(())
    }
}
