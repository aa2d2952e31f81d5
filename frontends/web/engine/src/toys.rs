//! The well-known puzzles, each with a board to begin with. `src/drawings.ts` says how they look.

use anyhow::{Context, Result};
use pionki::text::Notation;
use pionki_build_tables::{parse_definition, preset};
use serde_json::Value;

use crate::scene::Scene;

macro_rules! example {
    ($name:literal, $board:expr) => {
        ($name, Some(include_str!(concat!("../../../../data/examples/", $name, ".toml"))), $board)
    };
}

/// Each one's name, its definition unless it is a preset, and its board unless three presses solve that.
const TOYS: [(&str, Option<&str>, Option<&str>); 14] = [
    ("lights-out", None, None),
    ("lights-out-mini", None, None),
    ("lights-out-2000", None, None),
    ("lit-only", None, Some("01010/11011/01010/00000/00000")),
    ("lit-only-mini", None, Some("0110/1001/0110/0000")),
    ("pio", None, None),
    ("clocks", None, None),
    example!("cube", None),
    example!("merlin", None),
    example!("alien-tiles", None),
    example!("arrows", None),
    example!("orbix", None),
    example!("rubiks-clock", None),
    example!("lock", Some("1126")),
];

/// Their scenes, by name.
pub fn all() -> Result<Value> {
    let toy = |(name, definition, board): (&'static str, Option<&str>, Option<&str>)| {
        let mut scene = Scene::at_goal(match definition {
            Some(text) => parse_definition(text.as_bytes(), name)?,
            None => preset(name).context("there is no such preset")?,
        });
        match board {
            Some(text) => scene.board = Notation::new(&scene.puzzle).read_board(text)?,
            None => {
                let moves = Vec::from_iter(scene.puzzle.moves());
                scene =
                    scene.after(&[3, 7, 12].map(|place| (moves[place * moves.len() / 13], -1)))?;
            }
        }
        // A plate is pushed either way, so it has two buttons.
        scene.look.is_apart = scene.puzzle.stops();
        Ok((name, scene.to_json()?))
    };
    TOYS.into_iter().map(toy).collect()
}
