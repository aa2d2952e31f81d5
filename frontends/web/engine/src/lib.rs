//! Answers the web page's requests, which are JSON both ways. `src/engine/protocol.ts` has their types.
//!
//! A request brings all that it is about. Only the last table is kept, so a worker can be ended at any time.

mod scene;
mod toys;

mod design;
mod edits;
mod paste;

mod answers;
mod exports;
mod levels;

use anyhow::Result;
use pionki::{Puzzle, Table};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use answers::Prior;
use edits::Edit;
use levels::{Difficulty, PackOptions};
use scene::{Position, Press, Scene};

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Request {
    Toys,
    Read { position: Option<Position>, format: String, symbols: String },
    Edit { position: Position, edit: Edit },
    Press { position: Position, presses: Vec<Press> },
    Effect { position: Position, button: usize },
    Definition { position: Position },

    Solve { position: Position, seconds: f64, prior: Option<Prior> },
    Ways { position: Position, seconds: f64, presses: Vec<Press>, index: Option<usize> },
    Picture { position: Position, heading: String, presses: Option<Vec<Press>> },
    Level { position: Position, seed: u64, moves: Difficulty },
    Pack { position: Position, seed: u64, options: PackOptions },
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    table: Option<Table>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives `{"value": …}` or `{"error": "…"}`. `bytes` are the file that is to be read.
    pub fn ask(&mut self, request: &str, bytes: &[u8]) -> String {
        match self.answer(request, bytes) {
            Ok(value) => json!({ "value": value }),
            Err(error) => json!({ "error": format!("{error:#}") }),
        }
        .to_string()
    }
}

impl Engine {
    fn answer(&mut self, request: &str, bytes: &[u8]) -> Result<Value> {
        Ok(match serde_json::from_str(request)? {
            Request::Toys => toys::all()?,
            Request::Read { position, format, symbols } => {
                paste::read(position.map(Position::open).transpose()?, bytes, &format, &symbols)?
            }
            Request::Edit { position, edit } => edit.apply(position.open()?)?.to_json()?,
            Request::Press { position, presses } => position.open()?.after(&presses)?.to_json()?,
            Request::Effect { position, button } => {
                json!(design::Design::of(&position.open()?)?.effect(button))
            }
            Request::Definition { position } => {
                exports::definition(&position.open()?.puzzle)?.into()
            }
            Request::Solve { position, seconds, prior } => self
                .with_table(position, |table, scene| {
                    answers::solve(table, scene, seconds, prior)
                })?,
            Request::Ways { position, seconds, presses, index } => self
                .with_table(position, |table, scene| {
                    answers::ways(table, scene, seconds, &presses, index)
                })?,
            Request::Picture { position, heading, presses } => self
                .with_table(position, |table, scene| {
                    exports::picture(table, scene, &heading, presses)
                })?
                .into(),
            Request::Level { position, seed, moves } => self
                .with_table(position, |table, scene| levels::one(table, scene, seed, moves))?
                .to_json()?,
            Request::Pack { position, seed, options } => {
                self.with_table(position, |table, _| levels::pack(table, seed, options))?.into()
            }
        })
    }

    fn with_table<T>(
        &mut self,
        position: Position,
        work: impl FnOnce(&Table, &Scene) -> Result<T>,
    ) -> Result<T> {
        let scene = position.open()?;
        let puzzle: &Puzzle = &scene.puzzle;
        self.table.take_if(|table| table.puzzle() != puzzle);
        work(self.table.get_or_insert_with(|| pionki_build_tables::table(puzzle)), &scene)
    }
}
