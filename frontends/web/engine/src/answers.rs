//! Solves a board, in rounds whose bounds build on each other.

use std::time::Duration;

use anyhow::{Context, Result};
use pionki::{Explanation, Goal, Outcome, Proof, Solver, Table};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::scene::{Press, Scene, moves_of, presses_of, steps_of};

/// The page pages through so many of the shortest solutions.
const MAX_LISTED: usize = 1000;

/// What was known of the board before the presses `since`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Prior {
    presses: Vec<Press>,
    at_least: usize,
    since: Vec<Press>,
}

/// Some solution, as the steps of each move, and a lower bound.
struct Bounds {
    steps: Vec<u8>,
    at_least: usize,
}

pub fn solver(table: &Table, seconds: f64) -> Result<Solver> {
    Ok(Solver::new(table).with_time_limit(Duration::try_from_secs_f64(seconds)?))
}

fn cost(table: &Table, steps: &[u8]) -> usize {
    let mut count = [0];
    table.count_presses(steps, &mut count);
    count[0] as usize
}

impl Prior {
    /// Presses lower the minimum by at most their own cost. What is left of a shortest solution is
    /// thus shortest, and the marks do not jump while the player follows them.
    fn bounds(&self, table: &Table, scene: &Scene) -> Result<Option<Bounds>> {
        let puzzle = table.puzzle();
        let undone = self.since.iter().map(|&(number, steps)| (number, -steps));
        let left = Vec::from_iter(self.presses.iter().copied().chain(undone));
        let at_least = self
            .at_least
            .saturating_sub(cost(table, &steps_of(puzzle, &moves_of(puzzle, &self.since)?)));
        let steps = steps_of(puzzle, &moves_of(puzzle, &left)?);
        Ok(puzzle
            .is_solved(&scene.clone().after(&left)?.board)
            .then_some(Bounds { steps, at_least }))
    }
}

pub fn solve(table: &Table, scene: &Scene, seconds: f64, prior: Option<Prior>) -> Result<Value> {
    let puzzle = table.puzzle();
    let known = prior.map(|prior| prior.bounds(table, scene)).transpose()?.flatten();
    let Bounds { steps, at_least } = match known {
        Some(known) if cost(table, &known.steps) <= known.at_least => known,
        known => {
            let explanation = solver(table, seconds)?.explain(&scene.board)?;
            let (solution, at_least) = match &explanation.outcome {
                Outcome::Minimal(solution) => (solution, solution.count()),
                Outcome::BestFound { solution, at_least, .. } => (solution, *at_least),
                Outcome::Impossible(_) => return impossible(table, scene, seconds, explanation),
            };
            let at_least = known.as_ref().map_or(0, |known| known.at_least).max(at_least);
            let kept = known
                .map(|known| known.steps)
                .filter(|steps| cost(table, steps) <= solution.count());
            Bounds { steps: kept.unwrap_or_else(|| steps_of(puzzle, solution.moves())), at_least }
        }
    };
    let count = cost(table, &steps);
    Ok(
        json!({ "status": "solved", "count": count, "atLeast": at_least, "isProved": at_least >= count, "presses": presses_of(puzzle, &steps) }),
    )
}

/// A proof, in words for a player who sees its squares striped.
fn reason(Scene { puzzle, board, .. }: &Scene, proof: &Proof) -> String {
    let sum = |board: &[u8]| -> usize {
        board.iter().zip(proof.weights()).map(|(colour, weight)| usize::from(colour * weight)).sum()
    };
    let goal = proof
        .colour()
        .map_or_else(|| Scene::at_goal(puzzle.clone()).board, |colour| vec![colour; board.len()]);
    let (now, wanted, symbols) = (sum(board), sum(&goal), puzzle.words());
    let name = proof
        .colour()
        .filter(|_| *puzzle.goal() == Goal::Uniform)
        .map_or("the goal".into(), |colour| {
            format!("a board of only {}", symbols[usize::from(colour)])
        });
    match symbols {
        [_, on] => format!(
            "Every press changes an even number of the striped squares, or none. So an {} number of them will always show {on}, but in {name} {}.",
            if now.is_multiple_of(2) { "even" } else { "odd" },
            match wanted {
                0 => "none does".into(),
                1 => "one does".into(),
                _ => format!("{wanted} do"),
            },
        ),
        _ => format!(
            "{}Multiply each striped square by the small number in its corner, add up, and divide by {}. No press changes the remainder. It is {} here, but {} in {name}.",
            if symbols[..2] == ["0", "1"] {
                String::new()
            } else {
                format!("Count {} as 0, {} as 1 and so on. ", symbols[0], symbols[1])
            },
            symbols.len(),
            now % symbols.len(),
            wanted % symbols.len(),
        ),
    }
}

fn impossible(
    table: &Table,
    scene: &Scene,
    seconds: f64,
    mut explanation: Explanation,
) -> Result<Value> {
    let mut repair = explanation.repair.take().context("there is no repair")?;
    if !repair.is_minimal() && seconds > 1.0 {
        repair = solver(table, seconds)?.repair(&scene.board)?;
    }
    let Outcome::Impossible(proofs) = &explanation.outcome else {
        anyhow::bail!("the board is solvable")
    };
    let reasons = proofs.iter().map(|proof| json!({ "goal": proof.colour(), "weights": proof.weights(), "words": reason(scene, proof) }));
    Ok(json!({
        "status": "impossible",
        "reasons": Vec::from_iter(reasons),
        "isProved": repair.is_minimal(),
        "changed": repair.changed,
        "atLeast": repair.at_least,
        "repaired": Scene { board: repair.board.clone(), ..scene.clone() }.to_json()?,
    }))
}

/// Counts the shortest solutions, and gives the one at `index`; or else finds the index of `presses`.
/// Gives null if they cannot be counted in time.
pub fn ways(
    table: &Table,
    scene: &Scene,
    seconds: f64,
    presses: &[Press],
    index: Option<usize>,
) -> Result<Value> {
    let (puzzle, Ok(all)) = (table.puzzle(), solver(table, seconds)?.all_solutions(&scene.board))
    else {
        return Ok(Value::Null);
    };
    let listed = usize::try_from(all.ways()).map_or(MAX_LISTED, |ways| ways.min(MAX_LISTED));
    let own = all
        .iter()
        .take(listed)
        .map(|solution| presses_of(puzzle, &steps_of(puzzle, solution.moves())));
    let found =
        own.enumerate().find(|(place, own)| index.map_or(own == presses, |index| index == *place));
    let (index, presses) =
        found.map_or((None, presses.to_vec()), |(index, own)| (Some(index), own));
    Ok(
        json!({ "ways": all.ways().to_string(), "listed": listed, "index": index, "presses": presses }),
    )
}
