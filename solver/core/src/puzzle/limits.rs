//! How large a puzzle may be, and which symbols it may have.

use super::error::{PuzzleError, PuzzleKey};
use crate::error::require;

pub const MAX_COLOURS: usize = 16;
/// The most squares, and the most moves, with two colours and with more.
pub const MAX_TWO_COLOUR_SIZE: usize = 16384;
pub const MAX_MORE_COLOURS_SIZE: usize = 1024;
pub const MAX_NAME_CHARS: usize = 200;
pub const MAX_COST: usize = 1000;
pub const MAX_OFFSETS: usize = 4096;
pub const MAX_LISTED_SQUARES: usize = 1 << 22;

// Squares and moves are kept as `u16`, with the highest value to spare.
const _: () = assert!(MAX_TWO_COLOUR_SIZE < u16::MAX as usize);

pub fn max_size(colours: usize) -> usize {
    if colours == 2 { MAX_TWO_COLOUR_SIZE } else { MAX_MORE_COLOURS_SIZE }
}

pub fn check_colours(count: usize) -> Result<(), String> {
    require!(
        (2..=MAX_COLOURS).contains(&count),
        "a puzzle has 2 to {MAX_COLOURS} colours, a symbol each, not {count}"
    );
    Ok(())
}

pub fn check_size(rows: u64, cols: u64, colours: usize) -> Result<(), PuzzleError> {
    let most = max_size(colours);
    if rows == 0 || cols == 0 {
        let cause = "a board needs at least one row and one column";
        return Err(PuzzleError::new(PuzzleKey::Size, &[], cause));
    }
    if rows.saturating_mul(cols) > most as u64 {
        let cause = format!(
            "{rows}x{cols} is too large: the limit is {most} squares with {colours} colours"
        );
        return Err(PuzzleError::past_limit(PuzzleKey::Size, cause));
    }
    Ok(())
}
