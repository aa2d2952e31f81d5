//! A puzzle as a definition file, and an answer as a picture.

use anyhow::Result;
use pionki::text::Notation;
use pionki::text::draw::{self, Canvas, Svg};
use pionki::{Puzzle, Table};
use serde_json::{Map, Value};

use crate::answers::solver;
use crate::scene::{Press, Scene, moves_of};

/// The keys that come first, in their order.
const FIRST_KEYS: [&str; 5] = ["name", "rows", "cols", "symbols", "goal"];

/// A definition's values are written alike in JSON and in TOML, which must also escape the character DEL.
pub fn definition(puzzle: &Puzzle) -> Result<String> {
    let mut keys = Vec::from_iter(serde_json::from_str::<Map<String, Value>>(&puzzle.to_json())?);
    keys.sort_by_key(|(key, _)| {
        FIRST_KEYS.iter().position(|first| first == key).unwrap_or(usize::MAX)
    });
    let line = |(key, value): (String, Value)| match value
        .as_array()
        .filter(|items| items.iter().all(Value::is_array))
    {
        Some(lists) => format!(
            "{key} = [\n{}]\n",
            String::from_iter(lists.iter().map(|list| format!("    {list},\n")))
        ),
        None => format!("{key} = {value}\n").replace('\x7f', "\\u007f"),
    };
    Ok(keys.into_iter().map(line).collect())
}

/// The board with these presses; or, with none, why it is impossible.
pub fn picture(
    table: &Table,
    scene: &Scene,
    heading: &str,
    presses: Option<Vec<Press>>,
) -> Result<String> {
    let (notation, mut svg, mut text) = (Notation::new(table.puzzle()), Svg::default(), Vec::new());
    match presses {
        None => draw::explanation(
            &mut svg,
            &notation,
            heading,
            &solver(table, 1.0)?.explain(&scene.board)?,
        )?,
        Some(presses) => {
            let name = |&(number, steps): &Press| {
                let times =
                    if steps.abs() > 1 { format!("x{}", steps.abs()) } else { String::new() };
                format!(" {}{number}{times}", if steps < 0 { "-" } else { "" })
            };
            svg.heading(heading)?;
            if !presses.is_empty() {
                svg.sentence(&format!(
                    "Moves, in any order:{}",
                    String::from_iter(presses.iter().map(name))
                ))?;
            }
            draw::solution_of(
                &mut svg,
                &notation,
                &scene.board,
                &moves_of(table.puzzle(), &presses)?,
            )?;
        }
    }
    svg.write(&mut text)?;
    Ok(String::from_utf8(text)?)
}
