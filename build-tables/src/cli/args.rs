//! The command line, and the puzzles that it names.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use clap::Parser;
use pionki::internal::wording::{alternatives, size};
use pionki::internal::{Puzzle, Rule};

use crate::definition::{self, PRESETS};

const MAX_DEFINITION_BYTES: u64 = 8 << 20;

const EXAMPLES: &str = "\
Examples:
  build-tables                                    every preset, into data/
  build-tables my-game.toml                       data/NAME.tbl from a definition
  build-tables --size 7x7 --rule plus -o 7x7.tbl
  build-tables --flip 3x3:d074191345d1644c17058,ff8
  build-tables --check                            is data/ what a rebuild gives?

Presets: pio, lights-out, lights-out-mini, lights-out-2000, clocks.
PIONKI_DATA moves the data folder.
Exit status: 0 done, 1 --check found a difference, 2 the work could not be done.";

/// Does a toggle puzzle's linear algebra once, and saves it as a table for `solver`.
#[derive(Parser)]
#[command(name = "build-tables", version, after_help = EXAMPLES)]
pub struct Args {
    /// Presets or definition files [default: every preset]
    #[arg(value_name = "PRESET|FILE.toml", conflicts_with_all = ["size", "flip"])]
    sources: Vec<PathBuf>,

    /// The board's size, in place of a definition
    #[arg(long, value_name = "ROWSxCOLS", requires = "rule", conflicts_with = "flip")]
    size: Option<String>,

    /// plus, diagonal, block, ring, knight or row-column
    #[arg(long, requires = "size", conflicts_with_all = ["sources", "flip"])]
    rule: Option<Rule>,

    /// Join opposite edges
    #[arg(long, requires = "size", conflicts_with_all = ["sources", "flip"])]
    wrap: bool,

    /// How many colours, written 0 to 9 and then a to f [default: 2]
    #[arg(long, value_name = "K", requires = "size", conflicts_with_all = ["sources", "flip"])]
    colours: Option<usize>,

    /// uniform, one symbol, or a picture such as 010/111/010 [default: 0]
    #[arg(long, value_name = "G", requires = "size", conflicts_with_all = ["sources", "flip"])]
    goal: Option<String>,

    /// Take the puzzle from a game ID of Simon Tatham's Flip
    #[arg(long, value_name = "GAME_ID")]
    flip: Option<String>,

    /// Where to write the table [default: data/NAME.tbl]
    #[arg(short, long, value_name = "TABLE")]
    pub output: Option<PathBuf>,

    /// Write nothing, and compare the stored tables with a rebuild
    #[arg(long)]
    pub check: bool,
}

impl Args {
    pub fn puzzles(&self) -> Result<Vec<Puzzle>> {
        if let Some((size, rule)) = self.size.as_ref().zip(self.rule) {
            let puzzle = definition::from_flags(
                size,
                rule,
                self.wrap,
                self.colours.unwrap_or(2),
                self.goal.as_deref(),
            );
            return Ok(vec![puzzle.map_err(Error::msg)?]);
        }
        if let Some(id) = &self.flip {
            return Ok(vec![
                definition::from_flip(id).map_err(|cause| anyhow!("--flip: {cause}"))?,
            ]);
        }
        if self.sources.is_empty() {
            return PRESETS.iter().map(|(name, _)| read(Path::new(name))).collect();
        }
        self.sources.iter().map(|source| read(source)).collect()
    }
}

fn read(source: &Path) -> Result<Puzzle> {
    let shown = source.display();
    let preset = PRESETS.iter().find(|(name, _)| source.as_os_str() == *name);
    let bytes = match preset {
        Some((_, text)) => text.as_bytes().to_vec(),
        None => match super::read_at_most(source, MAX_DEFINITION_BYTES + 1) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                bail!(
                    "{shown}: no such file, and not a preset ({})",
                    alternatives(PRESETS.map(|(name, _)| name))
                )
            }
            other => other.with_context(|| format!("{shown}: cannot read the definition"))?,
        },
    };
    ensure!(
        bytes.len() as u64 <= MAX_DEFINITION_BYTES,
        "{shown}: too large: the limit for a definition is {}",
        size(MAX_DEFINITION_BYTES)
    );
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    definition::from_toml(&bytes, &name)
        .map_err(|error| anyhow!("{shown}:{}:{}: {}", error.line, error.column, error.cause))
}
