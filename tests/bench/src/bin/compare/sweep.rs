//! Every small grid: six rules, wrapped or not, 2 to 6 colours, 2x2 to 16x16.

use std::time::Instant;

use anyhow::{Result, ensure};
use pionki_base::rng::Rng;
use pionki_tests::game::{Game, Simulator};

use crate::bench::{Bench, median, shown};

const RULES: [&str; 6] = ["plus", "diagonal", "block", "ring", "knight", "row-column"];

/// One kind of board, and how it went.
struct Trial {
    name: &'static str,
    seconds: f64,
    /// How many presses make it, or `None` for any number.
    presses: Option<usize>,
    /// Whether a proof is needed, or only an answer that is no longer than those presses.
    needs_proof: bool,
    times: Vec<f64>,
    missed: Vec<String>,
}

impl Trial {
    fn run(
        &mut self,
        bench: &Bench,
        name: &str,
        game: &Game,
        simulator: &Simulator,
        rng: &mut Rng,
    ) -> Result<()> {
        let moves: Vec<usize> = match self.presses {
            Some(presses) => (0..presses).map(|_| 1 + rng.below(game.squares())).collect(),
            None => (1..=game.squares())
                .flat_map(|number| vec![number; rng.below(game.symbols.len())])
                .collect(),
        };
        let board = simulator.unplay(&simulator.goals[0], &moves);
        std::fs::write(bench.path("sweep.txt"), game.text(std::slice::from_ref(&board)))?;
        let start = Instant::now();
        let answer = bench
            .output(&format!("solver -t sweep.tbl sweep.txt --time-limit {}", self.seconds))?;
        let time = start.elapsed().as_secs_f64();
        let is_proved = !answer.starts_with("<=");
        let found =
            answer.split_whitespace().skip(1).map(str::parse).collect::<Result<Vec<usize>, _>>()?;
        let is_as_short = found.len() <= moves.len();
        ensure!(
            simulator.solves(&board, &found) && (is_as_short || !is_proved),
            "{name}: a wrong answer"
        );
        let is_met = if self.needs_proof { is_proved && time <= self.seconds } else { is_as_short };
        if is_met {
            self.times.push(time)
        } else {
            self.missed.push(name.to_owned())
        }
        Ok(())
    }
}

pub fn run(bench: &Bench) -> Result<()> {
    let trial = |name, seconds, presses, needs_proof| Trial {
        name,
        seconds,
        presses,
        needs_proof,
        times: Vec::new(),
        missed: Vec::new(),
    };
    let mut trials = [
        trial("3 presses, proved", 0.2, Some(3), true),
        trial("a random solvable board, proved", 1.0, None, true),
        trial("30 presses, answered in as few", 1.0, Some(30), false),
    ];
    let mut rng = Rng::new(1, 0);
    let mut builds = Vec::new();
    for (rule, wrap) in RULES.into_iter().flat_map(|rule| [(rule, false), (rule, true)]) {
        for (colours, side) in (2..=6).flat_map(|colours| (2..=16).map(move |side| (colours, side)))
        {
            let flags = format!(
                "--size {side}x{side} --rule {rule} --colours {colours}{}",
                if wrap { " --wrap" } else { "" }
            );
            let start = Instant::now();
            bench.output(&format!("build-tables {flags} -o sweep.tbl"))?;
            builds.push(start.elapsed().as_secs_f64());
            bench.output("solver verify -t sweep.tbl")?;
            let game = Game { wrap, ..Game::new(side, side, rule).with_colours(colours) };
            let simulator = game.simulator();
            trials
                .iter_mut()
                .try_for_each(|trial| trial.run(bench, &flags, &game, &simulator, &mut rng))?;
        }
    }
    let all = builds.len();
    let slowest = |times: &[f64]| shown(times.iter().copied().fold(0.0, f64::max));
    println!(
        "| building the table | median {}, slowest {} | | | |",
        shown(median(builds.clone())),
        slowest(&builds)
    );
    for Trial { name, seconds, times, missed, .. } in trials {
        println!(
            "| {name} within {seconds} s | {} of {all}; median {}, slowest {} | | | |",
            times.len(),
            shown(median(times.clone())),
            slowest(&times)
        );
        missed.iter().for_each(|flags| eprintln!("{name}: not on {flags}"));
    }
    Ok(())
}
