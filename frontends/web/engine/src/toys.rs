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

/// What a player must know to match the page with a toy that is not flat.
fn about(name: &str) -> &'static str {
    match name {
        "cube" => "The cube is unfolded: the middle row is its left, front, right and back.",
        "orbix" => {
            "Light 1 is on top and 2 to 6 go round it. Light 7 lies below 2 and 3, 7 to 11 go round the same way, and 12 is at the bottom."
        }
        "rubiks-clock" => {
            "Dials 1 to 9 are the front, row by row. Turn it over from left to right: 10 to 14 are the top, left, middle, right and bottom. A button names the side that faces you and its raised pins; turn a wheel clockwise beside one of them."
        }
        _ => "",
    }
}

pub fn all() -> Result<Value> {
    let toy = |(title, name, definition): (&str, &str, Option<&str>)| {
        let puzzle = match definition {
            Some(text) => parse_definition(text.as_bytes(), name)?,
            None => preset(name).context("there is no such preset")?,
        };
        let moves = Vec::from_iter(puzzle.moves());
        let presses = [3, 7, 12].map(|place| (moves[place * moves.len() / 13], -1));
        // A comment after a move's row is its name.
        let names =
            definition.unwrap_or("").lines().filter_map(|line| Some(line.split_once("], # ")?.1));
        let scene = Scene::at_goal(puzzle).after(&presses)?.to_json()?;
        Ok(
            json!({ "title": title, "about": about(name), "buttonNames": Vec::from_iter(names), "scene": scene }),
        )
    };
    TOYS.into_iter().map(toy).collect()
}
