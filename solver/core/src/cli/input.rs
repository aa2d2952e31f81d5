//! From the flags to an engine, and to boards streaming through it.

use anyhow::{Result, anyhow, ensure};

use super::args::{EngineArgs, InputFormat, ReadArgs};
use super::{console, tables};
use crate::progress::Progress;
use crate::puzzle::{Goal, Puzzle, check_symbols};
use crate::solve::Engine;
use crate::stream::{self, Piece, Source, Step, Stream};
use crate::text::read::{FlipReader, Grammar, PackedReader, Reader, TextReader};

pub fn engine(args: &EngineArgs) -> Result<Engine> {
    if let Some(threads) = args.threads {
        crate::parallel::set_threads(threads.into());
    }
    Ok(Engine::new(tables::open(&args.table.table)?))
}

pub fn symbols<'a>(puzzle: &'a Puzzle, given: Option<&'a str>) -> Result<&'a str> {
    let Some(given) = given else { return Ok(&puzzle.symbols) };
    let (count, colours) = (given.chars().count(), puzzle.colours());
    ensure!(
        count == usize::from(colours),
        "--symbols: {} has {colours} colours, so it needs {colours} symbols, not {count}",
        puzzle.name
    );
    check_symbols(given).map_err(|cause| anyhow!("--symbols: {cause}"))?;
    Ok(given)
}

pub fn require_two_colours(puzzle: &Puzzle, format: &str) -> Result<()> {
    let colours = puzzle.colours();
    ensure!(
        colours == 2,
        "the {format} format holds two colours, and {} has {colours}; use text",
        puzzle.name
    );
    Ok(())
}

/// A puzzle, and the way its boards are written.
pub struct Input {
    pub engine: Engine,
    pub grammar: Grammar,
    pub format: InputFormat,
}

impl Input {
    pub fn new(engine_args: &EngineArgs, args: &ReadArgs) -> Result<Self> {
        let mut engine = engine(engine_args)?;
        engine.time_limit = args.time_limit;
        engine.check_cost().map_err(|error| {
            anyhow!("{error}; with --time-limit SECONDS you get the best answer found in that time")
        })?;
        let puzzle = engine.puzzle();
        match args.input_format {
            InputFormat::Text => {}
            InputFormat::Packed => require_two_colours(puzzle, "packed")?,
            InputFormat::Flip => {
                require_two_colours(puzzle, "flip")?;
                ensure!(
                    puzzle.goal == Goal::Colour(0),
                    "the goal of Flip is all 0, and {} has another; make the table with build-tables --flip",
                    puzzle.name
                );
            }
        }
        let lenient = args.lenient || !args.strict && !puzzle.strict;
        let grammar = Grammar::new(puzzle, symbols(puzzle, args.symbols.as_deref())?, lenient);
        Ok(Self { engine, grammar, format: args.input_format })
    }

    /// Gives each piece of a source to `work`, with progress and with the reader's notes shown.
    /// Returns how many data sets there have now been.
    pub fn stream<S: Send, W: Default>(
        &self,
        source: &Source,
        sets_before: u64,
        sink: &mut S,
        work: impl Fn(Piece, &mut W, &mut Step<S>) -> Result<()> + Sync,
    ) -> Result<u64> {
        let (engine, puzzle) = (&self.engine, self.engine.puzzle());
        let reader: Box<dyn Reader> = match self.format {
            InputFormat::Text => {
                Box::new(TextReader::new(puzzle, &self.grammar, Some(engine.backend)))
            }
            InputFormat::Packed => Box::new(PackedReader::new(puzzle)),
            InputFormat::Flip => Box::new(FlipReader::new(puzzle)),
        };
        let bytes = Progress::default();
        let stream = Stream { source, reader, engine, sets_before, progress: &bytes };
        // Somebody who is typing boards is not waiting for them to be read.
        let shown = if stream::has_hard_boards(engine) || source.is_terminal() {
            &engine.progress
        } else {
            &bytes
        };
        console::with_progress(&source.name, shown, || {
            stream.run(sink, |piece, own, step| {
                let notes = &piece.batch.notes;
                work(piece, own, step)?;
                for note in notes {
                    step.sink()?;
                    console::say(format!("{}: note: {note}", source.name));
                }
                Ok(())
            })
        })
    }
}
