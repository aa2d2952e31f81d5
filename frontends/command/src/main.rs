//! The `pionki` program: `solver`, for puzzles that have no table yet as well.

use std::path::PathBuf;

use anyhow::{Result, bail};
use pionki_build_tables::cli::{GridArgs, build, read_definition};
use pionki_build_tables::{preset, preset_names};
use pionki_cli::tables::{self, OpenTable, TableSource};

#[derive(clap::Args)]
struct AnyPuzzle {
    /// A preset, a definition FILE.toml, a table's path, or a NAME for data/NAME.tbl
    #[arg(short, long, value_name = "PUZZLE", default_value = "pio", conflicts_with = "grid")]
    table: PathBuf,

    #[command(flatten)]
    grid: GridArgs,
}

impl TableSource for AnyPuzzle {
    const PROGRAM: &str = "pionki";
    const EXAMPLES: &str =
        "  echo 010/111/010 | pionki --rule plus --size 3x3\n  pionki -t my-game.toml levels.txt\n";

    fn open(&self, symbols: Option<&str>) -> Result<OpenTable> {
        let given = &self.table;
        if let Some(puzzle) = self.grid.puzzle(symbols)? {
            return Ok(OpenTable::in_memory(build(&puzzle)));
        }
        if tables::is_definition(given) {
            return Ok(OpenTable {
                table: build(&read_definition(given)?),
                file: Some(given.clone()),
            });
        }
        // A stored table comes first, so that a name means what it means to `solver`.
        if let Some(opened) = tables::find(given, Self::PROGRAM)? {
            return Ok(opened);
        }
        match given.to_str().and_then(preset) {
            Some(puzzle) => Ok(OpenTable::in_memory(build(&puzzle))),
            None => bail!(
                "{}: no such puzzle; -t takes a FILE.toml, a table or a preset ({}), and --rule with --size gives a plain grid",
                given.display(),
                Vec::from_iter(preset_names()).join(", ")
            ),
        }
    }
}

fn main() -> std::process::ExitCode {
    pionki_cli::main::<AnyPuzzle>()
}
