//! `solver check`.

use std::fs::File;
use std::io::{BufWriter, Write};

use anyhow::{Context, Result, bail, ensure};

use super::args::CheckArgs;
use super::console::{self, Status};
use super::input::Input;
use super::output::Output;
use crate::stream::{Block, Source};
use crate::text::read::DataSet;
use crate::text::read::answers::{AnswerReader, Claim};
use crate::tools::check::{Checker, Finding};
use crate::wording::{counted, printable};

/// Answers can only be read in order, so all judging happens in the workers' turns.
struct Checking<'a> {
    judge: Checker<'a>,
    answers: AnswerReader<File>,
    name: String,
    report: BufWriter<Output>,
    right: u64,
    wrong: u64,
    missing: u64,
    extra: u64,
    undecided: u64,
    /// The line of the first answer that is wrong.
    first_wrong: Option<u64>,
}

pub fn run(args: &CheckArgs) -> Result<Status> {
    ensure!(
        args.boards.as_os_str() != "-" || args.answers.as_os_str() != "-",
        "only one of BOARDS and ANSWERS can be standard input"
    );
    let input = Input::new(&args.engine, &args.read)?;
    let (engine, boards, answers) =
        (&input.engine, Source::open(&args.boards)?, Source::open(&args.answers)?);
    let most_moves = engine.moves.len * usize::from(engine.moves.colours - 1);
    let mut checking = Checking {
        judge: Checker::new(engine),
        name: answers.name.clone(),
        answers: AnswerReader::new(answers.into_stream()?, most_moves, engine.backend),
        report: BufWriter::new(Output::create(None)?),
        right: 0,
        wrong: 0,
        missing: 0,
        extra: 0,
        undecided: 0,
        first_wrong: None,
    };
    let outcome = checking.run(&input, &boards);
    let is_fault = checking.wrong + checking.missing + checking.extra > 0;
    match outcome {
        Err(error) if !console::is_closed_pipe(&error) => Err(error),
        _ if is_fault => Ok(Status::Fault),
        _ if checking.undecided > 0 => bail!(
            "{} could not be judged within the time limit",
            counted(checking.undecided, "answer")
        ),
        _ => Ok(Status::Done),
    }
}

impl Checking<'_> {
    fn run(&mut self, input: &Input, source: &Source) -> Result<()> {
        let (board_words, moves) = (input.engine.board.words(), input.engine.moves);
        let sets = input.stream(source, 0, self, |piece, (): &mut (), step| {
            piece.solve(|block| match block {
                Block::Bad(set, fault) => {
                    let cause = || {
                        format!(
                            "{}:{}:{}: {}",
                            source.name,
                            fault.line,
                            fault.column,
                            fault.describe(&input.grammar)
                        )
                    };
                    step.sink()?.rule(|| set, |_, claim| Checker::bad_data_set(claim, cause))
                }
                Block::Solved { boards, solved, sets } => {
                    let checking = step.sink()?;
                    let own = solved.moves.chunks_exact(moves.words()).zip(&solved.verdicts);
                    input.engine.backend.run(
                        #[inline(always)]
                        || {
                            for (index, (board, (own, &verdict))) in
                                boards.chunks_exact(board_words).zip(own).enumerate()
                            {
                                let fewest = moves.total(own);
                                checking.rule(
                                    || sets.get(index),
                                    #[inline(always)]
                                    |judge, claim| judge.board(claim, board, verdict, fewest),
                                )?;
                            }
                            Ok(())
                        },
                    )
                }
            })?;
            Ok(step.sink()?.report.flush()?)
        })?;
        while let Some(answer) =
            self.answers.next_answer().with_context(|| format!("{}: cannot read", self.name))?
        {
            self.extra += 1;
            writeln!(
                self.report,
                "{}:{}: extra: there is no data set {}",
                printable(&self.name),
                answer.line,
                sets + self.extra
            )?;
        }
        write!(
            self.report,
            "{}: {} right, {} wrong",
            counted(sets, "data set"),
            self.right,
            self.wrong
        )?;
        for (count, what) in
            [(self.missing, "missing"), (self.extra, "extra"), (self.undecided, "undecided")]
        {
            if count > 0 {
                write!(self.report, ", {count} {what}")?;
            }
        }
        writeln!(self.report)?;
        self.report.flush()?;
        if let Some(line) = self.first_wrong.filter(|_| self.missing + self.extra > 0) {
            console::say(format!(
                "{}: note: a wrong count or a lost line may have put the answers out of step since line {line}",
                self.name
            ));
        }
        Ok(())
    }

    /// Takes the next answer, and reports it unless it is right.
    #[inline(always)]
    fn rule<'set>(
        &mut self,
        set: impl FnOnce() -> DataSet<'set>,
        decide: impl FnOnce(&mut Checker, Claim) -> Finding,
    ) -> Result<()> {
        let answer =
            self.answers.next_answer().with_context(|| format!("{}: cannot read", self.name))?;
        let Some(answer) = answer else { return self.report(set(), None) };
        match (answer.line, decide(&mut self.judge, answer.claim)) {
            (_, Finding::Right) => self.right += 1,
            ruling => self.report(set(), Some(ruling))?,
        }
        Ok(())
    }

    /// Counts and reports an answer's line and ruling, or that there is no answer.
    #[cold]
    fn report(&mut self, set: DataSet, ruling: Option<(u64, Finding)>) -> Result<()> {
        if let Some((line, Finding::Wrong(_))) = ruling {
            self.first_wrong.get_or_insert(line);
        }
        let (tally, line, finding) = match ruling {
            Some((line, Finding::Wrong(finding))) => (&mut self.wrong, format!(":{line}"), finding),
            Some((line, _)) => (
                &mut self.undecided,
                format!(":{line}"),
                "undecided: the moves solve the board, but its minimum is not proved".into(),
            ),
            None => (&mut self.missing, String::new(), "missing: the answers end before it".into()),
        };
        *tally += 1;

        let report = format!("{}{line}: {set}: {finding}", self.name);
        Ok(writeln!(self.report, "{}", printable(&report))?)
    }
}
