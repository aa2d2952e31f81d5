//! Peak resident memory, by GNU time.

use anyhow::{Context, Result};

use crate::bench::{Bench, verdict};

/// `before` is what feeds the command's standard input, with its `|`.
pub fn measure(bench: &Bench, work: &str, before: &str, command: &str) -> Result<()> {
    bench
        .output(&format!("{before} /usr/bin/time -f %M -o memory.txt {command} > /dev/null"))
        .context("this needs GNU time")?;
    let mebibytes =
        std::fs::read_to_string(bench.path("memory.txt"))?.trim().parse::<f64>()? / 1024.0;
    println!(
        "| {work} | {mebibytes:.1} MiB | | | at most 64 MiB: {} |",
        verdict(mebibytes <= 64.0)
    );
    Ok(())
}

pub fn run(bench: &Bench) -> Result<()> {
    bench.pio()?;
    let three_colours = "solver generate -t lights-out-2000 -n 10000000 --seed 1 |";
    [
        ("10 million boards through a pipe", "cat pio.txt |", "solver"),
        ("a line of 1 GB", "head -c 1000000000 /dev/zero | tr '\\0' B |", "solver"),
        (
            "10 million bad data sets, as `jsonl`",
            "yes x | head -n 10000000 | sed G |",
            "solver --format jsonl",
        ),
        (
            "the same on 16 threads",
            "yes x | head -n 10000000 | sed G > bad.txt;",
            "solver bad.txt --format jsonl --threads 16",
        ),
        ("10 million three-colour boards", three_colours, "solver -t lights-out-2000"),
        ("`generate`", "", "solver generate -n 10000000 --seed 1"),
        ("`check`", "solver pio.txt |", "solver check pio.txt -"),
    ]
    .into_iter()
    .try_for_each(|(work, before, command)| measure(bench, work, before, command))
}
