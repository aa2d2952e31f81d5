//! The `build-tables` program.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use pionki_base::wording::{counted, size};
use pionki_cli::console::{self, Status};
use pionki_cli::output::{self, Output};
use pionki_cli::summary;
use pionki_cli::tables::data_path;
use pionki_core::{Progress, Puzzle, Table};

use super::args::Args;
use super::files::read_at_most;
use crate::tables::table_with_progress;

pub fn main() -> ExitCode {
    console::finish("build-tables", run(&console::parse_args()))
}

fn run(args: &Args) -> Result<Status> {
    // Every definition is read before any work, so that a mistake in the last costs nothing.
    let puzzles = args.puzzles()?;
    ensure!(
        args.output.is_none() || puzzles.len() == 1,
        "-o names one table, so it needs exactly one puzzle"
    );
    let paths =
        puzzles.iter().map(|puzzle| path_of(puzzle, args)).collect::<Result<Vec<PathBuf>>>()?;
    for (index, path) in paths.iter().enumerate() {
        for input in args.input_files().filter(|_| !args.check) {
            output::refuse_overwriting(input, "the puzzle's definition", Some(path))?;
        }
        let clash = paths[..index]
            .iter()
            .zip(&puzzles)
            .any(|(other, puzzle)| other == path && *puzzle != puzzles[index]);
        ensure!(
            !clash,
            "two puzzles would be written to {}; give them different names",
            path.display()
        );
    }
    let mut status = Status::Done;
    for (puzzle, path) in puzzles.iter().zip(&paths) {
        if !args.check {
            write(puzzle, path, args.output.is_none())?;
        } else if !check(puzzle, path)? {
            status = Status::Fault;
        }
    }
    Ok(status)
}

fn path_of(puzzle: &Puzzle, args: &Args) -> Result<PathBuf> {
    match &args.output {
        Some(path) => Ok(path.clone()),
        None if puzzle.name().contains(['/', '\\', ':']) => {
            bail!("the name {:?} cannot be a file's name; choose one with -o", puzzle.name())
        }
        None => Ok(data_path(puzzle.name())),
    }
}

/// Builds a table, and shows its progress.
pub fn build(puzzle: &Puzzle) -> Table {
    let progress = Progress::default();
    console::with_progress(puzzle.name(), &progress, || table_with_progress(puzzle, &progress))
}

fn write(puzzle: &Puzzle, path: &Path, make_folder: bool) -> Result<()> {
    if let Some(folder) = path.parent().filter(|_| make_folder) {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("{}: cannot make the folder", folder.display()))?;
    }
    let mut output = Output::create(Some(path))?;
    output.refuse_terminal()?;
    let table = build(puzzle);
    let len = table.write(&mut output)?;
    output.finish_durably()?;
    let figures = table.summary();
    let (name, algebra) = (puzzle.name(), summary::algebra(&figures));
    console::say(format!("{name}: {algebra}; wrote {} to {}", size(len), path.display()));
    console::say(format!("{name}: search: {}", summary::search(&table, &figures)));
    Ok(())
}

/// Whether the file is what a rebuild would write.
fn check(puzzle: &Puzzle, path: &Path) -> Result<bool> {
    let rebuilt = build(puzzle).to_bytes();
    let fault = match read_at_most(path, rebuilt.len() as u64 + 1) {
        Ok(stored) if stored == rebuilt => None,
        Ok(_) => Some("differs from a rebuild"),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Some("is missing"),
        Err(error) => {
            return Err(error)
                .with_context(|| format!("{}: cannot read the table", path.display()));
        }
    };
    console::say(match fault {
        Some(fault) => format!("{} {fault}; run the same command without --check", path.display()),
        None => format!("{} equals a rebuild ({})", path.display(), counted(rebuilt.len(), "byte")),
    });
    Ok(fault.is_none())
}
