//! How much of a batch's work only one worker can do at a time, writing apart.

use std::io::Read;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use pionki_core::Table;
use pionki_core::text::{Batch, InputFormat, Notation, Reader};

use crate::batches::{BOARDS, ROUNDS};
use crate::bench::{Bench, median, shown, verdict};

const PIECE_BYTES: usize = 320 << 10;

pub fn run(bench: &Bench) -> Result<()> {
    bench.pio()?;
    for (work, scans_ahead) in [("the reader's turn", true), ("the same with no scan ahead", false)]
    {
        let mut turns = Vec::new();
        let mut shares = Vec::new();
        for _ in 0..ROUNDS {
            let turn = in_turn(bench, scans_ahead)?.as_secs_f64();
            turns.push(turn);
            shares.push(turn / bench.time(1, ["solver pio.txt --threads 1"])?[0].wall);
        }
        let time = shown(median(turns) / BOARDS);
        let share = 100.0 * median(shares);
        let target =
            if scans_ahead { format!("under 3%: {}", verdict(share < 3.0)) } else { String::new() };
        println!("| {work} | {time} | all the work on one thread | {share:.1}% | {target} |");
    }
    Ok(())
}

/// Reads as two workers would, and gives the time in the reader.
fn in_turn(bench: &Bench, scans_ahead: bool) -> Result<Duration> {
    let mut reader = Reader::new(&Notation::new(Table::pio().puzzle()), InputFormat::Text)?;
    let mut file = std::fs::File::open(bench.path("pio.txt"))?;
    let mut piece = vec![0; PIECE_BYTES];
    let mut batches = <[Batch; 2]>::default();
    let mut offset = 0;
    let mut taken = Duration::ZERO;
    let mut expected = &bench.pio()?.boards[..];
    while let len @ 1.. = file.read(&mut piece)? {
        batches.swap(0, 1);
        let bytes = &piece[..len];
        let batch = &mut batches[0];
        let (start, sets) = if scans_ahead {
            let scanned = batch.scan(bytes, offset);
            (Instant::now(), reader.feed_scanned(scanned)?)
        } else {
            (Instant::now(), reader.feed(bytes, batch)?)
        };
        taken += start.elapsed();
        offset += len as u64;
        for block in sets.blocks(usize::MAX) {
            let pionki_core::text::Block::Boards(boards, _) = block else {
                anyhow::bail!("a board was not read")
            };
            ensure!(boards.packed() == expected.split_off(..boards.len()), "wrong boards");
        }
    }
    ensure!(expected.is_empty(), "boards are missing");
    Ok(taken)
}
