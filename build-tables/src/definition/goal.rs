//! Goals as users write them.

use pionki_base::wording::{alternatives, counted, quoted};
use pionki_core::{Goal, HOLE, Puzzle};

/// `uniform`, or one symbol.
pub fn word(word: &str, puzzle: &Puzzle) -> Result<Goal, String> {
    match puzzle.symbols().chars().position(|symbol| symbol.to_string() == word) {
        Some(colour) => Ok(Goal::Colour(colour as u8)),
        None if word == "uniform" => Ok(Goal::Uniform),
        None => Err(format!(
            "{} is not a goal; write \"uniform\", one symbol ({}), or a picture",
            quoted(word),
            alternatives(puzzle.symbols().chars())
        )),
    }
}

pub fn picture(rows: &[&str], puzzle: &Puzzle) -> Result<Goal, String> {
    if rows.len() != puzzle.rows() {
        return Err(format!("the goal has {}, not {}", counted(rows.len(), "row"), puzzle.rows()));
    }
    let (mut colours, mut holes) = (Vec::new(), puzzle.holes().peekable());
    for (number, row) in (1..).zip(rows) {
        let len = row.chars().count();
        if len != puzzle.cols() {
            return Err(format!(
                "row {number} of the goal has {}, not {}",
                counted(len, "square"),
                puzzle.cols()
            ));
        }
        for shown in row.chars() {
            let colour = match holes.next_if_eq(&(colours.len() + 1)).is_some() {
                true if shown == HOLE => Ok(0),
                true => {
                    Err(format!("square {} is a hole, so it must be {HOLE}", colours.len() + 1))
                }
                false => {
                    puzzle.symbols().chars().position(|symbol| symbol == shown).ok_or_else(|| {
                        format!("{shown:?} is not {}", alternatives(puzzle.symbols().chars()))
                    })
                }
            };
            colours
                .push(colour.map_err(|cause| format!("row {number} of the goal: {cause}"))? as u8);
        }
    }
    Ok(Goal::Picture(colours))
}
