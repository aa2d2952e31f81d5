//! Puzzles with costs, long thin ones, and Rubik's Clock. Times are the whole program's.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pionki_base::rng::Rng;
use pionki_tests::game::{Game, Moves};
use pionki_tests::prices::Prices;
use serde_json::Value;

use crate::bench::{Bench, Target, row, shown, verdict};

/// Rubik's Clock's positions that need 0 to 12 moves (T. Rokicki, cube20.org).
const CLOCK_DEPTHS: [u64; 13] = [
    1,
    330,
    51651,
    4947912,
    317141342,
    14054473232,
    428862722294,
    8621633953202,
    101600180118726,
    528107928328516,
    613251601892918,
    31893880879492,
    39248,
];
const SCRAMBLES: usize = 1000;

pub fn run(bench: &Bench) -> Result<()> {
    let mut rng = Rng::new(1, 0);
    let listed = |squares, moves| Game { moves: Moves::Listed(moves), ..Game::new(1, squares, "") };
    let torus = |side: usize| {
        let pairs = |at: usize| {
            [at / side * side + (at + 1) % side, (at + side) % (side * side)]
                .map(|other| vec![at + 1, other + 1])
        };
        listed(side * side, (0..side * side).flat_map(pairs).collect())
    };
    let mut tree = Vec::from_iter((1..=16_000).map(|node| vec![node]));
    for node in 1..tree.len() {
        let parent = rng.below(node) / (1 + node % 3);
        tree[node].push(parent + 1);
        tree[parent].push(node + 1);
    }
    for (work, game, most, boards) in [
        ("5x5 Lights Out, equal costs", Game::new(5, 5, "plus"), 1, 1_000_000),
        ("21x21 `row-column`, equal costs", Game::new(21, 21, "row-column"), 1, 1),
        ("21x21 `row-column`, costs to 100", Game::new(21, 21, "row-column"), 100, 1),
        ("39x39 `plus`, costs to 100", Game::new(39, 39, "plus"), 100, 1),
        ("pairs on a 32x32 torus, costs to 100", torus(32), 100, 1),
        ("pairs on a 90x90 torus, costs to 100", torus(90), 100, 1),
        (
            "19 buttons on 7 dials of 12 places, costs to 100",
            Game::dense(12, 7, 19, &mut rng),
            100,
            10,
        ),
        ("a tree of 16,000 nodes, costs to 100", listed(16_000, tree), 100, 1),
    ] {
        let prices = Prices::between(&game, [1, most], "forward", &mut rng);
        let dearer =
            Prices { costs: prices.costs.iter().map(|cost| 2 * cost).collect(), ..prices.clone() };
        for (name, prices) in [("cheap", &prices), ("dear", &dearer)] {
            std::fs::write(bench.path("costs.toml"), prices.definition(&game))?;
            bench.output(&format!("build-tables costs.toml -o {name}.tbl"))?;
        }
        bench.output(&format!("solver generate -t cheap.tbl -n {boards} --seed 1 -o costs.txt"))?;
        let lines = ["solver -t cheap.tbl costs.txt", "solver -t dear.tbl costs.txt"];
        let first = |line: &str| {
            Ok::<usize, anyhow::Error>(
                bench.output(line)?.lines().next().context("no answer")?.parse()?,
            )
        };
        ensure!(2 * first(lines[0])? == first(lines[1])?, "{work}: the minimum has not doubled");
        bench.output("solver -t dear.tbl costs.txt | solver check -t dear.tbl costs.txt -")?;
        let [cheap, dear] = bench.time(15, lines)?.map(|time| time.wall / f64::from(boards));
        row(work, dear, ("half the costs", cheap), Target::AtMost(1.2));
    }
    rubiks_clock(bench)
}

fn rubiks_clock(bench: &Bench) -> Result<()> {
    std::fs::write(
        bench.path("clock.toml"),
        include_str!("../../../../../data/examples/rubiks-clock.toml"),
    )?;
    bench.output("build-tables clock.toml -o clock.tbl")?;
    bench.output("solver verify -t clock.tbl")?;
    let scrambles =
        bench.output(&format!("solver generate -t clock.tbl -n {SCRAMBLES} --seed 1"))?;
    let mut found = [0; CLOCK_DEPTHS.len()];
    let mut slowest: f64 = 0.0;
    for scramble in scrambles.lines().filter(|line| !line.is_empty()) {
        std::fs::write(bench.path("clock.txt"), scramble)?;
        let start = Instant::now();
        let answer: Value =
            serde_json::from_str(&bench.output("solver -t clock.tbl clock.txt --format jsonl")?)?;
        slowest = slowest.max(start.elapsed().as_secs_f64());
        let count = answer["count"].as_u64().context("no count")? as usize;
        *found.get_mut(count).context("a scramble needs more than 12 moves")? += 1;
    }
    println!(
        "| Rubik's Clock, the slowest of {SCRAMBLES} | {} | | | under 1 s: {} |",
        shown(slowest),
        verdict(slowest < 1.0)
    );
    // The rare depths join their neighbours, which leaves four degrees of freedom.
    let all = CLOCK_DEPTHS.iter().sum::<u64>() as f64;
    let mut chi_squared = 0.0;
    for depths in [0..8, 8..9, 9..10, 10..11, 11..13] {
        let expected =
            SCRAMBLES as f64 * CLOCK_DEPTHS[depths.clone()].iter().sum::<u64>() as f64 / all;
        chi_squared += (f64::from(found[depths].iter().sum::<u32>()) - expected).powi(2) / expected;
    }
    let fits = verdict(chi_squared < 13.28);
    println!(
        "| how many need 0 to 12 moves | {found:?} | the published shares | χ² = {chi_squared:.1} | fits at 1%: {fits} |"
    );
    crate::memory::measure(bench, "its memory", "", "solver -t clock.tbl clock.txt")
}
