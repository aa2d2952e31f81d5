//! From the flags to a table, and to boards streaming past it.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use pionki_core::text::{self, Advice, DataSet, DataSets, Fault, Notation, Reader, SetList};
use pionki_core::{Answers, Outcome, Progress, Puzzle, Solver};

use crate::args::{InputFormat, ReadArgs, TableArgs};
use crate::console;
use crate::stream::{self, Source, Step, Stream};
use crate::tables::{OpenTable, TableSource};

/// The puzzle's notation, in the symbols of `--symbols` if that is given.
pub fn notation(puzzle: &Puzzle, symbols: Option<&str>) -> Result<Notation> {
    let own = Notation::new(puzzle);
    match symbols {
        Some(symbols) => own.with_symbols(symbols).context("--symbols"),
        None => Ok(own),
    }
}

pub fn require_two_colours(puzzle: &Puzzle, format: &str) -> Result<()> {
    let (name, colours) = (puzzle.name(), puzzle.colours());
    ensure!(
        colours == 2,
        "the {format} format holds two colours, and {name} has {colours}; use text"
    );
    Ok(())
}

/// What to add to a bad data set's cause.
pub fn advice_words(advice: Advice) -> &'static str {
    match advice {
        Advice::ReadLeniently => " (--lenient would read this data set)",
        Advice::LenientLabel => " (--lenient would take this line for a count or a label)",
        Advice::ReadAsFlip => ", which needs --input-format flip",
        Advice::UseOwnPuzzle => "; build-tables --flip makes a table for it",
        _ => "",
    }
}

/// A puzzle, the way its boards are written, and how long they may take.
pub struct Input {
    pub opened: OpenTable,
    pub notation: Notation,
    pub time_limit: Option<Duration>,
    format: text::InputFormat,
    search: Progress,
}

impl Input {
    /// Text in the puzzle's own notation.
    pub fn plain(opened: OpenTable) -> Self {
        let notation = Notation::new(opened.table.puzzle());
        Self {
            opened,
            notation,
            time_limit: None,
            format: text::InputFormat::Text,
            search: Progress::default(),
        }
    }

    pub fn new(table: &TableArgs<impl TableSource>, args: &ReadArgs) -> Result<Self> {
        let opened = table.open(args.symbols.as_deref())?;
        let puzzle = opened.table.puzzle();
        let lenient = args.lenient || !args.strict && !puzzle.is_strict();
        let notation = notation(puzzle, args.symbols.as_deref())?.lenient(lenient);
        let format = match args.input_format {
            InputFormat::Text => text::InputFormat::Text,
            InputFormat::Packed => {
                require_two_colours(puzzle, "packed")?;
                text::InputFormat::Packed
            }
            InputFormat::Flip => {
                require_two_colours(puzzle, "flip")?;
                Reader::new(&notation, text::InputFormat::Flip)
                    .map_err(|error| anyhow!("{error}; make the table with build-tables --flip"))?;
                text::InputFormat::Flip
            }
        };
        Ok(Self {
            opened,
            notation,
            time_limit: args.time_limit,
            format,
            search: Progress::default(),
        })
    }

    pub fn solver(&self) -> Solver {
        Solver::new(&self.opened.table).with_time_limit(self.time_limit).with_progress(&self.search)
    }

    /// Fails if a board has outrun its budget. With a time limit, its best answer stands instead.
    pub fn require_proof(&self, source: &str, set: DataSet, outcome: &Outcome) -> Result<()> {
        match outcome {
            Outcome::BestFound { solution, at_least, .. } if self.time_limit.is_none() => bail!(
                "{source}:{}: {set} needs {at_least} to {} moves, and its minimum was not proved within the budget; \
                 with --time-limit SECONDS the search goes on for that long, and then gives the best answer found",
                set.line,
                solution.moves().len()
            ),
            _ => Ok(()),
        }
    }

    /// The same for the board of a block, since hard boards come one to a block.
    #[inline]
    pub fn require_proofs(&self, source: &str, sets: SetList, answers: &Answers) -> Result<()> {
        match answers.verdicts() {
            [only] if !only.is_minimal() && !only.is_impossible() => {
                self.require_proof(source, sets.get(0), &answers.outcome(0))
            }
            _ => Ok(()),
        }
    }

    /// Why a data set is bad, and what would help.
    pub fn cause(&self, fault: &Fault) -> String {
        fault.describe(&self.notation) + fault.advice.map_or("", advice_words)
    }

    /// Gives each piece of a source to `work`, with a solver, a `W` to reuse and its step. Shows
    /// progress and the reader's notes. Returns how many data sets there have now been.
    pub fn stream<S: Send, W: Default>(
        &self,
        source: &Source,
        sets_before: u64,
        sink: &mut S,
        work: impl Fn(DataSets, &mut Solver, &mut W, &mut Step<S>) -> Result<()> + Sync,
    ) -> Result<u64> {
        let (table, bytes) = (&self.opened.table, Progress::default());
        let reader = Reader::new(&self.notation, self.format)?.after(sets_before);
        let stream = Stream { source, reader, table, progress: &bytes };
        // Somebody who is typing boards is not waiting for them to be read.
        let shown = if stream::has_hard_boards(table) || source.is_terminal() {
            &self.search
        } else {
            &bytes
        };
        console::with_progress(&source.name, shown, || {
            let worker = || (self.solver(), W::default());
            stream.run(sink, worker, |sets, (solver, own), step| {
                work(sets, solver, own, step)?;
                for note in sets.notes() {
                    step.sink()?;
                    console::say(format!("{}: note: {note}", source.name));
                }
                Ok(())
            })
        })
    }
}
