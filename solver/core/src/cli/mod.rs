//! The `solver` and `pio` programs: flags, files, terminals and exit statuses.

mod args;
mod check;
pub mod console;
mod explain;
mod generate;
mod info;
mod input;
pub mod output;
mod pio;
mod solve;
pub mod tables;
mod temporary;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::progress::Progress;
use args::{Args, Command, TableArg};
use console::Status;
use output::Output;
pub use pio::main as pio_main;

pub fn solver_main() -> ExitCode {
    let args = Args::parse();
    let outcome = match &args.command {
        None => solve::run(&args.solve),
        Some(Command::Generate(args)) => generate::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Explain(args)) => explain::run(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Verify(table)) => verify(table),
        Some(Command::Completions { shell, .. }) => completions(*shell),
    };
    console::finish("solver", outcome)
}

fn verify(arg: &TableArg) -> Result<Status> {
    // A file that is there but is no sound table is the very fault that was asked about.
    let table = match tables::open(&arg.table) {
        Err(error)
            if error
                .downcast_ref::<crate::Error>()
                .is_some_and(|error| error.kind() == crate::ErrorKind::Table) =>
        {
            console::say(error);
            return Ok(Status::Fault);
        }
        other => other?,
    };
    let (progress, name) = (Progress::default(), &table.puzzle.name);
    if let Err(fault) =
        console::with_progress(name, &progress, || crate::tools::verify::verify(&table, &progress))
    {
        console::say(format!(
            "{}: the table is wrong: {fault}; make it again with build-tables",
            arg.table.display()
        ));
        return Ok(Status::Fault);
    }
    let verdict = format!(
        "{name}: the table is right: its map, its kernel and its checks all follow from its definition"
    );
    writeln!(Output::create(None)?, "{}", crate::wording::printable(&verdict))?;
    Ok(Status::Done)
}

fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "solver", &mut script);
    Output::create(None)?.write_all(&script)?;
    Ok(Status::Done)
}
