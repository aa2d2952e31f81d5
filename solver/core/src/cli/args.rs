//! The command line of `solver`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum, ValueHint, value_parser};

/// Solves toggle puzzles in the fewest moves: the olympiad task PIO, Lights Out and their relatives.
#[derive(Parser)]
#[command(
    name = "solver",
    version,
    propagate_version = true,
    args_conflicts_with_subcommands = true
)]
#[command(after_help = "\
Examples:
  solver PIO.IN                            answer every board in a file
  solver -t lights-out levels.txt --format jsonl
  solver generate -n 1000000 --seed 1 | solver --format counts

Exit status: 0 every data set got its answer; 1 --must-solve, check or verify
found a fault; 2 the work could not be done.")]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub solve: SolveArgs,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Write random solvable boards
    #[command(after_help = "\
Examples:
  solver generate -n 1000 --seed 1
  solver generate -t lights-out -n 20 --seed 7 --moves 10..15")]
    Generate(GenerateArgs),

    /// Checker somebody's answers as the contest would
    #[command(after_help = "\
Examples:
  solver check PIO.IN PIO.OUT
  their-solver < levels.txt | solver check -t lights-out levels.txt -")]
    Check(CheckArgs),

    /// Draw boards beside the squares to press, or show why they are impossible
    #[command(after_help = "\
Examples:
  solver explain PIO.IN
  echo 01010/11011/00000/00000/00000 | solver explain -t lights-out --steps --svg hint.svg")]
    Explain(ExplainArgs),

    /// Describe a table's puzzle
    #[command(after_help = "\
Examples:
  solver info -t clocks
  solver info -t lights-out --depths --format json")]
    Info(InfoArgs),

    /// Prove a table against the definition inside it
    #[command(after_help = "\
Examples:
  solver verify
  solver verify -t my-game.tbl")]
    Verify(TableArg),

    /// Write a completion script for a shell
    #[command(after_help = "\
Examples:
  source <(solver completions bash)
  solver completions fish > ~/.config/fish/completions/solver.fish")]
    Completions {
        shell: clap_complete::Shell,
        /// Accepted as by every subcommand, and not needed
        #[arg(short, long, hide = true)]
        table: Option<PathBuf>,
    },
}

#[derive(clap::Args)]
pub struct TableArg {
    /// A table's path, or a NAME for data/NAME.tbl; PIONKI_DATA moves that folder
    #[arg(short, long, default_value = "pio")]
    pub table: PathBuf,
}

#[derive(clap::Args)]
pub struct EngineArgs {
    #[command(flatten)]
    pub table: TableArg,

    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(clap::Args)]
pub struct ReadArgs {
    /// How the boards are written
    #[arg(long, value_name = "F", value_enum, default_value_t = InputFormat::Text)]
    pub input_format: InputFormat,

    /// Take only the puzzle's symbols, exactly [default for pio]
    #[arg(long, conflicts_with = "lenient")]
    pub strict: bool,

    /// Also take either case, separators, brackets and labels [default for other puzzles]
    #[arg(long)]
    pub lenient: bool,

    /// Other symbols for the colours, in order, such as '.#'
    #[arg(long, value_name = "S", allow_hyphen_values = true, value_hint = ValueHint::Other)]
    pub symbols: Option<String>,

    /// Search a board for at most this long, then take the best found, marked <=N
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
}

#[derive(clap::Args)]
pub struct SolveArgs {
    /// Files of boards; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub engine: EngineArgs,

    /// Write to this file, which is replaced only once the new one is complete
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// How to write the answers
    #[arg(long, value_name = "F", value_enum, default_value_t = AnswerFormat::Text)]
    pub format: AnswerFormat,

    #[command(flatten)]
    pub read: ReadArgs,

    /// Exit with status 1 if any answer is NONSENS or IMPOSSIBLE
    #[arg(long)]
    pub must_solve: bool,
}

#[derive(clap::Args)]
pub struct GenerateArgs {
    /// How many boards
    #[arg(short, value_name = "N")]
    pub n: u64,

    /// The same seed gives the same boards, everywhere and for good [default: a new one, which is shown]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// The boards' true minimum: a number, or a range that includes both ends
    #[arg(long, value_name = "M|A..B", value_parser = moves)]
    pub moves: Option<RangeInclusive<usize>>,

    /// How to write the boards
    #[arg(long, value_name = "F", value_enum, default_value_t = BoardFormat::Text)]
    pub format: BoardFormat,

    /// Other symbols for the colours, in order, such as '.#'
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub symbols: Option<String>,

    /// Write to this file, which is replaced only once the new one is complete
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// The boards; - is standard input
    pub boards: PathBuf,

    /// The answers, in the text format; - is standard input
    pub answers: PathBuf,

    #[command(flatten)]
    pub engine: EngineArgs,

    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// A file of boards; - is standard input
    #[arg(default_value = "-")]
    pub file: PathBuf,

    /// Show the board after each move
    #[arg(long)]
    pub steps: bool,

    /// Also draw the same as a picture
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    #[command(flatten)]
    pub engine: EngineArgs,

    #[command(flatten)]
    pub read: ReadArgs,
}

#[derive(clap::Args)]
pub struct InfoArgs {
    /// Count the boards that need 0, 1, 2... moves
    #[arg(long)]
    pub depths: bool,

    /// How to write the description
    #[arg(long, value_name = "F", value_enum, default_value_t = InfoFormat::Text)]
    pub format: InfoFormat,

    #[command(flatten)]
    pub engine: EngineArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InputFormat {
    Text,
    Packed,
    Flip,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AnswerFormat {
    Text,
    Counts,
    Jsonl,
    Packed,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum BoardFormat {
    Text,
    Packed,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum InfoFormat {
    Text,
    Json,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| seconds.is_finite() && *seconds > 0.0);
    let seconds = seconds.ok_or("expected a number of seconds above 0, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn moves(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse::<usize>(), most.parse::<usize>()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err("the range is empty; put the smaller number first".into()),
        _ => Err("expected a number such as 12, or a range such as 10..15".into()),
    }
}
