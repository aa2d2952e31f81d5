//! The command line, and the puzzles that it names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use pionki_core::Puzzle;

use super::files;
use super::grid::GridArgs;
use crate::definition::{preset, preset_names};

const EXAMPLES: &str = "\
Examples:
  build-tables                                    every preset, into data/
  build-tables my-game.toml                       data/NAME.tbl from a definition
  build-tables --size 7x7 --rule plus -o 7x7.tbl
  build-tables --flip 3x3:d074191345d1644c17058,ff8
  build-tables --check                            is data/ what a rebuild gives?

Presets: pio, lights-out, lights-out-mini, lights-out-2000, clocks, lit-only, lit-only-mini.
PIONKI_DATA moves the data folder.
Exit status: 0 done, 1 --check found a difference, 2 the work could not be done.";

/// Does a toggle puzzle's linear algebra once, and saves it as a table for `solver`.
#[derive(Parser)]
#[command(name = "build-tables", version, after_help = EXAMPLES)]
pub struct Args {
    /// Presets or definition files [default: every preset]
    #[arg(value_name = "PRESET|FILE.toml", conflicts_with_all = ["grid", "flip"])]
    sources: Vec<PathBuf>,

    #[command(flatten)]
    grid: GridArgs,

    /// Take the puzzle from a game ID of Simon Tatham's Flip, or from the first ID in a file; - is
    /// standard input
    #[arg(long, value_name = "GAME_ID|FILE", conflicts_with = "grid")]
    flip: Option<PathBuf>,

    /// Where to write the table [default: data/NAME.tbl]
    #[arg(short, long, value_name = "TABLE")]
    pub output: Option<PathBuf>,

    /// Write nothing, and compare the named tables, or all in data/, with a rebuild
    #[arg(long)]
    pub check: bool,
}

impl Args {
    /// Whether no puzzle is named.
    pub fn means_all(&self) -> bool {
        self.sources.is_empty() && self.flip.is_none() && !self.grid.is_given()
    }

    /// The files that the puzzles come from.
    pub fn input_files(&self) -> impl Iterator<Item = &Path> {
        let is_preset = |source: &PathBuf| preset_names().any(|name| source.as_os_str() == name);
        self.sources
            .iter()
            .filter(move |source| !is_preset(source))
            .map(PathBuf::as_path)
            .chain(self.flip_file())
    }

    /// The value of `--flip`, unless it is meant as an ID, which has a colon.
    fn flip_file(&self) -> Option<&Path> {
        self.flip
            .as_deref()
            .filter(|value| !value.to_string_lossy().contains(':') || value.exists())
    }

    pub fn puzzles(&self) -> Result<Vec<Puzzle>> {
        if let Some(puzzle) = self.grid.puzzle(None)? {
            return Ok(vec![puzzle]);
        }
        if let Some(path) = self.flip_file() {
            return Ok(vec![files::read_flip(path).context("--flip")?]);
        }
        if let Some(id) = &self.flip {
            return Ok(vec![Puzzle::from_flip_id(&id.to_string_lossy()).context("--flip")?]);
        }
        if self.means_all() {
            return Ok(preset_names().filter_map(preset).collect());
        }
        let read = |source: &PathBuf| {
            source.to_str().and_then(preset).map_or_else(|| files::read_definition(source), Ok)
        };
        self.sources.iter().map(read).collect()
    }
}
