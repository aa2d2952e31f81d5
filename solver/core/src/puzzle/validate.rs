//! What makes a definition valid, whether it comes from a user or out of a table file.

use super::{Goal, HOLE, Moves, Puzzle};
use crate::error::require;
use crate::wording;

pub const MAX_COLOURS: usize = 16;
const MAX_NAME_CHARS: usize = 200;
const MAX_OFFSETS: usize = 4096;
const MAX_LISTED_SQUARES: usize = 1 << 22;

/// The most squares, and the most moves.
fn max_size(colours: usize) -> usize {
    if colours == 2 { 16384 } else { 1024 }
}

/// A mistake in a definition.
#[derive(Debug)]
pub struct PuzzleError {
    /// The key that holds it, as a definition file spells it.
    pub key: &'static str,
    /// Its place in that key's list.
    pub item: Option<usize>,
    pub cause: String,
}

pub fn check_size(rows: u64, cols: u64, colours: usize) -> Result<(), String> {
    require!(rows > 0 && cols > 0, "a board needs at least one row and one column");
    let most = max_size(colours);
    require!(
        rows.saturating_mul(cols) <= most as u64,
        "{rows}x{cols} is too large: the limit is {most} squares with {colours} colours"
    );
    Ok(())
}

pub fn check_symbols(symbols: &str) -> Result<(), String> {
    let count = symbols.chars().count();
    require!(
        (2..=MAX_COLOURS).contains(&count),
        "a puzzle has 2 to {MAX_COLOURS} colours, a symbol each, not {count}"
    );
    for (at, symbol) in symbols.char_indices() {
        require!(symbol != HOLE, "{HOLE:?} marks a hole, so it cannot be a symbol");
        let invisible = matches!(symbol, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{fffd}');
        require!(
            !(symbol.is_whitespace() || wording::is_command(symbol) || invisible),
            "{symbol:?} cannot be a symbol: it must be a visible character"
        );
        require!(!symbols[..at].contains(symbol), "{symbol:?} stands for two colours");
    }
    Ok(())
}

impl Puzzle {
    pub fn validate(&self) -> Result<(), PuzzleError> {
        let at = |key: &'static str| move |cause: String| PuzzleError { key, item: None, cause };
        self.check_name().map_err(at("name"))?;
        check_symbols(&self.symbols).map_err(at("symbols"))?;
        check_size(self.rows.into(), self.cols.into(), self.colours().into())
            .map_err(at("rows"))?;
        self.check_holes().map_err(at("holes"))?;
        self.check_goal().map_err(at("goal"))?;
        match &self.moves {
            Moves::Rule(_) => Ok(()),
            Moves::Offsets(offsets) => {
                check_count(offsets.len(), MAX_OFFSETS, "offsets").map_err(at("offsets"))
            }
            Moves::Listed(_) if self.wrap => {
                Err(at("wrap")("wrap has no meaning for listed moves".into()))
            }
            Moves::Listed(moves) => {
                self.check_list_size(moves).map_err(at("moves"))?;
                moves.iter().enumerate().try_for_each(|(slot, squares)| {
                    let flaw = |cause| PuzzleError { key: "moves", item: Some(slot), cause };
                    self.check_move(slot + 1, squares).map_err(flaw)
                })
            }
        }
    }

    fn check_name(&self) -> Result<(), String> {
        require!(
            (1..=MAX_NAME_CHARS).contains(&self.name.chars().count()),
            "a name has 1 to {MAX_NAME_CHARS} characters"
        );
        Ok(())
    }

    fn check_holes(&self) -> Result<(), String> {
        let on_board = self.holes.iter().all(|&hole| usize::from(hole) < self.squares());
        require!(
            on_board && self.holes.is_sorted_by(|a, b| a < b),
            "the holes are not a rising list of squares"
        );
        require!(self.holes.len() < self.squares(), "every square is a hole");
        Ok(())
    }

    fn check_goal(&self) -> Result<(), String> {
        let fits = match &self.goal {
            Goal::Uniform => true,
            Goal::Colour(colour) => *colour < self.colours(),
            Goal::Picture(picture) => {
                picture.len() == self.squares()
                    && picture.iter().max() < Some(&self.colours())
                    && self.holes.iter().all(|&hole| picture[usize::from(hole)] == 0)
            }
        };
        require!(fits, "the goal does not fit the board");
        Ok(())
    }

    fn check_list_size(&self, moves: &[Vec<u16>]) -> Result<(), String> {
        check_count(moves.len(), max_size(self.colours().into()), "moves")?;
        let listed: usize = moves.iter().map(Vec::len).sum();
        require!(
            listed <= MAX_LISTED_SQUARES,
            "the moves list {listed} squares in all; the limit is {MAX_LISTED_SQUARES}"
        );
        Ok(())
    }

    fn check_move(&self, number: usize, squares: &[u16]) -> Result<(), String> {
        for square in squares.iter().map(|&square| usize::from(square)) {
            require!(square < self.squares(), "move {number} reaches past the board");
            require!(!self.is_hole(square), "move {number} lists square {}, a hole", square + 1);
        }
        Ok(())
    }
}

fn check_count(count: usize, most: usize, what: &str) -> Result<(), String> {
    require!(count > 0, "the list of {what} is empty");
    require!(count <= most, "{count} {what} are too many: the limit is {most}");
    Ok(())
}
