//! Lights Out with every light on, at the sizes beyond the published minima that have large kernels.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pionki_tests::game::Game;

use crate::bench::{Bench, shown};

pub fn run(bench: &Bench) -> Result<()> {
    for side in [79, 95, 119, 123, 125] {
        let game = Game::new(side, side, "plus");
        let board = vec![1; side * side];
        std::fs::write(bench.path("ones.txt"), game.text(std::slice::from_ref(&board)))?;
        bench.output(&format!("build-tables --size {side}x{side} --rule plus -o ones.tbl"))?;
        bench.output("solver verify -t ones.tbl")?;
        let start = Instant::now();
        let line = "/usr/bin/time -f %M -o memory.txt solver -t ones.tbl ones.txt --time-limit 60 --format jsonl";
        let answer: serde_json::Value = serde_json::from_str(&bench.output(line)?)?;
        let time = shown(start.elapsed().as_secs_f64());
        let moves: Vec<usize> =
            serde_json::from_value(answer["moves"].clone()).context("no moves")?;
        ensure!(
            game.simulator().solves(&board, &moves),
            "{side}x{side}: the moves do not solve the board"
        );
        let bounds = match answer["at_least"].as_u64() {
            None => format!("{}, proved", moves.len()),
            Some(at_least) => format!("{at_least} to {}, bounded", moves.len()),
        };
        let mebibytes =
            std::fs::read_to_string(bench.path("memory.txt"))?.trim().parse::<u64>()? / 1024;
        println!("| {side}x{side} | {bounds} | {time} | {mebibytes} MiB | |");
    }
    Ok(())
}
