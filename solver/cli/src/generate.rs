//! `solver generate`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use anyhow::Result;
use pionki_core::text::{BoardWriter, Buffer};
use pionki_core::{Generator, Progress};

use crate::args::{BoardFormat, GenerateArgs};
use crate::console::{self, Status};
use crate::input;
use crate::output::Output;
use crate::stream::{self, Remaining, Step};
use crate::tables::TableSource;

pub fn run(args: &GenerateArgs<impl TableSource>) -> Result<Status> {
    let opened = args.table.open(args.symbols.as_deref())?;
    let (table, progress) = (&opened.table, Progress::default());
    let writer = BoardWriter::new(&input::notation(table.puzzle(), args.symbols.as_deref())?);
    let mut output = opened.output(args.output.as_deref())?;
    if args.format == BoardFormat::Packed {
        input::require_two_colours(table.puzzle(), "packed")?;
        output.refuse_terminal()?;
    }
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    let generator = match args.moves.clone() {
        None => Generator::new(table, seed),
        Some(moves) => console::with_progress("searching", &progress, || {
            Generator::with_moves(table, seed, moves, &progress)
        })?,
    };
    if args.seed.is_none() {
        console::say(format!("--seed {seed} gives these boards again"));
    }

    let run_len = generator.run_len();
    let is_hard = args.moves.is_some() && stream::has_hard_boards(table);
    progress.start(args.n);
    let step = |(generator, text): &mut (Generator, Buffer), step: &mut Step<Output>| {
        let first = step.number.saturating_mul(run_len);
        let end = first.saturating_add(run_len).min(args.n);
        let boards = generator.boards(first..end)?;
        let bytes = match boards.packed().filter(|_| args.format == BoardFormat::Packed) {
            Some(words) => bytemuck::cast_slice(words),
            None => {
                text.clear();
                writer.write(boards, text);
                // The first board needs no blank line before it.
                &text.as_bytes()[usize::from(first == 0 && end > 0)..]
            }
        };
        step.sink()?.write_all(bytes)?;
        progress.advance(boards.len() as u64);
        Ok(match end == args.n {
            true => Remaining::Done,
            false if is_hard => Remaining::More,
            false => Remaining::Plenty,
        })
    };
    let new_worker = || (generator.clone(), Buffer::default());
    console::with_progress("generating", &progress, || {
        stream::in_order(&mut output, new_worker, step)
    })?;
    output.finish()?;
    Ok(Status::Done)
}
