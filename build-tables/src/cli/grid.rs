//! A puzzle that is stated by flags alone.

use anyhow::{Context, Result, anyhow, ensure};
use pionki_base::wording::quoted;
use pionki_core::{Goal, Puzzle, PuzzleError, PuzzleKey, Rule};

use crate::definition::goal;

// The flags of a plain grid. A program adds what they conflict with, by the group `grid`.
#[derive(clap::Args)]
#[group(id = "grid")]
pub struct GridArgs {
    /// What a move changes: plus, diagonal, block, ring, knight or row-column
    #[arg(long, requires = "size")]
    rule: Option<Rule>,

    /// The board's size, such as 5x5
    #[arg(long, value_name = "ROWSxCOLS", requires = "rule")]
    size: Option<String>,

    /// Join opposite edges
    #[arg(long, requires = "rule")]
    wrap: bool,

    /// How many colours, written 0 to 9 and then a to f [default: 2]
    #[arg(long, value_name = "K", requires = "rule")]
    colours: Option<usize>,

    /// uniform, one symbol, or a picture such as 010/111/010 [default: the first symbol]
    #[arg(long, value_name = "G", requires = "rule", allow_hyphen_values = true)]
    goal: Option<String>,
}

impl GridArgs {
    pub(super) fn is_given(&self) -> bool {
        self.rule.is_some()
    }

    /// The puzzle, if the flags are given. `symbols` take the place of the digits, and set the
    /// number of colours unless `--colours` does.
    pub fn puzzle(&self, symbols: Option<&str>) -> Result<Option<Puzzle>> {
        let Some((size, rule)) = self.size.as_ref().zip(self.rule) else { return Ok(None) };
        let (rows, cols) = size
            .split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| rows.parse::<usize>().ok().zip(cols.parse::<usize>().ok()))
            .with_context(|| format!("--size: {} is not ROWSxCOLS, such as 5x5", quoted(size)))?;
        let symbols = symbols.filter(|symbols| {
            self.colours.is_none_or(|colours| colours == symbols.chars().count())
        });
        ensure!(
            self.colours.is_some() || symbols.is_none_or(|symbols| !symbols.contains(',')),
            "--symbols: write one character for each colour and no commas, such as 01"
        );
        let builder = Puzzle::builder(rows, cols).rule(rule).wrap(self.wrap);
        let builder = match symbols {
            Some(symbols) => builder.symbols(symbols),
            None => builder.colours(self.colours.unwrap_or(2)),
        };
        let flagged = |error: PuzzleError| match error.key() {
            PuzzleKey::Symbols if symbols.is_some() => anyhow!("--symbols: {error}"),
            PuzzleKey::Symbols => anyhow!("--colours: {error}"),
            _ => anyhow!("--size: {error}"),
        };
        let plain = builder.clone().build().map_err(flagged)?;
        let goal = match self.goal.as_deref() {
            None => Ok(Goal::Colour(0)),
            Some(word) if word.chars().count() <= 1 || word == "uniform" => {
                goal::word(word, &plain)
            }
            Some(picture) => goal::picture(&picture.split('/').collect::<Vec<&str>>(), &plain),
        };
        let goal = goal.map_err(|cause| anyhow!("--goal: {cause}"))?;

        // The name becomes the file's, so different puzzles should not share one.
        let marks = [
            self.wrap.then(|| "-wrap".to_owned()),
            (plain.colours() > 2).then(|| format!("-{}-colours", plain.colours())),
            match &goal {
                Goal::Colour(0) => None,
                Goal::Picture(picture) => {
                    Some(format!("-picture-{:08x}", crc32fast::hash(picture)))
                }
                _ => self.goal.as_ref().map(|goal| format!("-goal-{goal}")),
            },
        ];
        let name = format!(
            "{rows}x{cols}-{}{}",
            rule.name(),
            String::from_iter(marks.into_iter().flatten())
        );
        Ok(Some(builder.name(name).goal(goal).build()?))
    }
}
