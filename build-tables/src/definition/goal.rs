//! Goals as users write them.

use pionki::internal::wording::{alternatives, counted};
use pionki::internal::{Goal, HOLE, Puzzle};

/// `uniform`, or one symbol.
pub fn word(word: &str, puzzle: &Puzzle) -> Result<Goal, String> {
    match puzzle.symbols.chars().position(|symbol| symbol.to_string() == word) {
        Some(colour) => Ok(Goal::Colour(colour as u8)),
        None if word == "uniform" => Ok(Goal::Uniform),
        None => Err(format!(
            "{word:?} is not a goal; write \"uniform\", one symbol ({}), or a picture as a list of rows",
            alternatives(puzzle.symbols.chars())
        )),
    }
}

pub fn picture(rows: &[&str], puzzle: &Puzzle) -> Result<Goal, String> {
    if rows.len() != puzzle.rows as usize {
        return Err(format!("the goal has {}, not {}", counted(rows.len(), "row"), puzzle.rows));
    }
    let mut colours: Vec<u8> = Vec::new();
    for (number, row) in (1..).zip(rows) {
        let len = row.chars().count();
        if len != puzzle.cols as usize {
            return Err(format!(
                "row {number} of the goal has {}, not {}",
                counted(len, "square"),
                puzzle.cols
            ));
        }
        for shown in row.chars() {
            let colour = match puzzle.is_hole(colours.len()) {
                true if shown == HOLE => Ok(0),
                true => {
                    Err(format!("square {} is a hole, so it must be {HOLE}", colours.len() + 1))
                }
                false => {
                    puzzle.symbols.chars().position(|symbol| symbol == shown).ok_or_else(|| {
                        format!("{shown:?} is not {}", alternatives(puzzle.symbols.chars()))
                    })
                }
            };
            colours
                .push(colour.map_err(|cause| format!("row {number} of the goal: {cause}"))? as u8);
        }
    }
    Ok(Goal::Picture(colours))
}
