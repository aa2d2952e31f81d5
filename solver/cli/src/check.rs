//! `solver check`.

use std::io::{BufWriter, Write};

use anyhow::{Context, Result, bail, ensure};
use pionki_base::wording::{counted, printable};
use pionki_core::text::{AnswerReader, Block, DataSet};
use pionki_core::{Checker, Finding};

use crate::args::CheckArgs;
use crate::console::{self, Status};
use crate::input::Input;
use crate::output::Output;
use crate::stream::{self, Blocking, Source};
use crate::tables::TableSource;

/// Answers can only be read in order, so all judging happens in the workers' turns.
struct Checking {
    checker: Checker,
    answers: AnswerReader<Blocking>,
    report: Report,
}

/// The findings so far.
struct Report {
    /// The name of the answers' file.
    name: String,
    out: BufWriter<Output>,
    wrong: u64,
    missing: u64,
    extra: u64,
    undecided: u64,
    /// The line of the first answer that is wrong.
    first_wrong: Option<u64>,
}

pub fn run(args: &CheckArgs<impl TableSource>) -> Result<Status> {
    ensure!(
        args.boards.as_os_str() != "-" || args.answers.as_os_str() != "-",
        "only one of BOARDS and ANSWERS can be standard input"
    );
    let input = Input::new(&args.table, &args.read)?;
    let (boards, answers) = (Source::open(&args.boards)?, Source::open(&args.answers)?);
    let (name, out) = (answers.name.clone(), BufWriter::new(input.opened.output(None)?));
    let mut checking = Checking {
        checker: Checker::new(&input.opened.table),
        answers: AnswerReader::new(answers.into_stream()?, &input.notation),
        report: Report {
            name,
            out,
            wrong: 0,
            missing: 0,
            extra: 0,
            undecided: 0,
            first_wrong: None,
        },
    };
    let outcome = checking.run(&input, &boards);
    let Report { wrong, missing, extra, undecided, .. } = checking.report;
    match outcome {
        Err(error) if !console::is_closed_pipe(&error) => Err(error),
        _ if wrong + missing + extra > 0 => Ok(Status::Fault),
        _ if undecided > 0 => {
            bail!("{} could not be judged within the time limit", counted(undecided, "answer"))
        }
        _ => Ok(Status::Done),
    }
}

impl Checking {
    fn run(&mut self, input: &Input, source: &Source) -> Result<()> {
        let unreadable = format!("{}: cannot read", self.report.name);
        let unreadable = || unreadable.clone();
        let sets = input.stream(source, 0, self, |sets, solver, findings: &mut Vec<_>, step| {
            for block in sets.blocks(stream::block_bytes(solver.table())) {
                match block {
                    Block::Bad(set, fault) => {
                        let Self { answers, report, .. } = step.sink()?;
                        let Some(answer) = answers.next_answer().with_context(unreadable)? else {
                            report.add(set, 0, &Finding::Missing, "")?;
                            continue;
                        };
                        let finding = Checker::check_nonsens(&answer.claim);
                        if finding != Finding::Right {
                            let cause = format!(
                                ": {}:{}:{}: {}",
                                source.name,
                                fault.line,
                                fault.column,
                                input.cause(fault)
                            );
                            report.add(set, answer.line, &finding, &cause)?;
                        }
                    }
                    Block::Boards(boards, sets) => {
                        let own = solver.solve_boards(boards)?;
                        let Self { checker, answers, report } = step.sink()?;
                        answers.check(checker, &own, findings).with_context(unreadable)?;
                        for (board, line, finding) in findings.drain(..) {
                            if finding == Finding::Undecided {
                                input.require_proofs(&source.name, sets, &own)?;
                            }
                            report.add(sets.get(board), line, &finding, "")?;
                        }
                    }
                }
            }
            Ok(step.sink()?.report.out.flush()?)
        })?;
        let Self { answers, report, .. } = self;
        while let Some(answer) = answers.next_answer().with_context(unreadable)? {
            report.extra += 1;
            let (name, set) = (printable(&report.name), sets + report.extra);
            writeln!(report.out, "{name}:{}: extra: there is no data set {set}", answer.line)?;
        }
        report.close(sets)
    }
}

impl Report {
    /// Counts and reports an answer that is not right. `more` follows the finding's words.
    fn add(&mut self, set: DataSet, line: u64, finding: &Finding, more: &str) -> Result<()> {
        match finding {
            Finding::Missing => self.missing += 1,
            Finding::Undecided => self.undecided += 1,
            _ => {
                self.first_wrong.get_or_insert(line);
                self.wrong += 1;
            }
        }
        let line = if *finding == Finding::Missing { String::new() } else { format!(":{line}") };
        let report = format!("{}{line}: {set}: {}{more}", self.name, words(finding));
        Ok(writeln!(self.out, "{}", printable(&report))?)
    }

    fn close(&mut self, sets: u64) -> Result<()> {
        let Self { wrong, missing, extra, undecided, .. } = *self;
        let right = sets - wrong - missing - undecided;
        write!(self.out, "{}: {right} right, {wrong} wrong", counted(sets, "data set"))?;
        for (count, what) in [(missing, "missing"), (extra, "extra"), (undecided, "undecided")] {
            if count > 0 {
                write!(self.out, ", {count} {what}")?;
            }
        }
        writeln!(self.out)?;
        self.out.flush()?;
        if let Some(line) = self.first_wrong.filter(|_| missing + extra > 0) {
            console::say(format!(
                "{}: note: a wrong count or a lost line may have put the answers out of step since line {line}",
                self.name
            ));
        }
        Ok(())
    }
}

fn words(finding: &Finding) -> String {
    let shown =
        |number: u16| format!("{number}{}", if number == u16::MAX { " or more" } else { "" });
    match *finding {
        Finding::Undecided => {
            "undecided: the moves solve the board, but its minimum is not proved".into()
        }
        Finding::Missing => "missing: the answers end before it".into(),
        Finding::Malformed(ref cause) => format!("malformed: {cause}"),
        Finding::WrongNonsens => "wrong NONSENS: the data set is a valid board".into(),
        Finding::ShouldBeNonsens => "should be NONSENS".into(),
        Finding::WrongImpossible { fewest } => {
            format!("wrong IMPOSSIBLE: the board can be solved in {}", counted(fewest, "move"))
        }
        Finding::ShouldBeImpossible => "not solved: the answer should be IMPOSSIBLE".into(),
        Finding::WrongCount { said, listed } => {
            format!("wrong count: it says {}, but lists {}", shown(said), counted(listed, "move"))
        }
        Finding::NoSuchMove(number) => format!("no such move: {}", shown(number)),
        Finding::NotSolved => "not solved: the moves do not reach a goal".into(),
        Finding::NotMinimal { listed, fewest } => {
            format!("not minimal: {}, where {fewest} will do", counted(listed, "move"))
        }
        Finding::TableIsWrong => {
            "better than the table allows, so the table is wrong; run the subcommand verify".into()
        }
        ref other => format!("{other:?}"),
    }
}
