//! The well-known puzzles, each with a board to begin with.

use anyhow::{Context, Result};
use pionki_build_tables::{parse_definition, preset};
use serde_json::{Value, json};

use crate::scene::Scene;

macro_rules! example {
    ($title:literal, $name:literal) => {
        ($title, $name, Some(include_str!(concat!("../../../../data/examples/", $name, ".toml"))))
    };
}

/// Each one's title, its name, and its definition unless it is a preset. The page opens on the first.
const TOYS: [(&str, &str, Option<&str>); 11] = [
    ("Lights Out", "lights-out", None),
    ("Mini Lights Out", "lights-out-mini", None),
    ("Lights Out 2000", "lights-out-2000", None),
    example!("Lights Out Cube", "cube"),
    ("PIO", "pio", None),
    example!("Merlin's Magic Square", "merlin"),
    example!("Alien Tiles", "alien-tiles"),
    example!("Hexagonal arrows", "arrows"),
    example!("Orbix", "orbix"),
    ("The Clocks (IOI 1994)", "clocks", None),
    example!("Rubik's Clock", "rubiks-clock"),
];

pub fn all() -> Result<Value> {
    let toy = |(title, name, definition): (&str, &str, Option<&str>)| {
        let puzzle = match definition {
            Some(text) => parse_definition(text.as_bytes(), name)?,
            None => preset(name).context("there is no such preset")?,
        };
        let moves = Vec::from_iter(puzzle.moves());
        let presses = [3, 7, 12].map(|place| (moves[place * moves.len() / 13], -1));
        Ok(json!({ "title": title, "scene": Scene::at_goal(puzzle).after(&presses)?.to_json()? }))
    };
    TOYS.into_iter().map(toy).collect()
}
