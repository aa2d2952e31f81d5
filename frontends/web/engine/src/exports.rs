//! A puzzle as a definition file, and an answer as a picture.

use std::collections::BTreeMap;

use anyhow::Result;
use pionki::Table;
use pionki::text::Notation;
use pionki::text::draw::{self, Canvas, Svg};
use pionki_core::keys;

use crate::answers::solver;
use crate::presses::{Press, sequence_of};
use crate::scene::{Look, Scene};

/// The programs have no use for a puzzle's look, so it is saved in a comment that begins so.
const LOOK_COMMENT: &str = "# On the web page: ";

/// The look that a definition file was saved with, if any.
pub fn look_in(definition: &str) -> Look {
    let saved = definition.lines().find_map(|line| line.strip_prefix(LOOK_COMMENT));
    saved.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
}

pub fn definition(scene: &Scene) -> Result<String> {
    let mut text = String::new();
    // One at a time, since a map would sort them.
    for entry in keys::of_definition(&scene.puzzle) {
        text += &toml::to_string(&BTreeMap::from([entry]))?;
    }
    if scene.plain_look() != Look::default() {
        text += &format!("{LOOK_COMMENT}{}\n", serde_json::to_string(&scene.plain_look())?);
    }
    Ok(text)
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
