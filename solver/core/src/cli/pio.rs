//! The contest's program: `PIO.IN` to `PIO.OUT`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;

use super::args::InputFormat;
use super::console::{self, Status};
use super::input::Input;
use super::solve::solve;
use crate::solve::Engine;
use crate::table::TableFile;
use crate::text::read::Grammar;
use crate::text::write::Format;

/// Answers every data set of PIO.IN in PIO.OUT, in the current folder (or of pio.in in pio.out).
#[derive(Parser)]
#[command(
    name = "pio",
    version,
    after_help = "Example:\n  cp my-boards.txt PIO.IN && pio && cat PIO.OUT\n\nFor other files, formats and puzzles, use solver."
)]
struct Args {}

pub fn main() -> ExitCode {
    Args::parse();
    console::finish("pio", run())
}

fn run() -> Result<Status> {
    let names = [("PIO.IN", "PIO.OUT"), ("pio.in", "pio.out")];
    let Some((boards, answers)) =
        names.into_iter().find(|(boards, _)| Path::new(boards).symlink_metadata().is_ok())
    else {
        bail!("there is no PIO.IN (or pio.in) in the current folder");
    };
    let engine = Engine::new(TableFile::pio());
    let grammar = Grammar::new(engine.puzzle(), &engine.puzzle().symbols, false);
    let input = Input { engine, grammar, format: InputFormat::Text };
    solve(&input, &[PathBuf::from(boards)], Some(Path::new(answers)), Format::Text, false)
}
