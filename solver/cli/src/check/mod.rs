//! `solver check`: solves the boards, and judges somebody's answers to them.
//!
//! A person gets a `report` of the faults, such as `data set 2: not minimal`. A contest system gets the
//! first fault alone, in its own `protocol`.

mod in_order;
mod protocol;
mod report;
mod title;
mod workers;

use std::path::Path;

use anyhow::{Result, ensure};
use pionki_core::text::{AnswerReader, Format};

use crate::args::{CheckArgs, CheckedFormat, Protocol};
use crate::console::{self, Status};
use crate::input::Input;
use crate::stream::Source;
use crate::tables::TableSource;
use in_order::SerialJudge;
use report::Report;

pub fn run(args: &CheckArgs<impl TableSource>) -> Result<Status> {
    if let Some(protocol) = args.protocol {
        return protocol::run(protocol, args);
    }
    let (outcome, report) = judge(args, &args.answers)?;
    match outcome {
        Err(error) if !console::is_closed_pipe(&error) => Err(error),
        _ if report.faults() > 0 => Ok(Status::Fault),
        _ => report.require_decided().map(|()| Status::Done),
    }
}

/// Judges a file of answers. The report holds what was found, even if that failed midway.
fn judge(args: &CheckArgs<impl TableSource>, answers: &Path) -> Result<(Result<()>, Report)> {
    ensure!(
        args.boards.as_os_str() != "-" || answers.as_os_str() != "-",
        "only one of BOARDS and ANSWERS can be standard input"
    );
    let input = Input::new(&args.table, &args.read)?;
    let is_contest = args.protocol.is_some();
    let format = match args.format {
        CheckedFormat::Text => Format::Text,
        CheckedFormat::Counts => Format::Counts,
        CheckedFormat::Grid => Format::Grid,
    };
    let boards = Source::open(&args.boards)?;
    let answers = Source::open(answers)?;
    let mut report =
        Report::new(answers.name.clone(), (!is_contest).then(|| input.output(None)).transpose()?);
    report.is_for_contestant = args.protocol == Some(Protocol::Cms);
    let name = answers.name.clone();
    let reader = AnswerReader::new(answers.into_stream()?, &input.notation)
        .in_format(&input.notation, format)
        .strict(is_contest);
    let outcome = workers::run(
        &input,
        &boards,
        format,
        SerialJudge::new(reader, &name, !is_contest),
        &mut report,
    );
    Ok((outcome, report))
}
