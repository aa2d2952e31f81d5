//! A puzzle as a definition file, and an answer as a picture.

use anyhow::Result;
use pionki::Table;
use pionki::text::Notation;
use pionki::text::draw::{self, Canvas, Svg};
use serde_json::{Map, Value};

use crate::answers::solver;
use crate::presses::{Press, sequence_of};
use crate::scene::{Look, Scene};

/// The keys that come first, in their order.
const FIRST_KEYS: [&str; 5] = ["name", "rows", "cols", "symbols", "goal"];
/// The programs have no use for a puzzle's look, so it is saved in a comment that begins so.
const LOOK_COMMENT: &str = "# On the web page: ";

/// The look that a definition file was saved with, if any.
pub fn look_in(definition: &str) -> Look {
    let saved = definition.lines().find_map(|line| line.strip_prefix(LOOK_COMMENT));
    saved.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

/// A definition's values are written alike in JSON and in TOML, which must also escape the character DEL.
pub fn definition(scene: &Scene) -> Result<String> {
    let keys: Map<String, Value> = serde_json::from_str(&scene.puzzle.to_json())?;
    let mut keys = Vec::from_iter(keys);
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
        None => format!("{key} = {value}\n"),
    };
    let mut text: String = keys.into_iter().map(line).collect();
    if scene.plain_look() != Look::default() {
        text += &format!("{LOOK_COMMENT}{}\n", serde_json::to_string(&scene.plain_look())?);
    }
    Ok(text.replace('\x7f', "\\u007f"))
}

/// The board with these presses, which can be made in any order. With none, it is the whole
/// explanation: why the board is impossible, or its steps in order.
pub fn picture<'a>(
    scene: &Scene,
    heading: &str,
    presses: Option<Vec<Press>>,
    table: impl FnOnce() -> Result<&'a Table>,
) -> Result<String> {
    let notation = Notation::new(&scene.puzzle);
    let mut svg = Svg::default();
    match presses {
        None => {
            let explanation = solver(table()?, 1.0)?.explain(&scene.board)?;
            draw::explanation(&mut svg, &notation, heading, &explanation)?;
        }
        Some(presses) => {
            let name = |&(number, steps): &Press| {
                let times =
                    if steps.abs() > 1 { format!("x{}", steps.abs()) } else { String::new() };
                format!(" {}{number}{times}", if steps < 0 { "-" } else { "" })
            };
            svg.heading(heading)?;
            if !presses.is_empty() {
                let names = String::from_iter(presses.iter().map(name));
                svg.sentence(&format!("Moves, in any order:{names}"))?;
            }
            let moves = sequence_of(&scene.puzzle, &presses)?;
            let moves = Vec::from_iter(moves.into_iter().map(|number| number as usize));
            draw::solution_of(&mut svg, &notation, &scene.board, &moves)?;
        }
    }
    let mut text = Vec::new();
    svg.write(&mut text)?;
    Ok(String::from_utf8(text)?)
}
