//! New boards, alone and in packs.

use anyhow::{Context, Result, bail, ensure};
use pionki::text::Notation;
use pionki::{GenerateError, Generator, Outcome, Pack, Progress, Solver, Table};
use serde::Deserialize;
use serde_json::json;

use crate::scene::Scene;

const MAX_LEVELS: u64 = 10_000;

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "camelCase")]
pub enum Difficulty {
    Any,
    Hardest,
    Between(usize, usize),
}

#[derive(Deserialize)]
pub struct PackOptions {
    levels: u64,
    moves: Difficulty,
    unique: bool,
}

pub fn generator(table: &Table, seed: u64, moves: Difficulty) -> Result<Generator, GenerateError> {
    Ok(match moves {
        Difficulty::Any => Generator::new(table, seed),
        Difficulty::Hardest => Generator::hardest(table, seed, &Progress::default())?,
        Difficulty::Between(least, most) => {
            Generator::with_moves(table, seed, least..=most, &Progress::default())?
        }
    })
}

pub fn one(table: &Table, scene: &Scene, seed: u64, moves: Difficulty) -> Result<Scene> {
    let board = generator(table, seed, moves)?.next().context("there is no such board")??;
    Ok(Scene { board, label: String::new(), ..scene.clone() })
}

/// Distinct levels as records, the easiest first.
pub fn pack(
    table: &Table,
    seed: u64,
    PackOptions { levels, moves, unique }: PackOptions,
) -> Result<String> {
    ensure!(
        (1..=MAX_LEVELS).contains(&levels),
        "a pack from this page has 1 to {MAX_LEVELS} levels"
    );
    let pack = Pack::new(levels).distinct(true).sorted(true).unique(unique);
    let definition = table.puzzle().to_json();
    let notation = Notation::new(table.puzzle());
    let mut text = String::new();
    let keys = &definition[1..definition.len() - 1];
    for (number, board) in
        (1..).zip(generator(table, seed, moves)?.into_pack(pack, &Progress::default())?)
    {
        let board = board?;
        let outcome = Solver::new(table).solve(&board)?;
        let Outcome::Minimal(solution) = outcome else { bail!("a level's minimum is not proved") };
        let par = solution.count();
        let rows = json!(notation.rows_of(&board)?);
        text +=
            &format!("{{\"label\":\"Level {number}\",{keys},\"board\":{rows},\"par\":{par}}}\n");
    }
    Ok(text)
}
