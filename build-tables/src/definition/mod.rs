//! The ways to say what a puzzle is: a preset, a TOML file, flags, or a Flip game ID.

mod file;
mod goal;

use std::fmt;

use pionki::internal::{GameId, Goal, MAX_COLOURS, Moves, Puzzle, Rule, check_size};

pub use file::from_toml;

/// Each preset's name and definition.
pub const PRESETS: [(&str, &str); 5] = [
    ("pio", include_str!("../../presets/pio.toml")),
    ("lights-out", include_str!("../../presets/lights-out.toml")),
    ("lights-out-mini", include_str!("../../presets/lights-out-mini.toml")),
    ("lights-out-2000", include_str!("../../presets/lights-out-2000.toml")),
    ("clocks", include_str!("../../presets/clocks.toml")),
];

/// A mistake in a definition. It displays as its line, its column and its cause.
#[derive(Debug)]
pub struct Error {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) cause: String,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for Error {}

/// A puzzle with every optional key at its default.
fn plain(name: String, rows: u32, cols: u32, moves: Moves) -> Puzzle {
    let (symbols, goal) = ("01".to_owned(), Goal::Colour(0));
    Puzzle { name, rows, cols, symbols, goal, moves, wrap: false, holes: Vec::new(), strict: false }
}

pub fn from_flags(
    size: &str,
    rule: Rule,
    wrap: bool,
    colours: usize,
    goal: Option<&str>,
) -> Result<Puzzle, String> {
    const SYMBOLS: &[u8; MAX_COLOURS] = b"0123456789abcdef";
    let symbols = SYMBOLS.get(..colours).filter(|symbols| symbols.len() >= 2).ok_or_else(|| {
        format!("--colours: a puzzle has 2 to {MAX_COLOURS} colours, not {colours}")
    })?;
    let (rows, cols) = size
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| rows.parse::<u64>().ok().zip(cols.parse::<u64>().ok()))
        .ok_or_else(|| format!("--size: {size:?} is not ROWSxCOLS, such as 5x5"))?;
    check_size(rows, cols, colours).map_err(|cause| format!("--size: {cause}"))?;

    let mut puzzle = plain(
        format!("{rows}x{cols}-{}", rule.name()),
        rows as u32,
        cols as u32,
        Moves::Rule(rule),
    );
    puzzle.symbols = symbols.iter().map(|&symbol| char::from(symbol)).collect();
    puzzle.wrap = wrap;
    if let Some(goal) = goal {
        let parsed = match goal.chars().count() > 1 && goal != "uniform" {
            true => goal::picture(&goal.split('/').collect::<Vec<&str>>(), &puzzle),
            false => goal::word(goal, &puzzle),
        };
        puzzle.goal = parsed.map_err(|cause| format!("--goal: {cause}"))?;
    }
    // The name becomes the file's, so different puzzles should not share one.
    let marks = [
        wrap.then(|| "-wrap".to_owned()),
        (colours > 2).then(|| format!("-{colours}-colours")),
        match &puzzle.goal {
            Goal::Colour(0) => None,
            Goal::Picture(picture) => Some(format!("-picture-{:08x}", crc32fast::hash(picture))),
            _ => goal.map(|goal| format!("-goal-{goal}")),
        },
    ];
    puzzle.name.extend(marks.into_iter().flatten());
    Ok(puzzle)
}

pub fn from_flip(id: &str) -> Result<Puzzle, String> {
    let id = GameId::parse(id.trim().as_bytes())?;
    let moves = Moves::Listed((0..id.squares()).map(|square| id.reach(square).collect()).collect());
    let puzzle = plain(format!("flip-{}x{}", id.cols, id.rows), id.rows, id.cols, moves);
    puzzle.validate().map_err(|flaw| flaw.cause)?;
    Ok(puzzle)
}
