//! The main job: boards in, answers out.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Subcommand;

use super::args::{AnswerFormat, Command, SolveArgs};
use super::console::{self, Status};
use super::input::{self, Input};
use super::output::Output;
use crate::solve::Verdict;
use crate::stream::{self, Block, Piece, Source, Step};
use crate::text::write::{Buffer, Format, Printer};
use crate::wording::counted;

const MAX_MESSAGES: u64 = 20;
/// A worker that has this much to write waits for its turn, which bounds its memory.
const FLUSH_BYTES: usize = 1 << 20;
/// So many packed answers are written from where they lie.
const UNCOPIED_BYTES: usize = 1 << 17;

pub fn run(args: &SolveArgs) -> Result<Status> {
    let input = Input::new(&args.engine, &args.read)?;
    let format = match args.format {
        AnswerFormat::Text => Format::Text,
        AnswerFormat::Counts => Format::Counts,
        AnswerFormat::Jsonl => Format::Jsonl,
        AnswerFormat::Packed => Format::Packed,
    };
    for path in &args.files {
        let is_command = path.to_str().is_some_and(Command::has_subcommand);
        if is_command && !path.exists() {
            bail!(
                "{0}: no such file; for the subcommand, put its name first: solver {0} ...",
                path.display()
            );
        }
        Source::check(path)?;
    }
    let stdin = [PathBuf::from("-")];
    let files = if args.files.is_empty() { &stdin[..] } else { &args.files };
    solve(&input, files, args.output.as_deref(), format, args.must_solve)
}

/// What the workers share, in turns.
struct Sink {
    output: Output,
    tally: Tally,
    /// Whether the packed format stopped at a `NONSENS` or an `IMPOSSIBLE`.
    is_stuck: bool,
}

#[derive(Default)]
struct Tally {
    nonsens: u64,
    /// Counted only for `--must-solve`.
    impossible: u64,
}

/// What a worker has ready for its turn.
#[derive(Default)]
struct Pending {
    answers: Buffer,
    messages: Vec<String>,
    tally: Tally,
    /// What the sink had counted at this worker's last turn.
    faults_known: u64,
}

pub fn solve(
    input: &Input,
    files: &[PathBuf],
    output: Option<&Path>,
    format: Format,
    must_solve: bool,
) -> Result<Status> {
    let mut sink =
        Sink { output: Output::create(output)?, tally: Tally::default(), is_stuck: false };
    if format == Format::Packed {
        input::require_two_colours(input.engine.puzzle(), "packed")?;
        sink.output.refuse_terminal()?;
    }
    let outcome = files.iter().try_fold(0, |sets_before, path| {
        let source = Source::open(path)?;
        let printer = Printer::new(
            &input.engine,
            &input.grammar,
            format,
            (files.len() > 1).then_some(&source.name),
        );
        let job = Job { input, printer, name: &source.name, must_solve };
        input.stream(&source, sets_before, &mut sink, |piece, pending, step| {
            job.answer(piece, pending, step)
        })
    });
    let Sink { output, tally: Tally { nonsens, impossible }, is_stuck } = sink;
    let is_fault = must_solve && nonsens + impossible > 0;
    match outcome {
        Err(error) if is_fault && console::is_closed_pipe(&error) => return Ok(Status::Fault),
        Err(error) if must_solve && is_stuck => {
            console::say(error);
            return Ok(Status::Fault);
        }
        outcome => outcome?,
    };
    output.finish()?;
    if nonsens > MAX_MESSAGES && !is_fault {
        console::say(format!(
            "{nonsens} data sets in all were NONSENS; {} of them are not shown",
            nonsens - MAX_MESSAGES
        ));
    }
    if is_fault {
        console::say(format!(
            "--must-solve: {} not solved: {nonsens} NONSENS, {impossible} IMPOSSIBLE",
            counted(nonsens + impossible, "data set")
        ));
    }
    Ok(if is_fault { Status::Fault } else { Status::Done })
}

/// The answering of one input.
struct Job<'a> {
    input: &'a Input,
    printer: Printer<'a>,
    name: &'a str,
    must_solve: bool,
}

impl Job<'_> {
    fn answer(&self, piece: Piece, pending: &mut Pending, step: &mut Step<Sink>) -> Result<()> {
        if self.printer.format == Format::Packed {
            piece.solve_in_bulk(|block| self.answer_packed(block, pending, step))?;
        } else {
            let flush_at =
                if stream::has_hard_boards(&self.input.engine) { 0 } else { FLUSH_BYTES };
            piece.solve(|block| {
                self.count_faults(&block, pending);
                match block {
                    Block::Bad(set, fault) => {
                        self.printer.nonsens(set, fault, &mut pending.answers)
                    }
                    Block::Solved { boards, solved, sets } => self.printer.answers(
                        boards,
                        solved,
                        |board| sets.get(board),
                        &mut pending.answers,
                    ),
                }
                if pending.answers.as_bytes().len() >= flush_at {
                    pending.flush(step)
                } else {
                    Ok(())
                }
            })?;
        }
        pending.flush(step)
    }

    /// Stops at the first answer that is not a proved minimum.
    fn answer_packed(
        &self,
        block: Block,
        pending: &mut Pending,
        step: &mut Step<Sink>,
    ) -> Result<()> {
        self.count_faults(&block, pending);
        let (set, what, is_fault) = match block {
            Block::Bad(set, _) => (set, "NONSENS", true),
            Block::Solved { solved, sets, .. } => {
                let answers = self.printer.packed(solved);
                if pending.answers.as_bytes().len() + answers.len() < UNCOPIED_BYTES {
                    pending.answers.push(answers);
                } else {
                    pending.flush(step)?;
                    step.sink()?.output.write_all(answers)?;
                }
                let Some(board) = solved.first_unproved() else { return Ok(()) };
                match solved.verdicts[board] {
                    Verdict::IMPOSSIBLE => (sets.get(board), "IMPOSSIBLE", true),
                    _ => (sets.get(board), "not proved minimal within the time limit", false),
                }
            }
        };
        pending.flush(step)?;
        step.sink()?.is_stuck = is_fault;
        bail!(
            "{}:{}: {set} is {what}, which the packed format cannot say; use --format counts, text or jsonl",
            self.name,
            set.line
        )
    }

    fn count_faults(&self, block: &Block, pending: &mut Pending) {
        match block {
            Block::Bad(set, fault) => {
                let cause = || fault.describe(&self.input.grammar);
                pending.note(|| {
                    format!(
                        "{}:{}:{}: data set {}: {}",
                        self.name,
                        fault.line,
                        fault.column,
                        set.index,
                        cause()
                    )
                });
                pending.tally.nonsens += 1;
            }
            Block::Solved { solved, sets, .. }
                if self.must_solve && solved.first_unproved().is_some() =>
            {
                let impossible = solved
                    .verdicts
                    .iter()
                    .enumerate()
                    .filter(|(_, verdict)| **verdict == Verdict::IMPOSSIBLE);
                for set in impossible.map(|(board, _)| sets.get(board)) {
                    pending.note(|| format!("{}:{}: {set}: IMPOSSIBLE", self.name, set.line));
                    pending.tally.impossible += 1;
                }
            }
            Block::Solved { .. } => {}
        }
    }
}

impl Tally {
    fn faults(&self) -> u64 {
        self.nonsens + self.impossible
    }
}

impl Pending {
    /// Words a fault that is about to be counted, unless it is sure not to be shown.
    fn note(&mut self, message: impl FnOnce() -> String) {
        if self.faults_known + self.tally.faults() < MAX_MESSAGES {
            self.messages.push(message());
        }
    }

    fn flush(&mut self, step: &mut Step<Sink>) -> Result<()> {
        let Sink { output, tally, .. } = step.sink()?;
        let room = MAX_MESSAGES.saturating_sub(tally.faults()) as usize;
        self.messages.drain(..).take(room).for_each(console::say);
        let own = std::mem::take(&mut self.tally);
        tally.nonsens += own.nonsens;
        tally.impossible += own.impossible;
        self.faults_known = tally.faults();
        output.write_all(self.answers.as_bytes())?;
        self.answers.clear();
        Ok(())
    }
}
