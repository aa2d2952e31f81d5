//! Large tables and large kernels.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pionki_base::backend::Backend;
use pionki_tests::game::{Board, Game};
use pionki_tests::gf2::{Echelon, numbers};

use crate::bench::{Bench, Target, median, row, shown, verdict};

pub fn build(bench: &Bench) -> Result<()> {
    bench.build_m4ri()?;
    let mut ours = Vec::new();
    let mut m4ri = Vec::new();
    for _ in 0..5 {
        ours.push(bench.time(1, ["build-tables --size 128x128 --rule ring -o large.tbl"])?[0].wall);
        m4ri.push(bench.output("./m4ri invert 128")?.trim().parse()?);
    }
    bench.output("solver verify -t large.tbl")?;
    let reference = ("M4RI's `mzd_echelonize` of [A, I]", median(m4ri));
    row("128x128 `ring`, written and synced", median(ours), reference, Target::Speedup(2.0));
    let bytes = bench.path("large.tbl").metadata()?.len();
    let size = pionki_base::wording::size(bytes);
    println!("| its size | {size} | | | at most 40 MiB: {} |", verdict(bytes <= 40 << 20));
    for flags in ["128x128 --rule row-column", "32x32 --rule row-column --colours 12"] {
        let [time] = bench.time(3, [&format!("build-tables --size {flags} -o large.tbl")])?;
        bench.output("solver verify -t large.tbl")?;
        println!("| `--size {flags}` | {} | | | |", shown(time.wall));
    }
    Ok(())
}

/// Solves one board, replays the answer, and returns its count and the time taken.
fn solve(bench: &Bench, game: &Game, board: &Board, flags: &str) -> Result<(usize, f64)> {
    bench.write("hard.toml", |out| out.write_all(game.definition().as_bytes()))?;
    bench.write("hard.txt", |out| {
        out.write_all(game.text(std::slice::from_ref(board)).as_bytes())
    })?;
    let build = "build-tables hard.toml -o hard.tbl";
    bench.output(build)?;
    let line = format!("solver -t hard.tbl hard.txt{flags}");
    let moves = bench
        .output(&line)?
        .split_whitespace()
        .skip(1)
        .map(str::parse)
        .collect::<Result<Vec<usize>, _>>()?;
    ensure!(game.simulator().solves(board, &moves), "{line}: the moves do not solve the board");
    let [time] = bench.time_after(Some(build), if flags.is_empty() { 9 } else { 1 }, [&line])?;
    Ok((moves.len(), time.wall))
}

/// A solvable board with no pattern in it.
fn scrambled(game: &Game) -> Board {
    let mut rng = pionki_base::rng::Rng::new(1, 0);
    let moves: Vec<usize> = (1..=game.squares()).filter(|_| rng.below(2) == 1).collect();
    game.simulator().play(&vec![0; game.squares()], &moves)
}

pub fn search(bench: &Bench) -> Result<()> {
    let plus = Game::new(39, 39, "plus");
    let block = Game::new(20, 20, "block");
    let echelon = Echelon::new(&plus.simulator());
    for (work, board, target) in [
        ("39x39 `plus`, all ones", vec![1; 39 * 39], 100.0),
        ("39x39 `plus`, a random board", scrambled(&plus), 0.0),
    ] {
        let (count, ours) = solve(bench, &plus, &board, "")?;
        let start = Instant::now();
        let minimum = Backend::fastest().run(
            #[inline(always)]
            || echelon.minimum(&board),
        );
        ensure!(minimum == Some(count), "{work}: {count} is not the minimum");
        row(work, ours, ("Gray-code walk", start.elapsed().as_secs_f64()), Target::Speedup(target));
    }
    crate::memory::measure(bench, "its memory", "", "solver -t hard.tbl hard.txt")?;

    // The rule is the product of two rules on a line of 20, each of which needs 7 moves.
    let (count, time) = solve(bench, &block, &vec![1; 400], "")?;
    ensure!(count == 49, "20x20 block: {count} is not the minimum");
    println!(
        "| 20x20 `block`, nullity 39, all ones | {} | | | under 1 s: {} |",
        shown(time),
        verdict(time < 1.0)
    );

    let large = Game::new(79, 79, "plus");
    let simulator = large.simulator();
    let mut rng = pionki_base::rng::Rng::new(2, 0);
    let planted: Vec<usize> = (1..=large.squares()).filter(|_| rng.below(10) < 3).collect();
    let made = format!("made by {} moves", planted.len());
    let echelon = Echelon::new(&simulator);
    for (kind, board) in [
        ("all ones", vec![1; 79 * 79]),
        ("a random board", scrambled(&large)),
        (&made, simulator.play(&[0; 79 * 79], &planted)),
    ] {
        let first = numbers(echelon.solutions(&board).first().context("no solution")?).len();
        let (count, _) = solve(bench, &large, &board, " --time-limit 2")?;
        println!(
            "| 79x79 `plus`, {kind}, `--time-limit 2` | {count} moves | the first solution: {first} moves | | |"
        );
    }
    Ok(())
}
